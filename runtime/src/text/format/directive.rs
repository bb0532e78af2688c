//! Custom directives: pieces of a format that are written by hand, or once as a format.

use std::fmt;

use opdef_format::op::Subject;
use opdef_format::{Argument, Constant, op};

use super::inline::FormatBody;
use super::params::{Params, Printed};
use super::parsed::Parsed;
use super::shape::Shape;
use crate::syntax::{OpParser, OpPrinter};
use crate::{Attribute, Op, Result, Type};

/// The `D` of `custom<D>(..)` in the format of an op, written by hand. Prefer the [derive](macro@super::Directive), which
/// takes a format.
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

/// A directive of either kind that is given no constant and no `ref(..)`: one that implements [`Directive`], or derives it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive",
    label = "derive or implement `Directive` for it",
    note = "a directive that implements `DirectiveWithRefs` needs a constant or an argument in `ref(..)`"
)]
pub trait AnyDirective {
    /// The directive as data.
    const DEF: DirectiveDef;
}

#[diagnostic::do_not_recommend]
impl<D: Directive> AnyDirective for D {
    const DEF: DirectiveDef = DirectiveDef::with_refs::<WithoutRefs<D>>();
}

/// A [`Directive`] that is also given constants, or what an earlier part of the format spells, as `ref(..)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive that takes constants or `ref(..)`",
    label = "implement `DirectiveWithRefs` for it"
)]
pub trait DirectiveWithRefs {
    /// The constants and the arguments in `ref(..)`: one type, or a tuple.
    type Refs: Params;
    /// The other arguments: one type, or a tuple.
    type Params: Params;

    /// Reads the other arguments.
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    fn parse(p: &mut OpParser<'_>, refs: Self::Refs) -> Result<Self::Params>;

    /// Writes the other arguments.
    fn print(p: &mut OpPrinter<'_>, refs: Printed<'_, Self::Refs>, params: Printed<'_, Self::Params>);
}

/// A directive as data, for an op that is [defined at run time](crate::dynamic::OpSpec::directive).
#[derive(Clone, Copy)]
pub struct DirectiveDef {
    pub(super) refs: &'static [Shape],
    pub(super) params: &'static [Shape],
    pub(super) body: Body,
}

#[derive(Clone, Copy)]
pub(super) enum Body {
    Code(Code),
    Format(&'static FormatBody),
}

#[derive(Clone, Copy)]
pub(super) struct Code {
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
    /// The directive `D`, which is given no constant and no `ref(..)`.
    pub const fn of<D: AnyDirective>() -> Self {
        D::DEF
    }

    /// The directive `D`, which is given some.
    pub const fn with_refs<D: DirectiveWithRefs>() -> Self {
        let body = Body::Code(Code { parse: parse::<D>, print: print::<D> });
        Self { refs: D::Refs::SHAPES, params: D::Params::SHAPES, body }
    }

    #[doc(hidden)]
    pub const fn of_format(params: &'static [Shape], body: &'static FormatBody) -> Self {
        Self { refs: &[], params, body: Body::Format(body) }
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

/// What an argument of a directive stands for.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// A field, or its types.
    Field(usize),
    AttrDict,
    PropDict,
    /// A constant. `false` is an absent flag.
    Constant(Option<Attribute>),
}

impl Target {
    fn new(argument: &Argument<op::Target>) -> Self {
        match argument {
            Argument::Own(target) | Argument::Ref(target) => match *target {
                op::Target::Field(field) | op::Target::Types(field) => Self::Field(field),
                op::Target::AttrDict => Self::AttrDict,
                op::Target::PropDict => Self::PropDict,
            },
            Argument::Constant(Constant::Integer(value)) => Self::Constant(Some(Attribute::integer(Type::I64, *value))),
            Argument::Constant(Constant::Bool(value)) => Self::Constant(value.then_some(Attribute::unit())),
            Argument::Constant(Constant::Text(text)) => Self::Constant(Some(Attribute::string(text.as_str()))),
        }
    }
}

/// A hand-written directive with its arguments.
pub(super) struct Use {
    code: Code,
    refs: Box<[Target]>,
    params: Box<[Target]>,
}

impl Use {
    pub(super) fn new(code: Code, arguments: &[Argument<op::Target>]) -> Self {
        let targets = |is_input| arguments.iter().filter(|it| it.is_input() == is_input).map(Target::new).collect();
        Self { code, refs: targets(true), params: targets(false) }
    }

    pub(super) fn parse(&self, p: &mut OpParser<'_>, parsed: &mut Parsed<'_>) -> Result<()> {
        for &target in &self.params {
            if let Target::Field(field) = target {
                parsed.slot_mut(Subject::Field(field)).offset = p.offset();
            }
        }
        (self.code.parse)(p, parsed, self)
    }

    pub(super) fn print(&self, p: &mut OpPrinter<'_>, op: Op) {
        (self.code.print)(p, op, self);
    }
}
