// RUN: opdef-opt -export-irdl=arith:copy 2>&1 | FileCheck %s
// RUN: not opdef-opt -export-irdl=airth 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: opdef-opt -gen-dialect-json=cf | FileCheck %s --check-prefix=JSON

// CHECK: warning: 'arith.addi': IRDL cannot state the optional or variadic attribute `overflowFlags`
// CHECK: irdl.dialect @copy {
// CHECK: irdl.operation @andi attributes {{.*}}"Commutative"
// CHECK: irdl.operands(lhs: %[[T:.*]], rhs: %[[T]])
// CHECK-NEXT: irdl.results(result: %[[T]])

// TYPO: there is no dialect 'airth'; did you mean 'arith'?

// JSON: "name": "cf.assert",
// JSON: "constraint": "1-bit signless integer",
// JSON: "effects": [
// JSON-NEXT: "write"
