//! The symbol tables of the parser: the SSA names and block labels that are in scope.
//!
//! - No name shadows another, so each name has at most one binding. Leaving a region removes those that it added.
//! - Forward references to values are kept apart from the bindings, and survive the end of their region.
//! - Unresolved forward references are reported in source order, never in hash order.

use rustc_hash::FxHashMap;

use crate::syntax::name_table::NameTable;
use crate::{Block, Diagnostic, Location, Result, Value};

/// What a definition such as `%name` or `%name:3` stands for: an argument, or a run of one op's results.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) first: Value,
    pub(super) count: u32,
}

impl Binding {
    pub(super) fn one(value: Value) -> Self {
        Self { first: value, count: 1 }
    }

    /// The value that `%name#number` stands for.
    #[inline]
    pub(super) fn get(self, number: u32) -> Option<Value> {
        (number < self.count).then(|| self.first.sibling(number))
    }

    pub(super) fn number_of(self, value: Value) -> Option<u32> {
        value.offset_from(self.first).filter(|&number| number < self.count)
    }
}

/// A value that was used before its definition.
#[derive(Clone, Copy)]
pub(super) struct ForwardUse {
    pub(super) stand_in: Value,
    pub(super) location: Location,
    pub(super) offset: usize,
}

/// Maps SSA names to values. MLIR lets no name shadow another, so one table serves all nested regions.
#[derive(Default)]
pub(super) struct ValueScope<'a> {
    pub(super) bindings: NameTable<'a, Binding>,
    /// The forward references, by name and result number. The definition may follow the region of the use.
    pub(super) forward: FxHashMap<(&'a [u8], u32), ForwardUse>,
}

impl ValueScope<'_> {
    /// Whether no name is bound or forward-referenced.
    pub(super) fn is_empty(&self) -> bool {
        self.bindings.len() == 0 && self.forward.is_empty()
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
    if labels.is_empty() {
        return Ok(());
    }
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
