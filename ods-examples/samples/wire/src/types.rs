//! The types of signals, and constraints on them.

use opdef::attributes::TensorEncoding;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, IntegerType};

/// An integer whose width may be a named size or a formula. With a constant width, it is the builtin `iN`.
#[derive(Debug, Type)]
#[type_def(normalize = Self::builtin)]
pub struct IntType {
    /// The number of bits.
    pub width: Attribute,
}

impl IntType {
    fn builtin(&self) -> Option<Type> {
        let width = u32::try_from(self.width.as_i64()?).ok()?;
        (width <= IntegerType::MAX_WIDTH).then(|| Type::integer(width))
    }
}

/// Elements side by side: `!wire.array<4xi8>`, or `!wire.array<#wire.size<"n" : i32>xi8>`.
#[derive(Debug, Type)]
#[type_def(format = "`<` $length `` `x` `` $element `>`")]
pub struct ArrayType {
    /// The number of elements.
    pub length: Length,
    /// The type of each.
    pub element: Type,
}

/// An integer, which is written without its type, a named size or a formula.
#[derive(Debug, Parameter)]
#[param_def(parse = |p| Ok(Self(p.attribute()?)), print = |length, p| length.print(p))]
pub struct Length(pub Attribute);

impl Length {
    fn print(&self, p: &mut opdef::syntax::Printer) {
        match self.0.as_i64() {
            Some(count) => p.integer(count),
            None => p.attribute(self.0),
        };
    }
}

/// Signals that travel together, each with a name: `!wire.bundle<("valid", i1), ("data", i8)>`.
#[derive(Debug, Type)]
pub struct BundleType {
    /// The name and the type of each.
    pub members: Vec<(Str, Type)>,
}

/// Another name for a type: `!wire.alias<@byte, i8>`.
#[derive(Debug, Type)]
pub struct AliasType {
    /// The name.
    pub name: FlatSymbolRefAttr,
    /// What it stands for.
    pub meaning: Type,
}

fn without_aliases(mut ty: Type) -> Type {
    while let Some(alias) = ty.cast::<AliasType>() {
        ty = alias.meaning;
    }
    ty
}

/// What meets `C`, or is an alias of such a type.
#[derive(Debug, TypeConstraint)]
#[constraint(through = without_aliases)]
pub struct OrAlias<C: TypeConstraint>(C);

/// A builtin integer, or an alias of one.
pub type Bits = OrAlias<AnySignlessInteger>;

/// The integers that a register can hold.
#[derive(Debug, TypeConstraint)]
#[constraint(widths = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512])]
pub struct Word(Bits);

/// The rows of a tensor are dealt out evenly to some banks of memory: `tensor<8x4xi8, #wire.banked<2>>`.
#[derive(Clone, Debug, Attribute)]
#[attr_def(interfaces = [TensorEncoding])]
pub struct BankedAttr {
    /// The number of banks.
    #[param(meets = [IntPositive])]
    pub banks: i64,
}

impl TensorEncoding for BankedAttr {
    fn verify_encoding(&self, shape: &[i64], _: Type) -> Result<(), String> {
        match shape {
            [rows, ..] if *rows != DYNAMIC && rows.checked_rem(self.banks) == Some(0) => Ok(()),
            _ => Err(format!("the rows must be a known multiple of the {} banks", self.banks)),
        }
    }
}
