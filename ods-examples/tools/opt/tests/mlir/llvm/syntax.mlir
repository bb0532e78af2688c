// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK: llvm.func @types(!llvm.ptr<3>, !llvm.array<2 x array<3 x f32>>, !llvm.struct<packed (i8, vector<2x!llvm.ptr>)>, !llvm.struct<"pair", (i32, struct<()>)>, !llvm.target<"spirv.Image", f32, 1, 0>, !llvm.ppc_fp128, ...) -> !llvm.ptr
llvm.func @types(!llvm.ptr<3>, !llvm.array<2 x array<3 x f32>>, !llvm.struct<packed (i8, vector<2x!llvm.ptr>)>, !llvm.struct<"pair", (i32, struct<()>)>, !llvm.target<"spirv.Image", f32, 1, 0>, !llvm.ppc_fp128, ...) -> !llvm.ptr
// CHECK: llvm.mlir.global external @handle() {addr_space = 0 : i32} : !llvm.struct<"handle", opaque>
llvm.mlir.global external @handle() {addr_space = 0 : i32} : !llvm.struct<"handle", opaque>
// CHECK: llvm.comdat @groups {
llvm.comdat @groups {
  // CHECK: llvm.comdat_selector @first largest
  llvm.comdat_selector @first largest
}
// CHECK: llvm.mlir.global weak_odr hidden thread_local local_unnamed_addr constant @limit(7 : i32) comdat(@groups::@first) {addr_space = 1 : i32, alignment = 8 : i64, section = "data"} : i32
llvm.mlir.global weak_odr hidden thread_local local_unnamed_addr constant @limit(7 : i32) comdat(@groups::@first) {addr_space = 1 : i32, alignment = 8 : i64, section = "data"} : i32
// CHECK: llvm.mlir.global private @text("a\0A\22\00") {addr_space = 0 : i32}
llvm.mlir.global private @text("a\0A\22\00") {addr_space = 0 : i32}
// CHECK: llvm.mlir.alias weak protected unnamed_addr @words {dso_local} : i8 {
llvm.mlir.alias weak protected unnamed_addr @words {dso_local} : i8 {
  // CHECK: llvm.mlir.addressof @text : !llvm.ptr
  %0 = llvm.mlir.addressof @text : !llvm.ptr
  // CHECK: llvm.return %0 : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// CHECK: llvm.mlir.ifunc internal @chosen : !llvm.func<void ()>, !llvm.ptr @choose {dso_local}
llvm.mlir.ifunc internal @chosen : !llvm.func<void ()>, !llvm.ptr @choose {dso_local}
// CHECK: llvm.mlir.global_ctors ctors = [@jumps], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.global_ctors ctors = [@jumps], priorities = [1 : i32], data = [#llvm.zero]
// CHECK: llvm.mlir.global_dtors dtors = [@jumps], priorities = [2 : i32], data = [@text]
llvm.mlir.global_dtors dtors = [@jumps], priorities = [2 : i32], data = [@text]
// CHECK: llvm.linker_options ["-lm"]
llvm.linker_options ["-lm"]
// CHECK: llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>]
llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>]

