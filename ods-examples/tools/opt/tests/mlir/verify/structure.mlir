// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -verify-diagnostics

func.func @too_many_operands(%x: i32) {
  // expected-error @below {{'arith.addi' op expected 2 operands, but found 3}}
  %0 = "arith.addi"(%x, %x, %x) : (i32, i32, i32) -> i32
  return
}

// -----

// Regions are counted before results and operands.
// expected-error @below {{'arith.negf' op requires zero regions}}
"arith.negf"() ({}) : () -> ()

// -----

func.func @no_segments(%flag: i1) {
  // expected-error @below {{operand count (1) does not match with the total size (0) specified in attribute 'operandSegmentSizes'}}
  "cf.cond_br"(%flag)[^end, ^end] : (i1) -> ()
^end:
  return
}

// -----

func.func @negative_segment(%flag: i1) {
  // expected-error @below {{'operandSegmentSizes' attribute cannot have negative elements}}
  "cf.cond_br"(%flag)[^end, ^end] <{operandSegmentSizes = array<i32: 1, -1, 1>}> : (i1) -> ()
^end:
  return
}

// -----

func.func @missing_attribute(%x: i32) {
  // expected-error @below {{'arith.cmpi' op requires attribute 'predicate'}}
  %0 = "arith.cmpi"(%x, %x) : (i32, i32) -> i1
  return
}

// -----

func.func @wrong_operand(%x: i32) {
  // expected-error @below {{'cf.assert' op operand #0 must be 1-bit signless integer, but got 'i32'}}
  "cf.assert"(%x) <{msg = "no"}> : (i32) -> ()
  return
}

// -----

func.func @early_terminator() {
  // expected-error @below {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

func.func @no_terminator() {
  // expected-error @below {{block with no terminator, has %0 = "arith.constant"() <{value = true}> : () -> i1}}
  %0 = arith.constant true
}

// -----

// expected-error @below {{empty block: expect at least a terminator}}
func.func @empty_block() {
  cf.br ^end
^end:
}

// -----

func.func @misplaced_branch_comes_first(%x: i32) {
  "arith.addi"(%x) : (i32) -> i32
  // expected-error @below {{operation with block successors must terminate its parent block}}
  "my.jump"()[^end] : () -> ()
  return
^end:
  return
}

// -----

// expected-error @below {{entry block of region may not have predecessors}}
"my.region"() ({
^start:
  "my.jump"()[^start] : () -> ()
}) : () -> ()

// -----

// expected-error @below {{unregistered operation 'cf.goto' found in dialect ('cf') that does not allow unknown operations}}
"cf.goto"() : () -> ()

// -----

// Each function is checked, whatever is wrong with the others.
func.func @first(%x: i32) {
  // expected-error @below {{enclosing function (@first) returns 0}}
  return %x : i32
}
func.func @second(%x: i32) {
  // expected-error @below {{enclosing function (@second) returns 0}}
  return %x : i32
}

// -----

// expected-note @below {{see existing symbol definition here}}
"my.global"() {sym_name = "twice"} : () -> ()
// expected-error @below {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

func.func @outer() {
  // expected-error @below {{'func.func' op symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}

// -----

// expected-error @below {{visibility expected to be one of ["public", "private", "nested"], but got "shy"}}
"builtin.module"() <{sym_name = "m", sym_visibility = "shy"}> ({ ^only: }) : () -> ()

// -----

func.func @scalar_result(%x: vector<2xi8>) {
  // expected-error @below {{'arith.extsi' op requires the same shape for all operands and results}}
  %0 = arith.extsi %x : vector<2xi8> to i16
  return
}

// -----

// expected-note @below {{see existing symbol definition here}}
"other.table"() {sym_name = "twice"} : () -> ()
// expected-error @below {{redefinition of symbol named 'twice'}}
"other.table"() <{sym_name = "twice"}> : () -> ()
