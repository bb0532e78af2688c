// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file | FileCheck %s

// Aliases are numbered as MLIR visits them: regions, then types, then attributes. Equal values share one.
// CHECK:      #map = affine_map<(d0) -> (d0 + 3)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: #map2 = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 >= 0)>
// CHECK:      "test.inner"() {map = #map}
// CHECK-NEXT: {a = #set, b = #map2, c = [#map2]} : () -> memref<4xf32, #map1>
#next = affine_map<(i) -> (i + 1)>
!buffer = memref<4xf32, affine_map<(i) -> (i + 2)>>
%0 = "test.outer"() ({
  "test.inner"() {map = affine_map<(i) -> (i + 3)>} : () -> ()
}) {a = affine_set<(i) : (i >= 0)>, b = #next, c = [affine_map<(j) -> (1 + j)>]} : () -> !buffer

// -----

// A definition comes after those that it uses, and distinct attributes are numbered as they are printed.
// CHECK:      !tuple = tuple<i1,
// CHECK-NEXT: #map = affine_map<() -> (1)>
// CHECK-NEXT: #distinct = distinct[0]<#map>
// CHECK:      {a = distinct[1]<>, b = #distinct, c = !tuple, d = distinct[1]<>}
"test.op"() {
  a = distinct[7]<>, b = distinct[3]<affine_map<() -> (1)>>, d = distinct[7]<>,
  c = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
} : () -> ()
