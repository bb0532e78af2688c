// RUN: opdef-opt %s -explain-effects -verify-diagnostics

// expected-remark @below {{'func.func' has unknown effects, as its definition declares none}}
// expected-note @below {{not erased: it is a symbol}}
func.func @f(%n: index, %m: memref<index>) {
  // expected-remark @below {{'memref.alloca' allocates all of result #0 in AutomaticAllocationScope; is not speculatable}}
  // expected-note @below {{can be erased}}
  %unused = memref.alloca() : memref<index>
  // expected-remark @below {{'scf.for' writes in its regions; is not speculatable}}
  // expected-remark @below {{'scf.yield' has no effects}}
  // expected-note @below {{not hoisted: it uses this value, which stays in the loop}}
  scf.for %i = %n to %n step %n {
    // expected-remark @below {{'arith.muli' has no effects; is always speculatable}}
    // expected-note @below {{can be hoisted}}
    %square = arith.muli %n, %n : index
    // expected-remark @below {{is not speculatable, as it may trap or never end with these operands}}
    // expected-note @below {{not hoisted: it is not speculatable, and the loop might not run it}}
    %quotient = arith.divui %square, %n : index
    // expected-remark @below {{'arith.addi' has no effects}}
    %sum = arith.addi %i, %quotient : index
    // expected-remark @below {{'memref.store' writes operand #1}}
    // expected-note @below {{not erased: the 'memref.store' in it writes operand #1}}
    // expected-note @below {{not erased: it writes operand #1}}
    // expected-note @below {{not hoisted: it writes operand #1}}
    memref.store %sum, %m[] : memref<index>
  }
  // expected-remark @below {{'func.return' has no effects}}
  return
}
