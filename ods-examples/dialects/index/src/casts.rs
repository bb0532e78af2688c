//! Conversions between `index` and the integer types.

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_dataflow::InferIntRange;

use crate::fold::NARROW;

/// A conversion to or from `index`.
#[op_family(traits = [Pure], interfaces = [CastLike, InferIntRange], format = "$input attr-dict `:` type($input) `to` type($output)")]
struct Conversion {
    input: Operand<AnyTypeOf<AnyInteger, Index>>,
    output: OpResult<AnyTypeOf<AnyInteger, Index>>,
}

/// Converts an integer to or from `index`. If that widens it, its sign fills the new bits.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = index.casts %a : i8 to index // -1
/// ```
#[op(name = "casts", extends = Conversion)]
pub struct CastSOp;

/// Converts an integer to or from `index`. If that widens it, zeros fill the new bits.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = index.castu %a : i8 to index // 255
/// ```
#[op(name = "castu", extends = Conversion)]
pub struct CastUOp;

impl CastLike for CastSOp {
    fn can_cast(&self, from: Type, to: Type) -> bool {
        from.is_index() != to.is_index()
    }
}

impl Fold for CastSOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold(self.input(ir).constant_int(ir)?, self.output(ir).ty(ir), ApInt::sext)
    }
}

impl CastLike for CastUOp {
    fn can_cast(&self, from: Type, to: Type) -> bool {
        from.is_index() != to.is_index()
    }
}

impl Fold for CastUOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold(self.input(ir).constant_int(ir)?, self.output(ir).ty(ir), ApInt::zext)
    }
}

/// The constant of type `ty` that `input` becomes, if the width of an index does not matter.
fn fold(input: &ApInt, ty: Type, extend: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    let width = ty.storage_width()?;
    let resize = |bits: &ApInt| if width < bits.width() { bits.trunc(width) } else { extend(bits, width) };
    let output = resize(input);
    if !ty.is_index() && output != resize(&input.trunc(NARROW)) {
        return None;
    }
    Some(Attribute::from(IntegerAttr::new(ty, output)).into())
}
