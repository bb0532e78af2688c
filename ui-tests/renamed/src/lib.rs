//! Definitions that compile where `opdef` has another name, and where nothing at all is imported.

#![no_implicit_prelude]
#![warn(clippy::pedantic)]

/// A dialect.
#[derive(::core::fmt::Debug, ::ods::Dialect)]
#[dialect(name = "bare", ops = [StepOp], types = [PairType], attrs = [Mode])]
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
