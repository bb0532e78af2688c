// Loops, conditions and branches that carry indices and memrefs.
// RUN: opdef-opt %s -lower-to-llvm
// RUN: opdef-opt %s -canonicalize -verify-meaning

func.func @expect(%found: index, %expected: index) {
  %holds = arith.cmpi eq, %found, %expected : index
  cf.assert %holds, "a value is wrong"
  return
}

memref.global "private" constant @numbers : memref<3x4xindex> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @loops() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c30 = arith.constant 30 : index
  %c32 = arith.constant 32 : index
  %all = memref.get_global @numbers : memref<3x4xindex>
  %total = affine.parallel (%i, %j) = (0, 0) to (3, 4) reduce ("addi") -> si32 {
    %even = affine.if affine_set<(j) : (j mod 2 == 0)>(%j) -> index {
      %value = affine.load %all[%i, %j] : memref<3x4xindex>
      affine.yield %value : index
    } else {
      affine.yield %c0 : index
    }
    %term = index.casts %even : index to si32
    affine.yield %term : si32
  }
  %0 = index.casts %total : si32 to index
  func.call @expect(%0, %c30) : (index, index) -> ()

  %front = memref.alloca() : memref<index>
  %back = memref.alloca() : memref<index>
  memref.store %c0, %front[] : memref<index>
  %last:3 = scf.while (%n = %c0, %a = %front, %b = %back)
      : (index, memref<index>, memref<index>) -> (index, memref<index>, memref<index>) {
    %goes_on = index.cmp ult(%n, %c3)
    scf.condition(%goes_on) %n, %a, %b : index, memref<index>, memref<index>
  } do {
  ^bb0(%n: index, %a: memref<index>, %b: memref<index>):
    %old = memref.load %a[] : memref<index>
    %step = scf.index_switch %n -> index
    case 1 {
      scf.yield %c30 : index
    }
    default {
      scf.yield %c1 : index
    }
    %new = index.add %old, %step
    memref.store %new, %b[] : memref<index>
    %next = index.add %n, %c1
    scf.yield %next, %b, %a : index, memref<index>, memref<index>
  }
  %1 = memref.load %last#1[] : memref<index>
  func.call @expect(%1, %c32) : (index, index) -> ()
  return
}

func.func @branches() {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c64 = arith.constant 64 : index
  %flag = index.casts %c2 : index to si8
  %nothing = ub.poison : index
  cf.br ^choose
^join(%chosen: index):
  func.call @expect(%chosen, %c7) : (index, index) -> ()
  func.call @expect(%bits, %c64) : (index, index) -> ()
  return
^choose:
  %bits = index.sizeof
  cf.switch %flag : si8, [default: ^never, 1: ^join(%nothing : index), 2: ^join(%c7 : index)]
^never:
  ub.unreachable
^unreachable(%unused: index):
  cf.br ^join(%unused : index)
}

func.func @main() {
  call @loops() : () -> ()
  call @branches() : () -> ()
  return
}
