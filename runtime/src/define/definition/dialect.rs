//! The descriptor of a dialect.

use super::{OpName, OpShape};
use crate::Context;
use crate::interface::Model;
use crate::parametric::ParametricDef;

/// A named set of ops, types and attributes. Derive it on a unit struct.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a dialect", label = "name a type that derives `Dialect`")]
pub trait Dialect: Sized + 'static {
    /// The prefix of everything in the dialect.
    const NAME: &'static str;

    /// The dialect as data.
    const DEF: &'static DialectDef;

    #[doc(hidden)]
    const INSTANCE: Self;
}

/// Holds for every op, type and attribute that a dialect lists. The derive of [`Dialect`] implements it.
#[diagnostic::on_unimplemented(
    message = "no dialect lists `{Self}`",
    label = "add `{Self}` to the `ops`, `types` or `attrs` of a `#[dialect(..)]`"
)]
pub trait InDialect {
    /// The name of that dialect.
    const DIALECT: &'static str;

    /// Where the dialect keeps the definition, if this is an op.
    #[doc(hidden)]
    const SLOT: Option<&'static super::OpSlot> = None;
}

/// A dialect, or an extension of one, as data.
#[derive(Debug)]
#[non_exhaustive]
pub struct DialectDef {
    /// The prefix of everything in the dialect.
    pub name: &'static str,
    /// The text of the dialect's doc comment.
    pub docs: &'static str,
    /// The ops.
    pub ops: &'static [OpName],
    /// The types.
    pub types: &'static [&'static ParametricDef],
    /// The attributes.
    pub attrs: &'static [&'static ParametricDef],
    /// Whether this adds to a dialect that is defined elsewhere.
    pub is_extension: bool,
    /// The shape of each op, which tells its name without its definition being put together.
    pub(crate) shapes: &'static [&'static OpShape],
    pub(crate) models: &'static [Model],
    /// The dialects that are registered along with this one.
    pub(crate) depends: &'static [&'static DialectDef],
    pub(crate) setup: Option<fn(&mut Context)>,
}

#[doc(hidden)]
impl DialectDef {
    #[expect(clippy::too_many_arguments, reason = "only the derive calls this, with one for each of its options")]
    pub const fn new(
        name: &'static str,
        docs: &'static str,
        ops: &'static [OpName],
        shapes: &'static [&'static OpShape],
        types: &'static [&'static ParametricDef],
        attrs: &'static [&'static ParametricDef],
        is_extension: bool,
        models: &'static [Model],
        depends: &'static [&'static DialectDef],
        setup: Option<fn(&mut Context)>,
    ) -> Self {
        Self { name, docs, ops, types, attrs, is_extension, shapes, models, depends, setup }
    }
}
