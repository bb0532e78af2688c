// RUN: opdef-opt %s -canonicalize -verify-meaning

func.func @signed() -> (index, index, index, index, index, index, index, index) {
  %a = index.constant -107
  %b = index.constant 6
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.ceildivs %a, %b
  %5 = index.floordivs %a, %b
  %6 = index.rems %a, %b
  %7 = index.shrs %a, %b
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, index, index, index, index, index
}

func.func @unsigned() -> (index, index, index, index, index) {
  %a = index.constant 107
  %b = index.constant 6
  %0 = index.divu %a, %b
  %1 = index.ceildivu %a, %b
  %2 = index.remu %a, %b
  %3 = index.shl %a, %b
  %4 = index.shru %a, %b
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

func.func @choices() -> (index, index, index, index, index, index, index) {
  %a = index.constant -107
  %b = index.constant 6
  %0 = index.maxs %a, %b
  %1 = index.maxu %a, %b
  %2 = index.mins %a, %b
  %3 = index.minu %a, %b
  %4 = index.and %a, %b
  %5 = index.or %a, %b
  %6 = index.xor %a, %b
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}

func.func @identities(%x: index) -> (index, index, index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %x, %zero
  %1 = index.sub %x, %zero
  %2 = index.mul %x, %zero
  %3 = index.mul %x, %one
  return %0, %1, %2, %3 : index, index, index, index
}

func.func @casts() -> (index, index, i1) {
  %a = arith.constant -3 : i8
  %b = index.constant 3
  %0 = index.casts %a : i8 to index
  %1 = index.castu %a : i8 to index
  %2 = index.casts %b : index to i1
  return %0, %1, %2 : index, index, i1
}

func.func @comparisons(%x: index, %y: index) -> (i1, i1, i1, i1, i1, i1, i1) {
  %zero = index.constant 0
  %five = index.constant 5
  %difference = index.sub %x, %y
  %high = index.maxs %x, %five
  %low = index.minu %x, %five
  %0 = index.cmp ult(%zero, %five)
  %1 = index.cmp sge(%x, %x)
  %2 = index.cmp eq(%difference, %zero)
  %3 = index.cmp ne(%zero, %difference)
  %4 = index.cmp slt(%difference, %zero)
  %5 = index.cmp ugt(%high, %zero)
  %6 = index.cmp sle(%low, %five)
  return %0, %1, %2, %3, %4, %5, %6 : i1, i1, i1, i1, i1, i1, i1
}

func.func @regrouping(%x: index) -> (index, index, index, index, index, index, index, index, index) {
  %a = index.constant -107
  %b = index.constant 6
  %add = index.add %x, %a
  %mul = index.mul %x, %a
  %maxs = index.maxs %x, %a
  %maxu = index.maxu %x, %a
  %mins = index.mins %x, %a
  %minu = index.minu %x, %a
  %and = index.and %x, %a
  %or = index.or %x, %a
  %xor = index.xor %x, %a
  %0 = index.add %add, %b
  %1 = index.mul %mul, %b
  %2 = index.maxs %maxs, %b
  %3 = index.maxu %maxu, %b
  %4 = index.mins %mins, %b
  %5 = index.minu %minu, %b
  %6 = index.and %and, %b
  %7 = index.or %or, %b
  %8 = index.xor %xor, %b
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : index, index, index, index, index, index, index, index, index
}
