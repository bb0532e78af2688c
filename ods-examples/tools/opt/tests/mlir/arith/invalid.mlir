// RUN: opdef-opt %s -split-input-file -verify-diagnostics

func.func @f() {
  // expected-error @below {{integer return type must be signless}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @below {{value must be an integer, float, or elements attribute}}
  %0 = arith.constant "one"
  return
}

// -----

func.func @f() {
  // expected-error @below {{not supported unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{inferred type(s) 'tensor<2xf32>' are incompatible}}
  // expected-error @below {{failed to infer returned types}}
  %0 = "arith.negf"(%a) : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{invalid predicate attribute specification: "less"}}
  %0 = arith.cmpi "less", %a, %a : i8
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpi"(%a, %a) <{predicate = 0}> : (i8, i8) -> vector<1xi1>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{operand type 'i8' and result type 'i8' are cast incompatible}}
  %0 = arith.extui %a : i8 to i8
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @below {{are cast incompatible}}
  %0 = arith.extsi %a : tensor<2xi8> to tensor<2xi16, "sparse">
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @below {{input and output have the same tensor dimensions}}
  %0 = arith.sitofp %a : tensor<2xi8> to tensor<?xf32>
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @below {{are cast incompatible}}
  %0 = arith.index_cast %a : index to index
  return
}

// -----

func.func @f(%c: vector<3xi1>, %a: vector<2xi8>) {
  // expected-error @below {{condition is signless i1 or has matching shape}}
  %0 = arith.select %c, %a, %a : vector<3xi1>, vector<2xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{invalid kind of attribute specified}}
  %0 = ub.poison <1> : i8
  return
}
