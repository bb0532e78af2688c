// Brightens an image again and again, and sums it: bytes that are widened, clamped and narrowed.
func.func @main() -> i64 {
  %zero = arith.constant 0 : i32
  %c5 = arith.constant 5 : i32
  %c2 = arith.constant 2 : i32
  %white = arith.constant 255 : i32
  %image = memref.alloc() : memref<1000000xi8>
  %bright = memref.alloc() : memref<1000000xi8>
  affine.for %i = 0 to 1000000 {
    %shade = affine.apply affine_map<(i) -> (i * 37 + i floordiv 1000)>(%i)
    %byte = arith.index_cast %shade : index to i8
    affine.store %byte, %image[%i] : memref<1000000xi8>
  }
  %total = affine.for %round = 0 to 1000 iter_args(%before = %zero) -> i32 {
    %lift = arith.index_cast %round : index to i32
    %after = affine.for %i = 0 to 1000000 iter_args(%sum = %before) -> i32 {
      %byte = affine.load %image[%i] : memref<1000000xi8>
      %shade = arith.extui %byte : i8 to i32
      %scaled = arith.muli %shade, %c5 : i32
      %lifted = arith.addi %scaled, %lift : i32
      %reduced = arith.shrui %lifted, %c2 : i32
      %clamped = arith.minui %reduced, %white : i32
      %new = arith.trunci %clamped : i32 to i8
      affine.store %new, %bright[%i] : memref<1000000xi8>
      %next = arith.addi %sum, %clamped : i32
      affine.yield %next : i32
    }
    affine.yield %after : i32
  }
  %sample = affine.load %bright[54321] : memref<1000000xi8>
  %wide = arith.extui %sample : i8 to i32
  %checksum = arith.addi %total, %wide : i32
  %result = arith.extui %checksum : i32 to i64
  return %result : i64
}
