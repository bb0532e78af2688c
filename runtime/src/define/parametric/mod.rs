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
pub(crate) mod generated;
mod kept_text;
mod param;
mod tuples;
mod values;

pub use opdef_macros::{Enum, Parameter};

pub use self::def::{AliasHook, NormalizeHook, ParametricDef, ParametricRef, ParseHook, PrintHook, VerifyHook};
pub use self::directive::{DirectiveUse, ParamDirective};
pub use self::enums::{Enum, Flags};
pub use self::kept_text::KeptText;
pub use self::param::{ParamDef, Parameter, Presence};
use crate::attributes::AttrKind;
use crate::types::TypeKind;
use crate::{Attribute, Result, Type};

/// A type or attribute that a dialect defines, by deriving `Type`, `Attribute` or `Enum`.
pub trait Parametric {
    /// The definition.
    const DEF: &'static ParametricDef;
}

/// What a dialect can list among its `types`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dialect's type",
    label = "derive `Type` for it; an attribute goes under `attrs`"
)]
pub trait DialectType: Parametric {
    #[doc(hidden)]
    const LISTED: &'static ParametricDef = Self::DEF;
}

/// What a dialect can list among its `attrs`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dialect's attribute",
    label = "derive `Attribute` for it, or `Enum` with a `mnemonic`; a type goes under `types`"
)]
pub trait DialectAttr: Parametric {
    #[doc(hidden)]
    const LISTED: &'static ParametricDef = Self::DEF;
}

impl Type {
    /// This type, unless it breaks the rules of its kind, as `tensor<2xnone>` does. Its parts are not checked.
    ///
    /// The parser checks every type that it reads; `into()` does not. The error has no location.
    pub fn verified(self) -> Result<Self> {
        if let TypeKind::Parametric { def, params } = self.kind() {
            (def.verify)(params)?;
        }
        if let Some(fault) = self.kind().fault() {
            return Err(crate::Diagnostic::error(crate::Location::UNKNOWN, fault));
        }
        Ok(self)
    }
}

impl Attribute {
    /// This attribute, unless it breaks the rules of its kind. Its parts are not checked.
    ///
    /// The parser checks every attribute that it reads; `into()` does not. The error has no location.
    pub fn verified(self) -> Result<Self> {
        if let AttrKind::Parametric { def, params } = self.kind() {
            (def.verify)(params)?;
        }
        if let Some(fault) = self.kind().fault() {
            return Err(crate::Diagnostic::error(crate::Location::UNKNOWN, fault));
        }
        Ok(self)
    }
}
