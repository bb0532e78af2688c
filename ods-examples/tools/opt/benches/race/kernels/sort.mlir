// Insertion sort, with its variables in memory as a simple frontend leaves them.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 50000 : index
  %factor = arith.constant 6364136223846793005 : i64
  %increment = arith.constant 1 : i64
  %least = arith.constant -9223372036854775808 : i64
  %keys = memref.alloc(%n) : memref<?xi64>
  %state = memref.alloca() : memref<i64>
  %hole = memref.alloca() : memref<index>
  memref.store %factor, %state[] : memref<i64>
  memref.store %least, %keys[%c0] : memref<?xi64>
  scf.for %i = %c1 to %n step %c1 {
    %old = memref.load %state[] : memref<i64>
    %scaled = arith.muli %old, %factor : i64
    %key = arith.addi %scaled, %increment : i64
    memref.store %key, %state[] : memref<i64>
    memref.store %i, %hole[] : memref<index>
    scf.while : () -> i64 {
      %j = memref.load %hole[] : memref<index>
      %before = arith.subi %j, %c1 : index
      %other = memref.load %keys[%before] : memref<?xi64>
      %is_greater = arith.cmpi sgt, %other, %key : i64
      scf.condition(%is_greater) %other : i64
    } do {
    ^bb0(%other: i64):
      %j = memref.load %hole[] : memref<index>
      memref.store %other, %keys[%j] : memref<?xi64>
      %before = arith.subi %j, %c1 : index
      memref.store %before, %hole[] : memref<index>
      scf.yield
    }
    %j = memref.load %hole[] : memref<index>
    memref.store %key, %keys[%j] : memref<?xi64>
  }
  %middle = arith.constant 25000 : index
  %median = memref.load %keys[%middle] : memref<?xi64>
  return %median : i64
}
