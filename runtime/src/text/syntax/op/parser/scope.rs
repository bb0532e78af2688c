//! The symbol tables of the parser: the SSA names and block labels that are in scope.
//!
//! - Bindings form a stack. Entering a region records its height, and leaving the region pops back to that height.
//! - No name shadows another, so each name has at most one binding. Exactly one of two indices finds it: a vector for
//!   small numeric names, or a hash table for all other names.
//! - Forward references to values are kept apart from the stack, and survive the end of their region.
//! - Unresolved forward references are reported in source order, never in hash order.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Block, Diagnostic, Location, Result, Value};

/// A definition such as `%name` or `%name:3`.
struct Binding<'a> {
    name: &'a [u8],
    location: Location,
    /// Where its values start in `ValueScope::values`. They end where those of the next binding start.
    start: u32,
}

/// A value that was used before its definition.
#[derive(Clone, Copy)]
pub(super) struct ForwardUse {
    pub(super) stand_in: Value,
    pub(super) location: Location,
    pub(super) offset: usize,
}

/// Maps SSA names to values. MLIR lets no name shadow another, so one table serves all nested regions.
pub(super) struct ValueScope<'a> {
    /// A stack: leaving a region pops what it defined.
    bindings: Vec<Binding<'a>>,
    values: Vec<Value>,
    /// For `%123`, at index 123: one more than the position of its binding, or else zero.
    numbered: Vec<u32>,
    /// Greater numbers count as other names, so that the table stays in proportion to the input.
    number_limit: usize,
    /// The positions of the other bindings.
    named: HashTable<u32>,
    /// The forward references, by name and result number. The definition may follow the region of the use.
    pub(super) forward: FxHashMap<(&'a [u8], u32), ForwardUse>,
}

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl<'a> ValueScope<'a> {
    pub(super) fn new(source_len: usize) -> Self {
        Self {
            bindings: Vec::new(),
            values: Vec::new(),
            numbered: Vec::new(),
            number_limit: source_len / 8,
            named: HashTable::new(),
            forward: FxHashMap::default(),
        }
    }

    /// The index of `name` in `numbered`, if it belongs there.
    #[inline]
    fn number_of(&self, name: &[u8]) -> Option<usize> {
        let digits = match name {
            [_, b'0'] => return Some(0),
            [_, b'1'..=b'9', ..] if name.len() < 10 => &name[1..],
            _ => return None,
        };
        // The lexer ends a name that starts with a digit at the first other character.
        let number = digits.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0'));
        if number <= self.number_limit { Some(number) } else { None }
    }

    /// The values that `name` stands for, and where it was defined.
    #[inline]
    pub(super) fn find(&self, name: &[u8]) -> Option<(&[Value], &Location)> {
        let position = match self.number_of(name) {
            Some(number) => self.numbered.get(number)?.checked_sub(1)?,
            None => *self.named.find(hash(name), |&position| self.bindings[position as usize].name == name)?,
        } as usize;
        let binding = &self.bindings[position];
        let end = self.bindings.get(position + 1).map_or(self.values.len(), |next| next.start as usize);
        Some((&self.values[binding.start as usize..end], &binding.location))
    }

    /// Defines a name that is not in scope.
    #[inline]
    pub(super) fn bind(&mut self, name: &'a [u8], location: Location, values: &[Value]) {
        let count = |len: usize| u32::try_from(len).expect("fewer than 2^32 values are in view");
        let position = count(self.bindings.len());
        self.bindings.push(Binding { name, location, start: count(self.values.len()) });
        self.values.extend_from_slice(values);
        if let Some(number) = self.number_of(name) {
            if self.numbered.len() <= number {
                self.numbered.resize(number + 1, 0);
            }
            self.numbered[number] = position + 1;
        } else {
            self.named.insert_unique(hash(name), position, |&other| hash(self.bindings[other as usize].name));
        }
    }

    /// What to give to [`Self::leave`] at the end of a region that starts now.
    pub(super) fn enter(&self) -> usize {
        self.bindings.len()
    }

    pub(super) fn leave(&mut self, mark: usize) {
        let Some(first) = self.bindings.get(mark) else { return };
        self.values.truncate(first.start as usize);
        for (position, binding) in self.bindings.iter().enumerate().skip(mark) {
            if let Some(number) = self.number_of(binding.name) {
                self.numbered[number] = 0;
            } else if let Ok(entry) = self.named.find_entry(hash(binding.name), |&own| own as usize == position) {
                entry.remove();
            }
        }
        self.bindings.truncate(mark);
    }

    /// Whether no name is bound or forward-referenced.
    pub(super) fn is_empty(&self) -> bool {
        self.bindings.is_empty() && self.forward.is_empty()
    }

    /// Fails if a name was used and never defined.
    pub(super) fn expect_all_defined(&self) -> Result<()> {
        report_each(self.forward.values().map(|used| (used.offset, used.location)), "use of undeclared SSA value name")
    }
}

pub(super) struct Label {
    pub(super) block: Block,
    /// The offset and location of the first reference, until the block is defined.
    pub(super) forward_use: Option<(usize, Location)>,
}

/// The block labels of one region.
pub(super) type Labels<'a> = FxHashMap<&'a [u8], Label>;

/// Fails if a label was used and never defined.
pub(super) fn expect_blocks_defined(labels: &Labels<'_>) -> Result<()> {
    report_each(labels.values().filter_map(|label| label.forward_use), "reference to an undefined block")
}

/// Gives one error for each place, in the order of the text.
fn report_each(places: impl Iterator<Item = (usize, Location)>, message: &str) -> Result<()> {
    let mut places: Vec<_> = places.collect();
    places.sort_unstable_by_key(|&(offset, _)| offset);
    let errors = places.into_iter().map(|(_, location)| Diagnostic::error(location, message));
    match errors.reduce(Diagnostic::followed_by) {
        Some(error) => Err(error),
        None => Ok(()),
    }
}
