// Nothing but calls.
func.func @fibonacci(%n: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %is_small = arith.cmpi slt, %n, %c2 : i64
  %result = scf.if %is_small -> i64 {
    scf.yield %n : i64
  } else {
    %one_less = arith.subi %n, %c1 : i64
    %two_less = arith.subi %n, %c2 : i64
    %a = func.call @fibonacci(%one_less) : (i64) -> i64
    %b = func.call @fibonacci(%two_less) : (i64) -> i64
    %sum = arith.addi %a, %b : i64
    scf.yield %sum : i64
  }
  return %result : i64
}

func.func @main() -> i64 {
  %n = arith.constant 41 : i64
  %result = call @fibonacci(%n) : (i64) -> i64
  return %result : i64
}
