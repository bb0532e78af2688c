//! Bytes that are yet to be written. Large data stays where it is until then.

use std::io::{self, Write};
use std::ops::Deref;

use crate::format::{PADDING, section};

/// Data of up to this many bytes is copied, as keeping it apart would cost more.
const MOST_COPIED: usize = 1 << 10;

#[derive(Default)]
pub(crate) struct Buffer<'a> {
    pieces: Vec<Box<dyn Deref<Target = [u8]> + 'a>>,
    pieces_len: usize,
    /// What follows the pieces.
    tail: Vec<u8>,
}

impl<'a> Buffer<'a> {
    pub(crate) fn len(&self) -> usize {
        self.pieces_len + self.tail.len()
    }

    pub(crate) fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        self.pieces.iter().try_for_each(|piece| out.write_all(piece))?;
        out.write_all(&self.tail)
    }

    /// The contents of a buffer that [`share`](Self::share) was never called on.
    pub(super) fn into_small(self) -> Vec<u8> {
        assert!(self.pieces.is_empty(), "the buffer refers to other data");
        self.tail
    }

    pub(super) fn byte(&mut self, byte: u8) -> &mut Self {
        self.tail.push(byte);
        self
    }

    pub(super) fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.tail.extend_from_slice(bytes);
        self
    }

    /// Like [`raw`](Self::raw), but keeps `data` in place of a copy.
    pub(super) fn share(&mut self, data: impl Deref<Target = [u8]> + 'a) -> &mut Self {
        if data.len() <= MOST_COPIED {
            return self.raw(&data);
        }
        self.close_tail();
        self.pieces_len += data.len();
        self.pieces.push(Box::new(data));
        self
    }

    fn close_tail(&mut self) {
        self.pieces_len += self.tail.len();
        self.pieces.push(Box::new(std::mem::take(&mut self.tail)));
    }

    pub(super) fn append(&mut self, other: Self) -> &mut Self {
        if !other.pieces.is_empty() {
            self.close_tail();
            self.pieces_len += other.pieces_len;
            self.pieces.extend(other.pieces);
        }
        self.share(other.tail)
    }

    /// A number whose first byte has a trailing zero for each byte that follows.
    #[inline]
    pub(super) fn unsigned(&mut self, value: u64) -> &mut Self {
        let len = (u64::BITS - value.leading_zeros()).div_ceil(7).max(1);
        if len > 8 {
            return self.byte(0).raw(&value.to_le_bytes());
        }
        self.raw(&((value << 1 | 1) << (len - 1)).to_le_bytes()[..len as usize])
    }

    pub(super) fn signed(&mut self, value: i64) -> &mut Self {
        self.unsigned((value << 1 ^ value >> 63).cast_unsigned())
    }

    /// A count or an index.
    #[inline]
    pub(super) fn size(&mut self, value: usize) -> &mut Self {
        self.unsigned(value as u64)
    }

    /// A count or an index, with a flag in the bit below it.
    #[inline]
    pub(super) fn flagged(&mut self, value: usize, flag: bool) -> &mut Self {
        self.unsigned((value as u64) << 1 | u64::from(flag))
    }

    /// Pads the buffer to a multiple of `alignment`.
    pub(super) fn align(&mut self, alignment: usize) -> &mut Self {
        let gap = self.len().next_multiple_of(alignment) - self.len();
        self.tail.resize(self.tail.len() + gap, PADDING);
        self
    }

    pub(super) fn section(&mut self, id: u8, contents: Self) -> &mut Self {
        self.byte(id).size(contents.len()).append(contents)
    }

    /// A section whose contents start at a multiple of `alignment`.
    pub(super) fn aligned_section(&mut self, id: u8, alignment: usize, contents: Self) -> &mut Self {
        self.byte(id | section::IS_ALIGNED).size(contents.len()).size(alignment).align(alignment).append(contents)
    }
}
