// A callee's stack buffers are released when it returns. Where its call repeats, they would pile up without that.
// RUN: opdef-opt %s -split-input-file -inline=default-pipeline= | FileCheck %s

func.func private @touch(memref<8xi8>)

func.func @scratch() {
  %buffer = memref.alloca() : memref<8xi8>
  call @touch(%buffer) : (memref<8xi8>) -> ()
  return
}

func.func @through() {
  call @scratch() : () -> ()
  return
}

func.func @scoped() {
  memref.alloca_scope {
    func.call @scratch() : () -> ()
  }
  return
}

// CHECK-LABEL: @counted
// CHECK-NEXT: memref.alloca()
// CHECK: scf.for
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @scratch
// CHECK: call @through
// CHECK-NEXT: memref.alloca_scope
// CHECK-NEXT: memref.alloca()
// CHECK: memref.alloca_scope
// CHECK-NEXT: memref.alloca()
func.func @counted(%n: index, %flag: i1) {
  call @scratch() : () -> ()
  scf.for %i = %n to %n step %n {
    scf.if %flag {
      func.call @scratch() : () -> ()
    }
    func.call @through() : () -> ()
    func.call @scoped() : () -> ()
    memref.alloca_scope {
      func.call @scratch() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @other_loops
// CHECK-NOT: memref.alloca
// CHECK: return
func.func @other_loops(%n: index) {
  scf.forall (%i) in (%n) {
    func.call @scratch() : () -> ()
  }
  affine.for %i = 0 to %n {
    scf.execute_region {
      func.call @scratch() : () -> ()
      scf.yield
    }
  }
  return
}

// CHECK-LABEL: @cycle
// CHECK: ^bb1:
// CHECK-NEXT: call @scratch
// CHECK: ^bb3:
// CHECK-NEXT: memref.alloca()
func.func @cycle(%again: i1) {
  cf.br ^head
^head:
  call @scratch() : () -> ()
  cf.br ^latch
^latch:
  cf.cond_br %again, ^head, ^exit
^exit:
  call @scratch() : () -> ()
  return
}

// CHECK-LABEL: @recursive
// CHECK-NEXT: call @scratch
func.func @recursive(%again: i1) {
  call @scratch() : () -> ()
  scf.if %again {
    func.call @recursive(%again) : (i1) -> ()
  }
  return
}
