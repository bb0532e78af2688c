// The steps of the Collatz sequences of many numbers: a branch that cannot be predicted.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %end = arith.constant 1500000 : i64
  %total = scf.for %start = %c1 to %end step %c1 iter_args(%before = %c0) -> i64 : i64 {
    %last:2 = scf.while (%n = %start, %steps = %before) : (i64, i64) -> (i64, i64) {
      %go = arith.cmpi ne, %n, %c1 : i64
      scf.condition(%go) %n, %steps : i64, i64
    } do {
    ^bb0(%n: i64, %steps: i64):
      %parity = arith.remui %n, %c2 : i64
      %is_even = arith.cmpi eq, %parity, %c0 : i64
      %next = scf.if %is_even -> i64 {
        %half = arith.divui %n, %c2 : i64
        scf.yield %half : i64
      } else {
        %triple = arith.muli %n, %c3 : i64
        %grown = arith.addi %triple, %c1 : i64
        scf.yield %grown : i64
      }
      %more = arith.addi %steps, %c1 : i64
      scf.yield %next, %more : i64, i64
    }
    scf.yield %last#1 : i64
  }
  return %total : i64
}
