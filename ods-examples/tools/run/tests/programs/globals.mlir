// Globals of each kind, with addresses in them.
!entry = !llvm.struct<(i8, ptr, ptr, array<2 x i24>)>
llvm.func @printI64(i64)
llvm.func @printF32(f32)
llvm.func @printNewline()

llvm.mlir.global internal constant @squares(dense<[[0, 1], [4, -9]]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global internal @halves(dense<0.5> : tensor<3xf16>) : !llvm.array<3 x f16>
llvm.mlir.global internal @flags(dense<[true, false, true]> : vector<3xi1>) : vector<3xi1>
llvm.mlir.global internal @aligned(0 : i8) {alignment = 256} : i8
llvm.mlir.global internal constant @entry() : !entry {
  %squares = llvm.mlir.addressof @squares : !llvm.ptr
  %last = llvm.getelementptr %squares[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<2 x i16>>
  %show = llvm.mlir.addressof @show : !llvm.ptr
  %number = llvm.mlir.constant(-2 : i24) : i24
  %0 = llvm.mlir.zero : !entry
  %1 = llvm.insertvalue %show, %0[1] : !entry
  %2 = llvm.insertvalue %last, %1[1] : !entry
  %3 = llvm.insertvalue %show, %2[2] : !entry
  %4 = llvm.insertvalue %number, %3[3, 1] : !entry
  llvm.return %4 : !entry
}

llvm.func internal @show(%n: i64) {
  llvm.call @printI64(%n) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @main() {
  %address = llvm.mlir.addressof @entry : !llvm.ptr
  %entry = llvm.load %address : !llvm.ptr -> !entry
  %last = llvm.extractvalue %entry[1] : !entry
  %show = llvm.extractvalue %entry[2] : !entry
  %square = llvm.load %last : !llvm.ptr -> i16
  %0 = llvm.sext %square : i16 to i64
  // PRINTS: -9
  llvm.call %show(%0) : !llvm.ptr, (i64) -> ()
  %number = llvm.extractvalue %entry[3, 1] : !entry
  %1 = llvm.zext %number : i24 to i64
  // PRINTS: 16777214
  llvm.call @show(%1) : (i64) -> ()
  %flags = llvm.mlir.addressof @flags : !llvm.ptr
  %lanes = llvm.load %flags : !llvm.ptr -> vector<3xi1>
  %bits = llvm.bitcast %lanes : vector<3xi1> to i3
  %2 = llvm.zext %bits : i3 to i64
  // PRINTS: 5
  llvm.call @show(%2) : (i64) -> ()
  %aligned = llvm.mlir.addressof @aligned : !llvm.ptr
  %low = llvm.ptrtoint %aligned : !llvm.ptr to i8
  %3 = llvm.zext %low : i8 to i64
  // PRINTS: 0
  llvm.call @show(%3) : (i64) -> ()
  %halves = llvm.mlir.addressof @halves : !llvm.ptr
  %third = llvm.getelementptr %halves[2] : (!llvm.ptr) -> !llvm.ptr, f16
  %half = llvm.load %third : !llvm.ptr -> f16
  %4 = llvm.fpext %half : f16 to f32
  // PRINTS: 0.5
  llvm.call @printF32(%4) : (f32) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
