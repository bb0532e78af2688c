//! A direct-mapped cache, for work that programs ask for again and again with the same short input.
//!
//! A hit compares the whole key, so the cache can forget an answer but never give a wrong one. An answer is admitted
//! only when its key has missed twice in a row in its slot, which keeps what occurs once from evicting what recurs.

use std::hash::{Hash, Hasher};

/// A list of at most `N` words, as it is being written. It is filled through [`Hash`], with values that write whole
/// words, such as interned ones.
pub(crate) struct Key<'a, const N: usize> {
    words: &'a mut [u64; N],
    /// May be more than `N`, and then the key is too long to be used.
    len: usize,
    hash: u64,
}

impl<const N: usize> Key<'_, N> {
    #[inline(always)]
    pub(crate) fn add(&mut self, part: impl Hash) {
        part.hash(self);
    }
}

impl<const N: usize> Hasher for Key<'_, N> {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        self.words[self.len % N] = word;
        self.len += 1;
        self.hash = (self.hash.rotate_left(29) ^ word).wrapping_mul(GOLDEN_RATIO);
    }

    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.hash
    }
}

/// Maps keys of up to `N` words to answers.
pub(crate) struct Memo<V, const N: usize> {
    /// The words of the key that was written last.
    words: [u64; N],
    /// Allocated at the first miss.
    slots: Vec<Slot<V>>,
    /// How many bits of a hash pick a slot.
    bits: u32,
}

/// Stands for the key that was written last.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    len: usize,
    hash: u64,
}

struct Slot<V> {
    entry: Option<Box<(Box<[u64]>, V)>>,
    /// The hash of the key that missed here last.
    candidate: u64,
}

impl<V, const N: usize> Memo<V, N> {
    /// A cache with room for about `slots` answers.
    pub(crate) const fn new(slots: usize) -> Self {
        Self { words: [0; N], slots: Vec::new(), bits: (slots | 2).ilog2() }
    }

    /// Lets `write` make a key. There is none if it returns `None`, or writes too much.
    #[inline(always)]
    pub(crate) fn probe(&mut self, write: impl FnOnce(&mut Key<'_, N>) -> Option<()>) -> Option<Probe> {
        let mut key = Key { words: &mut self.words, len: 0, hash: 0 };
        write(&mut key)?;
        (key.len <= N).then_some(Probe { len: key.len, hash: key.hash })
    }

    #[inline]
    fn index(&self, probe: Probe) -> usize {
        (probe.hash >> (u64::BITS - self.bits)) as usize
    }

    #[inline(always)]
    pub(crate) fn get(&self, probe: Probe) -> Option<&V> {
        let (words, answer) = self.slots.get(self.index(probe))?.entry.as_deref()?;
        // Keys are so short that this beats a call of `memcmp`.
        let is_equal = words.len() == probe.len && words.iter().zip(&self.words).all(|(a, b)| a == b);
        if is_equal { Some(answer) } else { None }
    }

    /// Notes that a key has missed. Returns a ticket if its answer is worth keeping.
    pub(crate) fn admit(&mut self, probe: Probe) -> Option<Ticket> {
        self.slots.resize_with(1 << self.bits, || Slot { entry: None, candidate: 0 });
        let index = self.index(probe);
        if std::mem::replace(&mut self.slots[index].candidate, probe.hash) != probe.hash {
            return None;
        }
        Some(Ticket { index, words: self.words[..probe.len].into() })
    }

    pub(crate) fn insert(&mut self, ticket: Ticket, answer: V) {
        self.slots[ticket.index].entry = Some(Box::new((ticket.words, answer)));
    }
}

/// The right to store the answer for one key. It stays good while the cache is used for other keys.
pub(crate) struct Ticket {
    index: usize,
    words: Box<[u64]>,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_up(memo: &mut Memo<u64, 2>, words: &[u64]) -> Option<u64> {
        let probe = memo.probe(|key| {
            words.iter().for_each(|word| key.add(word));
            Some(())
        })?;
        let found = memo.get(probe).copied();
        if let (None, Some(ticket)) = (found, memo.admit(probe)) {
            memo.insert(ticket, words.iter().sum());
        }
        found
    }

    #[test]
    fn an_answer_is_kept_from_the_second_miss_on() {
        let mut memo = Memo::new(16);
        assert_eq!([(); 3].map(|()| look_up(&mut memo, &[1, 2])), [None, None, Some(3)]);
    }

    #[test]
    fn a_key_that_is_too_long_is_never_kept() {
        let mut memo = Memo::new(16);
        assert_eq!([(); 3].map(|()| look_up(&mut memo, &[1, 2, 3])), [None; 3]);
    }

    #[test]
    fn keys_that_share_a_slot_get_their_own_answers() {
        let mut memo = Memo::new(2);
        for last in 1..100 {
            for words in [&[last][..], &[last, 0], &[last, 1]] {
                assert_eq!([(); 3].map(|()| look_up(&mut memo, words)), [None, None, Some(words.iter().sum())]);
            }
        }
    }
}
