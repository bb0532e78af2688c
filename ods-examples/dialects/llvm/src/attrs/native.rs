//! The flags that MLIR keeps as native properties. Any integer can be stored, and the verifier checks its bits.

use opdef::parametric::Parameter;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

use super::{NoWrap, Overflow, OverflowAttr};

/// Declares constraints that hold the flags of a bit enum in an `i32`.
macro_rules! properties {
    ($($(#[$doc:meta])* $name:ident of $flags:ident: $summary:literal, $syntax:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name;

        impl AttrConstraint for $name {
            type Value = Flags<$flags>;
            const DEF: &'static AttrConstraintDef = &AttrConstraintDef::new(AttrForm::AllOf(&[
                <I32Attr as AttrConstraint>::DEF,
                <$flags as AttrConstraint>::DEF,
            ]))
            .described($summary)
            .spelled($syntax)
            .native(to_i32);

            fn read(attr: Attribute) -> Option<Self::Value> {
                $flags::read(attr)
            }

            fn placeholder() -> Self::Value {
                Flags::EMPTY
            }
        }

        impl<T> Stores<T> for $name
        where
            $flags: Stores<T>,
        {
            fn store(value: T) -> Attribute {
                $flags::store(value)
            }
        }
    )*};
}

properties! {
    /// [`Overflow`] as an op holds it. It is spelled `<nsw, nuw>`.
    OverflowProp of Overflow: "LLVM integer overflow flags",
        AttrSyntax::Custom { starts: Starts::ALL, parse: &parse_overflow, print: &print_overflow };
    /// [`NoWrap`] as an op holds it.
    NoWrapProp of NoWrap: "::mlir::LLVM::GEPNoWrapFlags", AttrSyntax::Full;
}

fn to_i32(given: Attribute) -> Option<Attribute> {
    match given.cast::<OverflowAttr>() {
        Some(attr) => Some(attr.flags.encode()),
        None => Some(Attribute::integer(Type::I32, (given.as_i64()? as i32).into())),
    }
}

fn parse_overflow(p: &mut Parser<'_>) -> Result<Attribute> {
    let attr = <OverflowAttr as AttrConstraint>::DEF.parse(p, "overflowFlags")?;
    Ok(to_i32(attr).unwrap_or(attr))
}

fn print_overflow(p: &mut Printer, attr: Attribute) {
    p.text("<").display(Overflow::read(attr).unwrap_or_default()).text(">");
}
