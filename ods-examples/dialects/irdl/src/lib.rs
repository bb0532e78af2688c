//! IRDL, the dialect in which dialects are described, and the exchange of dialects through it.
//!
//! [`load`] adds the dialects of an IRDL file to a context, and [`export`] writes any dialect as IRDL.
//!
//! ```
//! use opdef::{Context, Ir};
//!
//! let mut context = Context::new();
//! let source = r#"
//!     irdl.dialect @live {
//!       irdl.operation @zero attributes {opdef.traits = ["Pure"], opdef.format = "attr-dict"} {
//!         %int = irdl.is i32
//!         irdl.results(value: %int)
//!       }
//!     }"#;
//! opdef_irdl::load(&mut context, source.as_bytes(), "live.irdl.mlir")?;
//!
//! let mut ir = Ir::new(context);
//! let module = ir.parse("%0 = live.zero", "example.mlir")?;
//! assert!(module.children(&ir).all(|op| op.is_pure(&ir)));
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod constraints;
mod definitions;
mod export;
#[cfg(feature = "driver")]
mod flags;
mod lists;
mod load;
mod names;
mod syntax;
mod types;

use opdef::Dialect;

pub use self::constraints::*;
pub use self::definitions::*;
pub use self::export::{Export, export};
#[cfg(feature = "driver")]
pub use self::flags::add_flags;
pub use self::lists::*;
pub use self::load::{dialect_specs, load};
pub use self::types::*;

/// Describes dialects: their ops, types and attributes, and the constraints on each.
///
/// A constraint is an SSA value. Within one op, type or attribute, it stands for the same thing wherever it is used.
#[derive(Debug, Dialect)]
#[dialect(
    name = "irdl",
    ops = [
        DialectOp, TypeOp, AttributeOp, OperationOp, ParametersOp, OperandsOp, ResultsOp, AttributesOp, RegionsOp,
        RegionOp, IsOp, BaseOp, ParametricOp, AnyOp, AnyOfOp, AllOfOp, CPredOp,
    ],
    types = [AttributeType, RegionType],
    attrs = [Variadicity, VariadicityArrayAttr],
)]
pub struct Irdl;

/// The attribute of an `irdl.operation` that lists its traits.
const TRAITS: &str = "opdef.traits";
/// The attribute of an `irdl.operation` that holds its format.
const FORMAT: &str = "opdef.format";
