//! The attributes that carry the dialect's name: those of arguments and results, and the data layout of a module.

use opdef::prelude::*;

use crate::attrs::is_attr;
use crate::types::{is, is_compatible};
use crate::{ConstantRangeAttr, Llvm, PointerType};

/// What a parameter attribute holds.
#[derive(Clone, Copy)]
enum Payload {
    Unit,
    Type,
    Integer,
    Range,
}

/// The arguments that a parameter attribute may stand on.
#[derive(Clone, Copy)]
enum Subject {
    Any,
    Pointer,
    Integer,
}

fn rule(name: &str) -> Option<(Payload, Subject)> {
    Some(match name.strip_prefix("llvm.")? {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" | "nonnull" => {
            (Payload::Unit, Subject::Pointer)
        }
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => (Payload::Type, Subject::Pointer),
        "signext" | "zeroext" => (Payload::Unit, Subject::Integer),
        "align" | "dereferenceable" | "dereferenceable_or_null" => (Payload::Integer, Subject::Pointer),
        "alignstack" => (Payload::Integer, Subject::Any),
        "noundef" | "inreg" | "returned" => (Payload::Unit, Subject::Any),
        "range" => (Payload::Range, Subject::Any),
        _ => return None,
    })
}

/// The attributes that only arguments may have.
const NOT_FOR_RESULTS: [&str; 15] = [
    "allocalign",
    "allocptr",
    "byval",
    "byref",
    "inalloca",
    "nest",
    "nocapture",
    "nofree",
    "preallocated",
    "readnone",
    "readonly",
    "returned",
    "alignstack",
    "sret",
    "writeonly",
];

fn verify_parameter(ir: &Ir, function: Op, ty: Type, name: Str, value: Attribute) -> Result<()> {
    let Some((payload, subject)) = rule(&name) else { return Ok(()) };
    let complaint = match (payload, subject) {
        (Payload::Unit, _) if value != Attribute::unit() => "should be a unit attribute",
        (Payload::Type, _) if !value.is::<Type>() => "should be a type attribute",
        (Payload::Integer, _) if !value.is::<IntegerAttr>() => "should be an integer attribute",
        (Payload::Range, _) if !is_attr::<ConstantRangeAttr>(value) => "should be a constant range attribute",
        // What another dialect's type will be lowered to is not known yet.
        _ if !is_compatible(ty) => return Ok(()),
        (_, Subject::Pointer) if !is::<PointerType>(ty) => "attribute attached to non-pointer LLVM type",
        (_, Subject::Integer) if !ty.is_integer() => "attribute attached to non-integer LLVM type",
        _ => return Ok(()),
    };
    Err(function.plain_error(ir, format_args!("\"{name}\" {complaint}")))
}

impl VerifyAttrs for Llvm {
    fn verify_op_attr(&self, ir: &Ir, op: Op, name: Str, value: Attribute) -> Result<()> {
        if name.as_str() != "llvm.data_layout" {
            return Ok(());
        }
        let Some(layout) = value.as_str() else {
            return Err(op.error(ir, "expected 'llvm.data_layout' to be a string attributes"));
        };
        check_data_layout(&layout)
            .map_err(|reason| op.error(ir, format_args!("invalid data layout descriptor: {reason}")))
    }

    fn verify_argument_attr(&self, ir: &Ir, function: Op, index: usize, name: Str, value: Attribute) -> Result<()> {
        let signature = function.cast::<dyn Callable>(ir).map(|callable| callable.signature(ir));
        let Some(&ty) = signature.and_then(|signature| signature.inputs().get(index)) else { return Ok(()) };
        verify_parameter(ir, function, ty, name, value)
    }

    fn verify_result_attr(&self, ir: &Ir, function: Op, index: usize, name: Str, value: Attribute) -> Result<()> {
        let signature = function.cast::<dyn Callable>(ir).map(|callable| callable.signature(ir));
        let Some(&ty) = signature.and_then(|signature| signature.results().get(index)) else { return Ok(()) };
        if name.strip_prefix("llvm.").is_some_and(|name| NOT_FOR_RESULTS.contains(&name)) {
            return Err(function.plain_error(ir, format_args!("\"{name}\" is not a valid result attribute")));
        }
        verify_parameter(ir, function, ty, name, value)
    }
}

/// Checks the letter of each part of a layout such as `e-p:64:64-i64:64`. LLVM checks the numbers.
fn check_data_layout(layout: &str) -> Result<(), String> {
    if layout.is_empty() {
        return Ok(());
    }
    for part in layout.split('-') {
        match part.chars().next() {
            None => return Err("empty specification is not allowed".into()),
            Some('e' | 'E') if part.len() > 1 => return Err("malformed specification, must be just 'e' or 'E'".into()),
            Some(letter) if "eEsSifvapnFPAGm".contains(letter) => {}
            Some(letter) => return Err(format!("unknown specifier '{letter}'")),
        }
    }
    Ok(())
}
