// RUN: opdef-opt %s -allow-unregistered-dialect | FileCheck %s

// A lone module is the top op. The dialect may be left out only directly inside a module.
// CHECK:      module @top attributes {x.y = 1 : i64} {
// CHECK-NEXT:   %0 = unrealized_conversion_cast to i32
// CHECK-NEXT:   "x.wrap"() ({
// CHECK-NEXT:     %1:2 = builtin.unrealized_conversion_cast %0, %0 : i32, i32 to i1, i2 {note}
// CHECK-NEXT:     builtin.module {
// CHECK-NEXT:     }
builtin.module @top attributes {x.y = 1} {
  %a = builtin.unrealized_conversion_cast to i32
  "x.wrap"() ({
    %b, %c = unrealized_conversion_cast %a, %a : i32, i32 to i1, i2 {note}
    module {}
  }) : () -> ()
}
