// RUN: wire-opt %s | FileCheck %s
// RUN: wire-opt %s | wire-opt | FileCheck %s

#n = #wire.size<"n" : i32>

// CHECK: to i5, i1, i12
%spelled:3 = unrealized_conversion_cast to !wire.int<5>, !wire.bit, !wire.int<#wire.formula.product<3, 4>>

// CHECK: to !wire.int<#wire.formula.sum<#wire.size<"n" : i32>, 3 : i64>>
%formula = unrealized_conversion_cast to !wire.int<#wire.formula.sum<1, #n, 2>>

// CHECK: to !wire.int<#wire.formula.sum<#wire.size<"n" : i32>, #wire.size<"n" : i32>>>
%double = unrealized_conversion_cast to !wire.int<#wire.double<#n>>

// CHECK: to !wire.array<4xi8>, !wire.array<0xf32>, !wire.array<#wire.size<"n" : i32>x!wire.array<2xindex>>
%arrays:3 = unrealized_conversion_cast to !wire.array<4 x i8>, !wire.array<0xf32>, !wire.array<#n x !wire.array<2xindex>>

// CHECK: to !wire.array<unit xi8>
%word = unrealized_conversion_cast to !wire.array<unit x i8>

// CHECK: to !wire.bundle<("valid", i1), ("data", !wire.alias<@byte, i8>)>, !wire.bundle<>
%bundles:2 = unrealized_conversion_cast to !wire.bundle<("valid", i1), ("data", !wire.alias<@byte, i8>)>, !wire.bundle<>

// CHECK: to tensor<8x3xi8, #wire.banked<4>> {pattern = #wire.pattern<"0110"> : i4}
%banked = unrealized_conversion_cast to tensor<8x3xi8, #wire.banked<4>> {pattern = #wire.pattern<"0110"> : i4}
