//! Types and attributes that dialects define.

mod def;
mod directive;
mod enums;
mod format;
#[doc(hidden)]
pub mod generated;
mod param;
mod values;

pub use self::def::{AliasHook, ParametricDef, ParametricRef, ParseHook, PrintHook, VerifyHook};
pub use self::directive::{DirectiveUse, ParamDirective};
pub use self::enums::{Enum, Flags};
pub use self::format::ParamSyntax;
pub use self::param::{ParamDef, Parameter, Presence};

/// A type or attribute that a dialect defines, by deriving `Type`, `Attribute` or `Enum`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type or attribute that a dialect can list",
    label = "derive `Type` or `Attribute` for it, or `Enum` with a `mnemonic`"
)]
pub trait Parametric {
    /// The definition.
    const DEF: &'static ParametricDef;
}
