// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @caller() {
  // expected-error @below {{'func.call' op 'other' does not reference a valid function}}
  call @other() : () -> ()
  return
}
module @other {}

// -----

func.func @again(%x: i32) {
  // expected-error @below {{incorrect number of operands for callee}}
  call @again() : () -> ()
  return
}

// -----

func.func @again(%x: i32, %y: i1) {
  // expected-error @below {{operand type mismatch: expected operand type 'i1', but provided 'i32' for operand number 1}}
  call @again(%x, %x) : (i32, i32) -> ()
  return
}

// -----

func.func @again() {
  // expected-error @below {{incorrect number of results for callee}}
  %0 = call @again() : () -> i32
  return
}

// -----

func.func private @pair() -> (i32, f32)
func.func @caller() {
  // expected-error @below {{result type mismatch at index 1}}
  // expected-note @below {{op result types: 'i32', 'i32'}}
  // expected-note @below {{function result types: 'i32', 'f32'}}
  %0:2 = call @pair() : () -> (i32, i32)
  return
}

// -----

func.func @indirect(%f: (i32) -> (), %x: i8) {
  // expected-error @below {{failed to verify that callee input types match argument types}}
  "func.call_indirect"(%f, %x) : ((i32) -> (), i8) -> ()
  return
}

// -----

func.func @indirect(%f: (i32) -> ()) {
  // expected-error @below {{number of operands and types do not match: got 0 operands and 1 types}}
  call_indirect %f() : (i32) -> ()
  return
}

// -----

func.func @value() {
  // expected-error @below {{reference to undefined function 'missing'}}
  %f = constant @missing : () -> ()
  return
}

// -----

func.func @value() {
  // expected-error @below {{reference to function with mismatched type}}
  %f = constant @value : () -> i1
  return
}

// -----

func.func @silent(%x: i32) {
  // expected-error @below {{has 1 operands, but enclosing function (@silent) returns 0}}
  return %x : i32
}

// -----

func.func @real(%x: i32) -> f32 {
  // expected-error @below {{type of return operand 0 ('i32') doesn't match function result type ('f32') in function @real}}
  return %x : i32
}

// -----

// expected-error @below {{'func.return' op expects parent op 'func.func'}}
func.return

// -----

// expected-error @below {{symbol declaration cannot have public visibility}}
func.func @declared()

// -----

// No op can follow a terminator, so the name on the next line is its operand.
func.func @after_the_end() {
  return
  // expected-error @below {{expected ':'}}
  %late = arith.constant 1 : i8
}
