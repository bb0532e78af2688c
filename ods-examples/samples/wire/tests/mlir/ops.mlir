// RUN: wire-opt %s | FileCheck %s
// RUN: wire-opt %s -mlir-print-op-generic | wire-opt | FileCheck %s
// RUN: wire-opt %s -canonicalize | FileCheck %s --check-prefix=FOLDED

!big = !wire.alias<@big, i512>

// CHECK-LABEL: @state
wire.circuit @state(in %c: i1, in %d: i2, in %w: !big) {
  // CHECK-NEXT: wire.register %d on rising %c : i2
  %0 = wire.register %d on rising %c : i2
  // CHECK-NEXT: wire.register %w on falling %c reset if high %c to zero : !wire.alias<@big, i512>
  %1 = wire.register %w on falling %c reset if high %c to zero : !big
  // CHECK-NEXT: wire.register %d on rising %c reset if low %c to (#wire.pattern<"10"> : i2) : i2
  %2 = wire.register %d on rising %c reset if low %c to (#wire.pattern<"10"> : i2) : i2
  // A pattern has no place in the format without a reset.
  // CHECK-NEXT: "wire.register"(%d, %c)
  %3 = "wire.register"(%d, %c) <{edge = 0 : i32, start = #wire.pattern<"10"> : i2}> : (i2, i1) -> i2
  // CHECK-NEXT: wire.instance @bits() : () -> (i72, i8, i1, i32, i32)
  %4:5 = wire.instance @bits with [] () : () -> (i72, i8, i1, i32, i32)
  // CHECK-NEXT: wire.instance @bits with [4]()
  %5:5 = wire.instance @bits with [4] () : () -> (i72, i8, i1, i32, i32)
  wire.output
}

// FOLDED-LABEL: wire.circuit @bits
// FOLDED-DAG: %[[JOINED:.*]] = wire.constant -18446744073709551568 : i72
// FOLDED-DAG: %[[SLICE:.*]] = wire.constant -16 : i8
// FOLDED-DAG: %[[BIT:.*]] = wire.constant true
// FOLDED-DAG: %[[ONES:.*]] = wire.constant 10 : i32
// FOLDED-DAG: %[[LOWEST:.*]] = wire.constant 4 : i32
// FOLDED: wire.output %[[JOINED]], %[[SLICE]], %[[BIT]], %[[ONES]], %[[LOWEST]]
wire.circuit @bits(out joined: i72, out slice: i8, out bit: i1, out ones: i32, out lowest: i32) {
  %high = wire.constant -1 : i8
  %low = wire.constant 48 : i64
  %joined = wire.join %high, %low : i8, i64
  %slice = wire.slice %joined from 60 : i72 to i8
  %bit = wire.bit %joined[71] : i72
  %ones = wire.ones %joined : i72
  %lowest = wire.lowest %joined : i72
  wire.output %joined, %slice, %bit, %ones, %lowest : i72, i8, i1, i32, i32
}
