// RUN: opdef-opt %s -convert-arith-to-llvm | FileCheck %s --check-prefix=ARITH
// RUN: opdef-opt %s -convert-math-to-llvm | FileCheck %s --check-prefix=MATH
// RUN: opdef-opt %s -pass-pipeline='builtin.module(func.func(convert-math-to-llvm))' | FileCheck %s --check-prefix=NESTED
// RUN: opdef-opt %s -convert-to-llvm | FileCheck %s --check-prefix=ALL

func.func private @erff(f32) -> f32

// ARITH:       %[[INDEX:.*]] = builtin.unrealized_conversion_cast %arg0 : index to i64
// ARITH:       llvm.add %[[INDEX]], %{{.*}} overflow<nsw> : i64
// ARITH:       llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, reassoc>}
// ARITH-NEXT:  math.sqrt
// MATH:        arith.mulf
// MATH-NEXT:   llvm.intr.sqrt
// MATH-NEXT:   call @erff
// NESTED:      llvm.intr.sqrt
// NESTED-NEXT: math.erf
// ALL:         llvm.func @mixed
// ALL:         llvm.call @erff
// ALL-NEXT:    arith.constant dense<1> : tensor<2xi8>
func.func @mixed(%i: index, %x: f32) -> (index, f32) {
  %0 = arith.addi %i, %i overflow<nsw> : index
  %1 = arith.mulf %x, %x fastmath<reassoc,nnan> : f32
  %2 = math.sqrt %1 : f32
  %3 = math.erf %2 : f32
  %4 = arith.constant dense<1> : tensor<2xi8>
  return %0, %3 : index, f32
}
