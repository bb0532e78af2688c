//! Sizes that may depend on the parameters of a circuit, and patterns of bits.

use opdef::num::ApInt;
use opdef::parametric::ParamDirective;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

/// A size that is known by its name, and has a type: `#wire.size<"depth" : i32>`.
#[derive(Debug, Attribute)]
#[attr_def(format = "`<` $name `:` $ty `>`")]
pub struct SizeAttr {
    /// The name of the parameter.
    pub name: Str,
    /// An integer type.
    #[param(self_type, meets = [TypeAttrOf<AnyInteger>])]
    pub ty: Type,
}

/// How a formula combines its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Operator {
    /// Adds them.
    Sum,
    /// Multiplies them.
    Product,
}

/// A size that follows from others: `#wire.formula.sum<#wire.size<"n" : i32>, 1>`.
///
/// Its constant terms are combined into a last one, so a formula of constants alone is an integer.
#[derive(Debug, Attribute)]
#[attr_def(mnemonic = "formula.", format = "$operator `<` $terms `>`", normalize = Self::combine_constants)]
pub struct FormulaAttr {
    /// How the terms are combined.
    pub operator: Operator,
    /// Integers, named sizes and formulas.
    #[param(meets = [ArrayMinCount<1>])]
    pub terms: Vec<Attribute>,
}

impl FormulaAttr {
    fn combine_constants(&self) -> Option<Attribute> {
        let mut constants = self.terms.iter().filter_map(|term| term.as_i64());
        let first = constants.next()?;
        let constant = match self.operator {
            Operator::Sum => constants.try_fold(first, i64::checked_add)?,
            Operator::Product => constants.try_fold(first, i64::checked_mul)?,
        };
        let constant = Attribute::integer(Type::I64, constant);
        let mut terms: Vec<Attribute> = self.terms.iter().copied().filter(|term| term.as_i64().is_none()).collect();
        if terms.is_empty() {
            return Some(constant);
        }
        terms.push(constant);
        Some(Self { operator: self.operator, terms }.into())
    }
}

/// The bits of a word, from the highest down: `#wire.pattern<"0110"> : i4`.
#[derive(Debug, Attribute)]
#[attr_def(format = r#"`<` custom<Digits>($bits, ref($ty), "01") `>`"#)]
pub struct PatternAttr {
    /// The bits, as an integer of the pattern's type.
    pub bits: IntegerAttr,
    /// An integer type.
    #[param(self_type)]
    pub ty: Type,
}

/// A string with one digit for each bit of a type. It is given the type, and the digits for 0 and 1.
struct Digits;

impl ParamDirective<IntegerAttr, (Type, &str)> for Digits {
    fn parse(p: &mut Parser, (ty, digits): (Type, &str)) -> Result<IntegerAttr> {
        let start = p.location();
        let mut bits = ApInt::zero(0);
        for digit in p.string()?.chars() {
            let Some(value) = digits.find(digit) else {
                return Err(p.error_at(start, format_args!("'{digit}' is no digit")));
            };
            bits = bits.concat(&ApInt::from_bool(value == 1));
        }
        if ty.int_width() != Some(bits.width()) {
            return Err(p.error_at(start, format_args!("{} digits do not make a '{ty}'", bits.width())));
        }
        Ok(IntegerAttr::new(ty, bits))
    }

    fn print(p: &mut Printer, bits: IntegerAttr, (_, digits): (Type, &str)) {
        let digit = |position| digits.as_bytes()[usize::from(bits.value().bit(position))];
        p.string((0..bits.value().width()).rev().map(digit).collect::<Vec<u8>>());
    }
}
