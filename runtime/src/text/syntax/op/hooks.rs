//! What an op implements to shape its own text.

use super::{Namer, OpParser, OpPrinter};
use crate::definition::TypedOp;
use crate::{Ir, Op, OpState, Region, Result};

/// A hand-written custom form, for an op whose text a `format` cannot describe.
///
/// ```
/// use opdef::prelude::*;
/// use opdef::syntax::{Delimiter, OpParser, OpPrinter, Syntax};
///
/// /// `demo.pack (%a, %b)`
/// #[op]
/// pub struct PackOp {
///     parts: Variadic<Operand<I32>>,
/// }
///
/// impl Syntax for PackOp {
///     fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
///         let names = p.operands(Delimiter::Paren)?;
///         state.add_operands(p.resolve_each(&names, Type::I32)?);
///         p.attr_dict(state)
///     }
///
///     fn print(self, ir: &Ir, p: &mut OpPrinter) {
///         p.text(" (").values(self.parts(ir)).text(")").attr_dict(*self, &[]);
///     }
/// }
/// # #[derive(Dialect)]
/// # #[dialect(name = "demo", ops = [PackOp])]
/// # pub struct Demo;
/// # fn main() {}
/// ```
pub trait Syntax: TypedOp {
    /// Reads what follows the op's name into `state`.
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()>;

    /// Writes what follows the op's name, with any leading space. The op has passed verification.
    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>);
}

/// Names for values and blocks in the custom form, in place of numbers.
///
/// An op that always gives its result the same name needs only `#[op(result_name = "...")]`. An op with several
/// result fields, and with neither, gets their names.
#[expect(unused_variables, reason = "the names document the parameters")]
pub trait AsmNames: TypedOp {
    /// Names results of the op.
    fn name_results(self, ir: &Ir, names: &mut Namer) {}

    /// Names arguments of the blocks in `region`, which is one of the op's.
    fn name_arguments(self, ir: &Ir, region: Region, names: &mut Namer) {}

    /// Names blocks in the op's regions.
    fn name_blocks(self, ir: &Ir, names: &mut Namer) {}
}

pub(crate) type ParseOp = dyn Fn(&mut OpParser<'_>, &mut OpState) -> Result<()> + Send + Sync;
pub(crate) type PrintOp = dyn Fn(&Ir, Op, &mut OpPrinter<'_>) + Send + Sync;
pub(crate) type NameParts = dyn Fn(&Ir, Op, &mut Namer) + Send + Sync;
pub(crate) type NameArguments = dyn Fn(&Ir, Op, Region, &mut Namer) + Send + Sync;

/// An implementation of [`Syntax`], for an op of any type.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "only generated code holds one")]
pub struct SyntaxHooks {
    pub(crate) parse: &'static ParseOp,
    pub(crate) print: &'static PrintOp,
}

impl SyntaxHooks {
    /// The hooks of `O`.
    pub(crate) const fn of<O: Syntax>() -> Self {
        Self { parse: &|p, state| O::parse(p, state), print: &|ir, op, p| O::from_op_unchecked(op).print(ir, p) }
    }
}

/// An implementation of [`AsmNames`], for an op of any type.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "only generated code holds one")]
pub struct AsmNamesHooks {
    pub(crate) results: &'static NameParts,
    pub(crate) arguments: &'static NameArguments,
    pub(crate) blocks: &'static NameParts,
}

impl AsmNamesHooks {
    /// Hooks that name nothing, so that every value gets a number.
    pub(crate) const NUMBERS: Self =
        Self { results: &|_, _, _| {}, arguments: &|_, _, _, _| {}, blocks: &|_, _, _| {} };

    /// The hooks of `O`.
    pub(crate) const fn of<O: AsmNames>() -> Self {
        Self {
            results: &|ir, op, names| O::from_op_unchecked(op).name_results(ir, names),
            arguments: &|ir, op, region, names| O::from_op_unchecked(op).name_arguments(ir, region, names),
            blocks: &|ir, op, names| O::from_op_unchecked(op).name_blocks(ir, names),
        }
    }
}
