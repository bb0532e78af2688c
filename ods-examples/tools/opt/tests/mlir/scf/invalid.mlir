// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -verify-diagnostics

// expected-error @below {{expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'}}
scf.yield

// -----

func.func @carried_without_type(%n: index) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  %0:2 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index, index) {}
  return
}

// -----

func.func @yields_another_type(%n: index, %x: f32) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'index'}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %i : index
  }
  return
}

// -----

func.func @narrow_variable(%n: index) {
  // expected-error @below {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({
  ^body(%i: i8):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @no_else(%flag: i1) {
  // expected-error @below {{must have an else block if defining values}}
  %0 = scf.if %flag -> i1 {
    scf.yield %flag : i1
  }
  return
}

// -----

func.func @arms_differ(%flag: i1, %x: f32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to parent: successor operand type #0 'f32' should match successor input type #0 'i1'}}
  %0 = scf.if %flag -> i1 {
    scf.yield %flag : i1
  } else {
    // expected-note @below {{region branch point}}
    scf.yield %x : f32
  }
  return
}

// -----

func.func @other_terminator(%flag: i1) {
  // expected-error @+2 {{expects regions to end with 'scf.yield', found 'my.end'}}
  // expected-note @+1 {{in custom textual format, the absence of terminator implies 'scf.yield'}}
  "scf.if"(%flag) ({ "my.end"() : () -> () }, {}) : (i1) -> ()
  return
}

// -----

func.func @passes_too_little(%flag: i1) {
  // expected-error @below {{from Operation scf.condition to Region #1: region branch point has 0 operands, but region successor needs 1 inputs}}
  scf.while : () -> () {
    // expected-note @below {{region branch point}}
    scf.condition(%flag)
  } do {
  ^body(%x: i1):
    scf.yield
  }
  return
}

// -----

// expected-error @below {{expects the 'before' region to terminate with 'scf.condition'}}
scf.while : () -> () {
  // expected-note @below {{terminator here}}
  scf.yield
} do {
  scf.yield
}

// -----

func.func @repeated_case(%n: index) {
  // expected-error @below {{has duplicate case value: 3}}
  scf.index_switch %n case 3 { scf.yield } case 3 { scf.yield } default {}
  return
}

// -----

func.func @case_without_yield(%n: index) {
  // expected-error @below {{expected region to end with scf.yield, but got my.work}}
  scf.index_switch %n case 3 { "my.work"() : () -> () } default {}
  return
}

// -----

func.func @case_yields_more(%n: index) {
  // expected-error @below {{expected each region to return 0 values, but case region #0 returns 1}}
  scf.index_switch %n
  case 3 {
    // expected-note @below {{see yield operation here}}
    scf.yield %n : index
  }
  default {}
  return
}

// -----

func.func @stands_still(%n: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{constant step operand must be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {}
  return
}

// -----

func.func @unary_reduction(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @below {{expected two block arguments with type 'index' in the 0-th reduction region}}
    scf.reduce(%i : index) {
    ^combine(%a: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----

// expected-error @below {{expected 1 upper bound values, got 2}}
scf.forall (%i) in (2, 3) {}

// -----

// expected-error @below {{mapping attribute size must match op rank}}
scf.forall (%i, %j) in (2, 3) {} {mapping = [#gpu.thread<x>]}

// -----

scf.forall (%i) in (2) {
  // expected-error @below {{expected only ParallelCombiningOpInterface ops}}
  scf.forall.in_parallel {
    "my.write"() : () -> ()
  }
}

// -----

// expected-error @below {{region cannot have any arguments}}
scf.execute_region {
^start(%x: i1):
  scf.yield
}
