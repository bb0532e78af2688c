// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -lower-to-llvm -verify-diagnostics

func.func @f(%x: index) {
  // expected-error @below {{failed to legalize operation 'other.op'}}
  "other.op"(%x) : (index) -> ()
  return
}

// -----

// expected-error @below {{failed to legalize operation 'func.func'}}
// expected-note @below {{LLVM has no type for 'tensor<2xf32>'}}
func.func private @f(tensor<2xf32>)

// -----

func.func @f() {
  // expected-error @below {{failed to legalize operation 'memref.alloc'}}
  // expected-note @below {{LLVM has no type for 'memref<4xf32, affine_map<(d0) -> (d0 floordiv 2)>>'}}
  %0 = memref.alloc() : memref<4xf32, affine_map<(i) -> (i floordiv 2)>>
  return
}

// -----

func.func @f(%x: i32) -> f32 {
  // expected-error @below {{failed to legalize operation 'builtin.unrealized_conversion_cast'}}
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  return %0 : f32
}

// -----

// Calling this function would not compute the cube root.
// expected-note @below {{rename this symbol}}
func.func @cbrt(%x: f64) -> f64 {
  // expected-error @below {{the lowering needs the C function 'cbrt' of type '!llvm.func<f64 (f64)>', but that name is taken}}
  %0 = math.cbrt %x : f64
  return %0 : f64
}

// -----

%condition = arith.constant true
// expected-error @below {{failed to legalize operation 'scf.if'}}
// expected-note @below {{only a function can hold branches}}
scf.if %condition {
}

// -----

// expected-error @below {{failed to legalize operation 'func.func'}}
func.func private @needs_a_size(memref<?xf32>) attributes {llvm.bareptr}
