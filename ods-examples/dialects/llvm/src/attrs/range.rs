//! A range of integers.

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

/// The integers from `lower` up to `upper`, without that. It may wrap around: `<i8, 250, 4>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(parse = parse, print = print, verify = verify)]
pub struct ConstantRangeAttr {
    /// The first integer.
    pub lower: IntegerAttr,
    /// The one after the last.
    pub upper: IntegerAttr,
}

fn parse(p: &mut Parser<'_>) -> Result<ConstantRangeAttr> {
    p.expect("<")?;
    let start = p.location();
    let width = p.ty()?.int_width().ok_or_else(|| p.error_at(start, "invalid kind of type specified"))?;
    let mut bound = || {
        p.expect(",")?;
        p.integer().map(|value| IntegerAttr::new(Type::integer(width), ApInt::from_i128(width, value)))
    };
    let range = ConstantRangeAttr { lower: bound()?, upper: bound()? };
    p.expect(">")?;
    Ok(range)
}

fn print(range: &ConstantRangeAttr, p: &mut Printer) {
    p.text("<").ty(range.lower.ty());
    for bound in [range.lower, range.upper] {
        match bound.value().to_i64() {
            Some(value) => p.text(", ").integer(value),
            None => p.text(", ").attribute_without_type(bound),
        };
    }
    p.text(">");
}

fn verify(range: &ConstantRangeAttr) -> Result<(), String> {
    let [lower, upper] = [range.lower, range.upper].map(|bound| bound.value().width());
    if lower != upper {
        return Err(format!("expected lower and upper to have matching bitwidths but got {lower} vs. {upper}"));
    }
    if [range.lower, range.upper].iter().any(|bound| bound.ty() != Type::integer(lower)) {
        return Err("expected bounds that are signless integers".into());
    }
    Ok(())
}
