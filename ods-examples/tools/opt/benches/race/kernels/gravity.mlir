// The pull of many bodies on each other: square roots, divisions and a small function.
func.func private @gap(%bodies: memref<1000x3xf64>, %i: index, %j: index, %axis: index) -> f64 {
  %here = memref.load %bodies[%i, %axis] : memref<1000x3xf64>
  %there = memref.load %bodies[%j, %axis] : memref<1000x3xf64>
  %gap = arith.subf %there, %here : f64
  return %gap : f64
}

func.func @main() -> i64 {
  %zero = arith.constant 0.0 : f64
  %softening = arith.constant 0.5 : f64
  %bodies = memref.alloc() : memref<1000x3xf64>
  affine.for %i = 0 to 1000 {
    affine.for %axis = 0 to 3 {
      %place = affine.apply affine_map<(i, axis) -> ((i * 89 + axis * 331) mod 211)>(%i, %axis)
      %int = arith.index_cast %place : index to i32
      %float = arith.sitofp %int : i32 to f64
      affine.store %float, %bodies[%i, %axis] : memref<1000x3xf64>
    }
  }
  %energy = affine.for %step = 0 to 80000 iter_args(%before = %zero) -> f64 {
    %i = affine.apply affine_map<(step) -> (step mod 1000)>(%step)
    %after = affine.for %j = 0 to 1000 iter_args(%sum = %before) -> f64 {
      %square = affine.for %axis = 0 to 3 iter_args(%partial = %softening) -> f64 {
        %gap = func.call @gap(%bodies, %i, %j, %axis) : (memref<1000x3xf64>, index, index, index) -> f64
        %term = arith.mulf %gap, %gap : f64
        %next = arith.addf %partial, %term : f64
        affine.yield %next : f64
      }
      %distance = math.sqrt %square : f64
      %pull = arith.divf %softening, %distance : f64
      %next = arith.addf %sum, %pull : f64
      affine.yield %next : f64
    }
    affine.yield %after : f64
  }
  %result = arith.bitcast %energy : f64 to i64
  return %result : i64
}
