//! Any text is a format or is refused.
//!
//! The fields are those that the text names, so that most inputs get past the check that each is spelled once.
//! The letters of a name decide what the field is.

#![no_main]

use std::collections::BTreeSet;

use opdef_format::{Arity, Field, Kind, OpFormat, Param, ParamFormat};

const KINDS: [Kind; 5] = [Kind::Operand, Kind::Result, Kind::Attr, Kind::Region, Kind::Successor];
const ARITIES: [Arity; 3] = [Arity::Single, Arity::Optional, Arity::Variadic];

fn field(name: &str) -> Field<'_> {
    let sum: usize = name.bytes().map(usize::from).sum();
    let kind = KINDS[sum % KINDS.len()];
    let is_nested = kind == Kind::Operand && sum.is_multiple_of(7);
    Field::new(name, kind, if is_nested { Arity::Nested } else { ARITIES[sum % ARITIES.len()] })
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let ends_name = |next: char| !next.is_ascii_alphanumeric() && next != '_';
    let names: BTreeSet<&str> = text.split('$').skip(1).filter_map(|rest| rest.split(ends_name).next()).collect();
    let fields: Vec<Field> = names.into_iter().map(field).collect();
    let params: Vec<Param> =
        fields.iter().map(|field| Param { name: field.name, optional: field.arity == Arity::Optional }).collect();
    _ = OpFormat::parse(text, &fields).map_err(|error| error.to_string());
    _ = ParamFormat::parse(text, &params).map_err(|error| error.to_string());
});
