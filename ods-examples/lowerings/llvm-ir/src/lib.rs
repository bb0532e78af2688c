//! Prints a module of the `llvm` dialect as the text of LLVM 22, for `clang` or `llc`. It links no LLVM.
//!
//! ```
//! use opdef::prelude::*;
//!
//! let mut context = Context::new();
//! context.register(opdef_llvm::Llvm);
//! let mut ir = Ir::new(context);
//! let source = "llvm.func @next(%x: i32) -> i32 {
//!                 %one = llvm.mlir.constant(1 : i32) : i32
//!                 %sum = llvm.add %x, %one : i32
//!                 llvm.return %sum : i32
//!               }";
//! let module = ir.parse(source, "next.mlir")?;
//! module.verify(&ir)?;
//!
//! let text = opdef_llvm_ir::export(&ir, module)?;
//! assert!(text.contains("%v1 = add i32 %v0, 1"));
//! # Ok::<(), Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod attributes;
mod body;
mod calls;
mod constants;
mod function;
mod globals;
mod initializer;
mod instructions;
mod intrinsics;
mod lines;
mod memory;
mod metadata;
mod module;
mod terminators;
mod text;
mod types;

use std::fmt::Display;

use opdef::{Diagnostic, Ir, Location, Op, Result};

/// The LLVM IR of `module`, which must have passed verification.
///
/// Hints for the optimizer may be dropped, and of the debug information only the line tables are kept.
///
/// # Errors
///
/// At the first op that holds anything else which cannot be written. The message names that thing.
pub fn export(ir: &Ir, module: impl Into<Op>) -> Result<String> {
    module::Exporter::new(ir).module(module.into())
}

/// Gives a tool the flag `-mlir-to-llvmir`.
#[cfg(feature = "driver")]
pub fn add_flags(driver: opdef::Driver) -> opdef::Driver {
    let help = "Print LLVM IR in place of MLIR; the passes must leave only the llvm dialect";
    driver.export_flag("mlir-to-llvmir", help, |ir, module| export(ir, module).map(String::into_bytes))
}

/// The error for something that cannot be written. The op that is being exported gives it its location.
fn refusal(what: impl Display) -> Diagnostic {
    Diagnostic::error(Location::UNKNOWN, format_args!("cannot export {what} to LLVM IR"))
}
