//! Reading bytes and numbers, and the errors about them.

use std::fmt::Display;

use opdef::{Diagnostic, Location, Result};

use crate::format::{PADDING, section};

/// A position in a part of the file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// From the start of the file to the end of the part, so that a position is an offset in the file.
    bytes: &'a [u8],
    position: usize,
    /// Running out of the whole file means that it is cut off. Running out of a part means that it is damaged.
    is_whole_file: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self { bytes: file, position: 0, is_whole_file: true }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    /// A cursor over the offsets from `start` to `end`, which are within this part.
    #[inline]
    pub(super) fn between(&self, start: usize, end: usize) -> Self {
        Self { bytes: &self.bytes[..end], position: start, is_whole_file: false }
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        let Some(&byte) = self.bytes.get(self.position) else { return Err(self.too_short(1)) };
        self.position += 1;
        Ok(byte)
    }

    pub(super) fn bytes(&mut self, len: u64) -> Result<&'a [u8]> {
        let bytes = &self.rest()[..self.fitting(len)?];
        self.position += bytes.len();
        Ok(bytes)
    }

    /// Takes the next `len` bytes as a part of their own.
    pub(super) fn part(&mut self, len: u64) -> Result<Self> {
        let start = self.position;
        self.bytes(len)?;
        Ok(self.between(start, self.position))
    }

    /// A number whose first byte has a trailing zero for each byte that follows.
    #[inline]
    pub(super) fn unsigned(&mut self) -> Result<u64> {
        if let Some(&window) = self.rest().first_chunk::<8>()
            && window[0] != 0
        {
            let len = window[0].trailing_zeros() + 1;
            self.position += len as usize;
            return Ok((u64::from_le_bytes(window) & (u64::MAX >> (64 - 8 * len))) >> len);
        }
        self.unsigned_bytewise()
    }

    fn unsigned_bytewise(&mut self) -> Result<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let high = self.bytes(more.into())?.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    pub(super) fn signed(&mut self) -> Result<i64> {
        let zigzag = self.unsigned()?;
        Ok((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    /// A number, and the flag in the bit below it.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(u64, bool)> {
        let bits = self.unsigned()?;
        Ok((bits >> 1, bits & 1 == 1))
    }

    /// The length of a list whose items follow, each in a byte or more.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.unsigned()?;
        self.fitting(count)
    }

    /// `len`, if that many bytes are left.
    #[inline]
    pub(super) fn fitting(&self, len: u64) -> Result<usize> {
        if len <= self.rest().len() as u64 { Ok(len as usize) } else { Err(self.too_short(len)) }
    }

    /// The item of `table` at `index`, which was just read.
    #[inline]
    pub(super) fn lookup<'t, T>(&self, table: &'t [T], index: u64, noun: &str) -> Result<&'t T> {
        let item = usize::try_from(index).ok().and_then(|index| table.get(index));
        item.ok_or_else(|| self.damaged(format_args!("there is no {noun} #{index}")))
    }

    /// Reads an index into `table`.
    #[inline]
    pub(super) fn item<'t, T>(&mut self, table: &'t [T], noun: &str) -> Result<&'t T> {
        let index = self.unsigned()?;
        self.lookup(table, index, noun)
    }

    /// Skips the padding up to the next multiple of `alignment` in the file.
    pub(super) fn align(&mut self, alignment: u64) -> Result<()> {
        if !alignment.is_power_of_two() {
            return Err(self.damaged(format_args!("the alignment {alignment} is not a power of two")));
        }
        let gap = (self.position as u64).wrapping_neg() % alignment;
        if self.bytes(gap)?.iter().any(|&byte| byte != PADDING) {
            return Err(self.damaged("the padding has other bytes in it"));
        }
        Ok(())
    }

    /// The id and the contents of a section.
    pub(super) fn section(&mut self) -> Result<(u8, Self)> {
        let header = self.byte()?;
        let len = self.unsigned()?;
        if header & section::IS_ALIGNED != 0 {
            let alignment = self.unsigned()?;
            self.align(alignment)?;
        }
        Ok((header & !section::IS_ALIGNED, self.part(len)?))
    }

    /// The contents of a section that stands inside another.
    pub(super) fn nested_section(&mut self, wanted: u8) -> Result<Self> {
        let start = *self;
        match self.section()? {
            (id, contents) if id == wanted => Ok(contents),
            _ => Err(start.damaged(format_args!("expected a section of {}", section::NAMES[usize::from(wanted)]))),
        }
    }

    /// Fails if bytes are left after `what`.
    #[inline]
    pub(super) fn finish(&self, what: impl Display) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.damaged(format_args!("there are bytes left after {what}"))) }
    }

    #[cold]
    fn too_short(&self, len: u64) -> Diagnostic {
        let left = self.rest().len();
        if self.is_whole_file {
            return self.cut_off(format_args!("{len} bytes should follow offset {}", self.position));
        }
        self.damaged(format_args!("this needs {len} bytes, and its section or entry has {left} left"))
    }

    #[cold]
    pub(super) fn cut_off(&self, detail: impl Display) -> Diagnostic {
        error(format_args!("the bytecode is cut off at offset {}: {detail}", self.bytes.len()))
    }

    #[cold]
    pub(super) fn damaged(&self, detail: impl Display) -> Diagnostic {
        error(format_args!("the bytecode is damaged at offset {}: {detail}", self.position))
    }

    /// An error about bytes that may be sound, but that this reader or its context cannot take.
    #[cold]
    pub(super) fn unreadable(&self, detail: impl Display) -> Diagnostic {
        error(format_args!("cannot read the bytecode at offset {}: {detail}", self.position))
    }
}

fn error(message: impl Display) -> Diagnostic {
    Diagnostic::error(Location::UNKNOWN, message)
}
