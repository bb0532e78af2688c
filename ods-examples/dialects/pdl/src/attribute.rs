//! `pdl.attribute`

use opdef::prelude::*;

use crate::pattern::{is_directly_in, verify_is_bound};
use crate::{AttributeType, RewriteOp, TypeType};

/// Stands for an attribute: any, any of a type, or the one given.
///
/// ```mlir
/// func.func @attributes(%type: !pdl.type) {
///   %any = pdl.attribute
///   %typed = pdl.attribute : %type
///   %zero = pdl.attribute = 0 : i32
///   return
/// }
/// ```
#[op(format = "(`:` $value_type^)? (`=` $value^)? attr-dict-with-keyword")]
pub struct AttributeOp {
    /// The type that the attribute must have.
    value_type: Option<Operand<TypeType>>,
    /// The attribute itself. A rewrite needs it.
    value: Option<Attr<AnyAttr>>,
    /// The handle.
    attribute: OpResult<AttributeType>,
}

impl Verify for AttributeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        match (self.value(ir), self.value_type(ir)) {
            (Some(_), Some(_)) => Err(self.error(ir, "expected only one of [`type`, `value`] to be set")),
            (Some(_), None) => Ok(()),
            (None, _) if is_directly_in::<RewriteOp>(ir, *self) => {
                Err(self.error(ir, "expected constant value when specified within a `pdl.rewrite`"))
            }
            (None, _) => verify_is_bound(ir, *self),
        }
    }
}
