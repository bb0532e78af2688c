//! Custom directives: hand-written pieces of a format.

use std::fmt;

use opdef_format::op::{Argument, Subject, Target};

use super::params::{Params, Printed};
use super::parsed::Parsed;
use super::shape::Shape;
use crate::syntax::{OpParser, OpPrinter};
use crate::{Op, Result};

/// The `D` of `custom<D>(..)` in the format of an op.
///
/// A directive is tied to no op. It says what it takes in [`Directive::Params`], and a use with other arguments
/// does not compile. [`Param`](super::Param) lists the types to choose from.
///
/// ```
/// use opdef::format::{Directive, Printed};
/// use opdef::prelude::*;
/// use opdef::syntax::{OpParser, OpPrinter, OperandName};
///
/// /// `%value as i32`
/// struct Annotated;
///
/// impl Directive for Annotated {
///     type Params = (OperandName, Type);
///
///     fn parse(p: &mut OpParser) -> Result<Self::Params> {
///         let name = p.operand()?;
///         p.expect("as")?;
///         Ok((name, p.ty()?))
///     }
///
///     fn print(p: &mut OpPrinter, (value, ty): Printed<Self::Params>) {
///         p.value(value).text(" as ").ty(ty);
///     }
/// }
///
/// /// `demo.show %value as i32`
/// #[op(format = "custom<Annotated>($input, type($input)) attr-dict")]
/// pub struct ShowOp {
///     input: Operand<AnyType>,
/// }
/// # #[derive(Dialect)]
/// # #[dialect(name = "demo", ops = [ShowOp])]
/// # pub struct Demo;
/// # fn main() {}
/// ```
///
/// A directive that starts an optional group tells that the group is absent by reading nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive",
    label = "implement `Directive` for it",
    note = "a directive that implements `DirectiveWithRefs` needs an argument in `ref(..)`"
)]
pub trait Directive {
    /// The type of its one argument, or a tuple with the type of each.
    type Params: Params;

    /// Reads the arguments.
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params>;

    /// Writes the arguments. The format has written any space that goes before them.
    fn print(p: &mut OpPrinter<'_>, params: Printed<'_, Self::Params>);
}

/// A [`Directive`] that also looks at what an earlier part of the format spells, given as `ref(..)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive that takes `ref(..)`",
    label = "implement `DirectiveWithRefs` for it"
)]
pub trait DirectiveWithRefs {
    /// The arguments in `ref(..)`: one type, or a tuple.
    type Refs: Params;
    /// The other arguments: one type, or a tuple.
    type Params: Params;

    /// Reads the arguments that are not in `ref(..)`.
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    fn parse(p: &mut OpParser<'_>, refs: Self::Refs) -> Result<Self::Params>;

    /// Writes the arguments that are not in `ref(..)`.
    fn print(p: &mut OpPrinter<'_>, refs: Printed<'_, Self::Refs>, params: Printed<'_, Self::Params>);
}

/// A directive of any type.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct DirectiveDef {
    pub(super) refs: &'static [Shape],
    pub(super) params: &'static [Shape],
    parse: fn(&mut OpParser<'_>, &mut Parsed<'_>, &Use) -> Result<()>,
    print: fn(&mut OpPrinter<'_>, Op, &Use) -> Option<()>,
}

/// Lets one pair of functions serve both traits.
struct WithoutRefs<D>(D);

impl<D: Directive> DirectiveWithRefs for WithoutRefs<D> {
    type Refs = ();
    type Params = D::Params;

    fn parse(p: &mut OpParser<'_>, (): ()) -> Result<D::Params> {
        D::parse(p)
    }

    fn print(p: &mut OpPrinter<'_>, (): (), params: Printed<'_, D::Params>) {
        D::print(p, params);
    }
}

impl DirectiveDef {
    pub const fn of<D: Directive>() -> Self {
        Self::with_refs::<WithoutRefs<D>>()
    }

    #[doc(hidden)]
    pub const fn with_refs<D: DirectiveWithRefs>() -> Self {
        Self { refs: D::Refs::SHAPES, params: D::Params::SHAPES, parse: parse::<D>, print: print::<D> }
    }
}

fn parse<D: DirectiveWithRefs>(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, site: &Use) -> Result<()> {
    let refs =
        D::Refs::load(parsed, &site.refs).ok_or_else(|| p.error("lacks a part that the text here depends on"))?;
    let params = D::parse(p, refs)?;
    params.store(parsed, &site.params);
    Ok(())
}

/// Writes nothing for an invalid op that lacks an argument.
fn print<D: DirectiveWithRefs>(p: &mut OpPrinter<'_>, op: Op, site: &Use) -> Option<()> {
    let ir = p.ir();
    D::print(p, D::Refs::of_op(ir, op, &site.refs)?, D::Params::of_op(ir, op, &site.params)?);
    Some(())
}

impl fmt::Debug for DirectiveDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DirectiveDef").field("refs", &self.refs).field("params", &self.params).finish_non_exhaustive()
    }
}

/// A directive with its arguments.
pub(super) struct Use {
    def: DirectiveDef,
    refs: Box<[Target]>,
    params: Box<[Target]>,
}

impl Use {
    pub(super) fn new(def: DirectiveDef, arguments: &[Argument]) -> Self {
        let targets = |by_ref| arguments.iter().filter(|it| it.by_ref == by_ref).map(|it| it.target).collect();
        Self { def, refs: targets(true), params: targets(false) }
    }

    pub(super) fn parse(&self, p: &mut OpParser<'_>, parsed: &mut Parsed<'_>) -> Result<()> {
        for field in self.params.iter().filter_map(|target| target.field()) {
            parsed.slot_mut(Subject::Field(field)).offset = p.offset();
        }
        (self.def.parse)(p, parsed, self)
    }

    pub(super) fn print(&self, p: &mut OpPrinter<'_>, op: Op) {
        (self.def.print)(p, op, self);
    }
}
