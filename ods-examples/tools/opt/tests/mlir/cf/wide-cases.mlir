// RUN: opdef-opt %s | opdef-opt | FileCheck %s

// Every case value reads back, whatever its width.
func.func @wide(%long: i64, %longer: i128) {
  // CHECK: 18446744073709551615: ^bb1
  cf.switch %long : i64, [default: ^next, -1: ^next]
^next:
  // CHECK: -1: ^bb1,
  // CHECK-NEXT: 36893488147419103232: ^bb1
  cf.switch %longer : i128, [default: ^next, -1: ^next, 36893488147419103232: ^next]
}
