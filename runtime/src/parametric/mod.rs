//! Types and attributes that dialects define, and enums.
//!
//! ```
//! use opdef::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(name = "geo", types = [PointType])]
//! struct Geo;
//!
//! /// A point in space.
//! #[derive(Debug, PartialEq, Type)]
//! #[type_def(format = "`<` $dimensions `of` $coordinate (`,` $unit^)? `>`")]
//! struct PointType {
//!     #[param(meets = [IntPositive])]
//!     dimensions: u32,
//!     coordinate: Type,
//!     unit: Option<Unit>,
//! }
//!
//! #[derive(Clone, Copy, Debug, PartialEq, Enum)]
//! enum Unit {
//!     Metre,
//!     LightYear,
//! }
//!
//! let ty: Type = PointType { dimensions: 3, coordinate: Type::F32, unit: Some(Unit::LightYear) }.into();
//! assert_eq!(ty.to_string(), "!geo.point<3 of f32, light_year>");
//! assert_eq!(ty.cast::<PointType>().unwrap().dimensions, 3);
//! ```

mod def;
mod directive;
mod enums;
mod format;
pub(crate) mod generated;
mod param;
mod values;

pub use opdef_macros::Enum;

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
