// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -verify-diagnostics

#a = 1
#a = 2 // expected-error {{redefinition of attribute alias id 'a'}}

// -----

!a.b = i1 // expected-error {{type names with a '.' are reserved for dialect-defined names}}

// -----

!a i1 // expected-error {{expected '=' in type alias definition}}

// -----

"test.op"() : () -> () loc(#nowhere) // expected-error {{operation location alias was never defined}}

// -----

"test.op"() : () -> () loc(#number) // expected-error {{expected location, but found '1 : i64'}}
#number = 1

// -----

// expected-error @+1 {{referenced attribute does not match previous definition: 1 : i64}}
#a = [distinct[0]<1>, distinct[0]<2>]

// -----

#a = #builtin.b // expected-error {{dialect 'builtin' provides no attribute parsing hook}}

// -----

{-# notes: {} #-} // expected-error {{unknown key 'notes' in file metadata dictionary}}

// -----

{-# dialect_resources: {nobody: {}} #-} // expected-error {{dialect 'nobody' is unknown}}

// -----

// expected-error @+1 {{expected hex string blob for key 'a' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {a: "0x03000000"}} #-}
