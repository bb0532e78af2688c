func.func @kernel() attributes {no_inline} {
  return
}
