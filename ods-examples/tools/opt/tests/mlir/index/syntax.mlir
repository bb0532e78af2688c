// RUN: opdef-opt %s | opdef-opt | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK-LABEL: @forms
// CHECK-NEXT:  %idx-3 = index.constant -3
// CHECK-NEXT:  %false = index.bool.constant false
// CHECK-NEXT:  %0 = index.sizeof
// CHECK-NEXT:  index.ceildivs %idx-3, %0 {note}
// CHECK-NEXT:  index.cmp ule(%idx-3, %0)
// CHECK-NEXT:  index.casts %0 : index to si8
func.func @forms() {
  %a = index.constant -3
  %b = index.bool.constant false
  %c = index.sizeof
  %d = index.ceildivs %a, %c {note}
  %e = "index.cmp"(%a, %c) <{pred = #index<cmp_predicate ule>}> : (index, index) -> i1
  %f = index.casts %c : index to si8
  return
}