// CHECK: llvm.func @choose() -> (!llvm.ptr {llvm.nonnull}) {
llvm.func @choose() -> (!llvm.ptr {llvm.nonnull}) {
  // CHECK: llvm.dso_local_equivalent @jumps : !llvm.ptr
  %0 = llvm.dso_local_equivalent @jumps : !llvm.ptr
  // CHECK: llvm.return %0 : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// CHECK: llvm.func internal unnamed_addr fastcc @arithmetic(%arg0: i32 {llvm.range = #llvm.constant_range<i32, -1, 9>}, %arg1: vector<2xf32>) vscale_range(1, 4) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, no_inline} {
llvm.func internal unnamed_addr fastcc @arithmetic(%arg0: i32 {llvm.range = #llvm.constant_range<i32, -1, 9>}, %arg1: vector<2xf32>) vscale_range(1, 4) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, no_inline} {
  // CHECK: llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
  %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
  // CHECK: llvm.ashr exact %0, %arg0 : i32
  %1 = llvm.ashr exact %0, %arg0 : i32
  // CHECK: llvm.or disjoint %1, %arg0 : i32
  %2 = llvm.or disjoint %1, %arg0 : i32
  // CHECK: llvm.trunc %2 overflow<nuw> : i32 to i8
  %3 = llvm.trunc %2 overflow<nuw> : i32 to i8
  // CHECK: llvm.uitofp nneg %3 : i8 to f16
  %4 = llvm.uitofp nneg %3 : i8 to f16
  // CHECK: llvm.fcmp "_true" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, nsz>} : vector<2xf32>
  %5 = llvm.fcmp "_true" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, nsz>} : vector<2xf32>
  // CHECK: llvm.select %5, %arg1, %arg1 : vector<2xi1>, vector<2xf32>
  %6 = llvm.select %5, %arg1, %arg1 : vector<2xi1>, vector<2xf32>
  // CHECK: llvm.shufflevector %6, %6 [3, -1, 0] : vector<2xf32>
  %7 = llvm.shufflevector %6, %6 [3, -1, 0] : vector<2xf32>
  // CHECK: llvm.extractelement %7[%0 : i32] : vector<3xf32>
  %8 = llvm.extractelement %7[%0 : i32] : vector<3xf32>
  // CHECK: llvm.insertelement %8, %7[%0 : i32] : vector<3xf32>
  %9 = llvm.insertelement %8, %7[%0 : i32] : vector<3xf32>
  llvm.return
}

// CHECK: llvm.func @memory(%arg0: i64, %arg1: !llvm.ptr) {
llvm.func @memory(%arg0: i64, %arg1: !llvm.ptr) {
  // CHECK: llvm.alloca inalloca %arg0 x i64 {alignment = 16 : i64} : (i64) -> !llvm.ptr<5>
  %0 = llvm.alloca inalloca %arg0 x i64 {alignment = 16 : i64} : (i64) -> !llvm.ptr<5>
  // CHECK: llvm.getelementptr nusw|nuw %arg1[%arg0, 1, -2] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i64>)>
  %1 = llvm.getelementptr nusw|nuw %arg1[%arg0, 1, -2] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i64>)>
  // CHECK: llvm.load volatile %1 atomic syncscope("agent") acquire {alignment = 8 : i64} : !llvm.ptr -> i64
  %2 = llvm.load volatile %1 atomic syncscope("agent") acquire {alignment = 8 : i64} : !llvm.ptr -> i64
  // CHECK: llvm.load %1 invariant invariant_group dereferenceable<bytes = 4, mayBeNull = true> {nontemporal} : !llvm.ptr -> !llvm.ptr
  %3 = llvm.load %1 invariant invariant_group dereferenceable<bytes = 4, mayBeNull = true> {nontemporal} : !llvm.ptr -> !llvm.ptr
  // CHECK: llvm.store %2, %1 atomic release {alignment = 8 : i64} : i64, !llvm.ptr
  llvm.store %2, %1 atomic release {alignment = 8 : i64} : i64, !llvm.ptr
  // CHECK: llvm.atomicrmw volatile _and %1, %2 seq_cst : !llvm.ptr, i64
  %4 = llvm.atomicrmw volatile _and %1, %2 seq_cst : !llvm.ptr, i64
  // CHECK: llvm.cmpxchg weak %1, %2, %4 acq_rel monotonic : !llvm.ptr, i64
  %5 = llvm.cmpxchg weak %1, %2, %4 acq_rel monotonic : !llvm.ptr, i64
  // CHECK: llvm.insertvalue %2, %5[0] : !llvm.struct<(i64, i1)>
  %6 = llvm.insertvalue %2, %5[0] : !llvm.struct<(i64, i1)>
  // CHECK: llvm.extractvalue %6[1] : !llvm.struct<(i64, i1)>
  %7 = llvm.extractvalue %6[1] : !llvm.struct<(i64, i1)>
  // CHECK: llvm.fence syncscope("singlethread") seq_cst
  llvm.fence syncscope("singlethread") seq_cst
  llvm.return
}

// CHECK: llvm.func @printf(!llvm.ptr {llvm.nocapture}, ...) -> i32
llvm.func @printf(!llvm.ptr {llvm.nocapture}, ...) -> i32

