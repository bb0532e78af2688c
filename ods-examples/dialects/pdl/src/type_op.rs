//! `pdl.type` and `pdl.types`

use opdef::prelude::*;

use crate::pattern::verify_is_bound;
use crate::{TypeRange, TypeType};

/// Stands for a type: any, or the one given.
///
/// ```mlir
/// %any = pdl.type
/// %byte = pdl.type : i8
/// ```
#[op(format = "attr-dict (`:` $constantType^)?")]
pub struct TypeOp {
    /// The type itself.
    #[name = "constantType"]
    constant_type: Option<Attr<TypeAttr>>,
    /// The handle.
    result: OpResult<TypeType>,
}

impl Verify for TypeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.constant_type(ir).is_some() { Ok(()) } else { verify_is_bound(ir, *self) }
    }
}

/// Stands for a list of types: any, or the one given.
///
/// ```mlir
/// %any = pdl.types
/// %pair = pdl.types : [i8, f32]
/// ```
#[op(format = "attr-dict (`:` $constantTypes^)?")]
pub struct TypesOp {
    /// The types themselves.
    #[name = "constantTypes"]
    constant_types: Option<Attr<TypeArrayAttr>>,
    /// The handle.
    result: OpResult<TypeRange>,
}

impl Verify for TypesOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.constant_types(ir).is_some() { Ok(()) } else { verify_is_bound(ir, *self) }
    }
}
