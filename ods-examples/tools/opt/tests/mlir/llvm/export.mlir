// RUN: opdef-opt %s -mlir-to-llvmir | FileCheck %s --match-full-lines

// CHECK: target triple = "x86_64-unknown-linux-gnu"
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {

// CHECK: %"a node" = type <{ i8, [2 x ptr] }>

// CHECK: @"say \22hi\22\0A" = private unnamed_addr constant [3 x i8] c"\22\5C\0A"
llvm.mlir.global private unnamed_addr constant @"say \"hi\"\n"("\"\\\n")
// CHECK-NEXT: @errno = external thread_local global i32
llvm.mlir.global external thread_local @errno() : i32
// CHECK-NEXT: @grid = global [2 x <2 x i16>] [<2 x i16> <i16 1, i16 2>, <2 x i16> <i16 3, i16 -4>], align 16
llvm.mlir.global @grid(dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>) {alignment = 16} : !llvm.array<2 x vector<2xi16>>
// CHECK-NEXT: @huge = global [1000000000000 x float] zeroinitializer
llvm.mlir.global @huge(dense<0.0> : tensor<1000000000000xf32>) : !llvm.array<1000000000000 x f32>
// CHECK-NEXT: @signaling = global float 0x7FF0000020000000
llvm.mlir.global @signaling(0x7F800001 : f32) : f32
// CHECK-NEXT: @quad = global fp128 0xL00000000000000003FFF000000000000
llvm.mlir.global @quad(1.0 : f128) : f128
// CHECK-NEXT: @widened = global { i32, i32 } { i32 200, i32 -56 }
llvm.mlir.global @widened([200 : ui8, 200 : i8]) : !llvm.struct<(i32, i32)>

// CHECK-NEXT: @node = global %"a node" <{ i8 36, [2 x ptr] [ptr null, ptr getelementptr inbounds (i8, ptr @node, i8 6)] }>
llvm.mlir.global @node() : !llvm.struct<"a node", packed (i8, array<2 x ptr>)> {
  %six = llvm.mlir.constant(6 : i8) : i8
  %square = llvm.mul %six, %six : i8
  %self = llvm.mlir.addressof @node : !llvm.ptr
  %inside = llvm.getelementptr inbounds %self[%six] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %0 = llvm.mlir.zero : !llvm.struct<"a node", packed (i8, array<2 x ptr>)>
  %1 = llvm.insertvalue %square, %0[0] : !llvm.struct<"a node", packed (i8, array<2 x ptr>)>
  %2 = llvm.insertvalue %inside, %1[1, 1] : !llvm.struct<"a node", packed (i8, array<2 x ptr>)>
  llvm.return %2 : !llvm.struct<"a node", packed (i8, array<2 x ptr>)>
}

// CHECK: declare i32 @printf(ptr noundef, ...) nounwind cold "key"="value"
llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> i32 attributes {no_unwind, passthrough = ["cold", ["key", "value"]]}

// Two edges to one block pass different values, so the second gets a block of its own.
// CHECK: define internal cc 8 i32 @choose(i1 %v0, i32 %v1) {
// CHECK-NEXT: bb0:
// CHECK-NEXT: br i1 %v0, label %bb1, label %bb0.1, !prof !0
// CHECK-NEXT: bb1:
// CHECK-NEXT: %v2 = phi i32 [ %v1, %bb0 ], [ 7, %bb0.1 ]
// CHECK-NEXT: %v3 = add nsw i32 %v2, 7
// CHECK-NEXT: %v4 = call i32 @llvm.ctlz(i32 %v3, i1 true)
// CHECK-NEXT: ret i32 %v4
// CHECK-NEXT: bb0.1:
// CHECK-NEXT: br label %bb1
llvm.func internal fastcc @choose(%c: i1, %x: i32) -> i32 {
  %seven = llvm.mlir.constant(7 : index) : i32
  llvm.cond_br %c weights([9, 1]), ^exit(%x : i32), ^exit(%seven : i32)
^exit(%y: i32):
  %sum = llvm.add %y, %seven overflow<nsw> : i32
  %zeros = "llvm.intr.ctlz"(%sum) <{is_zero_poison = true}> : (i32) -> i32
  llvm.return %zeros : i32
}

// CHECK: %v1 = load atomic volatile i64, ptr %v0 syncscope("agent") acquire, align 8
// CHECK-NEXT: %v2 = atomicrmw xor ptr %v0, i64 %v1 seq_cst
// CHECK-NEXT: %v3 = tail call i32 (ptr, ...) @printf(ptr %v0, i64 %v2)
// CHECK-NEXT: call void %v0(i32 signext %v3) [ "deopt"(i64 %v1) ]
llvm.func @effects(%p: !llvm.ptr) {
  %0 = llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 8} : !llvm.ptr -> i64
  %1 = llvm.atomicrmw _xor %p, %0 seq_cst : !llvm.ptr, i64
  %2 = llvm.call tail @printf(%p, %1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.call %p(%2) ["deopt"(%0 : i64)] : !llvm.ptr, (i32 {llvm.signext}) -> ()
  llvm.return
}

// CHECK: !0 = !{!"branch_weights", i32 9, i32 1}
}
