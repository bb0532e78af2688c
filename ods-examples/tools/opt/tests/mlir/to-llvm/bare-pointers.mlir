// RUN: opdef-opt %s -lower-to-llvm | FileCheck %s --check-prefixes=CHECK,ONE
// RUN: opdef-opt %s -convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s --check-prefixes=CHECK,ALL

// CHECK: llvm.func @kernel(!llvm.ptr {llvm.noalias}) -> !llvm.ptr
func.func private @kernel(memref<4xf32> {llvm.noalias}) -> memref<2xf32> attributes {llvm.bareptr}

// ONE:       llvm.func @caller(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64)
// ONE-NEXT:  %[[RESULT:.*]] = llvm.call @kernel(%arg1)
// ONE:       %[[SIZE:.*]] = llvm.mlir.constant(2 : i64)
// ONE-NEXT:  llvm.insertvalue %[[SIZE]], %{{.*}}[3, 0]
// ALL:       llvm.func @caller(%arg0: !llvm.ptr) -> !llvm.ptr
// ALL-NEXT:  %[[RESULT:.*]] = llvm.call @kernel(%arg0)
// ALL-NEXT:  llvm.return %[[RESULT]]
func.func @caller(%buffer: memref<4xf32>) -> memref<2xf32> {
  %0 = call @kernel(%buffer) : (memref<4xf32>) -> memref<2xf32>
  return %0 : memref<2xf32>
}
