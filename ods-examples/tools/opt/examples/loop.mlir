// The product is computed twice in each trip, and does not depend on the trip.
func.func @sum(%count: index, %a: f32, %b: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %count step %c1 iter_args(%total = %a) -> f32 {
    %x = arith.mulf %a, %b : f32
    %y = arith.mulf %b, %a : f32
    %both = arith.addf %x, %y : f32
    %next = arith.addf %total, %both : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
