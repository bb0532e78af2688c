//! Conversions between types. On vectors, each but `llvm.bitcast` works element by element.

use opdef::prelude::*;
use opdef::types::VectorType;
use opdef_slots::PromotableAccess;

use super::arithmetic::integer;
use crate::constraints::{Floats, Ints, NonAggregate, Pointers};
use crate::{DereferenceableAttr, Overflow, OverflowProp, PointerType};

#[op_family(traits = [Pure], format = "$arg attr-dict `:` type($arg) `to` type($res)")]
struct Cast {}

/// Declares casts, each with the types that it takes and gives.
macro_rules! casts {
    ($($(#[$doc:meta])* $op:ident = $name:literal: $from:ident -> $to:ident $(+ $interface:ident)?,)*) => {$(
        $(#[$doc])*
        #[op(name = $name, extends = Cast $(, interfaces = [$interface])?)]
        pub struct $op {
            arg: Operand<$from>,
            res: OpResult<$to>,
        }
    )*};
}

casts! {
    /// Reads the same bits as another type.
    BitcastOp = "bitcast": NonAggregate -> NonAggregate + PromotableAccess,
    /// The pointer to the same place in another address space.
    AddrSpaceCastOp = "addrspacecast": Pointers -> Pointers + PromotableAccess,
    /// The address of a pointer.
    PtrToIntOp = "ptrtoint": Pointers -> Ints,
    /// Widens an integer with copies of its sign.
    SExtOp = "sext": Ints -> Ints,
    /// The float nearest to a signed integer.
    SIToFPOp = "sitofp": Ints -> Floats,
    /// Rounds a float toward zero, to a signed integer. If that does not fit, the result is poison.
    FPToSIOp = "fptosi": Floats -> Ints,
    /// Rounds a float toward zero, to an unsigned integer. If that does not fit, the result is poison.
    FPToUIOp = "fptoui": Floats -> Ints,
    /// Widens a float.
    FPExtOp = "fpext": Floats -> Floats,
    /// Rounds a float to a narrower type.
    FPTruncOp = "fptrunc": Floats -> Floats,
}

#[op_family(traits = [Pure], format = "(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)")]
struct FromUnsigned {
    arg: Operand<Ints>,
    /// Promises that the top bit is clear. If not, the result is poison.
    #[name = "nonNeg"]
    non_neg: Flag,
}

/// Widens an integer with zeros.
#[op(name = "zext", extends = FromUnsigned)]
pub struct ZExtOp {
    res: OpResult<Ints>,
}

/// The float nearest to an unsigned integer.
#[op(name = "uitofp", extends = FromUnsigned)]
pub struct UIToFPOp {
    res: OpResult<Floats>,
}

/// Keeps the low bits of an integer.
#[op(traits = [Pure], format = "$arg (`overflow` `` $overflowFlags^)? attr-dict `:` type($arg) `to` type($res)")]
pub struct TruncOp {
    arg: Operand<Ints>,
    /// The readings under which the op promises to keep the value.
    #[name = "overflowFlags"]
    #[default = Overflow::None]
    overflow: Attr<OverflowProp>,
    res: OpResult<Ints>,
}

/// The pointer with an address.
#[op(
    name = "inttoptr",
    traits = [Pure],
    format = "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)"
)]
pub struct IntToPtrOp {
    arg: Operand<Ints>,
    dereferenceable: Option<Attr<DereferenceableAttr>>,
    res: OpResult<Pointers>,
}

impl Verify for SExtOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_widens(ir, *self, self.arg_type(ir), self.res_type(ir))
    }
}

impl Verify for ZExtOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_widens(ir, *self, self.arg_type(ir), self.res_type(ir))
    }
}

fn verify_widens(ir: &Ir, op: Op, from: Type, to: Type) -> Result<()> {
    let message = match (from.is::<VectorType>(), to.is::<VectorType>()) {
        (true, false) => "input type is a vector but output type is an integer",
        (false, true) => "input type is an integer but output type is a vector",
        (true, true) if from.with_element_type(Type::I1) != to.with_element_type(Type::I1) => {
            "input and output vectors are of incompatible shape"
        }
        _ if to.element_type_or_self().int_width() <= from.element_type_or_self().int_width() => {
            "integer width of the output type is smaller or equal to the integer width of the input type"
        }
        _ => return Ok(()),
    };
    Err(op.plain_error(ir, message))
}

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to) = (self.arg_type(ir), self.res_type(ir));
        let pointer_in = |ty: Type| ty.element_type_or_self().cast::<PointerType>();
        let message = match (pointer_in(from), pointer_in(to)) {
            (None, None) => return Ok(()),
            (None, _) | (_, None) => "can only cast pointers from and to pointers",
            _ if to.is::<VectorType>() && !from.is::<VectorType>() => "cannot cast pointer to vector of pointers",
            _ if from.is::<VectorType>() && !to.is::<VectorType>() => "cannot cast vector of pointers to pointer",
            (from, to) if from != to => {
                "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
            }
            _ => return Ok(()),
        };
        Err(self.error(ir, message))
    }
}

impl Fold for ZExtOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let ty = self.res_type(ir);
        let width = ty.int_width()?;
        Some(IntegerAttr::new(ty, integer(ir, self.arg(ir))?.zext(width)).into())
    }
}

impl Fold for BitcastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold_chain(ir, *self)
    }
}

impl Fold for AddrSpaceCastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold_chain(ir, *self)
    }
}

/// Drops a cast that changes nothing, and joins two of one kind.
fn fold_chain(ir: &Ir, op: Op) -> Option<Folded> {
    let arg = *op.operands(ir).first()?;
    let ty = op.result_types(ir).next()?;
    if arg.ty(ir) == ty {
        return Some(arg.into());
    }
    let earlier = arg.defining_op(ir).filter(|&earlier| earlier != op && earlier.name(ir) == op.name(ir))?;
    let source = *earlier.operands(ir).first()?;
    if source.ty(ir) == ty {
        return Some(source.into());
    }
    Some(Folded::in_place(move |ir| ir.set_operand(op, 0, source)))
}
