// RUN: opdef-opt %s -split-input-file -verify-diagnostics

// expected-note @below {{symbol table operation}}
module {
  // expected-error @below {{to have the 'transform.with_named_sequence' attribute}}
  transform.named_sequence private @stray()
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @again() {
    transform.include @again failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @greedy(%op: !transform.any_op {transform.readonly}) {
    %new = transform.apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-warning @below {{argument #0 is not consumed in the body but is marked as consumed}}
  transform.named_sequence @modest(%op: !transform.any_op {transform.consumed}) {
    transform.yield
  }
}

// -----

// expected-error @below {{block argument #0 has more than one potential consumer}}
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-note @below {{used here as operand #0}}
  %a = apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
  // expected-note @below {{used here as operand #0}}
  %b = apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected the listed values to be unique}}
  %v = get_operand %op[1, 1] : (!transform.any_op) -> !transform.any_value
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{overflow_result is not a valid result index}}
  %v = split_handle %op {overflow_result = 1} : (!transform.any_op) -> !transform.any_op
}

// -----

// expected-error @below {{only supports integer types with width <=64}}
func.func private @wide(!transform.param<i128>)

// -----

// expected-error @below {{unknown type mnemonic: nothing}}
func.func private @unknown(!transform.nothing)

// -----

// expected-error @below {{unknown attribute: "transform.nothing"}}
module attributes {transform.nothing} {}

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @below {{from parent to Region #1: region branch point has 1 operands, but region successor needs 0 inputs}}
  transform.alternatives %root : !transform.any_op {
  ^bb0(%copy: !transform.any_op):
  }, {
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%value: !transform.any_op):
  // expected-error @below {{invalid kind of type specified}}
  transform.apply_cse to %value : !transform.any_value
}
