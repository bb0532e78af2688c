// `math.ipowi`, by repeated squaring.
llvm.func internal @opdef.power.iWIDTH(%base: iWIDTH, %exponent: iWIDTH) -> iWIDTH {
  %zero = llvm.mlir.constant(0 : iWIDTH) : iWIDTH
  %one = llvm.mlir.constant(1 : iWIDTH) : iWIDTH
  // A negative power rounds to zero unless the base is 1 or -1, for which only the last bit of the exponent counts.
  %is_negative = llvm.icmp "slt" %exponent, %zero : iWIDTH
  %minus_one = llvm.mlir.constant(-1 : iWIDTH) : iWIDTH
  %is_above = llvm.icmp "sgt" %base, %one : iWIDTH
  %is_below = llvm.icmp "slt" %base, %minus_one : iWIDTH
  %is_large = llvm.or %is_above, %is_below : i1
  %vanishes = llvm.and %is_negative, %is_large : i1
  %start = llvm.select %vanishes, %zero, %one : i1, iWIDTH
  llvm.br ^test(%start, %base, %exponent : iWIDTH, iWIDTH, iWIDTH)
^test(%power: iWIDTH, %square: iWIDTH, %bits: iWIDTH):
  %is_done = llvm.icmp "eq" %bits, %zero : iWIDTH
  llvm.cond_br %is_done, ^done, ^step
^step:
  %is_set = llvm.trunc %bits : iWIDTH to i1
  %product = llvm.mul %power, %square : iWIDTH
  %next_power = llvm.select %is_set, %product, %power : i1, iWIDTH
  %next_square = llvm.mul %square, %square : iWIDTH
  %next_bits = llvm.lshr %bits, %one : iWIDTH
  llvm.br ^test(%next_power, %next_square, %next_bits : iWIDTH, iWIDTH, iWIDTH)
^done:
  llvm.return %power : iWIDTH
}
