// RUN: opdef-opt %s -split-input-file -verify-diagnostics

irdl.dialect @d {
  // expected-error @below {{name of operation must contain only lowercase letters, digits and underscores}}
  irdl.operation @with.dot
}

// -----

irdl.dialect @d {
  // expected-error @below {{contains a value named 'x' for both its operands and results}}
  irdl.operation @op {
    %any = irdl.any
    irdl.operands(x: %any)
    irdl.results(x: %any)
  }
}

// -----

irdl.dialect @d {
  // expected-error @below {{at least two operations of type irdl.parameters}}
  irdl.type @t {
    irdl.parameters()
    irdl.parameters()
  }
}

// -----

irdl.dialect @d {
  irdl.operation @op {
    // expected-error @below {{symbol '@d::@op' does not refer to a type or attribute definition}}
    %base = irdl.base @d::@op
  }
}
