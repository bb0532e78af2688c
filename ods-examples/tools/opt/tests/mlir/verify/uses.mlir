// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -verify-diagnostics

func.func @use_before_definition() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "my.use"(%x) : (i32) -> ()
  // expected-note @below {{operand defined here (op in the same block)}}
  %x = "my.def"() : () -> i32
  return
}

// -----

func.func @one_arm_of_two(%flag: i1) {
  cf.cond_br %flag, ^arm, ^join
^arm:
  // expected-note @below {{operand defined here (op in the same region)}}
  %x = "my.def"() : () -> i32
  cf.br ^join
^join:
  // expected-error @below {{operand #1 does not dominate this use}}
  "my.use"(%flag, %x) : (i1, i32) -> ()
  return
}

// -----

// expected-note @below {{operand defined as a block argument (block #1 in a parent region)}}
func.func @later_argument(%x: i32) {
  "my.region"() ({
    // expected-error @below {{operand #0 does not dominate this use}}
    "my.use"(%y) : (i32) -> ()
  }) : () -> ()
  cf.br ^next(%x : i32)
^next(%y: i32):
  return
}

// -----

func.func @own_result() {
  // expected-note @below {{operand defined here (op in a parent region)}}
  %x = "my.region"() ({
    // expected-error @below {{operand #0 does not dominate this use}}
    "my.use"(%x) : (i32) -> ()
  }) : () -> i32
  return
}

// -----

%x = "my.def"() : () -> i32
// expected-note @below {{required by region isolation constraints}}
func.func @reaches_out() {
  // expected-error @below {{'my.use' op using value defined outside the region}}
  "my.use"(%x) : (i32) -> ()
  return
}

// -----

// Order does not matter in a graph, in the one block of an unknown op, or where control never gets.
"my.use"(%late) : (i32) -> ()
%late = "my.def"() : () -> i32
func.func @valid() {
  "my.region"() ({
    %cycle = "my.use"(%cycle) : (i32) -> i32
  }) : () -> ()
  cf.br ^definition
^unreachable:
  %self = "my.use"(%self, %x) : (i32, i32) -> i32
  cf.br ^use
^use:
  "my.use"(%x) : (i32) -> ()
  return
^definition:
  %x = "my.def"() : () -> i32
  cf.br ^use
}
