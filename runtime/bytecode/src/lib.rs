//! Reads and writes MLIR bytecode.
//!
//! [`read()`] takes every version of the format up to [`VERSION`], and [`write()`] gives that one. A dialect needs no
//! code for either, and may add encodings and a version of its own through [`Bytecode`].
//!
//! ```
//! use opdef::{Context, Ir};
//!
//! let mut ir = Ir::new(Context::new());
//! let module = ir.parse("module @model attributes {my.bias = dense<[0.5, 1.5]> : tensor<2xf32>} {}", "model.mlir")?;
//! let bytes = opdef_bytecode::write(&ir, module)?;
//!
//! let copy = opdef_bytecode::read(&mut ir, &bytes, "model.mlirbc")?;
//! copy.verify(&ir)?;
//! assert_eq!(copy.display(&ir).to_string(), module.display(&ir).to_string());
//! # Ok::<(), opdef::Diagnostic>(())
//! ```
//!
//! After [`register`], [`Ir::parse`] takes bytecode as well as text. With the feature `driver`, `add_flags` does that
//! for a tool and gives it `-emit-bytecode`.

mod dialect;
mod format;
mod properties;
mod read;
mod write;

use std::io::Write;

use opdef::syntax::{BytecodeCodec, ParseOptions};
use opdef::{Context, Ir, Op, Result, Str};

pub use self::dialect::Bytecode;
pub use self::format::VERSION;
pub use self::read::Decoder;
pub use self::write::Encoder;

/// Reads a file of bytecode and returns its top op, with a module around it if it is none. Nothing is verified.
///
/// # Errors
///
/// If the file is cut off, damaged, of a later version, or in an encoding that the context lacks. The error is at
/// `file`, and its message has the offset.
pub fn read(ir: &mut Ir, bytes: &[u8], file: impl Into<Str>) -> Result<Op> {
    read::file(ir, bytes, file.into(), ParseOptions::new())
}

/// The bytecode of `op`, with everything in it. It is the same on every run.
///
/// # Errors
///
/// If `op` uses a value or a block from outside, or is so far from valid that the format cannot hold it.
pub fn write(ir: &Ir, op: impl Into<Op>) -> Result<Vec<u8>> {
    let file = write::file(ir, op.into())?;
    let mut bytes = Vec::with_capacity(file.len());
    file.write_to(&mut bytes)?;
    Ok(bytes)
}

/// Like [`write()`], to a stream. Large constants go there from where they are, without a copy.
///
/// # Errors
///
/// As for [`write()`], before anything is written, or if `out` fails.
pub fn write_to(ir: &Ir, op: impl Into<Op>, mut out: impl Write) -> Result<()> {
    Ok(write::file(ir, op.into())?.write_to(&mut out)?)
}

/// Makes [`Ir::parse`] read bytecode as well as text, in every `Ir` of this context.
pub fn register(context: &mut Context) {
    context.set_bytecode_codec(BytecodeCodec { read: read::file, write: |ir, op| write(ir, op) });
}

/// Makes a tool read bytecode, and adds the flag `-emit-bytecode`.
#[cfg(feature = "driver")]
pub fn add_flags(driver: opdef::Driver) -> opdef::Driver {
    driver.setup(register).export_flag("emit-bytecode", "Write bytecode in place of text", write)
}
