// The edit distance of two strings, one row of the table at a time.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 16000 : index
  %one = arith.constant 1 : i32
  %seed = arith.constant 12345 : i32
  %factor = arith.constant 1103515245 : i32
  %c29 = arith.constant 29 : i32
  %twice = arith.addi %n, %n : index
  %text = memref.alloc(%twice) : memref<?xi8>
  %row = memref.alloc(%twice) : memref<?xi32>
  scf.for %i = %c0 to %twice step %c1 iter_args(%state = %seed) -> i32 {
    %scaled = arith.muli %state, %factor : i32
    %next = arith.addi %scaled, %seed : i32
    %top = arith.shrui %next, %c29 : i32
    %letter = arith.trunci %top : i32 to i8
    memref.store %letter, %text[%i] : memref<?xi8>
    %position = arith.index_cast %i : index to i32
    memref.store %position, %row[%i] : memref<?xi32>
    scf.yield %next : i32
  }
  %distance = scf.for %i = %c1 to %n step %c1 iter_args(%unused = %one) -> i32 {
    %at = arith.addi %i, %n : index
    %x = memref.load %text[%at] : memref<?xi8>
    %first = arith.index_cast %i : index to i32
    %corner = arith.subi %first, %one : i32
    %last:2 = scf.for %j = %c1 to %n step %c1 iter_args(%left = %first, %diagonal = %corner) -> (i32, i32) {
      %y = memref.load %text[%j] : memref<?xi8>
      %above = memref.load %row[%j] : memref<?xi32>
      %differs = arith.cmpi ne, %x, %y : i8
      %cost = arith.extui %differs : i1 to i32
      %replaced = arith.addi %diagonal, %cost : i32
      %nearer = arith.minsi %left, %above : i32
      %shifted = arith.addi %nearer, %one : i32
      %best = arith.minsi %replaced, %shifted : i32
      memref.store %best, %row[%j] : memref<?xi32>
      scf.yield %best, %above : i32, i32
    }
    scf.yield %last#0 : i32
  }
  %result = arith.extsi %distance : i32 to i64
  return %result : i64
}
