//! The attributes of an op.

use opdef::constraints::{Stores, UnitProp};
use opdef::{Attribute, Dictionary, OpState, Result, Type};
use smallvec::{SmallVec, smallvec};

use super::Decoder;
use super::cursor::Cursor;
use super::dialects::OpKind;
use crate::Bytecode;
use crate::format::has;
use crate::properties::Form;

/// How many bits of a sparse entry may be its index.
const MAX_INDEX_BITS: u64 = 8;

impl<'a> Decoder<'a> {
    /// Reads the dictionary and the properties of an op, as far as `parts` says that it has them.
    #[inline]
    pub(super) fn op_attrs(&mut self, kind: &OpKind, parts: u8, state: &mut OpState) -> Result<()> {
        if parts & has::ATTRS != 0 {
            // Before version 5, and for an op that was unregistered, this has inherent attributes too.
            let attrs = self.attr()?;
            state.set_generic_attrs(None, attrs).map_err(|error| self.cursor.unreadable(error.message()))?;
        }
        if parts & has::PROPERTIES != 0 {
            let entry = *self.cursor.item(&self.tables.properties, "entry of properties")?;
            self.properties(kind, entry, state)?;
        }
        Ok(())
    }

    fn properties(&self, kind: &OpKind, entry: Cursor<'a>, state: &mut OpState) -> Result<()> {
        let name = kind.name;
        let dialect = &self.tables.dialects[kind.dialect];
        let mut d = Decoder::new(self.tables, entry, 0, &dialect.version);
        if !kind.was_registered {
            let outcome = state.set_generic_attrs(Some(d.attr()?), Dictionary::empty());
            outcome.map_err(|error| entry.unreadable(error.message()))?;
            return d.cursor.finish(format_args!("the properties of '{name}'"));
        }
        if let Some(hooks) = dialect.newer_hooks()
            && let Some(attrs) = hooks.read_earlier_properties(&mut d, name)?
        {
            state.set_attrs(attrs);
            return d.cursor.finish(format_args!("the earlier properties of '{name}'"));
        }
        if !name.is_registered() {
            return Err(entry.unreadable(format_args!(
                "the properties of '{name}' are in an encoding that only its definition gives; register its dialect, \
                 or have the file written as text or with -emit-bytecode-version=4"
            )));
        }

        d.cursor = entry;
        let outcome = kind.layout.by_position.iter().try_for_each(|property| {
            state.set_property(property.index, d.property(property.form)?);
            Ok(())
        });
        outcome.and_then(|()| d.cursor.finish("the properties of an op")).map_err(|error| {
            error
                .note(state.location, format_args!("the file may have been written for another definition of '{name}'"))
        })
    }

    #[inline]
    fn property(&mut self, form: Form) -> Result<Option<Attribute>> {
        Ok(Some(match form {
            Form::Required => self.attr()?,
            Form::Optional => return self.optional_attr(),
            Form::Integer(constraint) => {
                constraint.convert(Attribute::integer(Type::I64, self.unsigned::<u64>()?.cast_signed()))
            }
            Form::Unit => UnitProp::store(self.bool()?),
            Form::Segments(count) => self.segment_sizes(count)?,
        }))
    }

    /// Either the first sizes in order, or those that are not zero, each with its index in its low bits.
    fn segment_sizes(&mut self, count: usize) -> Result<Attribute> {
        let (stored, is_sparse) = self.cursor.flagged()?;
        let index_bits = if is_sparse && stored > 0 { self.unsigned()? } else { 0 };
        if index_bits > MAX_INDEX_BITS {
            return Err(self.error("the indices of segment sizes are too wide"));
        }
        let mut sizes: SmallVec<[i32; 8]> = smallvec![0; count];
        for position in 0..stored {
            let bits: u64 = self.unsigned()?;
            let index = if is_sparse { bits % (1 << index_bits) } else { position };
            match (sizes.get_mut(index as usize), i32::try_from(bits >> index_bits)) {
                (Some(slot), Ok(size)) if position < count as u64 => *slot = size,
                _ => return Err(self.error("the segment sizes are too many or too large")),
            }
        }
        Ok(Attribute::dense_i32_array(&sizes))
    }
}
