//! The inherent attributes of an op.

use opdef::attributes::{DenseI32ArrayAttr, IntegerAttr};
use opdef::constraints::{AttrConstraint, UnitProp};
use opdef::{Attribute, Dictionary, Ir, Op, Result};

use super::Encoder;
use super::tables::Tables;
use crate::properties::{Form, Property};

/// The discardable attributes of `op`, with the inherent ones at `indices`.
pub(super) fn dictionary_of(ir: &Ir, op: Op, indices: &[usize]) -> Dictionary {
    let discardable = op.discardable_attrs(ir);
    if indices.is_empty() {
        return discardable;
    }
    let names = op.name(ir).property_names();
    let inherent = indices.iter().filter_map(|&index| Some((names[index], op.properties(ir)[index]?)));
    discardable.iter().chain(inherent).collect()
}

impl Tables {
    /// The index of the entry with the properties of `op`, if it has any. `layout` is that of its kind.
    pub(super) fn properties_of(&mut self, ir: &Ir, op: Op, layout: &[Property]) -> Result<Option<usize>> {
        let name = op.name(ir);
        let held = op.properties(ir);
        let mut e = Encoder::new(self);
        match *held {
            [Some(whole)] if !name.is_registered() => _ = e.attr(whole),
            _ if layout.is_empty() => return Ok(None),
            _ => {}
        }
        for &Property { index, form } in layout {
            if e.property(form, held[index]).is_none() {
                let field = name.property_names()[index];
                return Err(
                    op.error(ir, format_args!("cannot be written as bytecode: '{field}' is missing or invalid"))
                );
            }
        }
        let entry = e.out.into_small();
        Ok(Some(self.properties.index(entry)))
    }
}

impl Encoder<'_> {
    /// Returns `None` if `value` does not have that form.
    fn property(&mut self, form: Form, value: Option<Attribute>) -> Option<&mut Self> {
        Some(match (form, value) {
            (Form::Required, _) => self.attr(value?),
            (Form::Optional, _) => self.optional_attr(value),
            (Form::Integer(_), None) => self.unsigned(0),
            (Form::Integer(_), Some(value)) => self.unsigned(value.cast::<IntegerAttr>()?.value().to_u64()?),
            (Form::Unit, None) => self.bool(false),
            (Form::Unit, Some(value)) => self.bool(UnitProp::read(value)?),
            (Form::Segments(count), _) => {
                let sizes = value?.cast::<DenseI32ArrayAttr>()?.values();
                if sizes.len() != count || sizes.iter().any(|&size| size < 0) {
                    return None;
                }
                self.out.flagged(count, false);
                sizes.iter().fold(self, |e, &size| e.unsigned(size as u64))
            }
        })
    }
}
