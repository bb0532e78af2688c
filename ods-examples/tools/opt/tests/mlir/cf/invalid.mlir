// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @too_few(%x: i32) {
  // expected-error @below {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^exit
^exit(%y: i32):
  return
}

// -----

func.func @wrong_type(%x: i32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #1}}
  cf.switch %x : i32, [default: ^none, 1: ^exit(%x : i32)]
^none:
  return
^exit(%y: f32):
  return
}

// -----

func.func @weights(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^exit, ^exit
^exit:
  return
}

// -----

func.func @float_flag(%x: f32) {
  // expected-error @below {{invalid kind of type specified: expected builtin.integer, but found 'f32'}}
  cf.switch %x : f32, [default: ^exit]
^exit:
  return
}

// -----

func.func @narrow_cases(%x: i32) {
  // expected-error @below {{'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%x)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @spare_value(%x: i32) {
  // expected-error @below {{number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%x)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}
