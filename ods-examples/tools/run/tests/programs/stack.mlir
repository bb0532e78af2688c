// Each run of an alloca gives new memory, which a stackrestore gives back.
!node = !llvm.struct<(ptr, i64)>
llvm.func @printI64(i64)
llvm.func @printNewline()

// Links nodes that hold 1, 2 and 3, and reads them back as digits.
llvm.func @list() -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %three = llvm.mlir.constant(3) : i64
  %ten = llvm.mlir.constant(10) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.br ^push(%null, %one : !llvm.ptr, i64)
^push(%previous: !llvm.ptr, %n: i64):
  %node = llvm.alloca %one x !node : (i64) -> !llvm.ptr
  %field = llvm.getelementptr %node[0, 1] : (!llvm.ptr) -> !llvm.ptr, !node
  llvm.store %previous, %node : !llvm.ptr, !llvm.ptr
  llvm.store %n, %field : i64, !llvm.ptr
  %next = llvm.add %n, %one : i64
  %more = llvm.icmp "slt" %n, %three : i64
  llvm.cond_br %more, ^push(%node, %next : !llvm.ptr, i64), ^pop(%node, %zero : !llvm.ptr, i64)
^pop(%top: !llvm.ptr, %digits: i64):
  %contents = llvm.load %top : !llvm.ptr -> !node
  %below = llvm.extractvalue %contents[0] : !node
  %digit = llvm.extractvalue %contents[1] : !node
  %shifted = llvm.mul %digits, %ten : i64
  %longer = llvm.add %shifted, %digit : i64
  llvm.switch %digit : i64, ^pop(%below, %longer : !llvm.ptr, i64) [1: ^done(%longer : i64), -1: ^done(%zero : i64)]
^done(%result: i64):
  llvm.return %result : i64
}

// Takes a megabyte a million times, which would not fit at once, and gathers the low bits of the addresses.
llvm.func @churn(%size: i64) -> i64 attributes {no_inline} {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %mask = llvm.mlir.constant(127) : i64
  llvm.br ^again(%zero, %zero : i64, i64)
^again(%round: i64, %bits: i64):
  %mark = llvm.intr.stacksave : !llvm.ptr
  %block = llvm.alloca %size x i8 {alignment = 128} : (i64) -> !llvm.ptr
  llvm.store volatile %round, %block : i64, !llvm.ptr
  %address = llvm.ptrtoint %block : !llvm.ptr to i64
  llvm.intr.stackrestore %mark : !llvm.ptr
  %all = llvm.or %bits, %address : i64
  %next = llvm.add %round, %one : i64
  %more = llvm.icmp "slt" %next, %size : i64
  llvm.cond_br %more, ^again(%next, %all : i64, i64), ^done
^done:
  %low = llvm.and %all, %mask : i64
  llvm.return %low : i64
}

llvm.func @main() {
  // PRINTS: 321
  %digits = llvm.call @list() : () -> i64
  llvm.call @printI64(%digits) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  // PRINTS: 0
  %size = llvm.mlir.constant(1000000) : i64
  %low = llvm.call @churn(%size) : (i64) -> i64
  llvm.call @printI64(%low) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
