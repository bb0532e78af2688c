//! The ops that the traits of a run-time dialect can name.

use std::collections::BTreeMap;

use super::OpSpec;
use super::traits::unknown;
use crate::Context;
use crate::definition::structural::Terminator;
use crate::definition::{OpShape, OpTrait};

/// What the traits of one op need to know of another, which may not be defined yet.
#[derive(Clone, Copy)]
pub(super) struct OpRef {
    pub(super) shape: &'static OpShape,
    pub(super) is_terminator: bool,
}

pub(super) struct Scope<'a> {
    pub(super) context: &'a Context,
    /// The ops of the dialects that are being loaded, by full name.
    ops: BTreeMap<String, OpRef>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(context: &'a Context) -> Self {
        Self { context, ops: BTreeMap::new() }
    }

    /// Adds an op that is being loaded, and says whether its name is new.
    pub(super) fn add_op(&mut self, dialect: &str, spec: &OpSpec, shape: &'static OpShape) -> bool {
        let is_terminator = spec.traits.iter().any(|op_trait| op_trait.implies(Terminator::ID));
        self.ops.insert(format!("{dialect}.{}", spec.name), OpRef { shape, is_terminator }).is_none()
    }

    /// The op that a definition in `dialect` means by `name`.
    pub(super) fn op(&self, dialect: &str, name: &str) -> Result<OpRef, String> {
        if let Some(&own) = self.ops.get(&format!("{dialect}.{name}")).or_else(|| self.ops.get(name)) {
            return Ok(own);
        }
        let known = self.ops.keys().map(String::as_str).chain(self.context.ops().map(|op| -> &str { op.as_str() }));
        let op = self.context.find_op(&format!("{dialect}.{name}")).or_else(|| self.context.find_op(name));
        let op = op.ok_or_else(|| unknown("op", name, known))?;
        Ok(OpRef { shape: &op.def().shape, is_terminator: op.has_trait::<Terminator>() })
    }
}
