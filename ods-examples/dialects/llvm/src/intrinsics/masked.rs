//! Loads and stores of those elements of a vector for which a mask is set.

use opdef::prelude::*;

use crate::constraints::{LlvmType, Mask, Pointer, PointerVector, Vector};

/// Loads consecutive elements. The others are those of `pass_thru`, or poison.
#[op(name = "intr.masked.load", format = "operands attr-dict `:` functional-type(operands, results)")]
pub struct MaskedLoadOp {
    data: Operand<Pointer>,
    mask: Operand<Mask>,
    pass_thru: Option<Operand<Vector>>,
    alignment: Attr<I32Attr>,
    nontemporal: Flag,
    res: OpResult<Vector>,
}

/// Stores consecutive elements.
#[op(
    name = "intr.masked.store",
    format = "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)"
)]
pub struct MaskedStoreOp {
    value: Operand<Vector>,
    data: Operand<Pointer>,
    mask: Operand<Mask>,
    alignment: Attr<I32Attr>,
}

/// Loads each element from its own address. The others are those of `pass_thru`, or poison.
#[op(name = "intr.masked.gather", format = "operands attr-dict `:` functional-type(operands, results)")]
pub struct MaskedGatherOp {
    ptrs: Operand<PointerVector>,
    mask: Operand<Mask>,
    pass_thru: Variadic<Operand<Vector>>,
    alignment: Attr<I32Attr>,
    res: OpResult<Vector>,
}

/// Stores each element at its own address.
#[op(
    name = "intr.masked.scatter",
    format = "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)"
)]
pub struct MaskedScatterOp {
    value: Operand<Vector>,
    ptrs: Operand<PointerVector>,
    mask: Operand<Mask>,
    alignment: Attr<I32Attr>,
}

impl Verify for MaskedGatherOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_addresses(ir, *self, 1, self.ptrs_type(ir), self.res_type(ir).into())
    }
}

impl Verify for MaskedScatterOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_addresses(ir, *self, 2, self.ptrs_type(ir), self.value_type(ir).into())
    }
}

/// Checks that there is one address for each element.
fn verify_addresses(ir: &Ir, op: Op, ordinal: usize, pointers: Type, elements: Type) -> Result<()> {
    let expected = elements.with_element_type(pointers.element_type_or_self());
    if pointers != expected {
        return Err(op.error(ir, format_args!("expected operand #{ordinal} type to be '{expected}'")));
    }
    Ok(())
}

/// Spreads consecutive values from memory over the elements. The others are those of `passthru`.
#[op(name = "intr.masked.expandload")]
pub struct MaskedExpandLoadOp {
    ptr: Operand<Pointer>,
    mask: Operand<Mask>,
    passthru: Operand<Vector>,
    /// The attributes of each operand.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    res_attrs: Option<Attr<DictArrayAttr>>,
    res: OpResult<LlvmType>,
}

/// Stores the elements one after the other, without gaps.
#[op(name = "intr.masked.compressstore")]
pub struct MaskedCompressStoreOp {
    value: Operand<Vector>,
    ptr: Operand<Pointer>,
    mask: Operand<Mask>,
    /// The attributes of each operand.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    res_attrs: Option<Attr<DictArrayAttr>>,
}

/// The mask whose element `i` is set if `base + i` is less than `n`.
#[op(
    name = "intr.get.active.lane.mask",
    traits = [Pure],
    format = "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"
)]
pub struct GetActiveLaneMaskOp {
    base: Operand<AnySignlessInteger>,
    n: Operand<AnySignlessInteger>,
    res: OpResult<LlvmType>,
}
