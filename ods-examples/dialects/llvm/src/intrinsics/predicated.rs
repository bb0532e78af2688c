//! Predicated vector ops. Each works on the first `evl` elements for which `mask` is set, and the others are poison.

use opdef::prelude::*;

use super::Function;
use crate::constraints::{Float, FloatVector, IntVector, LlvmType, Mask, Pointer, PointerVector, Vector};

/// Declares families whose operands end in the mask and the length.
macro_rules! predicated {
    ($($name:ident($($operand:ident: $constraint:ident),*);)*) => {$(
        #[op_family]
        struct $name {
            $($operand: Operand<$constraint>,)*
            mask: Operand<Mask>,
            evl: Operand<I32>,
            res: OpResult<LlvmType>,
        }
    )*};
}

predicated! {
    IntBinary(lhs: IntVector, rhs: IntVector);
    FloatUnary(operand: FloatVector);
    FloatBinary(lhs: FloatVector, rhs: FloatVector);
    FloatTernary(a: FloatVector, b: FloatVector, c: FloatVector);
    IntReduction(start_value: AnySignlessInteger, val: IntVector);
    FloatReduction(start_value: Float, val: FloatVector);
    FromInts(src: IntVector);
    FromFloats(src: FloatVector);
    FromPointers(src: PointerVector);
    Load(ptr: Pointer);
    StridedLoad(ptr: Pointer, stride: AnySignlessInteger);
}

members! { [extends = IntBinary, traits = [Pure]]
    /// Like `llvm.add`.
    VPAddOp = "intr.vp.add",
    /// Like `llvm.sub`.
    VPSubOp = "intr.vp.sub",
    /// Like `llvm.mul`.
    VPMulOp = "intr.vp.mul",
    /// Like `llvm.shl`.
    VPShlOp = "intr.vp.shl",
    /// Like `llvm.lshr`.
    VPLShrOp = "intr.vp.lshr",
    /// Like `llvm.ashr`.
    VPAShrOp = "intr.vp.ashr",
    /// Like `llvm.and`.
    VPAndOp = "intr.vp.and",
    /// Like `llvm.or`.
    VPOrOp = "intr.vp.or",
    /// Like `llvm.xor`.
    VPXorOp = "intr.vp.xor",
}

members! { [extends = IntBinary, traits = [NoMemoryEffect]]
    /// Like `llvm.sdiv`.
    VPSDivOp = "intr.vp.sdiv",
    /// Like `llvm.udiv`.
    VPUDivOp = "intr.vp.udiv",
    /// Like `llvm.srem`.
    VPSRemOp = "intr.vp.srem",
    /// Like `llvm.urem`.
    VPURemOp = "intr.vp.urem",
}

members! { [extends = IntBinary, traits = [Pure]]
    /// Like `llvm.intr.smax`.
    VPSMaxOp = "intr.vp.smax",
    /// Like `llvm.intr.smin`.
    VPSMinOp = "intr.vp.smin",
    /// Like `llvm.intr.umax`.
    VPUMaxOp = "intr.vp.umax",
    /// Like `llvm.intr.umin`.
    VPUMinOp = "intr.vp.umin",
}

members! { [extends = FloatUnary, traits = [Pure]]
    /// Like `llvm.fneg`.
    VPFNegOp = "intr.vp.fneg",
}

members! { [extends = FloatBinary, traits = [Pure]]
    /// Like `llvm.fadd`.
    VPFAddOp = "intr.vp.fadd",
    /// Like `llvm.fsub`.
    VPFSubOp = "intr.vp.fsub",
    /// Like `llvm.fmul`.
    VPFMulOp = "intr.vp.fmul",
    /// Like `llvm.fdiv`.
    VPFDivOp = "intr.vp.fdiv",
    /// Like `llvm.frem`.
    VPFRemOp = "intr.vp.frem",
}

members! { [extends = FloatTernary, traits = [Pure]]
    /// Like `llvm.intr.fma`.
    VPFmaOp = "intr.vp.fma",
    /// Like `llvm.intr.fmuladd`.
    VPFMulAddOp = "intr.vp.fmuladd",
}

