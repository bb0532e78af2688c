//! Writing short texts. A copy of fixed size needs no call, so too much is copied and the excess is cut off.

use super::Printer;

const BLOCK: usize = 16;

/// A text that is printed often, padded to whole blocks.
pub(crate) struct Snippet {
    blocks: Box<[[u8; BLOCK]]>,
    len: usize,
}

impl Snippet {
    pub(crate) fn new(text: &[u8]) -> Self {
        let pad = |chunk: &[u8]| std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(0));
        Self { blocks: text.chunks(BLOCK).map(pad).collect(), len: text.len() }
    }
}

/// A text of up to 11 bytes, in the room of three `u32`s.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ShortText {
    bytes: [u8; Self::CAPACITY],
    len: u8,
}

impl ShortText {
    const CAPACITY: usize = 11;

    /// `%` and the digits of `number`.
    #[inline]
    pub(crate) fn numbered(mut number: u32) -> Self {
        let len = 2 + number.checked_ilog10().unwrap_or(0) as usize;
        let mut bytes = [b'%'; Self::CAPACITY];
        for digit in bytes[1..len].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        Self { bytes, len: len as u8 }
    }

    /// `%` and `name`, if that is short enough.
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        let mut bytes = [b'%'; Self::CAPACITY];
        bytes.get_mut(1..=name.len())?.copy_from_slice(name);
        Some(Self { bytes, len: 1 + name.len() as u8 })
    }
}

impl Printer {
    #[inline]
    pub(crate) fn snippet(&mut self, snippet: &Snippet) -> &mut Self {
        let end = self.out.len() + snippet.len;
        for block in &snippet.blocks {
            self.out.extend_from_slice(block);
        }
        self.out.truncate(end);
        self
    }

    #[inline]
    pub(crate) fn short_text(&mut self, text: &ShortText) -> &mut Self {
        let end = self.out.len() + usize::from(text.len);
        self.out.extend_from_slice(&text.bytes);
        self.out.truncate(end);
        self
    }

    #[inline]
    pub(crate) fn spaces(&mut self, count: usize) -> &mut Self {
        let end = self.out.len() + count;
        while self.out.len() < end {
            self.out.extend_from_slice(&[b' '; BLOCK]);
        }
        self.out.truncate(end);
        self
    }
}
