// RUN: opdef-opt %s -canonicalize | FileCheck %s

// An index attribute is cut to the width of its constant, and a signless one is extended by its sign.
// CHECK-LABEL: @integers
func.func @integers() -> (i8, i8, i32, i8) {
  // CHECK-DAG: %[[OR:.*]] = llvm.mlir.constant(7 : i8) : i8
  // CHECK-DAG: %[[SHL:.*]] = llvm.mlir.constant(-64 : i8) : i8
  // CHECK-DAG: %[[ZEXT:.*]] = llvm.mlir.constant(255 : i32) : i32
  // CHECK: %[[TOO_FAR:.*]] = llvm.shl
  // CHECK: return %[[OR]], %[[SHL]], %[[ZEXT]], %[[TOO_FAR]]
  %three = llvm.mlir.constant(259 : index) : i8
  %six = llvm.mlir.constant(6 : i8) : i8
  %ones = llvm.mlir.constant(-1 : i4) : i8
  %or = llvm.or %three, %six : i8
  %shl = llvm.shl %three, %six : i8
  %zext = llvm.zext %ones : i8 to i32
  %too_far = llvm.shl %three, %ones : i8
  return %or, %shl, %zext, %too_far : i8, i8, i32, i8
}

// CHECK-LABEL: @casts
func.func @casts(%x: i32, %p: !llvm.ptr, %v: vector<1xi8>, %w: vector<1xi8>) -> (vector<2xi16>, !llvm.ptr, vector<1xi8>) {
  // CHECK-NEXT: %0 = llvm.bitcast %arg0 : i32 to vector<2xi16>
  // CHECK-NEXT: return %0, %arg1, %arg3
  %float = llvm.bitcast %x : i32 to f32
  %halves = llvm.bitcast %float : f32 to vector<2xi16>
  %there = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %back = llvm.addrspacecast %there : !llvm.ptr<1> to !llvm.ptr
  %second = llvm.shufflevector %v, %w [1] : vector<1xi8>
  return %halves, %back, %second : vector<2xi16>, !llvm.ptr, vector<1xi8>
}

// CHECK-LABEL: @addresses
func.func @addresses(%p: !llvm.ptr, %n: i32) -> (!llvm.ptr, !llvm.ptr, i1, i1) {
  // CHECK: %[[FALSE:.*]] = llvm.mlir.constant(false)
  // CHECK: %[[BEFORE:.*]] = llvm.getelementptr %arg0[-1, %arg1]
  // CHECK: %[[UNKNOWN:.*]] = llvm.icmp "eq" {{.*}} : !llvm.ptr<5>
  // CHECK: return %arg0, %[[BEFORE]], %[[FALSE]], %[[UNKNOWN]]
  %zero = llvm.mlir.constant(0 : i64) : i64
  %minus_one = llvm.mlir.constant(255 : i32) : i8
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %before = llvm.getelementptr %p[%minus_one, %n] : (!llvm.ptr, i8, i32) -> !llvm.ptr, !llvm.array<2 x f32>
  %slot = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %is_null = llvm.icmp "eq" %null, %slot : !llvm.ptr
  %far_slot = llvm.alloca %n x i8 : (i32) -> !llvm.ptr<5>
  %far_null = llvm.mlir.zero : !llvm.ptr<5>
  %far_is_null = llvm.icmp "eq" %far_slot, %far_null : !llvm.ptr<5>
  return %same, %before, %is_null, %far_is_null : !llvm.ptr, !llvm.ptr, i1, i1
}

!pair = !llvm.array<2 x i8>
!pairs = !llvm.array<2 x array<2 x i8>>

// CHECK-LABEL: @members
func.func @members(%x: i8, %pair: !pair) -> (i8, i8, i8, !pair) {
  // CHECK: %[[ZERO:.*]] = llvm.mlir.zero : i8
  // CHECK: %[[CHANGED:.*]] = llvm.insertvalue %arg0, %{{.*}}[1, 0]
  // CHECK: %[[INNER:.*]] = llvm.extractvalue %arg1[1]
  // CHECK: %[[PARTLY:.*]] = llvm.extractvalue %[[CHANGED]][1]
  // CHECK: return %arg0, %[[ZERO]], %[[INNER]], %[[PARTLY]]
  %0 = llvm.mlir.zero : !pairs
  %1 = llvm.insertvalue %x, %0[1, 0] : !pairs
  %2 = llvm.insertvalue %pair, %1[0] : !pairs
  %inserted = llvm.extractvalue %2[1, 0] : !pairs
  %untouched = llvm.extractvalue %2[1, 1] : !pairs
  %inner = llvm.extractvalue %2[0, 1] : !pairs
  %partly = llvm.extractvalue %2[1] : !pairs
  return %inserted, %untouched, %inner, %partly : i8, i8, i8, !pair
}
