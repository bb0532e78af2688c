//! Checks an op against all its matchers, with one set of variable bindings.
//!
//! Fields are matched in a fixed order: attributes, operands, results, and then regions. The first occurrence of a
//! variable in that order binds it, so the order decides which value a diagnostic blames.

use super::matcher::Bindings;
use super::{FieldSpec, OpSpec};
use crate::definition::{Arity, Kind};
use crate::{Ir, Op, Region, Result};

/// Checks what the constraints of single fields cannot: variables, and the arguments of regions.
pub(super) fn verify(spec: &OpSpec, ir: &Ir, op: Op) -> Result<()> {
    let mut bindings = Bindings::new();
    let error = |message| if spec.is_like_irdl { op.plain_error(ir, message) } else { op.error(ir, message) };
    for kind in [Kind::Attr, Kind::Operand, Kind::Result, Kind::Region] {
        for (index, field) in spec.fields.iter().enumerate().filter(|(_, field)| field.kind == kind) {
            let attr = op.field_attr(ir, index);
            if kind == Kind::Attr && attr.is_none() && field.arity == Arity::Single && field.default.is_none() {
                return Err(op.error(ir, format_args!("attribute \"{}\" is expected but not provided", field.name)));
            }
            for value in attr.into_iter().chain(ir.types_of(op.field_values(ir, index)).map(Into::into)) {
                field.matcher.check(value, &mut bindings).map_err(error)?;
            }
            for &region in op.field_regions(ir, index) {
                verify_region(field, ir, region, &mut bindings).map_err(error)?;
            }
        }
    }
    Ok(())
}

fn verify_region<'a>(field: &'a FieldSpec, ir: &Ir, region: Region, bindings: &mut Bindings<'a>) -> Result<(), String> {
    let expect = |needed, found, what| {
        let index = region.index(ir);
        if needed == found {
            Ok(())
        } else {
            Err(format!("expected region {index} to have {needed} {what} but got {found}"))
        }
    };
    if let Some(blocks) = field.blocks {
        expect(blocks, region.blocks(ir).count(), "block(s)")?;
    }
    let Some(matchers) = &field.arguments else { return Ok(()) };
    expect(matchers.len(), region.arguments(ir).len(), "arguments")?;
    for (matcher, ty) in matchers.iter().zip(ir.types_of(region.arguments(ir))) {
        matcher.check(ty.into(), bindings)?;
    }
    Ok(())
}
