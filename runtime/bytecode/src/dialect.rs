//! What a dialect may add to the format.

use opdef::{Attribute, Dictionary, Ir, Op, OpName, Result, Type, interface};

use crate::{Decoder, Encoder};

/// A dialect's own binary encodings, and its version.
///
/// Without it, the dialect's types and attributes are stored as text, and the dialect has no version.
///
/// ```
/// use opdef::prelude::*;
/// use opdef_bytecode::{Bytecode, Decoder, Encoder};
///
/// #[derive(Dialect)]
/// #[dialect(name = "signal", types = [BusType], interfaces = [Bytecode])]
/// struct Signal;
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
/// #[type_def(format = "`<` $lanes `>`")]
/// struct BusType {
///     lanes: u64,
/// }
///
/// impl Bytecode for Signal {
///     fn write_type(&self, e: &mut Encoder<'_>, ty: Type) -> bool {
///         let Some(BusType { lanes }) = ty.cast() else { return false };
///         e.unsigned(lanes);
///         true
///     }
///
///     fn read_type(&self, d: &mut Decoder<'_>) -> Result<Option<Type>> {
///         Ok(Some(BusType { lanes: d.unsigned()? }.into()))
///     }
/// }
///
/// let mut context = Context::new();
/// context.register(Signal);
/// let mut ir = Ir::new(context);
/// let module = ir.parse("module attributes {my.port = !signal.bus<8>} {}", "a.mlir")?;
/// let bytes = opdef_bytecode::write(&ir, module)?;
/// let copy = opdef_bytecode::read(&mut ir, &bytes, "a.mlirbc")?;
/// assert_eq!(copy.attr(&ir, "my.port"), module.attr(&ir, "my.port"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[interface(dialect)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait Bytecode {
    /// The version that files are written with, such as `&[1, 2]`. Versions are compared number by number, and the
    /// empty one stands for none. A file with a later version is refused.
    fn version(&self) -> &'static [u64] {
        &[]
    }

    /// Brings the ops in `top` up to date, once a file with the earlier version `from` has been read. They have not
    /// been verified, and an op that the dialect no longer has is unregistered.
    ///
    /// # Errors
    ///
    /// If they cannot be upgraded. Reading then fails.
    fn upgrade(&self, ir: &mut Ir, top: Op, from: &[u64]) -> Result<()> {
        Ok(())
    }

    /// Reads the inherent attributes of an op from a file with an [earlier version](Decoder::dialect_version), or
    /// returns `None` if the op had the same ones then. They are stored by position, in the order of their names.
    /// Those that the op no longer has become discardable, for [`upgrade`](Self::upgrade) to find.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged.
    fn read_earlier_properties(&self, d: &mut Decoder<'_>, op: OpName) -> Result<Option<Dictionary>> {
        Ok(None)
    }

    /// The inherent attributes of `op` that are stored by name, among the discardable ones. List an optional attribute
    /// here when you add it to an op, and the files that lack it can still be read.
    fn attrs_stored_by_name(&self, op: OpName) -> &'static [&'static str] {
        &[]
    }

    /// Encodes one of the dialect's types, or returns `false` to have it stored as text.
    fn write_type(&self, e: &mut Encoder<'_>, ty: Type) -> bool {
        false
    }

    /// Reads what [`write_type`](Self::write_type) wrote, or returns `None` if the encoding is unknown.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged.
    fn read_type(&self, d: &mut Decoder<'_>) -> Result<Option<Type>> {
        Ok(None)
    }

    /// Encodes one of the dialect's attributes, or returns `false` to have it stored as text.
    fn write_attr(&self, e: &mut Encoder<'_>, attr: Attribute) -> bool {
        false
    }

    /// Reads what [`write_attr`](Self::write_attr) wrote, or returns `None` if the encoding is unknown.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged.
    fn read_attr(&self, d: &mut Decoder<'_>) -> Result<Option<Attribute>> {
        Ok(None)
    }
}
