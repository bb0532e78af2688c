//! Lists that mix constants and values, as offsets, sizes and strides do.

use smallvec::SmallVec;

use super::{Directive, Printed};
use crate::attributes::DenseI64ArrayAttr;
use crate::syntax::{Delimiter, OpParser, OpPrinter, OperandNames};
use crate::types::DYNAMIC;
use crate::{Result, Value};

/// `[%i, 4, %j]`, as `custom<DynamicIndexList>($values, $constants)`.
///
/// The attribute has an entry for each item. That of a value is [`DYNAMIC`].
///
/// ```
/// use opdef::prelude::*;
///
/// /// `demo.tile [%rows, 4]`
/// #[op(format = "custom<DynamicIndexList>($sizes, $static_sizes) attr-dict")]
/// pub struct TileOp {
///     sizes: Variadic<Operand<Index>>,
///     static_sizes: Attr<DenseI64ArrayAttr>,
/// }
/// # #[derive(Dialect)]
/// # #[dialect(name = "demo", ops = [TileOp])]
/// # pub struct Demo;
/// # fn main() {}
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct DynamicIndexList;

/// `(%i, 4, %j)`, and otherwise like [`DynamicIndexList`].
#[derive(Debug)]
#[non_exhaustive]
pub struct ParenIndexList;

impl Directive for DynamicIndexList {
    type Params = (OperandNames, DenseI64ArrayAttr);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        parse(p, Delimiter::Square)
    }

    fn print(p: &mut OpPrinter<'_>, (values, constants): Printed<'_, Self::Params>) {
        print(p.text("["), values, constants).text("]");
    }
}

impl Directive for ParenIndexList {
    type Params = (OperandNames, DenseI64ArrayAttr);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        parse(p, Delimiter::Paren)
    }

    fn print(p: &mut OpPrinter<'_>, (values, constants): Printed<'_, Self::Params>) {
        print(p.text("("), values, constants).text(")");
    }
}

fn parse(p: &mut OpParser<'_>, delimiter: Delimiter) -> Result<(OperandNames, DenseI64ArrayAttr)> {
    let mut names = OperandNames::new();
    let mut constants = SmallVec::<[i64; 8]>::new();
    let outcome = p.list_in(delimiter, " in dynamic index list", |p| {
        let name = p.optional_operand()?;
        names.extend(name);
        constants.push(if name.is_some() { DYNAMIC } else { p.integer()? });
        Ok(())
    });
    outcome.map_err(|error| error.followed_by(p.error_at(p.name_location(), "expected SSA value or integer")))?;
    Ok((names, DenseI64ArrayAttr::new(&constants)))
}

fn print<'p, 'a>(p: &'p mut OpPrinter<'a>, values: &[Value], constants: DenseI64ArrayAttr) -> &'p mut OpPrinter<'a> {
    let mut values = values.iter();
    p.list(constants.values(), |p, &constant| match constant {
        DYNAMIC if let Some(&value) = values.next() => p.value(value),
        _ => p.integer(constant),
    })
}
