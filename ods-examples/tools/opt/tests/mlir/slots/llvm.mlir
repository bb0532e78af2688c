// RUN: opdef-opt %s -split-input-file -sroa -mem2reg | FileCheck %s

// CHECK-LABEL: @copy_from_unknown_alignment
// CHECK: llvm.load %arg0 {alignment = 1 : i64}
llvm.func @copy_from_unknown_alignment(%from: !llvm.ptr) -> vector<4xf32> {
  %one = llvm.mlir.constant(1 : i64) : i64
  %x = llvm.alloca %one x vector<4xf32> : (i64) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%x, %from) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  %r = llvm.load %x : !llvm.ptr -> vector<4xf32>
  llvm.return %r : vector<4xf32>
}

// CHECK-LABEL: @copy_with_padding
// CHECK: llvm.alloca
llvm.func @copy_with_padding(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %x = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i64) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%x, %from) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %x) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @volatile_or_escaping
// CHECK-COUNT-2: llvm.alloca
llvm.func @volatile_or_escaping(%out: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %x = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %y = llvm.alloca %one x !llvm.struct<(ptr, i32)> : (i64) -> !llvm.ptr
  %field = llvm.getelementptr %y[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(ptr, i32)>
  llvm.store %field, %out : !llvm.ptr, !llvm.ptr
  %r = llvm.load volatile %x : !llvm.ptr -> i32
  llvm.return %r : i32
}

#file = #llvm.di_file<"a.c" in "">
#variable = #llvm.di_local_variable<scope = #file, name = "x">

// CHECK-LABEL: @debugged
// CHECK-NOT: llvm.alloca
// CHECK: llvm.intr.dbg.value #{{.*}} = %arg0
// CHECK-NEXT: llvm.intr.dbg.value #{{.*}} = %arg1
llvm.func @debugged(%a: i32, %b: i32) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %x = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %x : !llvm.ptr
  llvm.intr.dbg.declare #variable = %x : !llvm.ptr
  llvm.store %a, %x : i32, !llvm.ptr
  llvm.store %b, %x : i32, !llvm.ptr
  llvm.return
}

// -----

// CHECK-LABEL: @big_endian
// CHECK: llvm.alloca
module attributes {llvm.data_layout = "E-m:e"} {
  llvm.func @big_endian(%a: i32) -> i8 {
    %one = llvm.mlir.constant(1 : i64) : i64
    %x = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
    llvm.store %a, %x : i32, !llvm.ptr
    %r = llvm.load %x : !llvm.ptr -> i8
    llvm.return %r : i8
  }
}
