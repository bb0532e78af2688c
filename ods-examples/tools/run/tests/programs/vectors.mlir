// Vectors that fill registers and vectors that do not, and masked accesses.
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.mlir.global internal @digits(dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi32>) : !llvm.array<8 x i32>

// Prints the lanes as the digits of one number.
llvm.func @show(%lanes: vector<4xi32>) {
  %places = llvm.mlir.constant(dense<[1000, 100, 10, 1]> : vector<4xi32>) : vector<4xi32>
  %terms = llvm.mul %lanes, %places : vector<4xi32>
  %wide = llvm.sext %terms : vector<4xi32> to vector<4xi64>
  %sum = "llvm.intr.vector.reduce.add"(%wide) : (vector<4xi64>) -> i64
  llvm.call @printI64(%sum) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @main() {
  %digits = llvm.mlir.addressof @digits : !llvm.ptr
  %mask = llvm.mlir.constant(dense<[true, false, true, true]> : vector<4xi1>) : vector<4xi1>
  %nines = llvm.mlir.constant(dense<9> : vector<4xi32>) : vector<4xi32>
  %three = llvm.load %digits {alignment = 4} : !llvm.ptr -> vector<3xi32>
  %shuffled = llvm.shufflevector %three, %three [2, 3, 1, 5] : vector<3xi32>
  // PRINTS: 3123
  llvm.call @show(%shuffled) : (vector<4xi32>) -> ()
  %masked = llvm.intr.masked.load %digits, %mask, %nines {alignment = 4 : i32}
    : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  // PRINTS: 1934
  llvm.call @show(%masked) : (vector<4xi32>) -> ()
  %expanded = "llvm.intr.masked.expandload"(%digits, %mask, %nines)
    : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  // PRINTS: 1923
  llvm.call @show(%expanded) : (vector<4xi32>) -> ()

  %steps = llvm.intr.stepvector : vector<4xi32>
  %even = llvm.add %steps, %steps : vector<4xi32>
  %pointers = llvm.getelementptr %digits[%even] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  llvm.intr.masked.scatter %steps, %pointers, %mask {alignment = 4 : i32}
    : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
  %all = llvm.load %digits {alignment = 4} : !llvm.ptr -> vector<8xi32>
  %halves = "llvm.intr.vector.deinterleave2"(%all) : (vector<8xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi32>)>
  %scattered = llvm.extractvalue %halves[0] : !llvm.struct<(vector<4xi32>, vector<4xi32>)>
  // PRINTS: 323
  llvm.call @show(%scattered) : (vector<4xi32>) -> ()
  %upper = llvm.intr.vector.extract %all[4] : vector<4xi32> from vector<8xi32>
  // PRINTS: 2638
  llvm.call @show(%upper) : (vector<4xi32>) -> ()
  llvm.return
}
