// RUN: opdef-opt %s -mlir-elide-elementsattrs-if-larger=2 | FileCheck %s --check-prefix=ELIDED
// ELIDED: a.three = dense_resource<__elided__> : tensor<3xi8>, b.two = dense<[1, 2]> : tensor<2xi8>
// ELIDED-SAME: c.splat = dense<7> : tensor<500xi8>, d.sparse = dense_resource<__elided__> : tensor<9xi8>
// ELIDED-SAME: e.held = dense_resource<long>

// RUN: opdef-opt %s -mlir-print-elementsattrs-with-hex-if-larger=2 | FileCheck %s --check-prefix=HEX
// HEX: a.three = dense<"0x010203"> : tensor<3xi8>, b.two = dense<[1, 2]> : tensor<2xi8>, c.splat = dense<7>

// RUN: opdef-opt %s | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: g.many = dense<"0x01000000000000000000000000">
// RUN: opdef-opt %s -mlir-print-elementsattrs-with-hex-if-larger -1 | FileCheck %s --check-prefix=DECIMAL
// DECIMAL: g.many = dense<[true, false, false,

// RUN: opdef-opt %s -mlir-elide-resource-strings-if-larger=14 | FileCheck %s --check-prefix=RESOURCES
// RESOURCES: builtin: {
// RESOURCES-NEXT: short: "0x0100000001"
// RESOURCES-NEXT: }
// RESOURCES-NEXT: }{{$}}
// RESOURCES-NEXT: #-}

// RUN: opdef-opt %s -mlir-print-skip-regions | FileCheck %s --check-prefix=SKIPPED
// SKIPPED: } {...}
module attributes {
  a.three = dense<[1, 2, 3]> : tensor<3xi8>, b.two = dense<[1, 2]> : tensor<2xi8>, c.splat = dense<7> : tensor<500xi8>,
  d.sparse = sparse<[[0], [1], [5]], 1> : tensor<9xi8>, e.held = dense_resource<long> : tensor<3xi8>,
  f.held = dense_resource<short> : tensor<1xi8>, g.many = dense<"0x01000000000000000000000000"> : tensor<101xi1>
} {}

{-#
  dialect_resources: { builtin: { long: "0x01000000010203", short: "0x0100000001" } },
  external_resources: { tool: { note: "longer than the limit" } }
#-}
