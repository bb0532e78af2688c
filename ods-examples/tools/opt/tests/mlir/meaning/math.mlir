// RUN: opdef-opt %s -canonicalize -verify-meaning

func.func @circular() -> (f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant 0.75 : f32
  %0 = math.sin %a : f32
  %1 = math.cos %a : f32
  %2 = math.tan %a : f32
  %3 = math.asin %a : f32
  %4 = math.acos %a : f32
  %5 = math.atan %a : f32
  %6 = math.atan2 %a, %0 : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f32
}

func.func @hyperbolic() -> (f64, f64, f64, f64, f64, f64) {
  %a = arith.constant 0.75 : f64
  %0 = math.sinh %a : f64
  %1 = math.cosh %a : f64
  %2 = math.tanh %a : f64
  %3 = math.asinh %a : f64
  %4 = math.atanh %a : f64
  %5 = math.acosh %1 : f64
  return %0, %1, %2, %3, %4, %5 : f64, f64, f64, f64, f64, f64
}

func.func @exponentials() -> (f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant 0.75 : f32
  %0 = math.exp %a : f32
  %1 = math.exp2 %a : f32
  %2 = math.expm1 %a : f32
  %3 = math.sqrt %a : f32
  %4 = math.erf %a : f32
  %5 = math.erfc %a : f32
  %6 = math.powf %a, %0 : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f32
}

func.func @logarithms() -> (f64, f64, f64, f64) {
  %a = arith.constant 0.75 : f64
  %0 = math.log %a : f64
  %1 = math.log2 %a : f64
  %2 = math.log10 %a : f64
  %3 = math.log1p %a : f64
  return %0, %1, %2, %3 : f64, f64, f64, f64
}

func.func @rounding() -> (f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant -2.5 : f32
  %0 = math.ceil %a : f32
  %1 = math.floor %a : f32
  %2 = math.round %a : f32
  %3 = math.roundeven %a : f32
  %4 = math.trunc %a : f32
  %5 = math.absf %a : f32
  %6 = math.copysign %a, %5 : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f32
}

func.func @classes() -> (i1, i1, i1, i1) {
  %a = arith.constant 1.0e-40 : f32
  %0 = math.isfinite %a : f32
  %1 = math.isinf %a : f32
  %2 = math.isnan %a : f32
  %3 = math.isnormal %a : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

func.func @bits() -> (vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>) {
  %a = arith.constant dense<[0, -128, 12, -3]> : vector<4xi8>
  %0 = math.absi %a : vector<4xi8>
  %1 = math.ctlz %a : vector<4xi8>
  %2 = math.cttz %a : vector<4xi8>
  %3 = math.ctpop %a : vector<4xi8>
  return %0, %1, %2, %3 : vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>
}

func.func @powers() -> (vector<6xi8>) {
  %a = arith.constant dense<[0, -1, -1, 1, 5, -3]> : vector<6xi8>
  %b = arith.constant dense<[0, -3, -128, -5, -1, 7]> : vector<6xi8>
  %0 = math.ipowi %a, %b : vector<6xi8>
  return %0 : vector<6xi8>
}
