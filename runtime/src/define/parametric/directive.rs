//! Hand-written pieces of the format of a type or attribute.

use std::fmt;

use super::generated::DirectiveHooks;
use crate::syntax::{Parser, Printer};
use crate::{Attribute, Result};

/// The `D` of `custom<D>($a, $b, ref($c))` in the format of a type or attribute.
///
/// `Values` is the type of the one parameter that it spells, or a tuple if it spells several. `Refs` is the
/// same for those in `ref(..)` and for constants, which are an `i64`, a `bool` or a `&'static str`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive that spells `{Values}`",
    label = "implement `ParamDirective<{Values}, {Refs}>` for it"
)]
pub trait ParamDirective<Values, Refs = ()> {
    #[doc(hidden)]
    const HOOKS: DirectiveHooks<Values, Refs> = (Self::parse, Self::print);

    /// Reads the parameters.
    fn parse(p: &mut Parser<'_>, refs: Refs) -> Result<Values>;

    /// Writes the parameters.
    fn print(p: &mut Printer, values: Values, refs: Refs);
}

type ParseParams = dyn Fn(&mut Parser<'_>, &mut [Attribute]) -> Result<()> + Sync;
type PrintParams = dyn Fn(&mut Printer, &[Attribute]) + Sync;

/// One use of a directive, over all the parameters that an instance holds.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct DirectiveUse {
    /// Fills in the parameters that it spells.
    pub parse: &'static ParseParams,
    /// Writes them.
    pub print: &'static PrintParams,
}

impl fmt::Debug for DirectiveUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DirectiveUse").finish_non_exhaustive()
    }
}
