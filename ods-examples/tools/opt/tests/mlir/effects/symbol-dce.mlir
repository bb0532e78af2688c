// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -verify-diagnostics -symbol-dce | FileCheck %s --implicit-check-not=dead

func.func private @dead_ping() {
  call @dead_pong() : () -> ()
  return
}

func.func private @dead_pong() {
  call @dead_ping() : () -> ()
  return
}

// CHECK: memref.global "private" @data
memref.global "private" @data : memref<i8>

// CHECK: module @library
module @library attributes {sym_visibility = "private"} {
  // CHECK-NEXT: func.func nested @wanted
  func.func nested @wanted()
  func.func nested @dead_neighbour()
}

// CHECK: func.func @main
func.func @main() attributes {other.uses = [{deep = @library::@wanted}]} {
  %data = memref.get_global @data : memref<i8>
  return
}

// -----

// expected-error @below {{potentially unknown symbol table}}
func.func @f() {
  "other.wrap"() ({}) : () -> ()
  return
}
