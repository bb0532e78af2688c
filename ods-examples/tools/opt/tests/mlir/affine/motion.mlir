// RUN: opdef-opt %s -loop-invariant-code-motion | FileCheck %s --check-prefix=HOIST
// RUN: opdef-opt %s -control-flow-sink | FileCheck %s --check-prefix=SINK
// RUN: opdef-opt %s -inline=default-pipeline= | FileCheck %s --check-prefix=INLINE

// With no parts the loop does not run, so the division by their number must stay in it.
// HOIST-LABEL: @fill
// HOIST-NEXT: %[[HALF:.*]] = affine.apply
// HOIST-NEXT: affine.for
// HOIST-NEXT: %[[SHARE:.*]] = affine.apply
// HOIST-NEXT: affine.delinearize_index
// HOIST-NEXT: affine.store %[[SHARE]], %arg0[%arg2 + %[[HALF]]]
func.func @fill(%row: memref<?xindex>, %parts: index) {
  affine.for %i = 0 to %parts {
    %share = affine.apply affine_map<()[n] -> (100 floordiv n)>()[%parts]
    %half = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%parts]
    %cell:2 = affine.delinearize_index %parts into (%parts) : index, index
    affine.store %share, %row[%i + %half] : memref<?xindex>
  }
  return
}

// The cast is a valid subscript only at the top of the function. The sum is one anywhere.
// SINK-LABEL: @subscripts
// SINK-NEXT: arith.index_cast
// SINK-NEXT: scf.if
// SINK-NEXT: arith.addi
func.func @subscripts(%row: memref<?xi32>, %number: i32, %n: index, %wanted: i1) {
  %cast = arith.index_cast %number : i32 to index
  %sum = arith.addi %n, %n : index
  scf.if %wanted {
    affine.store %number, %row[%cast] : memref<?xi32>
    affine.store %number, %row[%sum] : memref<?xi32>
  }
  return
}

func.func @at_dimension(%row: memref<?xindex>, %i: index) {
  affine.store %i, %row[%i] : memref<?xindex>
  return
}

func.func @at_symbol(%row: memref<?xindex>, %i: index) {
  affine.store %i, %row[symbol(%i)] : memref<?xindex>
  return
}

// INLINE-LABEL: @calls
// INLINE-NEXT: affine.for %[[I:.*]] = 0 to 4
// INLINE-NEXT: affine.store %[[I]], %arg0[%[[I]]]
// INLINE-NEXT: affine.store %arg1, %arg0[symbol(%arg1)]
// INLINE-NEXT: call @at_symbol(%arg0, %[[I]])
// INLINE-NEXT: call @fill
func.func @calls(%row: memref<?xindex>, %n: index) {
  affine.for %i = 0 to 4 {
    func.call @at_dimension(%row, %i) : (memref<?xindex>, index) -> ()
    func.call @at_symbol(%row, %n) : (memref<?xindex>, index) -> ()
    func.call @at_symbol(%row, %i) : (memref<?xindex>, index) -> ()
    func.call @fill(%row, %n) : (memref<?xindex>, index) -> ()
  }
  return
}
