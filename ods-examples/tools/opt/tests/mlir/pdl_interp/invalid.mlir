// RUN: opdef-opt %s -split-input-file -verify-diagnostics

pdl_interp.func @cases(%type: !pdl.type) {
  // expected-error @below {{expected number of cases to match the number of case values, got 1 but expected 2}}
  pdl_interp.switch_type %type to [i1, i8](^end) -> ^end
^end:
  pdl_interp.finalize
}

// -----

pdl_interp.func @inferred() {
  // expected-error @below {{the created operation 't.op' does not support result type inference}}
  %op = pdl_interp.create_operation "t.op" -> <inferred>
  pdl_interp.finalize
}

// -----

pdl_interp.func @mixed(%value: !pdl.value, %type: !pdl.type) {
  // expected-error @below {{expected operand to have element type '!pdl.value', but got '!pdl.type'}}
  %range = pdl_interp.create_range %value, %type : !pdl.value, !pdl.type
  pdl_interp.finalize
}

// -----

pdl_interp.func @kind(%value: i32) {
  // expected-error @below {{invalid kind of type specified}}
  %type = pdl_interp.get_value_type of %value : i32
  pdl_interp.finalize
}
