// RUN: opdef-opt %s -allow-unregistered-dialect | FileCheck %s

// Only the data that is used is kept, in the order of use. Other tools' entries pass through.
"test.op"() {
  a = dense_resource<second> : tensor<1xi8>,
  b = dense_resource<"the first"> : tensor<2xi8>,
  c = dense_resource<absent> : tensor<1xi8>
} : () -> ()

{-#
  external_resources: {tool: {flag: true, text: "a\nb", data: "0x01000000ff"}},
  dialect_resources: {builtin: {"the first": "0x040000000102", unused: "0x0100000003", second: "0x0100000004"}}
#-}

// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     second: "0x0100000004",
// CHECK-NEXT:     "the first": "0x040000000102"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     flag: true,
// CHECK-NEXT:     text: "a\0Ab",
// CHECK-NEXT:     data: "0x01000000FF"
