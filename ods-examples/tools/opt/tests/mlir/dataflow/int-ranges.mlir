// RUN: opdef-opt %s -int-range-optimizations -verify-meaning | FileCheck %s

func.func private @show(i1, i4)

// CHECK-LABEL: func @induction_variable
// CHECK: scf.for %[[I:.*]] =
// CHECK-NEXT: call @show(%true, %[[I]])
func.func @induction_variable(%n: i4) {
  %0 = arith.constant 0 : i4
  %1 = arith.constant 1 : i4
  %7 = arith.constant 7 : i4
  scf.for %i = %0 to %n step %1 : i4 {
    %is_natural = arith.cmpi sge, %i, %0 : i4
    %same = arith.remsi %i, %7 : i4
    func.call @show(%is_natural, %same) : (i1, i4) -> ()
  }
  return
}

// CHECK-LABEL: func @unsigned_loop
// CHECK: arith.cmpi sge
func.func @unsigned_loop(%n: i4) {
  %0 = arith.constant 0 : i4
  %1 = arith.constant 1 : i4
  scf.for unsigned %i = %0 to %n step %1 : i4 {
    %is_natural = arith.cmpi sge, %i, %0 : i4
    func.call @show(%is_natural, %i) : (i1, i4) -> ()
  }
  return
}

// The second comparison can fail where an index has 32 bits.
// CHECK-LABEL: func @width_of_index
// CHECK: %[[WIDE:.*]] = index.cmp sge
// CHECK: return %true, %[[WIDE]]
func.func @width_of_index(%small: i8, %large: i32) -> (i1, i1) {
  %0 = index.constant 0
  %a = index.castu %small : i8 to index
  %b = index.castu %large : i32 to index
  %p = index.cmp sge(%a, %0)
  %q = index.cmp sge(%b, %0)
  return %p, %q : i1, i1
}
