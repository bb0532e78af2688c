// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @f(%x: i32) {
  // expected-error @below {{must be floating-point-like}}
  %0 = math.sin %x : i32
  return
}

// -----

func.func @f(%x: ui8) {
  // expected-error @below {{must be signless-integer-like}}
  %0 = math.ctpop %x : ui8
  return
}

// -----

func.func @f(%x: vector<2xf32>, %n: i32) {
  // expected-error @below {{requires the same shape for all operands and results}}
  %0 = math.fpowi %x, %n : vector<2xf32>, i32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{result type has i1 element type and same shape as operands}}
  %0 = "math.isnan"(%x) : (f32) -> vector<1xi1>
  return
}
