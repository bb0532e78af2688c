// RUN: opdef-opt %s -split-input-file -verify-diagnostics -mlir-to-llvmir -allow-unregistered-dialect

// expected-error @below {{cannot export 'func.func' to LLVM IR}}
func.func private @f()

// -----

module {
  // expected-error @below {{cannot export 'builtin.module'}}
  module {}
}

// -----

// expected-error @below {{cannot export the attribute 'nvvm.kernel'}}
llvm.func @f() attributes {nvvm.kernel}

// -----

// expected-error @below {{cannot export the attribute 'llvm.unheard_of'}}
llvm.func @f(i32 {llvm.unheard_of})

// -----

// expected-error @below {{cannot export the name ""}}
llvm.func @""()

// -----

// expected-error @below {{cannot export a struct that contains itself}}
llvm.mlir.global @g() : !llvm.struct<"a", (array<0 x struct<"a">>)>

// -----

// expected-error @below {{as a constant of type '!llvm.ptr'}}
llvm.mlir.global @g(1.0 : f32) : !llvm.ptr

// -----

// expected-error @below {{the members of a constant}}
llvm.mlir.global @g(dense<1> : tensor<1000000000000xi32>) : !llvm.array<1000000000000 x i32>

// -----

llvm.mlir.global @g() : i64 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
  // expected-error @below {{cannot export this 'llvm.mul' in an initializer}}
  %2 = llvm.mul %1, %1 : i64
  llvm.return %2 : i64
}

// -----

llvm.func @f(%i: i8) {
  // expected-error @below {{cannot export a switch with two cases for 1}}
  llvm.switch %i : i8, ^exit [1: ^exit, 1: ^exit]
^exit:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{cannot export 'arith.addi'}}
  arith.addi %i, %i : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{cannot export 'llvm.intr.unheard.of'}}
  "llvm.intr.unheard.of"() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{cannot export 'llvm.trunc' from 'i32' to 'i64'}}
  llvm.trunc %i : i32 to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot export the alignment 3}}
  llvm.load %p {alignment = 3} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{cannot export the index 4 of a shuffle}}
  llvm.shufflevector %v, %v [4] : vector<2xi32>
  llvm.return
}
