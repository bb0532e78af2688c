// RUN: opdef-opt %s -mlir-print-op-generic -mlir-print-local-scope | FileCheck %s

func.func @stored_forms(%i: index, %tag: memref<i32>) {
  // CHECK: <{disjoint, operandSegmentSizes
  affine.linearize_index disjoint [%i, %i] by (4) : index
  // CHECK: <{disjoint = false, operandSegmentSizes
  affine.linearize_index [%i, %i] by (4) : index
  // CHECK: "affine.dma_wait"(%arg1, %arg0) {tag_map = affine_map<() -> ()>}
  affine.dma_wait %tag[], %i : memref<i32>
  return
}
