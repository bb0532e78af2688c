//! Passes, and the pipelines that run them.
//!
//! A pass is a struct with `#[derive(Pass)]` that implements [`Run`]. Its docs become its help, and its fields
//! its options.
//!
//! ```
//! use opdef::pass::{Pipeline, Statistic};
//! use opdef::prelude::*;
//!
//! /// Removes an attribute from every op.
//! #[derive(Pass)]
//! #[pass(name = "strip-attr")]
//! struct StripAttr {
//!     /// The name of the attribute.
//!     #[pass(default = "debug.note")]
//!     attr_name: String,
//!     /// Attributes removed.
//!     removed: Statistic,
//! }
//!
//! impl Run for StripAttr {
//!     fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
//!         for op in root.walk(ir).collect::<Vec<_>>() {
//!             if ir.remove_attr(op, &self.attr_name).is_some() {
//!                 self.removed.add(1);
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut context = Context::new();
//! context.register_pass::<StripAttr>();
//! let pipeline = Pipeline::parse("builtin.module(strip-attr{attr-name=my.tag})", &context)?;
//!
//! let mut ir = Ir::new(context);
//! let module = ir.parse("module attributes {my.tag} {}", "example.mlir")?;
//! pipeline.run(&mut ir, module)?;
//! assert_eq!(module.attr(&ir, "my.tag"), None);
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

mod closure;
mod def;
mod option_text;
mod options;
mod parse;
mod pipeline;
mod registry;
mod run;
mod summary;

pub use closure::FnPass;
pub use def::{Pass, PassDef, Run};
pub use opdef_macros::Pass;
pub use options::{PassField, PassOption, Statistic};
pub use pipeline::Pipeline;
pub use run::{Instrument, Outcome};
