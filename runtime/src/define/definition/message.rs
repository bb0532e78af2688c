//! Text that is put together at compile time.

/// A message of bounded length.
#[derive(Clone, Copy)]
pub(crate) struct Message {
    bytes: [u8; Self::CAPACITY],
    len: usize,
}

impl Message {
    const CAPACITY: usize = 512;

    /// Joins `parts`, leaving out any that does not fit.
    pub(crate) const fn new(parts: &[&str]) -> Self {
        Self { bytes: [0; _], len: 0 }.and(parts)
    }

    pub(crate) const fn and(mut self, parts: &[&str]) -> Self {
        each!(part in parts => if part.len() <= Self::CAPACITY - self.len {
            self.bytes.split_at_mut(self.len).1.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
            self.len += part.len();
        });
        self
    }

    pub(crate) const fn as_str(&self) -> &str {
        match std::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}
