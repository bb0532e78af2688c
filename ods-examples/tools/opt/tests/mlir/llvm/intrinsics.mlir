// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK: llvm.func @scalars(%arg0: i32, %arg1: f32, %arg2: i1) {
llvm.func @scalars(%arg0: i32, %arg1: f32, %arg2: i1) {
  // CHECK: llvm.intr.fma(%arg1, %arg1, %arg1) {fastmathFlags = #llvm.fastmath<fast>} : (f32, f32, f32) -> f32
  %0 = llvm.intr.fma(%arg1, %arg1, %arg1) {fastmathFlags = #llvm.fastmath<fast>} : (f32, f32, f32) -> f32
  // CHECK: llvm.intr.powi(%arg1, %arg0) : (f32, i32) -> f32
  %1 = llvm.intr.powi(%arg1, %arg0) : (f32, i32) -> f32
  // CHECK: llvm.intr.sincos(%arg1) : (f32) -> !llvm.struct<(f32, f32)>
  %2 = llvm.intr.sincos(%arg1) : (f32) -> !llvm.struct<(f32, f32)>
  // CHECK: llvm.intr.frexp(%arg1) : (f32) -> !llvm.struct<(f32, i32)>
  %3 = llvm.intr.frexp(%arg1) : (f32) -> !llvm.struct<(f32, i32)>
  // CHECK: llvm.intr.llround(%arg1) : (f32) -> i64
  %4 = llvm.intr.llround(%arg1) : (f32) -> i64
  // CHECK: "llvm.intr.is.fpclass"(%arg1) <{bit = 3 : i32}> : (f32) -> i1
  %5 = "llvm.intr.is.fpclass"(%arg1) <{bit = 3 : i32}> : (f32) -> i1
  // CHECK: "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
  %6 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
  // CHECK: "llvm.intr.cttz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
  %7 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
  // CHECK: llvm.intr.ucmp(%arg0, %arg0) : (i32, i32) -> i2
  %8 = llvm.intr.ucmp(%arg0, %arg0) : (i32, i32) -> i2
  // CHECK: "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %9 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  // CHECK: llvm.intr.expect %arg0, %6 : i32
  %10 = llvm.intr.expect %arg0, %6 : i32
  // CHECK: llvm.intr.expect.with.probability %arg0, %6, 2.500000e-01 : i32
  %11 = llvm.intr.expect.with.probability %arg0, %6, 2.500000e-01 : i32
  // CHECK: "llvm.intr.is.constant"(%arg0) : (i32) -> i1
  %12 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
  // CHECK: llvm.intr.experimental.constrained.sitofp %arg0 upward strict : i32 to f32
  %13 = llvm.intr.experimental.constrained.sitofp %arg0 upward strict : i32 to f32
  // CHECK: llvm.intr.experimental.constrained.fpext %arg1 maytrap : f32 to f64
  %14 = llvm.intr.experimental.constrained.fpext %arg1 maytrap : f32 to f64
  // CHECK: llvm.intr.assume %arg2  : i1
  llvm.intr.assume %arg2  : i1
  // CHECK: llvm.intr.debugtrap
  llvm.intr.debugtrap
  // CHECK: llvm.intr.ubsantrap <{failureKind = 2 : i8}>
  llvm.intr.ubsantrap <{failureKind = 2 : i8}>
  llvm.return
}

// CHECK: llvm.func @pointers(%arg0: !llvm.ptr, %arg1: i64, %arg2: i8, %arg3: i32) {
llvm.func @pointers(%arg0: !llvm.ptr, %arg1: i64, %arg2: i8, %arg3: i32) {
  // CHECK: "llvm.intr.memmove"(%arg0, %arg0, %arg1) <{arg_attrs = [{llvm.align = 4 : i64}, {}, {}], isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%arg0, %arg0, %arg1) <{arg_attrs = [{llvm.align = 4 : i64}, {}, {}], isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  // CHECK: "llvm.intr.memset.inline"(%arg0, %arg2) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.memset.inline"(%arg0, %arg2) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()
  // CHECK: "llvm.intr.prefetch"(%arg0) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  "llvm.intr.prefetch"(%arg0) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  // CHECK: llvm.intr.stacksave : !llvm.ptr
  %0 = llvm.intr.stacksave : !llvm.ptr
  // CHECK: llvm.alloca %arg1 x i8 : (i64) -> !llvm.ptr
  %1 = llvm.alloca %arg1 x i8 : (i64) -> !llvm.ptr
  // CHECK: llvm.intr.lifetime.start %1 : !llvm.ptr
  llvm.intr.lifetime.start %1 : !llvm.ptr
  // CHECK: llvm.intr.stackrestore %0 : !llvm.ptr
  llvm.intr.stackrestore %0 : !llvm.ptr
  // CHECK: llvm.intr.ptrmask %arg0, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
  %2 = llvm.intr.ptrmask %arg0, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
  // CHECK: llvm.intr.invariant.start 16, %arg0 : !llvm.ptr
  %3 = llvm.intr.invariant.start 16, %arg0 : !llvm.ptr
  // CHECK: llvm.intr.invariant.end %3, 16, %arg0 : !llvm.ptr
  llvm.intr.invariant.end %3, 16, %arg0 : !llvm.ptr
  // CHECK: llvm.intr.launder.invariant.group %arg0 : !llvm.ptr
  %4 = llvm.intr.launder.invariant.group %arg0 : !llvm.ptr
  // CHECK: llvm.mlir.constant(true) : i1
  %5 = llvm.mlir.constant(true) : i1
  // CHECK: llvm.intr.assume %5 ["align"(%arg0, %arg1 : !llvm.ptr, i64)] : i1
  llvm.intr.assume %5 ["align"(%arg0, %arg1 : !llvm.ptr, i64)] : i1
  // CHECK: "llvm.intr.annotation"(%arg3, %arg0, %arg0, %arg3) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  %6 = "llvm.intr.annotation"(%arg3, %arg0, %arg0, %arg3) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  // CHECK: llvm.intr.eh.typeid.for %arg0 : (!llvm.ptr) -> i32
  %7 = llvm.intr.eh.typeid.for %arg0 : (!llvm.ptr) -> i32
  llvm.return
}

// CHECK: llvm.func @vectors(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: !llvm.ptr, %arg3: vector<4x!llvm.ptr>, %arg4: i32) {
llvm.func @vectors(%arg0: vector<4xf32>, %arg1: vector<4xi1>, %arg2: !llvm.ptr, %arg3: vector<4x!llvm.ptr>, %arg4: i32) {
  // CHECK: llvm.intr.vector.reduce.fmax(%arg0) : (vector<4xf32>) -> f32
  %0 = llvm.intr.vector.reduce.fmax(%arg0) : (vector<4xf32>) -> f32
  // CHECK: "llvm.intr.vector.reduce.fadd"(%0, %arg0) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
  %1 = "llvm.intr.vector.reduce.fadd"(%0, %arg0) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
  // CHECK: llvm.intr.masked.load %arg2, %arg1 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  %2 = llvm.intr.masked.load %arg2, %arg1 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  // CHECK: llvm.intr.masked.store %2, %arg2, %arg1 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.store %2, %arg2, %arg1 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  // CHECK: llvm.intr.masked.gather %arg3, %arg1, %arg0 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %3 = llvm.intr.masked.gather %arg3, %arg1, %arg0 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  // CHECK: llvm.intr.masked.scatter %3, %arg3, %arg1 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.intr.masked.scatter %3, %arg3, %arg1 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  // CHECK: "llvm.intr.masked.compressstore"(%arg0, %arg2, %arg1) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  "llvm.intr.masked.compressstore"(%arg0, %arg2, %arg1) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  // CHECK: llvm.intr.get.active.lane.mask %arg4, %arg4 : i32, i32 to vector<4xi1>
  %4 = llvm.intr.get.active.lane.mask %arg4, %arg4 : i32, i32 to vector<4xi1>
  // CHECK: llvm.intr.matrix.column.major.load %arg2, <stride = %arg4> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i32
  %5 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg4> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i32
  // CHECK: llvm.intr.matrix.multiply %5, %5 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %6 = llvm.intr.matrix.multiply %5, %5 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  // CHECK: llvm.intr.matrix.transpose %6 {columns = 1 : i32, rows = 4 : i32} : vector<4xf32> into vector<4xf32>
  %7 = llvm.intr.matrix.transpose %6 {columns = 1 : i32, rows = 4 : i32} : vector<4xf32> into vector<4xf32>
  // CHECK: llvm.mlir.constant(dense<1.500000e+00> : vector<[4]xf32>) : vector<[4]xf32>
  %8 = llvm.mlir.constant(dense<1.500000e+00> : vector<[4]xf32>) : vector<[4]xf32>
  // CHECK: llvm.intr.vector.insert %7, %8[0] : vector<4xf32> into vector<[4]xf32>
  %9 = llvm.intr.vector.insert %7, %8[0] : vector<4xf32> into vector<[4]xf32>
  // CHECK: llvm.intr.vector.extract %9[2] : vector<2xf32> from vector<[4]xf32>
  %10 = llvm.intr.vector.extract %9[2] : vector<2xf32> from vector<[4]xf32>
  // CHECK: "llvm.intr.vector.interleave2"(%10, %10) : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  %11 = "llvm.intr.vector.interleave2"(%10, %10) : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  // CHECK: llvm.intr.stepvector : vector<[2]xi64>
  %12 = llvm.intr.stepvector : vector<[2]xi64>
  // CHECK: "llvm.intr.vscale"() : () -> i64
  %13 = "llvm.intr.vscale"() : () -> i64
  // CHECK: "llvm.intr.vp.fma"(%arg0, %arg0, %arg0, %arg1, %arg4) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %14 = "llvm.intr.vp.fma"(%arg0, %arg0, %arg0, %arg1, %arg4) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  // CHECK: "llvm.intr.experimental.vp.strided.load"(%arg2, %13, %arg1, %arg4) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
  %15 = "llvm.intr.experimental.vp.strided.load"(%arg2, %13, %arg1, %arg4) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
  llvm.return
}

// CHECK: llvm.func @coroutine(%arg0: i32, %arg1: i1) {
llvm.func @coroutine(%arg0: i32, %arg1: i1) {
  // CHECK: llvm.mlir.zero : !llvm.ptr
  %0 = llvm.mlir.zero : !llvm.ptr
  // CHECK: llvm.intr.coro.id %arg0, %0, %0, %0 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %1 = llvm.intr.coro.id %arg0, %0, %0, %0 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  // CHECK: llvm.intr.coro.size : i64
  %2 = llvm.intr.coro.size : i64
  // CHECK: llvm.intr.coro.begin %1, %0 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %3 = llvm.intr.coro.begin %1, %0 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  // CHECK: llvm.intr.coro.save %3 : (!llvm.ptr) -> !llvm.token
  %4 = llvm.intr.coro.save %3 : (!llvm.ptr) -> !llvm.token
  // CHECK: llvm.intr.coro.suspend %4, %arg1 : i8
  %5 = llvm.intr.coro.suspend %4, %arg1 : i8
  // CHECK: llvm.mlir.none : !llvm.token
  %6 = llvm.mlir.none : !llvm.token
  // CHECK: llvm.intr.coro.end %3, %arg1, %6 : (!llvm.ptr, i1, !llvm.token) -> !llvm.void
  %7 = llvm.intr.coro.end %3, %arg1, %6 : (!llvm.ptr, i1, !llvm.token) -> !llvm.void
  // CHECK: llvm.intr.coro.resume %3 : !llvm.ptr
  llvm.intr.coro.resume %3 : !llvm.ptr
  llvm.return
}
