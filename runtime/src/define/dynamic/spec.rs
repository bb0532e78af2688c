//! The description of a run-time dialect, and of its types and attributes.

use super::{Matcher, OpSpec};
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
        }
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

/// A type or attribute that is yet to be loaded. Its text is its name and then any parameters: `!live.pair<i32, 4>`.
///
/// Once loaded, [`Context::type_def`](crate::Context::type_def) finds it and
/// [`Type::parametric`](crate::Type::parametric) makes an instance, and likewise for attributes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParametricSpec {
    /// The name after the dialect's.
    pub name: String,
    /// Its documentation, in Markdown.
    pub docs: String,
    /// The location of errors in the definition.
    pub location: Location,
    /// The name and constraint of each parameter.
    pub params: Vec<(String, Matcher)>,
    /// Its interfaces, each made with [`Model::new`].
    pub models: Vec<Model>,
}

impl ParametricSpec {
    /// A type or attribute without parameters.
    pub fn new(name: &str) -> Self {
        let location = Location::UNKNOWN;
        Self { name: name.into(), docs: String::new(), location, params: Vec::new(), models: Vec::new() }
    }

    /// Adds a parameter.
    #[must_use]
    pub fn param(mut self, name: &str, matcher: Matcher) -> Self {
        self.params.push((name.into(), matcher));
        self
    }
}
