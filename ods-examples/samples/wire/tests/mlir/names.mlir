// RUN: wire-opt %s | wire-opt | FileCheck %s
// RUN: wire-opt %s -mlir-print-op-generic | wire-opt | FileCheck %s
// RUN: wire-opt %s -mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: wire.circuit @named(in %clock: i1, out q: i8, in %data_in "data in": i8, out "1st": i8) {
// GENERIC: ports = #wire.ports<in "clock" : i1, out "q" : i8, in "data in" : i8, out "1st" : i8>
wire.circuit @named(in %clock: i1, out q: i8, in %d "data in": i8, out "1st": i8) {
  // CHECK-NEXT: %early = wire.net %late : i8
  // GENERIC: label = "early"
  %early = wire.net %late : i8
  // CHECK-NEXT: %late = wire.net %data_in : i8
  %late = wire.net %d : i8
  // CHECK-NEXT: %0 = wire.net %late : i8
  // GENERIC: label = ""
  %7 = wire.net %late : i8
  // CHECK-NEXT: %clock_0 = wire.net %late named "clock" : i8
  %taken = wire.net %late named "clock" : i8
  wire.output %early, %7 : i8, i8
}

// CHECK-LABEL: wire.circuit @empty() {
// GENERIC: ports = #wire.ports<>
wire.circuit @empty() {
  wire.output
}
