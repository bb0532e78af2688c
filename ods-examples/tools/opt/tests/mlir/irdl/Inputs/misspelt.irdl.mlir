irdl.dialect @typo {
  irdl.operation @op attributes {opdef.traits = ["Pur"]}
}
