// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -verify-diagnostics

// expected-note @below {{previously defined here}}
%a = "x.y"() : () -> i1
// expected-error @below {{redefinition of SSA value '%a'}}
%a = "x.y"() : () -> i1

// -----

// expected-note @below {{prior use here}}
%a = "x.y"() : () -> i1
// expected-error @below {{use of value '%a' expects different type than prior uses: 'i2' vs 'i1'}}
"x.y"(%a) : (i2) -> ()

// -----

// expected-note @below {{previously used here with type 'i2'}}
"x.y"(%a#1) : (i2) -> ()
// expected-error @below {{definition of SSA value '%a#1' has type 'i1'}}
%a:2 = "x.y"() : () -> (i2, i1)

// -----

%a = "x.y"() : () -> i1
// expected-error @below {{reference to invalid result number}}
"x.y"(%a#1) : (i1) -> ()

// -----

"x.y"() ({ %a = "x.y"() : () -> i1 }) : () -> ()
// expected-error @below {{use of undeclared SSA value name}}
"x.y"(%a) : (i1) -> ()
// expected-error @below {{use of undeclared SSA value name}}
"x.y"(%b) : (i1) -> ()

// -----

// expected-error @below {{cannot name an operation with no results}}
%a = "x.y"() : () -> ()

// -----

// expected-error @below {{operation defines 1 results but was provided 4000000000 to bind}}
%a:4000000000 = "x.y"() : () -> i1

// -----

// expected-error @below {{expected named operation to have at least 1 result}}
%a:0 = "x.y"() : () -> i1

// -----

%a = "x.y"() : () -> i1
// expected-note @below {{required by region isolation constraints}}
module {
  // expected-error @below {{'x.y' op using value defined outside the region}}
  "x.y"(%a) : (i1) -> ()
}

// -----

// expected-note @below {{required by region isolation constraints}}
module {
  // expected-error @below {{'x.y' op using value defined outside the region}}
  "x.y"(%a) : (i1) -> ()
}
%a = "x.y"() : () -> i1

// -----

"x.y"() ({
  // expected-error @below {{reference to an undefined block}}
  "x.y"()[^gone] : () -> ()
}) : () -> ()

// -----

"x.y"() ({
^a:
// expected-error @below {{redefinition of block '^a'}}
^a:
}) : () -> ()

// -----

// expected-error @below {{successors in non-terminator}}
"builtin.module"()[^a] : () -> ()

// -----

// expected-error @below {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @below {{expected 0 operand types but had 1}}
"x.y"() : (i1) -> ()

// -----

// expected-error @below {{expected function type}}
"x.y"() : i1

// -----

// expected-error @below {{operation location alias was never defined}}
"x.y"() : () -> () loc(#nowhere)

// -----

// expected-error @below {{Dialect `absent' not found for custom op 'absent.op'}}
// expected-note @below {{Available dialects}}
absent.op

// -----

// expected-error @below {{custom op 'absent' is unknown (tried 'builtin.absent' as well)}}
absent

// -----

// expected-error @below {{invalid properties 1 : i64 for op builtin.module: expected DictionaryAttr to set properties}}
"builtin.module"() <1> ({ ^a: }) : () -> ()

// -----

// expected-error @below {{invalid properties {sym_name = 1 : i64} for op builtin.module: Invalid attribute `sym_name` in property conversion: 1 : i64}}
"builtin.module"() <{sym_name = 1}> ({ ^a: }) : () -> ()

// -----

// expected-error @below {{'builtin.module' op attribute 'sym_name' failed to satisfy constraint: string attribute}}
"builtin.module"() ({ ^a: }) {sym_name = 1} : () -> ()

// -----

// expected-error @below {{invalid properties {} for op builtin.unrealized_conversion_cast: this operation does not support properties}}
"builtin.unrealized_conversion_cast"() <{}> : () -> i1

// -----

// expected-error @below {{'builtin.unrealized_conversion_cast' op expected at least one result for cast operation}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// expected-error @below {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'plain'}}
module attributes {plain} {}

// -----

// expected-error @below {{expected operation name in quotes}}
"x.y"() : () -> i32 i32
