// The runner utilities, and libm.
memref.global "private" @cube : memref<2x2x2xf32> = dense<[[[1.5, 2.0], [3.0, 1.0e10]], [[5.0, 6.0], [7.0, 8.0]]]>
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printF64(f64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()

func.func @main() {
  %cube = memref.get_global @cube : memref<2x2x2xf32>
  %unranked = memref.cast %cube : memref<2x2x2xf32> to memref<*xf32>
  // PRINTS: Unranked Memref base@ = 0x rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data =
  // PRINTS: [[[1.5,    2],
  // PRINTS:   [3,    1e+10]],
  // PRINTS:  [[5,    6],
  // PRINTS:   [7,    8]]]
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()

  %column = memref.subview %cube[1, 0, 1] [1, 2, 1] [1, 1, 1] : memref<2x2x2xf32> to memref<2xf32, strided<[2], offset: 5>>
  %copy = memref.alloca() : memref<2xf32>
  memref.copy %column, %copy : memref<2xf32, strided<[2], offset: 5>> to memref<2xf32>
  %copied = memref.cast %copy : memref<2xf32> to memref<*xf32>
  // PRINTS: Unranked Memref base@ = 0x rank = 1 offset = 0 sizes = [2] strides = [1] data =
  // PRINTS: [6,  8]
  call @printMemrefF32(%copied) : (memref<*xf32>) -> ()

  %eight = affine.load %copy[1] : memref<2xf32>
  %x = arith.extf %eight : f32 to f64
  %root = math.cbrt %x : f64
  %sine = math.sin %x : f64
  // PRINTS: ( 2, 0.989358 )
  call @printOpen() : () -> ()
  call @printF64(%root) : (f64) -> ()
  call @printComma() : () -> ()
  call @printF64(%sine) : (f64) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  return
}
