// RUN: opdef-opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: @depends_on_the_width
// CHECK:       index.divu
// CHECK-NEXT:  index.shl
// CHECK-NEXT:  index.cmp slt
func.func @depends_on_the_width() -> (index, index, i1) {
  %negative = index.constant -2
  %forty = index.constant 40
  %huge = index.constant 0x100000000
  %0 = index.divu %negative, %forty
  %1 = index.shl %forty, %forty
  %2 = index.cmp slt(%forty, %huge)
  return %0, %1, %2 : index, index, i1
}

// CHECK-LABEL: @differences
// CHECK:       %[[DIFFERENCE:.*]] = index.sub %arg0, %arg1
// CHECK-NEXT:  index.cmp eq(%arg0, %arg1)
// CHECK-NEXT:  index.cmp slt(%[[DIFFERENCE]], %idx0)
func.func @differences(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %0 = index.cmp eq(%difference, %zero)
  %1 = index.cmp slt(%difference, %zero)
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @regrouping
// CHECK-NEXT:  index.constant 9
// CHECK-NEXT:  index.mul %arg0, %idx9
// CHECK-NEXT:  return
func.func @regrouping(%x: index) -> index {
  %three = index.constant 3
  %0 = index.mul %three, %x
  %1 = index.mul %0, %three
  return %1 : index
}
