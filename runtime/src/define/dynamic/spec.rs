//! The description of a run-time dialect.

use super::{OpSpec, ParametricSpec};
use crate::Location;
use crate::interface::Model;

/// A dialect that is yet to be loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DialectSpec {
    /// The prefix of the dialect's ops, types and attributes.
    pub name: String,
    /// Its documentation, in Markdown.
    pub docs: String,
    /// The location of errors in the definition.
    pub location: Location,
    /// Its ops.
    pub ops: Vec<OpSpec>,
    /// Its types.
    pub types: Vec<ParametricSpec>,
    /// Its attributes.
    pub attrs: Vec<ParametricSpec>,
    /// Its dialect interfaces, each made with [`Model::new`].
    pub models: Vec<Model>,
    /// Whether this adds to a dialect that the context already has.
    pub is_extension: bool,
}

impl DialectSpec {
    /// An empty dialect.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            docs: String::new(),
            location: Location::UNKNOWN,
            ops: Vec::new(),
            types: Vec::new(),
            attrs: Vec::new(),
            models: Vec::new(),
            is_extension: false,
        }
    }

    /// An empty addition to the dialect called `name`, which may be compiled or loaded.
    pub fn extending(name: &str) -> Self {
        Self { is_extension: true, ..Self::new(name) }
    }

    /// Adds an op.
    #[must_use]
    pub fn op(mut self, op: OpSpec) -> Self {
        self.ops.push(op);
        self
    }

    /// Adds a type.
    #[must_use]
    pub fn ty(mut self, ty: ParametricSpec) -> Self {
        self.types.push(ty);
        self
    }

    /// Adds an attribute.
    #[must_use]
    pub fn attr(mut self, attr: ParametricSpec) -> Self {
        self.attrs.push(attr);
        self
    }

    /// Adds a dialect interface.
    #[must_use]
    pub fn model(mut self, model: Model) -> Self {
        self.models.push(model);
        self
    }
}
