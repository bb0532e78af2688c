func.func @f(%a: i32) {
  %unused = arith.addi %a, %a : i32
  return
}
module @inner {
  func.func @g(%a: i32) {
    %unused = arith.muli %a, %a : i32
    return
  }
}

// A nested pipeline runs only on the ops directly in the outer one.
// RUN: opdef-opt %s -p 'builtin.module(func.func(trivial-dce))' | FileCheck %s --check-prefix=OUTER
// OUTER-NOT: arith.addi
// OUTER: arith.muli

// RUN: opdef-opt %s -p 'builtin.module(builtin.module(any(trivial-dce)))' | FileCheck %s --check-prefix=INNER
// INNER: arith.addi
// INNER-NOT: arith.muli

// RUN: opdef-opt %s -dump-pass-pipeline -p 'any( func.func(cse) , func.func(trivial-dce{recursive=0}) )' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MERGED
// MERGED: any(func.func(cse,trivial-dce{{[{].*}}recursive=false{{.*[}]}}))

// RUN: opdef-opt %s -dump-pass-pipeline -symbol-dce -cse -symbol-dce 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: builtin.module(symbol-dce,cse,symbol-dce)

// RUN: not opdef-opt %s -p 'builtin.module(func.func(csee))' 2>&1 | FileCheck %s --check-prefix=PASS
// PASS: 'csee' does not refer to a registered pass or pass pipeline; did you mean 'cse'?

// RUN: not opdef-opt %s -p 'builtin.module(func.fun(cse))' 2>&1 | FileCheck %s --check-prefix=OP
// OP: 'func.fun' does not refer to a registered operation; did you mean 'func.func'?

// RUN: not opdef-opt %s -trivial-dce=recursve 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: no such option recursve; did you mean 'recursive'?

// RUN: not opdef-opt %s -trivial-dce=recursive=2 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: for the recursive option: '2' is invalid value for boolean argument

// RUN: not opdef-opt %s -p cse 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: expected pass pipeline to be wrapped with the anchor operation type

// RUN: not opdef-opt %s -p 'builtin.module(cse' 2>&1 | FileCheck %s --check-prefix=OPEN
// RUN: not opdef-opt %s -p 'builtin.module(cse))' 2>&1 | FileCheck %s --check-prefix=OPEN
// OPEN: unbalanced parentheses

// RUN: not opdef-opt %s -p 'func.func(cse)' 2>&1 | FileCheck %s --check-prefix=ANCHOR
// ANCHOR: can't run 'func.func' pass manager on 'builtin.module' op

// RUN: not opdef-opt %s -p 'any(func.func(arith.addi(cse)))' 2>&1 | FileCheck %s --check-prefix=ISOLATED
// ISOLATED: :2:13: error: 'arith.addi' op trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'

// RUN: not opdef-opt %s -p 'builtin.module(cse)' -cse 2>&1 | FileCheck %s --check-prefix=MIXED
// MIXED: '-pass-pipeline' option can't be used with individual pass options
