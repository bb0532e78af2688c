// RUN: opdef-opt %s -inline=default-pipeline= | FileCheck %s

#scope = #llvm.alias_scope<id = "s", domain = <id = "d">>

llvm.func @either(%c: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %c, ^first, ^second
^first:
  llvm.return %a : i32
^second:
  llvm.return %b : i32
}

llvm.func @gets_a_copy(%p: !llvm.ptr {llvm.byval = i32}) {
  llvm.return
}

llvm.func weak @replaceable() {
  llvm.return
}

llvm.func @scoped(%p: !llvm.ptr) {
  llvm.store %p, %p {alias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @caller
llvm.func @caller(%c: i1, %x: i32, %p: !llvm.ptr) -> i32 {
  // CHECK-NEXT: llvm.cond_br
  // CHECK: llvm.br ^bb3(%arg1 : i32)
  %0 = llvm.call @either(%c, %x, %x) : (i1, i32, i32) -> i32
  // CHECK: llvm.call @either(%arg0, %0, %0) {no_inline}
  %1 = llvm.call @either(%c, %0, %0) {no_inline} : (i1, i32, i32) -> i32
  // CHECK-NEXT: llvm.call @gets_a_copy
  llvm.call @gets_a_copy(%p) : (!llvm.ptr) -> ()
  // CHECK-NEXT: llvm.call @replaceable
  llvm.call @replaceable() : () -> ()
  // CHECK-NEXT: llvm.call @scoped
  llvm.call @scoped(%p) : (!llvm.ptr) -> ()
  llvm.return %1 : i32
}
