// Moves %count elements of %element_size bytes between a view and a dense buffer: out of the view if %is_source.
//
// The view has %rank sizes and then as many strides at %shape. The elements are counted in row-major order. They come
// in chunks of %chunk, which start %pitch apart, from %first on. Those that are neighbours in memory move as one run.
llvm.func internal @opdef.move(%origin: !llvm.ptr, %shape: !llvm.ptr, %rank: i64, %first: i64, %pitch: i64,
    %chunk: i64, %count: i64, %element_size: i64, %buffer: !llvm.ptr, %is_source: i1) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %strides = llvm.getelementptr %shape[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.br ^test(%zero : i64)
^test(%moved: i64):
  %has_more = llvm.icmp "slt" %moved, %count : i64
  llvm.cond_br %has_more, ^start_run, ^done
^start_run:
  %chunks = llvm.udiv %moved, %chunk : i64
  %in_chunk = llvm.urem %moved, %chunk : i64
  %skipped = llvm.mul %chunks, %pitch : i64
  %chunk_start = llvm.add %first, %skipped : i64
  %position = llvm.add %chunk_start, %in_chunk : i64
  llvm.br ^locate(%rank, %position, %zero, %one : i64, i64, i64, i64)
^locate(%dims: i64, %rest: i64, %offset: i64, %neighbours: i64):
  %is_located = llvm.icmp "eq" %dims, %zero : i64
  llvm.cond_br %is_located, ^copy, ^peel
^peel:
  %dim = llvm.sub %dims, %one : i64
  %size_address = llvm.getelementptr %shape[%dim] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %size = llvm.load %size_address : !llvm.ptr -> i64
  %stride_address = llvm.getelementptr %strides[%dim] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %stride = llvm.load %stride_address : !llvm.ptr -> i64
  %index = llvm.urem %rest, %size : i64
  %next_rest = llvm.udiv %rest, %size : i64
  %term = llvm.mul %index, %stride : i64
  %next_offset = llvm.add %offset, %term : i64
  %is_innermost = llvm.icmp "eq" %dims, %rank : i64
  %is_dense = llvm.icmp "eq" %stride, %one : i64
  %is_row = llvm.and %is_innermost, %is_dense : i1
  %left_in_row = llvm.sub %size, %index : i64
  %next_neighbours = llvm.select %is_row, %left_in_row, %neighbours : i1, i64
  llvm.br ^locate(%dim, %next_rest, %next_offset, %next_neighbours : i64, i64, i64, i64)
^copy:
  %left_in_chunk = llvm.sub %chunk, %in_chunk : i64
  %left = llvm.sub %count, %moved : i64
  %wanted = llvm.intr.umin(%left_in_chunk, %left) : (i64, i64) -> i64
  %run = llvm.intr.umin(%wanted, %neighbours) : (i64, i64) -> i64
  %run_bytes = llvm.mul %run, %element_size : i64
  %offset_bytes = llvm.mul %offset, %element_size : i64
  %moved_bytes = llvm.mul %moved, %element_size : i64
  %in_view = llvm.getelementptr %origin[%offset_bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %in_buffer = llvm.getelementptr %buffer[%moved_bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %from = llvm.select %is_source, %in_view, %in_buffer : i1, !llvm.ptr
  %to = llvm.select %is_source, %in_buffer, %in_view : i1, !llvm.ptr
  "llvm.intr.memcpy"(%to, %from, %run_bytes) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %next_moved = llvm.add %moved, %run : i64
  llvm.br ^test(%next_moved : i64)
^done:
  llvm.return
}
