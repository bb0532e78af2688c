// The product of %rank sizes.
llvm.func internal @opdef.count(%sizes: !llvm.ptr, %rank: i64) -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^test(%zero, %one : i64, i64)
^test(%dim: i64, %count: i64):
  %is_done = llvm.icmp "eq" %dim, %rank : i64
  llvm.cond_br %is_done, ^done, ^multiply
^multiply:
  %size_address = llvm.getelementptr %sizes[%dim] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %size = llvm.load %size_address : !llvm.ptr -> i64
  %next_dim = llvm.add %dim, %one : i64
  %next_count = llvm.mul %count, %size : i64
  llvm.br ^test(%next_dim, %next_count : i64, i64)
^done:
  llvm.return %count : i64
}
