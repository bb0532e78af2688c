//! Which ops a conversion may leave behind.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::definition::TypedOp;
use crate::{Ir, Op, OpName, Result};

/// Says which ops are legal after a [`Conversion`](super::Conversion).
///
/// A rule for an op takes precedence over a rule for its dialect, and both over [`Target::others_legal_if`].
#[derive(Default)]
pub struct Target<'a> {
    ops: FxHashMap<OpName, Box<Test<'a>>>,
    dialects: FxHashMap<&'a str, Box<Test<'a>>>,
    /// The dialects that have illegal ops. A misspelt name would leave all those ops in place.
    restricted: Vec<&'a str>,
    others: Option<Box<Test<'a>>>,
}

type Test<'a> = dyn Fn(&Ir, Op) -> bool + Sync + 'a;

impl<'a> Target<'a> {
    /// A target with no rules, under which the legality of every op is unknown.
    pub fn new() -> Self {
        Self::default()
    }

    /// An `O` may stay.
    #[must_use]
    pub fn legal<O: TypedOp>(self) -> Self {
        self.legal_if(|_, _: O| true)
    }

    /// An `O` must go.
    #[must_use]
    pub fn illegal<O: TypedOp>(self) -> Self {
        self.legal_if(|_, _: O| false)
    }

    /// An `O` may stay if it passes `test`, and must go if not.
    #[must_use]
    pub fn legal_if<O: TypedOp>(self, test: impl Fn(&Ir, O) -> bool + Sync + 'a) -> Self {
        self.name_legal_if(O::NAME, move |ir, op| test(ir, O::from_op_unchecked(op)))
    }

    /// Like [`Target::legal_if`], for an op that has no Rust type.
    #[must_use]
    pub fn name_legal_if(mut self, name: OpName, test: impl Fn(&Ir, Op) -> bool + Sync + 'a) -> Self {
        self.ops.insert(name, Box::new(test));
        self
    }

    /// The ops of the dialects with these names may stay.
    #[must_use]
    pub fn legal_dialects(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        for name in names {
            self.dialects.insert(name, Box::new(|_, _| true));
        }
        self
    }

    /// The ops of the dialects with these names must go. A conversion fails if the context has no such dialect.
    #[must_use]
    pub fn illegal_dialects(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        names.into_iter().fold(self, |target, name| target.dialect_legal_if(name, |_, _| false))
    }

    /// An op of the dialect called `name` may stay if it passes `test`, and must go if not.
    #[must_use]
    pub fn dialect_legal_if(mut self, name: &'a str, test: impl Fn(&Ir, Op) -> bool + Sync + 'a) -> Self {
        self.dialects.insert(name, Box::new(test));
        self.restricted.push(name);
        self
    }

    /// Any other op may stay if it passes `test`, and must go if not.
    #[must_use]
    pub fn others_legal_if(self, test: impl Fn(&Ir, Op) -> bool + Sync + 'a) -> Self {
        Self { others: Some(Box::new(test)), ..self }
    }

    /// Refuses a name that may be misspelt: one of a dialect that the context lacks, and that no op in `root` has.
    pub(super) fn verify_names(&self, ir: &Ir, root: Op) -> Result<()> {
        let context = ir.context();
        let is_near_miss = |name: &str| opdef_format::nearest(name, context.dialects()).is_some();
        let is_used = |name: &str| root.walk(ir).any(|op| op.name(ir).dialect() == name);
        // Where unregistered dialects are allowed, a file need not use each one that the target names.
        let may_be_unregistered =
            |name: &str| context.allows_unregistered_dialects() && (!is_near_miss(name) || is_used(name));
        for name in &self.restricted {
            if !context.has_dialect(name) && !may_be_unregistered(name) {
                context.known_dialect(name).map_err(|error| error.or_at(root.location(ir)))?;
            }
        }
        Ok(())
    }

    /// Whether `op` is legal, or `None` if no rule covers it.
    pub fn legality(&self, ir: &Ir, op: impl Into<Op>) -> Option<bool> {
        let op = op.into();
        let name = op.name(ir);
        let test = self.ops.get(&name).or_else(|| self.dialects.get(name.dialect())).or(self.others.as_ref())?;
        Some(test(ir, op))
    }
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target")
            .field("ops", &self.ops.keys())
            .field("dialects", &self.dialects.keys())
            .finish_non_exhaustive()
    }
}
