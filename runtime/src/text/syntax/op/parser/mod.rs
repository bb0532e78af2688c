//! Reads ops, regions and whole files.

mod file;
mod locations;
mod operands;
mod ops;
mod parallel;
mod properties;
mod regions;
mod scope;
mod templates;

use std::fmt;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

pub use self::file::ParseOptions;
pub use self::operands::{Argument, Arguments, OperandName, OperandNames, Values};
pub(super) use self::properties::add_attrs;
use self::scope::{Labels, ValueScope};
use self::templates::Templates;
use crate::ir::UnitId;
use crate::syntax::{Delimiter, Parser};
use crate::{Ir, Location, OpName, Result, Str};

/// Reads the custom form of an op: operands, regions and successors, and all that a [`Parser`] reads.
///
/// [`Syntax`](crate::syntax::Syntax) has an example.
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    values: ValueScope<'a>,
    labels: Labels<'a>,
    op: CurrentOp,
    /// The dialect of ops that are written without one.
    default_dialect: Str,
    /// How many regions are open.
    depth: usize,
    /// The op that a spelling means, with the default dialect if the spelling names none.
    known_names: FxHashMap<(&'a [u8], Option<Str>), OpName>,
    templates: Templates,
    /// The offset from which parallel parsing may be tried: zero before the first attempt, and `None` if disabled.
    threads_from: Option<usize>,
}

/// The innermost op that is being read.
#[derive(Clone, Copy)]
struct CurrentOp {
    /// The location of the op's name.
    location: Location,
    /// Where the op's text starts, with the names of any results.
    start: usize,
    unit: UnitId,
    /// The unit that holds the op's regions. An isolated op gets its own unit with its first region.
    region_unit: Option<UnitId>,
}

impl<'a> OpParser<'a> {
    fn new(parser: Parser<'a>, ir: &'a mut Ir, unit: UnitId) -> Self {
        Self {
            values: ValueScope::default(),
            labels: Labels::default(),
            op: CurrentOp { location: Location::UNKNOWN, start: 0, unit, region_unit: Some(unit) },
            default_dialect: super::TOP_DIALECT.into(),
            depth: 0,
            known_names: FxHashMap::default(),
            templates: Templates::new(parser.lexer.source.len()),
            threads_from: None,
            parser,
            ir,
        }
    }

    /// The IR that is being built. The op itself and the ops around it are not in it yet.
    #[inline]
    pub fn ir(&mut self) -> &mut Ir {
        self.ir
    }

    /// Where the name of the op stands.
    #[inline]
    pub fn name_location(&self) -> Location {
        self.op.location
    }

    /// Calls `item` to read each item of a list.
    pub fn list(&mut self, delimiter: Delimiter, item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.list_in(delimiter, "", item)
    }

    /// Like [`list`](Self::list), and returns the items.
    pub fn collect<T>(&mut self, delimiter: Delimiter, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.list(delimiter, |p| {
            items.push(item(p)?);
            Ok(())
        })?;
        Ok(items)
    }

    #[inline]
    pub(crate) fn list_in(
        &mut self,
        delimiter: Delimiter,
        place: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut has_item = self.open_list(delimiter, place)?;
        while has_item {
            item(self)?;
            has_item = self.continue_list(delimiter, place)?;
        }
        Ok(())
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

impl fmt::Debug for OpParser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpParser").field("location", &self.location()).finish_non_exhaustive()
    }
}
