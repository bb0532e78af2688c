// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @f(%x: index) {
  // expected-error @below {{are cast incompatible}}
  %0 = index.casts %x : index to index
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{are cast incompatible}}
  %0 = index.castu %x : i8 to i16
  return
}

// -----

func.func @f(%x: i64) {
  // expected-error @below {{must be index}}
  %0 = "index.add"(%x, %x) : (i64, i64) -> index
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @below {{index comparison predicate kind}}
  %0 = "index.cmp"(%x, %x) {pred = 1} : (index, index) -> i1
  return
}
