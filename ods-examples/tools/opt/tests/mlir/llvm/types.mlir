// RUN: opdef-opt %s -allow-unregistered-dialect | FileCheck %s

// Two structs that hold each other may be written from either end.
// CHECK: !llvm.struct<"a", (array<0 x struct<"b", (struct<"a">)>>)>
"test.type"() : () -> !llvm.struct<"a", (array<0 x struct<"b", (struct<"a">)>>)>
// CHECK: !llvm.struct<"b", (struct<"a", (array<0 x struct<"b">>)>)>
"test.type"() : () -> !llvm.struct<"b", (struct<"a", (array<0 x struct<"b">>)>)>

// CHECK: !llvm.func<token (ptr, metadata, label, x86_amx, ...)>
"test.type"() : () -> !llvm.func<!llvm.token (!llvm.ptr<0>, metadata, label, x86_amx, ...)>

%x = llvm.mlir.undef : i8
// The flags are a property, which an attribute of the same name does not set.
// CHECK: llvm.add %3, %3 overflow<nuw> {overflowFlags = 1 : i32} : i8
"llvm.add"(%x, %x) <{overflowFlags = #llvm.overflow<nuw>}> {overflowFlags = 1 : i32} : (i8, i8) -> i8

// CHECK: "llvm.intr.newer"() : () -> ()
"llvm.intr.newer"() : () -> ()
