// Stores the %rank sizes at %shape, and then their row-major strides, at %sizes.
llvm.func internal @opdef.reshape.iWIDTH(%shape: !llvm.ptr, %rank: i64, %sizes: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %strides = llvm.getelementptr %sizes[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.br ^test(%rank, %one : i64, i64)
^test(%dims: i64, %stride: i64):
  %is_done = llvm.icmp "eq" %dims, %zero : i64
  llvm.cond_br %is_done, ^done, ^store
^store:
  %dim = llvm.sub %dims, %one : i64
  %given_address = llvm.getelementptr %shape[%dim] : (!llvm.ptr, i64) -> !llvm.ptr, iWIDTH
  %given = llvm.load %given_address : !llvm.ptr -> iWIDTH
  // Unlike an extension or a truncation, this pair of casts takes an integer of any width.
  %as_pointer = llvm.inttoptr %given : iWIDTH to !llvm.ptr
  %size = llvm.ptrtoint %as_pointer : !llvm.ptr to i64
  %size_address = llvm.getelementptr %sizes[%dim] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.store %size, %size_address : i64, !llvm.ptr
  %stride_address = llvm.getelementptr %strides[%dim] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.store %stride, %stride_address : i64, !llvm.ptr
  %next_stride = llvm.mul %stride, %size : i64
  llvm.br ^test(%dim, %next_stride : i64, i64)
^done:
  llvm.return
}