members! { [extends = IntReduction, traits = [Pure]]
    /// Like `llvm.intr.vector.reduce.add`.
    VPReduceAddOp = "intr.vp.reduce.add",
    /// Like `llvm.intr.vector.reduce.mul`.
    VPReduceMulOp = "intr.vp.reduce.mul",
    /// Like `llvm.intr.vector.reduce.and`.
    VPReduceAndOp = "intr.vp.reduce.and",
    /// Like `llvm.intr.vector.reduce.or`.
    VPReduceOrOp = "intr.vp.reduce.or",
    /// Like `llvm.intr.vector.reduce.xor`.
    VPReduceXorOp = "intr.vp.reduce.xor",
    /// Like `llvm.intr.vector.reduce.smax`.
    VPReduceSMaxOp = "intr.vp.reduce.smax",
    /// Like `llvm.intr.vector.reduce.smin`.
    VPReduceSMinOp = "intr.vp.reduce.smin",
    /// Like `llvm.intr.vector.reduce.umax`.
    VPReduceUMaxOp = "intr.vp.reduce.umax",
    /// Like `llvm.intr.vector.reduce.umin`.
    VPReduceUMinOp = "intr.vp.reduce.umin",
}

members! { [extends = FloatReduction, traits = [Pure]]
    /// Like `llvm.intr.vector.reduce.fadd`.
    VPReduceFAddOp = "intr.vp.reduce.fadd",
    /// Like `llvm.intr.vector.reduce.fmul`.
    VPReduceFMulOp = "intr.vp.reduce.fmul",
    /// Like `llvm.intr.vector.reduce.fmax`.
    VPReduceFMaxOp = "intr.vp.reduce.fmax",
    /// Like `llvm.intr.vector.reduce.fmin`.
    VPReduceFMinOp = "intr.vp.reduce.fmin",
}

members! { [extends = FromInts, traits = [Pure]]
    /// Like `llvm.trunc`.
    VPTruncOp = "intr.vp.trunc",
    /// Like `llvm.zext`.
    VPZExtOp = "intr.vp.zext",
    /// Like `llvm.sext`.
    VPSExtOp = "intr.vp.sext",
    /// Like `llvm.uitofp`.
    VPUIToFPOp = "intr.vp.uitofp",
    /// Like `llvm.sitofp`.
    VPSIToFPOp = "intr.vp.sitofp",
    /// Like `llvm.inttoptr`.
    VPIntToPtrOp = "intr.vp.inttoptr",
}

members! { [extends = FromFloats, traits = [Pure]]
    /// Like `llvm.fptrunc`.
    VPFPTruncOp = "intr.vp.fptrunc",
    /// Like `llvm.fpext`.
    VPFPExtOp = "intr.vp.fpext",
    /// Like `llvm.fptoui`.
    VPFPToUIOp = "intr.vp.fptoui",
    /// Like `llvm.fptosi`.
    VPFPToSIOp = "intr.vp.fptosi",
}

members! { [extends = FromPointers, traits = [Pure]]
    /// Like `llvm.ptrtoint`.
    VPPtrToIntOp = "intr.vp.ptrtoint",
}

#[op_family(extends = Function)]
struct Choice {
    cond: Operand<Mask>,
    true_val: Operand<Vector>,
    false_val: Operand<Vector>,
    evl: Operand<I32>,
}

members! { [extends = Choice]
    /// Like `llvm.select`.
    VPSelectOp = "intr.vp.select",
    /// Like `llvm.select`, and from `evl` on it takes `false_val`.
    VPMergeOp = "intr.vp.merge",
}

/// Loads consecutive elements.
#[op(name = "intr.vp.load", extends = Load)]
pub struct VPLoadOp;

/// Loads elements that lie `stride` bytes apart.
#[op(name = "intr.experimental.vp.strided.load", extends = StridedLoad)]
pub struct VPStridedLoadOp;

/// Stores consecutive elements.
#[op(name = "intr.vp.store")]
pub struct VPStoreOp {
    val: Operand<Vector>,
    ptr: Operand<Pointer>,
    mask: Operand<Mask>,
    evl: Operand<I32>,
}

/// Stores elements `stride` bytes apart.
#[op(name = "intr.experimental.vp.strided.store")]
pub struct VPStridedStoreOp {
    val: Operand<Vector>,
    ptr: Operand<Pointer>,
    stride: Operand<AnySignlessInteger>,
    mask: Operand<Mask>,
    evl: Operand<I32>,
}
