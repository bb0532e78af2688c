//! Writing the items of one entry.

use std::fmt;

use opdef::num::ApInt;
use opdef::{Attribute, Location, Str, Type};

use super::buffer::Buffer;
use super::tables::Tables;

/// Writes a type or an attribute, item by item, as MLIR's `DialectBytecodeWriter` does. Every method returns the
/// encoder. [`Bytecode`](crate::Bytecode) has an example.
pub struct Encoder<'a> {
    pub(super) tables: &'a mut Tables,
    pub(super) out: Buffer<'static>,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(tables: &'a mut Tables) -> Self {
        Self { tables, out: Buffer::default() }
    }

    /// A number. A small one takes one byte.
    pub fn unsigned(&mut self, value: u64) -> &mut Self {
        self.out.unsigned(value);
        self
    }

    /// A number that may be negative.
    pub fn signed(&mut self, value: i64) -> &mut Self {
        self.out.signed(value);
        self
    }

    /// A flag.
    pub fn bool(&mut self, value: bool) -> &mut Self {
        self.out.byte(value.into());
        self
    }

    /// The bits of an integer or a float, without their width.
    pub fn bits(&mut self, value: &ApInt) -> &mut Self {
        match (value.width(), value.to_u64()) {
            (0..=8, _) => _ = self.out.byte(value.low_u64() as u8),
            (9..=64, _) => _ = self.signed(value.low_u64().cast_signed()),
            (_, Some(only_word)) => _ = self.unsigned(1).signed(only_word.cast_signed()),
            (_, None) => {
                let mut bytes = Vec::new();
                value.append_le_bytes(&mut bytes);
                bytes.resize(value.active_bits().div_ceil(u64::BITS) as usize * size_of::<u64>(), 0);
                self.list(bytes.as_chunks().0, |e, &word| e.signed(i64::from_le_bytes(word)));
            }
        }
        self
    }

    /// A string, which the file stores once however often it is used.
    pub fn string(&mut self, text: impl Into<Str>) -> &mut Self {
        self.out.size(self.tables.strings.index(text.into()));
        self
    }

    /// A run of bytes, with its length.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.size(bytes.len()).raw(bytes);
        self
    }

    /// The number of `items`, and what `write` writes for each.
    pub fn list<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: I,
        write: impl FnMut(&mut Self, I::Item) -> &mut Self,
    ) -> &mut Self {
        let items = items.into_iter();
        self.out.size(items.len());
        items.fold(self, write)
    }

    /// A type.
    pub fn ty(&mut self, ty: impl Into<Type>) -> &mut Self {
        self.out.size(self.tables.index(ty.into()));
        self
    }

    /// An attribute.
    pub fn attr(&mut self, attr: impl Into<Attribute>) -> &mut Self {
        self.out.size(self.tables.index(attr.into()));
        self
    }

    /// An attribute that may be absent.
    pub fn optional_attr(&mut self, attr: Option<Attribute>) -> &mut Self {
        self.out.flagged(attr.map_or(0, |attr| self.tables.index(attr)), attr.is_some());
        self
    }

    /// Like [`attr`](Self::attr), but interns nothing.
    pub(super) fn location(&mut self, location: Location) -> &mut Self {
        self.out.size(self.tables.index(location));
        self
    }
}

impl fmt::Debug for Encoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder").field("len", &self.out.len()).finish_non_exhaustive()
    }
}
