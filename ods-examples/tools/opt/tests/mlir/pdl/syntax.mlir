// RUN: opdef-opt %s | opdef-opt | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK-LABEL: pdl.pattern @every_op : benefit(7) {
// CHECK-NEXT: %0 = type : i8
// CHECK-NEXT: %1 = types : [f32, i1]
// CHECK-NEXT: %2 = operand : %0
// CHECK-NEXT: %3 = operands : %1
// CHECK-NEXT: %4 = attribute : %0
// CHECK-NEXT: %5 = operation "my.op"(%2, %3 : !pdl.value, !pdl.range<value>) {"size" = %4} -> (%1 : !pdl.range<type>)
// CHECK-NEXT: %6 = apply_native_constraint "half"(%4 : !pdl.attribute) : !pdl.attribute {isNegated = true}
// CHECK-NEXT: rewrite %5 {
// CHECK-NEXT: %7 = range %2, %3 : !pdl.value, !pdl.range<value>
// CHECK-NEXT: %8 = range : !pdl.range<type>
// CHECK-NEXT: %9 = apply_native_rewrite "make" : !pdl.operation
// CHECK-NEXT: %10 = result 1 of %9
// CHECK-NEXT: %11 = results of %9
// CHECK-NEXT: %12 = results 0 of %9 -> !pdl.value
// CHECK-NEXT: replace %5 with(%7 : !pdl.range<value>)
// CHECK-NEXT: erase %9
pdl.pattern @every_op : benefit(7) {
  %byte = type : i8
  %pair = types : [f32, i1]
  %head = operand : %byte
  %tail = operands : %pair
  %size = attribute : %byte
  %op = operation "my.op"(%head, %tail : !pdl.value, !pdl.range<value>) {"size" = %size} -> (%pair : !pdl.range<type>)
  %half = apply_native_constraint "half"(%size : !pdl.attribute) : !pdl.attribute {isNegated = true}
  rewrite %op {
    %all = range %head, %tail : !pdl.value, !pdl.range<value>
    %none = range : !pdl.range<type>
    %new = apply_native_rewrite "make" : !pdl.operation
    %second = result 1 of %new
    %each = results of %new
    %field = results 0 of %new -> !pdl.value
    replace %op with (%all : !pdl.range<value>)
    erase %new
  }
}

// CHECK-LABEL: pdl.pattern : benefit(0) nonmaterializable attributes {my.tag} {
// CHECK: rewrite with "native"(%0 : !pdl.operation)
pdl.pattern : benefit(0) nonmaterializable attributes {my.tag} {
  %op = func.call @find() : () -> !pdl.operation
  rewrite with "native"(%op : !pdl.operation)
}
func.func private @find() -> !pdl.operation
