// RUN: wire-opt %s -split-input-file -verify-diagnostics

// expected-error @below {{operation location alias was never defined}}
wire.circuit @lost(out b: i1 loc(#nowhere)) {
}

// -----

// expected-error @below {{names no circuit 'missing'}}
wire.instance @missing() : () -> ()

// -----

wire.circuit @odd(in %c: i1, in %d: !wire.alias<@odd, i3>) {
  // expected-error @below {{must be 1/2/4/8/16/32/64/128/256/512-bit signless integer}}
  %0 = wire.register %d on rising %c : !wire.alias<@odd, i3>
  wire.output
}

// -----

wire.circuit @float(in %d: !wire.alias<@real, f32>) {
  // expected-error @below {{operand #0 must be signless integer, but got '!wire.alias<@real, f32>'}}
  %0 = wire.ones %d : !wire.alias<@real, f32>
  wire.output
}

// -----

// expected-error @below {{the rows must be a known multiple of the 4 banks}}
!t = tensor<6xi8, #wire.banked<4>>

// -----

// expected-error @below {{unknown  type `byte` in dialect `wire`}}
!t = !wire.byte

// -----

// expected-error @below {{expected 'x' in dimension list}}
!t = !wire.array<4, i8>

// -----

// expected-error @below {{failed to verify 'terms': with at least 1 elements}}
#a = #wire.formula.sum<>

// -----

// expected-error @below {{3 digits do not make a 'i4'}}
#a = #wire.pattern<"101"> : i4

// -----

// expected-error @below {{attribute type different than expected: expected 'i8', but got 'i32'}}
#a = #wire.size<"n" : i32> : i8
