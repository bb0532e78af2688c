//! Which functions to run, and finding each again after a pass.

use std::fmt;

use opdef::attributes::SymbolRefAttr;
use opdef::interface::Dyn;
use opdef::interfaces::{Callable, FunctionLike};
use opdef::symbols::{SymbolTables, Visibility};
use opdef::{Ir, Op, Str};
use rustc_hash::FxHashSet;

/// The names of the symbols from the top-level op down to one inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Path(Vec<PathSegment>);

/// An op on a path: one with a name, or the n-th of those in its parent that have regions and no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum PathSegment {
    Named(Str),
    Unnamed(usize),
}

impl Path {
    pub(super) fn of(ir: &Ir, op: Op) -> Self {
        let outwards = std::iter::once(op).chain(op.ancestors(ir));
        let mut segments: Vec<PathSegment> = outwards.filter_map(|op| PathSegment::to(ir, op)).collect();
        segments.reverse();
        Self(segments)
    }

    /// The function at this path under `root`.
    pub(super) fn find(&self, ir: &Ir, root: Op, symbols: &mut SymbolTables) -> Option<Dyn<dyn FunctionLike>> {
        let op = self.0.iter().try_fold(root, |parent, segment| match *segment {
            PathSegment::Named(name) => symbols.lookup(ir, parent, name),
            PathSegment::Unnamed(position) => unnamed_children(ir, parent).nth(position),
        });
        op?.cast::<dyn FunctionLike>(ir)
    }
}

impl PathSegment {
    fn to(ir: &Ir, op: Op) -> Option<Self> {
        let parent = op.parent(ir)?;
        match op.symbol_name(ir) {
            Some(name) => Some(Self::Named(name)),
            None => unnamed_children(ir, parent).position(|child| child == op).map(Self::Unnamed),
        }
    }
}

fn unnamed_children(ir: &Ir, parent: Op) -> impl Iterator<Item = Op> {
    parent.children(ir).filter(|child| !child.regions(ir).is_empty() && child.symbol_name(ir).is_none())
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.0.iter().filter_map(|segment| match *segment {
            PathSegment::Named(name) => Some(name),
            PathSegment::Unnamed(_) => None,
        });
        match names.collect::<Vec<_>>().split_first() {
            Some((&root, nested)) => SymbolRefAttr::new(root, nested).fmt(f),
            None => f.write_str("the top-level function"),
        }
    }
}

/// The functions with a body that anyone may call with any arguments.
///
/// That leaves out a private function which another op refers to: a pass may fit it to the calls that there are.
pub(super) fn entry_points(ir: &Ir, root: Op) -> Vec<Dyn<dyn FunctionLike>> {
    let mut symbols = SymbolTables::new();
    let mut referred_to = FxHashSet::default();
    for user in root.walk(ir) {
        user.for_each_symbol_ref(ir, |reference| {
            referred_to.extend(symbols.resolve(ir, user, reference).filter(|symbol| !symbol.contains(ir, user)));
        });
    }
    let is_open = |op: &Op| op.visibility(ir) == Visibility::Public || !referred_to.contains(op);
    let functions = root.walk(ir).filter(is_open).filter_map(|op| op.cast::<dyn FunctionLike>(ir));
    functions.filter(|function| function.callable_region(ir).is_some()).collect()
}
