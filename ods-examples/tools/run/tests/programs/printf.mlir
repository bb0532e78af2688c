// Variadic calls, direct and indirect, with more arguments of each kind than there are registers.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private constant @few("%d %.2f %s\0A\00")
llvm.mlir.global private constant @many("%ld %ld %ld %ld %ld %ld %d %g %g %g %g %g %g %g %g %g %ld\0A\00")
llvm.mlir.global private constant @word("done\00")

llvm.func @main() {
  %few = llvm.mlir.addressof @few : !llvm.ptr
  %many = llvm.mlir.addressof @many : !llvm.ptr
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %small = llvm.mlir.constant(-7 : i32) : i32
  %n = llvm.mlir.constant(3 : i64) : i64
  %x = llvm.mlir.constant(1.5 : f64) : f64
  %y = llvm.mlir.constant(-0.25 : f64) : f64
  // PRINTS: -7 1.50 done
  %0 = llvm.call @printf(%few, %small, %x, %word) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32, f64, !llvm.ptr) -> i32
  // PRINTS: 3 3 3 3 3 3 13 1.5 1.5 1.5 1.5 1.5 1.5 1.5 1.5 -0.25 3
  %printf = llvm.mlir.addressof @printf : !llvm.ptr
  %1 = llvm.call %printf(%many, %n, %n, %n, %n, %n, %n, %0, %x, %x, %x, %x, %x, %x, %x, %x, %y, %n)
    vararg(!llvm.func<i32 (ptr, ...)>)
    : !llvm.ptr, (!llvm.ptr, i64, i64, i64, i64, i64, i64, i32, f64, f64, f64, f64, f64, f64, f64, f64, f64, i64) -> i32
  llvm.return
}
