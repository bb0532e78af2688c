// MLIR 22 changes the meaning of each of these.
// RUN: opdef-opt %s -allow-unregistered-dialect -canonicalize | FileCheck %s
// RUN: opdef-opt %s -allow-unregistered-dialect -convert-scf-to-cf | FileCheck %s --check-prefix=LOWERED

// The distance between the bounds does not fit their type.
// CHECK-LABEL: @wide_range
// CHECK: scf.for
func.func @wide_range() {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %low to %high step %one : i8 { "my.visit"(%i) : (i8) -> () }
  return
}

// CHECK-LABEL: @passed_twice
// CHECK: %[[STEP:.*]] = "my.step"
// CHECK-NEXT: "my.sum"(%[[STEP]], %[[STEP]])
func.func @passed_twice(%start: i32) -> i32 {
  %0:2 = scf.while (%i = %start) : (i32) -> (i32, i32) {
    %go = "my.test"(%i) : (i32) -> i1
    %next = scf.if %go -> i32 {
      %stepped = "my.step"() : () -> i32
      scf.yield %stepped : i32
    } else {
      scf.yield %i : i32
    }
    scf.condition(%go) %next, %next : i32, i32
  } do {
  ^body(%a: i32, %b: i32):
    %sum = "my.sum"(%a, %b) : (i32, i32) -> i32
    scf.yield %sum : i32
  }
  return %0#0 : i32
}

// LOWERED-LABEL: @large_case
// LOWERED: cf.switch %0 : i64
// LOWERED: 5000000000: ^bb1
func.func @large_case(%n: index) {
  scf.index_switch %n case 5000000000 { scf.yield } default { "my.other"() : () -> () }
  return
}

// As an unsigned number, the step is positive.
// CHECK-LABEL: @large_step
// CHECK: "my.visit"(%c0_i8)
func.func @large_step() {
  %zero = arith.constant 0 : i8
  %large = arith.constant 200 : i8
  scf.for unsigned %i = %zero to %large step %large : i8 { "my.visit"(%i) : (i8) -> () }
  return
}

// The result of the first op is a valid symbol, and the value that its region loads is not.
// CHECK-LABEL: func @result_is_a_symbol
// CHECK: %[[SIZE:.*]] = scf.if
// CHECK: scf.if
// CHECK-NEXT: affine.store {{.*}}[symbol(%[[SIZE]])]
func.func @result_is_a_symbol(%flag: i1, %row: memref<8xindex>, %at: index) {
  %size = scf.if %flag -> index {
    %loaded = memref.load %row[%at] : memref<8xindex>
    scf.yield %loaded : index
  } else {
    scf.yield %at : index
  }
  scf.if %flag {
    affine.store %at, %row[symbol(%size)] : memref<8xindex>
  }
  return
}
