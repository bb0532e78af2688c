//! Finished output, kept in the pieces in which it was made.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::ops::Range;

use crate::attributes::Bytes;

/// How much text is gathered for one write.
const CHUNK: usize = 1 << 17;

/// Text whose length is known before any of it is written.
#[derive(Default)]
pub(crate) struct Text {
    pieces: Vec<Piece>,
}

enum Piece {
    Plain(Vec<u8>),
    /// Data in hexadecimal. The digits take twice its room, so they are made only as they are written.
    Hex(Bytes<'static>),
}

impl Text {
    pub(crate) fn push(&mut self, text: impl Into<Vec<u8>>) {
        self.pieces.push(Piece::Plain(text.into()));
    }

    pub(super) fn push_hex(&mut self, data: Bytes<'static>) {
        self.pieces.push(Piece::Hex(data));
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.pieces.extend(other.pieces);
    }

    pub(crate) fn len(&self) -> usize {
        self.pieces.iter().map(Piece::len).sum()
    }

    pub(crate) fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_range(0..self.len(), out)
    }

    /// Writes the bytes at the offsets in `range`.
    pub(crate) fn write_range(&self, range: Range<usize>, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(range.len().min(CHUNK), out);
        let mut start = 0;
        for piece in &self.pieces {
            let within = |offset: usize| offset.saturating_sub(start).min(piece.len());
            piece.write_range(within(range.start)..within(range.end), &mut out)?;
            start += piece.len();
        }
        out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
    }
}

impl Piece {
    fn len(&self) -> usize {
        match self {
            Self::Plain(text) => text.len(),
            Self::Hex(data) => 2 * data.len(),
        }
    }

    fn write_range(&self, range: Range<usize>, out: &mut impl Write) -> io::Result<()> {
        let data = match self {
            Self::Plain(text) => return out.write_all(&text[range]),
            Self::Hex(data) => data,
        };
        let mut digits = Vec::new();
        for start in range.clone().step_by(CHUNK) {
            let end = range.end.min(start + CHUNK);
            digits.clear();
            append_hex(&mut digits, &data[start / 2..end.div_ceil(2)]);
            out.write_all(&digits[start % 2..][..end - start])?;
        }
        Ok(())
    }
}

pub(super) fn append_hex(text: &mut Vec<u8>, data: &[u8]) {
    let start = text.len();
    text.resize(start + 2 * data.len(), 0);
    const_hex::encode_to_slice_upper(data, &mut text[start..]).expect("there is room for two digits a byte");
}

impl From<Vec<u8>> for Text {
    fn from(text: Vec<u8>) -> Self {
        Self { pieces: vec![Piece::Plain(text)] }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::with_capacity(self.len());
        self.write_to(&mut bytes).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_range_can_be_written() {
        let mut text = Text::default();
        text.push("0x");
        text.push_hex(Bytes::Interned(&[0xC0, 0xFF, 0xEE]));
        text.push("!");
        let whole = b"0xC0FFEE!";
        for end in 0..=whole.len() {
            for start in 0..=end {
                let mut written = Vec::new();
                text.write_range(start..end, &mut written).unwrap();
                assert_eq!(written, whole[start..end]);
            }
        }
    }
}
