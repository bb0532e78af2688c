// Calls library.c and is called by main.c, in each way of passing arguments.
!wide = !llvm.struct<(i64, f64, i64, i32, i32)>
llvm.func @c_narrow(i8 {llvm.signext}, i1 {llvm.zeroext}, i128) -> i64
llvm.func @c_by_value(!llvm.ptr {llvm.byval = !llvm.array<5 x i32>}) -> i64
llvm.mlir.global external @c_counter() : i64
llvm.mlir.global extern_weak @absent() : i32
llvm.mlir.global external @started(0 : i32) : i32

llvm.func internal @start() {
  %started = llvm.mlir.addressof @started : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.store %one, %started : i32, !llvm.ptr
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]

llvm.func @wide(%x: f64, %n: i64) -> !wide {
  %0 = llvm.mlir.zero : !wide
  %1 = llvm.insertvalue %x, %0[1] : !wide
  %2 = llvm.insertvalue %n, %1[2] : !wide
  llvm.return %2 : !wide
}

llvm.func @call_c(%numbers: !llvm.ptr {llvm.byval = !llvm.array<5 x i32>}, %big: i128) -> i64 {
  %minus_one = llvm.mlir.constant(-1 : i8) : i8
  %yes = llvm.mlir.constant(true) : i1
  %three = llvm.mlir.constant(3 : i128) : i128
  %third = llvm.sdiv %big, %three : i128
  %0 = llvm.call @c_narrow(%minus_one, %yes, %third) : (i8, i1, i128) -> i64
  %1 = llvm.call @c_by_value(%numbers) : (!llvm.ptr {llvm.byval = !llvm.array<5 x i32>}) -> i64
  %counter = llvm.mlir.addressof @c_counter : !llvm.ptr
  %2 = llvm.load %counter : !llvm.ptr -> i64
  %3 = llvm.add %0, %1 : i64
  %4 = llvm.add %3, %2 : i64
  %absent = llvm.mlir.addressof @absent : !llvm.ptr
  %null = llvm.ptrtoint %absent : !llvm.ptr to i64
  %5 = llvm.add %4, %null : i64
  llvm.return %5 : i64
}

func.func @second(%values: memref<?xf32>) -> f32 attributes {llvm.emit_c_interface} {
  %value = affine.load %values[1] : memref<?xf32>
  %sine = math.sin %value : f32
  return %sine : f32
}

llvm.func @from_library() -> i64 {
  %numbers = llvm.mlir.constant(dense<[1, 2, 3, 4, 5]> : tensor<5xi32>) : !llvm.array<5 x i32>
  %one = llvm.mlir.constant(1) : i64
  %slot = llvm.alloca %one x !llvm.array<5 x i32> : (i64) -> !llvm.ptr
  llvm.store %numbers, %slot : !llvm.array<5 x i32>, !llvm.ptr
  %big = llvm.mlir.constant(0x60000000000000000 : i128) : i128
  %sum = llvm.call @call_c(%slot, %big) : (!llvm.ptr {llvm.byval = !llvm.array<5 x i32>}, i128) -> i64
  llvm.return %sum : i64
}
