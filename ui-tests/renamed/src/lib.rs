//! Definitions that compile where `opdef` has another name, and where nothing at all is imported.

#![no_implicit_prelude]
#![warn(clippy::pedantic)]

/// A dialect.
#[derive(::core::fmt::Debug, ::ods::Dialect)]
#[dialect(name = "bare", ops = [StepOp, ScopeOp], types = [PairType], attrs = [Mode])]
pub struct Bare;

/// A trait.
#[derive(::core::fmt::Debug, ::ods::OpTrait)]
#[op_trait(implies = [::ods::effects::Pure])]
pub struct Harmless;

/// An interface.
#[::ods::interface]
pub trait Cost {
    /// A method.
    fn cost(&self) -> u32 {
        1
    }
}

/// A type.
#[derive(::core::fmt::Debug, ::ods::Type)]
pub struct PairType {
    /// A parameter.
    pub first: ::ods::Type,
}

/// An enum.
#[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::ods::parametric::Enum)]
#[enum_def(mnemonic = "mode")]
pub enum Mode {
    /// A case.
    Fast,
}

/// A family.
#[::ods::op_family(traits = [Harmless], interfaces = [Cost])]
struct Unary {
    input: ::ods::definition::Operand<PairType>,
}

/// An op with every kind of field.
#[::ods::op(extends = Unary, traits = [::ods::traits::Terminator, ::ods::effects::EffectsCoverRegions])]
pub struct StepOp {
    more: ::ods::definition::Variadic<::ods::definition::Operand<::ods::constraints::I32>>,
    mode: ::core::option::Option<::ods::definition::Attr<Mode>>,
    #[default = 1]
    count: ::ods::definition::Attr<::ods::constraints::I32Attr>,
    exact: ::ods::definition::Flag,
    output: ::ods::definition::OpResult<::ods::constraints::I32>,
    body: ::ods::Region,
    next: ::ods::definition::Successor,
}

impl Cost for StepOp {}

/// Families for other crates to extend.
pub mod families {
    use ::ods::constraints::{AnyInteger, DenseI64ArrayAttr, I32Attr, Index, SizedRegion};
    use ::ods::definition::{Attr, Flag, OpResult, Operand, Variadic};
    use ::ods::format::DynamicIndexList;
    use ::ods::traits::{AllTypesMatch, NoTerminator};
    use ::ods::{Region, op_family};

    use super::{Cost, Harmless, Mode};

    const DEFAULT_STEP: i32 = 4;

    #[op_family(traits = [Harmless, AllTypesMatch<input, output>], interfaces = [Cost])]
    struct Private {
        input: Operand<AnyInteger>,
        output: OpResult<AnyInteger>,
    }

    /// Has a private parent, a default that names a private constant, and a directive.
    #[op_family(extends = Private, format = "$input custom<DynamicIndexList>($sizes, $fixed) attr-dict `:` type($input)")]
    pub struct Sliced {
        sizes: Variadic<Operand<Index>>,
        fixed: Attr<DenseI64ArrayAttr>,
        #[default = DEFAULT_STEP]
        step: Attr<I32Attr>,
        #[default = -1]
        limit: Attr<I32Attr>,
        exact: Flag,
        #[default = Mode::Fast]
        mode: Attr<Mode>,
    }

    /// Has no parent, and names items by relative paths.
    #[op_family(traits = [NoTerminator], interfaces = [super::Cost])]
    pub struct Scope {
        pair: Option<Operand<crate::PairType>>,
        body: Region<SizedRegion<1>>,
    }

    /// Has the name of a family in another module.
    pub mod nested {
        /// Has a public parent.
        #[::ods::op_family(extends = super::Scope)]
        pub struct Scope;
    }
}

/// A member of a public family of its own crate.
#[::ods::op(extends = crate::families::nested::Scope)]
pub struct ScopeOp;

impl Cost for ScopeOp {}
