// RUN: opdef-opt %s | opdef-opt | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK-LABEL: @forms
// CHECK-NEXT:  math.sin %arg0 fastmath<afn> : f32
// CHECK-NEXT:  %sin, %cos = math.sincos %arg0 : f32
// CHECK-NEXT:  math.clampf %arg0 to [%sin, %cos] fastmath<nnan> : f32
// CHECK-NEXT:  math.fma %arg0, %sin, %cos : f32
// CHECK-NEXT:  math.fpowi %arg1, %arg2 : vector<2xf16>, vector<2xi8>
// CHECK-NEXT:  math.isnan %arg1 {fastmath = #arith.fastmath<ninf>} : vector<2xf16>
// CHECK-NEXT:  math.ctlz %arg2 : vector<2xi8>
func.func @forms(%x: f32, %v: vector<2xf16>, %n: vector<2xi8>) -> vector<2xi1> {
  %0 = math.sin %x fastmath<afn> : f32
  %1:2 = math.sincos %x fastmath<none> : f32
  %2 = math.clampf %x to [%1#0, %1#1] fastmath<nnan> : f32
  %3 = math.fma %x, %1#0, %1#1 : f32
  %4 = math.fpowi %v, %n : vector<2xf16>, vector<2xi8>
  %5 = math.isnan %v {fastmath = #arith.fastmath<ninf>} : vector<2xf16>
  %6 = math.ctlz %n : vector<2xi8>
  return %5 : vector<2xi1>
}
