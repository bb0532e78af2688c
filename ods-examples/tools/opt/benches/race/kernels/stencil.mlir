// Heat spreading over a plate: a loop that vectorises.
func.func private @relax(%from: memref<512x512xf32>, %to: memref<512x512xf32>) {
  %quarter = arith.constant 0.25 : f32
  affine.for %i = 1 to 511 {
    affine.for %j = 1 to 511 {
      %north = affine.load %from[%i - 1, %j] : memref<512x512xf32>
      %south = affine.load %from[%i + 1, %j] : memref<512x512xf32>
      %west = affine.load %from[%i, %j - 1] : memref<512x512xf32>
      %east = affine.load %from[%i, %j + 1] : memref<512x512xf32>
      %column = arith.addf %north, %south : f32
      %row = arith.addf %west, %east : f32
      %sum = arith.addf %column, %row : f32
      %mean = arith.mulf %sum, %quarter : f32
      affine.store %mean, %to[%i, %j] : memref<512x512xf32>
    }
  }
  return
}

func.func @main() -> i64 {
  %a = memref.alloc() : memref<512x512xf32>
  %b = memref.alloc() : memref<512x512xf32>
  affine.for %i = 0 to 512 {
    affine.for %j = 0 to 512 {
      %heat = affine.apply affine_map<(i, j) -> ((i * 31 + j * 17) mod 997 + 1)>(%i, %j)
      %int = arith.index_cast %heat : index to i32
      %float = arith.sitofp %int : i32 to f32
      affine.store %float, %a[%i, %j] : memref<512x512xf32>
      affine.store %float, %b[%i, %j] : memref<512x512xf32>
    }
  }
  affine.for %round = 0 to 1500 {
    func.call @relax(%a, %b) : (memref<512x512xf32>, memref<512x512xf32>) -> ()
    func.call @relax(%b, %a) : (memref<512x512xf32>, memref<512x512xf32>) -> ()
  }
  %sample = affine.load %a[20, 30] : memref<512x512xf32>
  %bits = arith.bitcast %sample : f32 to i32
  %result = arith.extui %bits : i32 to i64
  return %result : i64
}
