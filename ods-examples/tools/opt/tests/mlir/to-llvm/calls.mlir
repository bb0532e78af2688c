// RUN: opdef-opt %s -lower-to-llvm | FileCheck %s

// CHECK-LABEL: llvm.func @first(
// CHECK-SAME:    %arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i8 {llvm.signext}) -> f32
// CHECK-NEXT:  %[[ZERO:.*]] = llvm.mlir.constant(0 : i64)
// CHECK-NEXT:  %[[ADDRESS:.*]] = llvm.getelementptr inbounds %arg1[%[[ZERO]]]
// CHECK-NEXT:  llvm.load %[[ADDRESS]]
// CHECK:       llvm.func @_mlir_ciface_first(%arg0: !llvm.ptr, %arg1: i8 {llvm.signext}) -> f32
// CHECK-NEXT:  llvm.load %arg0 : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK:       llvm.call @first(
func.func @first(%list: memref<?xf32> {llvm.noalias}, %flag: i8 {llvm.signext}) -> f32
    attributes {llvm.emit_c_interface} {
  %zero = arith.constant 0 : index
  %0 = memref.load %list[%zero] : memref<?xf32>
  return %0 : f32
}

// CHECK-LABEL: llvm.func private @from_c(%arg0: i64, %arg1: !llvm.ptr) -> !llvm.struct<(i64, struct<(f32, f32)>)>
// CHECK:       %[[RESULT:.*]] = llvm.alloca {{.*}} x !llvm.struct<(i64, struct<(f32, f32)>)>
// CHECK:       llvm.call @_mlir_ciface_from_c(%[[RESULT]], %{{.*}}) : (!llvm.ptr, !llvm.ptr) -> ()
// CHECK-NEXT:  llvm.load %[[RESULT]]
// CHECK:       llvm.func @_mlir_ciface_from_c(!llvm.ptr, !llvm.ptr)
func.func private @from_c(memref<*xf32>) -> (index, complex<f32>) attributes {llvm.emit_c_interface}

// CHECK-LABEL: llvm.func @variadic(i32, ...)
// CHECK:       llvm.func internal @caller
// CHECK-NEXT:  llvm.call @variadic(%arg0) vararg(!llvm.func<void (i32, ...)>)
func.func private @variadic(i32) attributes {func.varargs = true}
func.func @caller(%x: i32) attributes {llvm.linkage = #llvm.linkage<internal>} {
  call @variadic(%x) : (i32) -> ()
  return
}

// A nested module gets its own declarations.
// CHECK-LABEL: module @inner
// CHECK-NEXT:  llvm.func @cbrtf(f32) -> f32
// CHECK-NEXT:  llvm.func @root
module @inner {
  func.func @root(%x: f32) -> f32 {
    %0 = math.cbrt %x : f32
    return %0 : f32
  }
}

// CHECK-LABEL: module @declares_otherwise
// CHECK:       %[[PUTS:.*]] = llvm.mlir.addressof @puts
// CHECK-NEXT:  llvm.call %[[PUTS]](%{{.*}}) : !llvm.ptr, (!llvm.ptr) -> i32
// CHECK:       llvm.call @abort()
module @declares_otherwise {
  llvm.func @puts(!llvm.ptr)
  func.func @check(%holds: i1) {
    cf.assert %holds, "it does not hold"
    return
  }
}
