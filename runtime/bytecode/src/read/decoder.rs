//! Reading the items of one entry.

use std::fmt::{self, Display};

use opdef::attributes::Element;
use opdef::num::ApInt;
use opdef::{AttrView, Attribute, Diagnostic, Location, Result, Str, Type, TypeView};

use super::cursor::Cursor;
use super::tables::Tables;

/// Reads what an [`Encoder`](crate::Encoder) wrote, item by item. [`Bytecode`](crate::Bytecode) has an example.
///
/// Each method fails if the bytes do not hold what it reads, with a message that has the offset.
pub struct Decoder<'a> {
    pub(super) tables: &'a Tables<'a>,
    pub(super) cursor: Cursor<'a>,
    /// The number of entries that are being decoded.
    depth: usize,
    dialect_version: &'a [u64],
}

impl<'a> Decoder<'a> {
    #[inline]
    pub(super) fn new(tables: &'a Tables<'a>, cursor: Cursor<'a>, depth: usize, dialect_version: &'a [u64]) -> Self {
        Self { tables, cursor, depth, dialect_version }
    }

    /// The version of the dialect that the file was written with, which is empty if it had none.
    pub fn dialect_version(&self) -> &'a [u64] {
        self.dialect_version
    }

    /// An error that calls the file damaged at the current offset.
    pub fn error(&self, detail: impl Display) -> Diagnostic {
        self.cursor.damaged(detail)
    }

    /// A number of up to 64 bits, which must fit a `T`.
    #[inline]
    pub fn unsigned<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let value = self.cursor.unsigned()?;
        value.try_into().map_err(|_| self.error(format_args!("the number {value} is too large")))
    }

    /// A number that may be negative.
    pub fn signed(&mut self) -> Result<i64> {
        self.cursor.signed()
    }

    /// A flag.
    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.cursor.byte()? != 0)
    }

    /// The bits of an integer or a float, whose `width` is known.
    pub fn bits(&mut self, width: u32) -> Result<ApInt> {
        Ok(match width {
            0..=8 => ApInt::from_u64(width, self.cursor.byte()?.into()),
            9..=64 => ApInt::from_i64(width, self.signed()?),
            _ => ApInt::from_le_bytes(width, self.list(|d| Ok(d.signed()?.to_le_bytes()))?.as_flattened()),
        })
    }

    /// A string.
    pub fn string(&mut self) -> Result<Str> {
        self.tables.string(&mut self.cursor)
    }

    /// A run of bytes.
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let len = self.cursor.unsigned()?;
        self.cursor.bytes(len)
    }

    /// A list, whose items `read` reads. Each must take a byte or more.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.cursor.count()?).map(|_| read(self)).collect()
    }

    /// A type, which must be a `T`.
    #[inline]
    pub fn ty<T: TypeView>(&mut self) -> Result<T> {
        let index = self.cursor.unsigned()?;
        let ty = self.type_at(index)?;
        ty.cast().ok_or_else(|| self.error(format_args!("type #{index} is of the wrong kind")))
    }

    /// An attribute, which must be an `A`.
    #[inline]
    pub fn attr<A: AttrView>(&mut self) -> Result<A> {
        let index = self.cursor.unsigned()?;
        self.attr_at(index)
    }

    /// An attribute that may be absent.
    #[inline]
    pub fn optional_attr<A: AttrView>(&mut self) -> Result<Option<A>> {
        let (index, is_present) = self.cursor.flagged()?;
        if is_present { self.attr_at(index).map(Some) } else { Ok(None) }
    }

    #[inline]
    pub(super) fn type_at(&self, index: u64) -> Result<Type> {
        let entry = *self.cursor.lookup(self.tables.elements.types(), index, "type")?;
        match self.tables.element(entry, self.depth)? {
            Element::Type(ty) => Ok(ty),
            _ => unreachable!("the table of types holds only types"),
        }
    }

    #[inline]
    fn attr_at<A: AttrView>(&self, index: u64) -> Result<A> {
        let entry = *self.cursor.lookup(self.tables.elements.attrs(), index, "attribute")?;
        let attr: Attribute = match self.tables.element(entry, self.depth)? {
            Element::Attribute(attr) => attr,
            Element::Location(location) => location.into(),
            _ => unreachable!("the table of attributes holds no types"),
        };
        attr.cast().ok_or_else(|| self.error(format_args!("attribute #{index} is of the wrong kind")))
    }

    /// Like [`attr`](Self::attr), but interns nothing.
    #[inline]
    pub(super) fn location(&mut self) -> Result<Location> {
        let entry = *self.cursor.item(self.tables.elements.attrs(), "attribute")?;
        match self.tables.element(entry, self.depth)? {
            Element::Location(location) => Ok(location),
            _ => Err(self.error("expected a location")),
        }
    }
}

impl fmt::Debug for Decoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("offset", &self.cursor.position()).finish_non_exhaustive()
    }
}