// CHECK: llvm.func @calls(%arg0: !llvm.ptr, %arg1: i8, ...) attributes {personality = @printf} {
llvm.func @calls(%arg0: !llvm.ptr, %arg1: i8, ...) attributes {personality = @printf} {
  // CHECK: llvm.call @printf(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i8 {llvm.signext}) -> (i32 {llvm.noundef})
  %0 = llvm.call @printf(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i8 {llvm.signext}) -> (i32 {llvm.noundef})
  // CHECK: llvm.call coldcc notail %arg0(%0) ["deopt"(%0, %arg1 : i32, i8), "cold"()] {no_unwind} : !llvm.ptr, (i32) -> ()
  llvm.call coldcc notail %arg0(%0) ["deopt"(%0, %arg1 : i32, i8), "cold"()] {no_unwind} : !llvm.ptr, (i32) -> ()
  // CHECK: llvm.inline_asm has_side_effects asm_dialect = intel "bswap $0", "=r,0" %0 : (i32) -> i32
  %1 = llvm.inline_asm has_side_effects asm_dialect = intel "bswap $0", "=r,0" %0 : (i32) -> i32
  // CHECK: llvm.call_intrinsic "llvm.readcyclecounter"() : () -> i64
  %2 = llvm.call_intrinsic "llvm.readcyclecounter"() : () -> i64
  // CHECK: llvm.intr.vastart %arg0 : !llvm.ptr
  llvm.intr.vastart %arg0 : !llvm.ptr
  // CHECK: llvm.intr.vacopy %arg0 to %arg0 : !llvm.ptr, !llvm.ptr
  llvm.intr.vacopy %arg0 to %arg0 : !llvm.ptr, !llvm.ptr
  // CHECK: llvm.va_arg %arg0 : (!llvm.ptr) -> f64
  %3 = llvm.va_arg %arg0 : (!llvm.ptr) -> f64
  // CHECK: llvm.intr.vaend %arg0 : !llvm.ptr
  llvm.intr.vaend %arg0 : !llvm.ptr
  // CHECK: llvm.mlir.zero : !llvm.ptr
  %4 = llvm.mlir.zero : !llvm.ptr
  // CHECK: llvm.mlir.zero : !llvm.array<1 x ptr>
  %5 = llvm.mlir.zero : !llvm.array<1 x ptr>
  // CHECK: llvm.invoke %arg0(%0) to ^bb1(%1 : i32) unwind ^bb2 : !llvm.ptr, (i32) -> f32
  %6 = llvm.invoke %arg0(%0) to ^bb1(%1 : i32) unwind ^bb2 : !llvm.ptr, (i32) -> f32
^bb1(%7: i32):
  // CHECK: llvm.unreachable
  llvm.unreachable
^bb2:
  // CHECK: llvm.landingpad cleanup (catch %4 : !llvm.ptr) (filter %5 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  %8 = llvm.landingpad cleanup (catch %4 : !llvm.ptr) (filter %5 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  // CHECK: llvm.resume %8 : !llvm.struct<(ptr, i32)>
  llvm.resume %8 : !llvm.struct<(ptr, i32)>
}

// CHECK: llvm.func @jumps() {
llvm.func @jumps() {
  // CHECK: llvm.blockaddress <function = @jumps, tag = <id = 3>> : !llvm.ptr
  %0 = llvm.blockaddress <function = @jumps, tag = <id = 3>> : !llvm.ptr
  // CHECK: llvm.mlir.constant(true) : i1
  %1 = llvm.mlir.constant(true) : i1
  // CHECK: llvm.mlir.constant(5 : i8) : i8
  %2 = llvm.mlir.constant(5 : i8) : i8
  // CHECK: llvm.indirectbr %0 : !llvm.ptr, [
  llvm.indirectbr %0 : !llvm.ptr, [
  // CHECK: ^bb1(%2 : i8),
  ^bb1(%2 : i8),
  // CHECK: ^bb2
  ^bb2
  ]
^bb1(%3: i8):
  // CHECK: llvm.blocktag <id = 3>
  llvm.blocktag <id = 3>
  // CHECK: llvm.switch %3 : i8, ^bb2 [
  llvm.switch %3 : i8, ^bb2 [
    // CHECK: -1: ^bb1(%2 : i8),
    -1: ^bb1(%2 : i8),
    // CHECK: 4: ^bb1(%3 : i8)
    4: ^bb1(%3 : i8)
  // CHECK: ] {branch_weights = array<i32: 1, 2, 3>}
  ] {branch_weights = array<i32: 1, 2, 3>}
^bb2:
  // CHECK: llvm.switch %1 : i1, ^bb3 [
  llvm.switch %1 : i1, ^bb3 [
    // CHECK: 1: ^bb2
    1: ^bb2
  ]
^bb3:
  // CHECK: llvm.switch %2 : i8, ^bb4 [
  llvm.switch %2 : i8, ^bb4 [
  ]
^bb4:
  // CHECK: llvm.cond_br %1 weights([9, 1]), ^bb2, ^bb5
  llvm.cond_br %1 weights([9, 1]), ^bb2, ^bb5
^bb5:
  llvm.return
}
