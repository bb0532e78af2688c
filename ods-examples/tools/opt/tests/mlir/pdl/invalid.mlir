// RUN: opdef-opt %s -split-input-file -verify-diagnostics

// expected-error @below {{element of pdl.range cannot be another range, but got'!pdl.range<type>'}}
func.func private @nested(!pdl.range<range<type>>)

// -----

pdl.pattern : benefit(1) {
  %op = operation
  // expected-error @below {{'pdl.erase' op expects parent op to not be 'pdl.pattern'}}
  erase %op
  rewrite %op with "f"
}

// -----

pdl.pattern : benefit(1) {
  %op = operation
  rewrite %op {
    // expected-error @below {{'pdl.operand' op expects parent op to not be 'pdl.rewrite'}}
    %late = operand
  }
}

// -----

pdl.pattern : benefit(1) {
  // expected-error @below {{expected a bindable user}}
  %spare = operation
  %unused = result 0 of %spare
  %op = operation
  rewrite %op with "f"
}

// -----

// expected-error @below {{the operations must form a connected component}}
pdl.pattern : benefit(1) {
  %a = operation
  // expected-note @below {{see a disconnected value / operation here}}
  %b = operation
  rewrite %a with "f"(%b : !pdl.operation)
}

// -----

// expected-error @below {{must contain at least one `pdl.operation`}}
pdl.pattern : benefit(1) {
  rewrite with "f"
}

// -----

pdl.pattern : benefit(1) {
  %op = operation
  rewrite %op {
    // expected-error @below {{must have inferable or constrained result types}}
    // expected-note @below {{'arith.extsi' does not implement InferTypeOpInterface}}
    %new = operation "arith.extsi"
  }
}

// -----

// The first new op infers its type, and the second takes those of the op that it replaces.
pdl.pattern : benefit(1) {
  %op = operation
  rewrite %op {
    %sum = operation "arith.addi"
    %new = operation "arith.extsi"
    replace %op with %new
  }
}

// -----

func.func @mixed(%value: !pdl.value, %type: !pdl.type) {
  // expected-error @below {{expected operand to have element type '!pdl.value', but got '!pdl.type'}}
  %range = pdl.range %value, %type : !pdl.value, !pdl.type
  return
}
