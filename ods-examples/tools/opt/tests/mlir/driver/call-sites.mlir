// RUN: not opdef-opt %s 2>&1 | FileCheck %s

// CHECK: callee:1:2: error:
// CHECK-NEXT: caller:3:4: note: called from
// CHECK-NEXT: outer:5:6: note: called from
func.return loc(callsite("callee":1:2 at callsite("caller":3:4 at "outer":5:6)))
