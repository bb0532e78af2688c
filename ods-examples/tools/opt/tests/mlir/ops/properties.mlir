// RUN: opdef-opt %s -allow-unregistered-dialect -mlir-print-op-generic | FileCheck %s

// Aliases are numbered by regions, then types, then attributes. The properties of an unknown op ask for none.
// CHECK:      #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: #map2 = affine_map<(d0) -> (d0 + 3)>
// CHECK:      "x.outer"() <[#map, affine_map<(d0) -> (d0 + 4)>]> ({
// CHECK:      }) {m = #map2} : () -> memref<4xf32, #map1>
"x.outer"() <[affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i + 4)>]> ({
  "x.inner"() {m = affine_map<(i) -> (i + 1)>} : () -> ()
}) {m = affine_map<(i) -> (i + 3)>} : () -> memref<4xf32, affine_map<(i) -> (i + 2)>>

// An inherent attribute may stand in either dictionary. The properties win, and lose what the op does not know.
// CHECK:      "builtin.module"() <{sym_name = "new", sym_visibility = "private"}> ({
// CHECK:      }) {x.y} : () -> ()
"builtin.module"() <{sym_name = "new", stray}> ({
^bb0:
}) {sym_name = "old", sym_visibility = "private", x.y} : () -> ()
