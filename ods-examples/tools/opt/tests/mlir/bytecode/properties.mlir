// RUN: opdef-opt %s -allow-unregistered-dialect -irdl-file=%S/../irdl/Inputs/shapes.irdl.mlir -verify-roundtrip -emit-bytecode \
// RUN:   | opdef-opt -allow-unregistered-dialect -irdl-file=%S/../irdl/Inputs/shapes.irdl.mlir | FileCheck %s

// CHECK-LABEL: @native
func.func @native(%x: i32, %p: !llvm.ptr, %i: index) {
  // CHECK: llvm.add %arg0, %arg0 overflow<nsw, nuw>
  %0 = llvm.add %x, %x overflow<nsw, nuw> : i32
  // CHECK: llvm.getelementptr inbounds %arg1[%arg0]
  %1 = llvm.getelementptr inbounds %p[%x] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  // CHECK: affine.linearize_index disjoint [%arg2, %arg2] by (2, %arg2)
  %2 = affine.linearize_index disjoint [%i, %i] by (2, %i) : index
  // CHECK: affine.linearize_index [%arg2, %arg2] by (2, 3)
  %3 = affine.linearize_index [%i, %i] by (2, 3) : index
  // CHECK: "other.op"() <[1, 2]> {kept}
  "other.op"() <[1, 2]> {kept} : () -> ()
  return
}

// CHECK-LABEL: @from_irdl
func.func @from_irdl(%x: i8) {
  // CHECK: {label = "one", operandSegmentSizes = array<i32: 1, 0>}
  "shapes.pack"(%x) ({
  ^entry(%item: i8):
    "other.end"() : () -> ()
  }) {label = "one", operandSegmentSizes = array<i32: 1, 0>} : (i8) -> ()
  return
}

// CHECK: pdl.pattern @by_name {{.*}}nonmaterializable
"pdl.pattern"() <{benefit = 1 : i16, nonmaterializable, sym_name = "by_name"}> ({
  %root = pdl.operation "other.op"
  pdl.rewrite %root with "erase"
}) : () -> ()
