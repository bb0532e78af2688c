// RUN: opdef-opt %s -canonicalize=test-convergence 2>&1 | FileCheck %s
// RUN: opdef-opt %s -canonicalize='top-down=false test-convergence' 2>&1 | FileCheck %s

// Once a loop is cut off, its header merges into its latch, and its ops come to use their own results.

// CHECK-NOT: warning
// CHECK-LABEL: func @across_blocks
// CHECK-NEXT: return
func.func @across_blocks(%go: i1, %start: i32) {
  %false = arith.constant false
  %five = arith.constant 5 : i32
  cf.cond_br %false, ^head(%start : i32), ^end
^head(%n: i32):
  %a = arith.subi %five, %n : i32
  cf.cond_br %go, ^middle, ^end
^middle:
  %b = arith.addi %a, %five : i32
  cf.cond_br %go, ^latch, ^end
^latch:
  %c = arith.addi %b, %five : i32
  cf.br ^head(%c : i32)
^end:
  return
}

func.func private @use(index, tensor<?xi8>, memref<?xi8>, i8) -> i1

// CHECK-LABEL: func @chains
// CHECK-NEXT: return
func.func @chains(%i: index, %t: tensor<?xi8>, %m: memref<?xi8>, %x: i8, %c: i1) {
  %false = arith.constant false
  %zero = arith.constant 0 : index
  cf.cond_br %false, ^head(%i, %t, %m, %x : index, tensor<?xi8>, memref<?xi8>, i8), ^end
^head(%j: index, %u: tensor<?xi8>, %n: memref<?xi8>, %y: i8):
  %go = call @use(%j, %u, %n, %y) : (index, tensor<?xi8>, memref<?xi8>, i8) -> i1
  cf.cond_br %go, ^latch, ^end
^latch:
  %k = affine.apply affine_map<(d) -> (d + 1)>(%j)
  %size = tensor.dim %u, %zero : tensor<?xi8>
  %slice = tensor.extract_slice %u[1] [%size] [1] : tensor<?xi8> to tensor<?xi8>
  %fixed = tensor.cast %slice : tensor<?xi8> to tensor<4xi8>
  %v = tensor.cast %fixed : tensor<4xi8> to tensor<?xi8>
  %o = memref.reinterpret_cast %n to offset: [0], sizes: [%k], strides: [1] : memref<?xi8> to memref<?xi8>
  %z = scf.if %c -> i8 {
    %or = arith.ori %y, %x : i8
    scf.yield %or : i8
  } else {
    scf.yield %y : i8
  }
  cf.br ^head(%k, %v, %o, %z : index, tensor<?xi8>, memref<?xi8>, i8)
^end:
  return
}

// CHECK-LABEL: func @later
// CHECK-NEXT: return %arg0
func.func @later(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}
