//! The place where a context is given a reader and a writer of MLIR bytecode.

use super::ParseOptions;
use crate::{Context, Ir, Op, Result, Str};

/// Whether `source` starts as MLIR bytecode does.
pub fn is_bytecode(source: &[u8]) -> bool {
    source.starts_with(BytecodeCodec::MAGIC)
}

/// A reader and a writer of MLIR bytecode. The crate `opdef-bytecode` has them.
#[derive(Clone, Copy, Debug)]
pub struct BytecodeCodec {
    /// Does for bytecode what [`Ir::parse_with`] does for text.
    pub read: fn(&mut Ir, &[u8], Str, ParseOptions) -> Result<Op>,
    /// Encodes an op with everything in it.
    pub write: fn(&Ir, Op) -> Result<Vec<u8>>,
}

impl BytecodeCodec {
    /// The bytes that every file starts with.
    pub const MAGIC: &[u8] = b"ML\xEFR";
}

impl Context {
    /// Makes [`Ir::parse`] read bytecode as well as text.
    pub fn set_bytecode_codec(&mut self, codec: BytecodeCodec) -> &mut Self {
        *self.extension_mut() = Some(codec);
        self
    }

    pub(crate) fn bytecode_codec(&self) -> Option<BytecodeCodec> {
        *self.extension::<Option<BytecodeCodec>>()?
    }
}
