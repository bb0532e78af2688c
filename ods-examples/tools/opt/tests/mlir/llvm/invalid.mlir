// RUN: opdef-opt %s -split-input-file -verify-diagnostics

// expected-error @below {{invalid array element type: '!llvm.void'}}
llvm.func @f(!llvm.array<2 x void>)

// -----

// expected-error @below {{expected integer value}}
llvm.func @f(!llvm.ptr<>)

// -----

// expected-error @below {{struct without a body only allowed in a recursive struct}}
llvm.func @f(!llvm.struct<"a">)

// -----

llvm.func @f(!llvm.struct<"a", (i32)>)
// expected-error @below {{identified type already used with a different body}}
llvm.func @g(!llvm.struct<"a", (i64)>)

// -----

// expected-error @below {{expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// expected-error @below {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @below {{attribute 'linkage' occurs more than once}}
llvm.func @f() attributes {linkage = #llvm.linkage<weak>}

// -----

// expected-error @below {{"llvm.nonnull" attribute attached to non-pointer LLVM type}}
llvm.func @f(i32 {llvm.nonnull})

// -----

// expected-error @below {{"llvm.byval" is not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.byval = i8})

// -----

// expected-error @below {{expected comdat symbol}}
llvm.func @f() comdat(@missing)

// -----

// expected-error @below {{requires an i8 array type of the length}}
llvm.mlir.global @g("abc") : !llvm.array<2 x i8>

// -----

// expected-error @below {{expected zero value for 'common' linkage}}
llvm.mlir.global common @g(1 : i32) : i32

// -----

// expected-error @below {{initializer region type 'i8' does not match global type 'i32'}}
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

// expected-error @below {{initializer region must always return a pointer}}
llvm.mlir.alias external @a : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

llvm.mlir.alias external @a : i8 {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error @below {{must have a function resolver}}
llvm.mlir.ifunc external @f : !llvm.func<void ()>, !llvm.ptr @a

// -----

llvm.func @f()
// expected-error @below {{'f' does not have a definition}}
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @below {{unknown specifier 'q'}}
module attributes {llvm.data_layout = "e-q"} {}

// -----

// expected-error @below {{target features must start with}}
#features = #llvm.target_features<["avx"]>

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{property 'overflowFlags' failed to satisfy constraint}}
  "llvm.add"(%i, %i) <{overflowFlags = 4 : i32}> : (i32, i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{'less' is an incorrect value of the 'predicate' attribute}}
  llvm.icmp "less" %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{integer width of the output type is smaller or equal}}
  llvm.sext %i : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{can only cast pointers from and to pointers}}
  llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{attribute and type have different float semantics}}
  llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{different number of elements: 2 vs. 3}}
  llvm.mlir.constant(dense<1> : vector<3xi8>) : vector<2xi8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{must reference a global}}
  llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected index 1 indexing a struct to be constant}}
  llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @below {{position out of bounds: 1}}
  "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i32)>) -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected alignment for atomic access}}
  llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{unsupported ordering 'acquire'}}
  llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected LLVM IR floating point type}}
  llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{failure ordering cannot be 'release' or 'acq_rel'}}
  llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{can be given only acquire, release, acq_rel, and seq_cst orderings}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{incorrect number of operands (2) for callee (expecting: 1)}}
  llvm.call @f(%i, %i) : (i32, i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to be a variadic function type}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{intrinsic name must start with 'llvm.'}}
  llvm.call_intrinsic "trap"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{needs to be in a function with a personality}}
  llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expects an existing block label target}}
  llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @below {{expected result type to be an homogeneous struct}}
  llvm.intr.sincos(%f) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{not extracting scalable from fixed-length vectors}}
  llvm.intr.vector.extract %v[0] : vector<[1]xi32> from vector<2xi32>
  llvm.return
}
