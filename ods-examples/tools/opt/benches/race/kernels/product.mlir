// A matrix product that accumulates in memory, as linalg lowers it.
func.func @main() -> i64 {
  %a = memref.alloc() : memref<200x200xf64>
  %b = memref.alloc() : memref<200x200xf64>
  %c = memref.alloc() : memref<200x200xf64>
  affine.for %i = 0 to 200 {
    affine.for %j = 0 to 200 {
      %number = affine.apply affine_map<(i, j) -> ((i * 5 + j) mod 13)>(%i, %j)
      %int = arith.index_cast %number : index to i64
      %float = arith.sitofp %int : i64 to f64
      affine.store %float, %a[%i, %j] : memref<200x200xf64>
      affine.store %float, %b[%i, %j] : memref<200x200xf64>
      affine.store %float, %c[%i, %j] : memref<200x200xf64>
    }
  }
  affine.for %round = 0 to 60 {
    affine.for %i = 0 to 200 {
      affine.for %j = 0 to 200 {
        affine.for %k = 0 to 200 {
          %x = affine.load %a[%i, %k] : memref<200x200xf64>
          %y = affine.load %b[%k, %j] : memref<200x200xf64>
          %old = affine.load %c[%i, %j] : memref<200x200xf64>
          %product = arith.mulf %x, %y : f64
          %new = arith.addf %old, %product : f64
          affine.store %new, %c[%i, %j] : memref<200x200xf64>
        }
      }
    }
  }
  %sample = affine.load %c[77, 123] : memref<200x200xf64>
  %result = arith.fptosi %sample : f64 to i64
  return %result : i64
}
