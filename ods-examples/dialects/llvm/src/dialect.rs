//! The list of all that the dialect holds.

use opdef::prelude::*;

use crate::*;

/// The instructions, intrinsics, types and metadata of LLVM IR, each with the meaning that it has there.
///
/// Block arguments take the place of `phi`, and constants are ops. Integers, floats and vectors have their builtin
/// types. An op with a poison operand gives poison, unless it says otherwise.
#[derive(Debug, Dialect)]
#[dialect(
    name = "llvm",
    ops = [
        ExtractValueOp, InsertValueOp,
        AllocaOp,
        AddOp, MulOp, SubOp, ShlOp, LShrOp, AShrOp, UDivOp, SDivOp, URemOp, SRemOp, AndOp, XOrOp, OrOp, FAddOp, FSubOp,
        FMulOp, FDivOp, FRemOp, FNegOp,
        AtomicRMWOp, AtomicCmpXchgOp, FenceOp,
        BrOp, CondBrOp, ReturnOp, UnreachableOp,
        CallOp,
        BitcastOp, AddrSpaceCastOp, PtrToIntOp, SExtOp, SIToFPOp, FPToSIOp, FPToUIOp, FPExtOp, FPTruncOp, ZExtOp,
        UIToFPOp, TruncOp, IntToPtrOp,
        ICmpOp, FCmpOp, SelectOp, FreezeOp,
        ConstantOp, UndefOp, PoisonOp, ZeroOp, NoneTokenOp,
        FuncOp,
        GEPOp,
        GlobalOp, AddressOfOp,
        LoadOp, StoreOp,
        SwitchOp,
        ExtractElementOp, InsertElementOp, ShuffleVectorOp,
        FAbsOp, SqrtOp, ExpOp, Exp2Op, Exp10Op, LogOp, Log2Op, Log10Op, FCeilOp, FFloorOp, FTruncOp, RoundOp,
        RoundEvenOp, RintOp, NearbyintOp, SinOp, CosOp, TanOp, ASinOp, ACosOp, ATanOp, SinhOp, CoshOp, TanhOp,
        CopySignOp, PowOp, ATan2Op, MaxNumOp, MinNumOp, MaximumOp, MinimumOp, FMAOp, FMulAddOp, PowIOp, LoadExpOp,
        FractionExpOp, SincosOp, LroundOp, LrintOp, LlrintOp, LlroundOp, IsFPClassOp,
        AssumeOp, ExpectOp, ExpectWithProbabilityOp, TrapOp, DebugTrapOp, UbsanTrapOp,
        AbsOp, BitReverseOp, ByteSwapOp, CtPopOp, CountLeadingZerosOp, CountTrailingZerosOp, SMaxOp, SMinOp, UMaxOp,
        UMinOp, SAddSatOp, UAddSatOp, SSubSatOp, USubSatOp, SShlSatOp, UShlSatOp, FshlOp, FshrOp, SCmpOp, UCmpOp,
        SAddWithOverflowOp, UAddWithOverflowOp, SSubWithOverflowOp, USubWithOverflowOp, SMulWithOverflowOp,
        UMulWithOverflowOp,
        MemcpyOp, MemmoveOp, MemcpyInlineOp, MemsetOp, MemsetInlineOp, StackSaveOp, StackRestoreOp, LifetimeStartOp,
        LifetimeEndOp, PrefetchOp,
        VectorReduceAddOp, VectorReduceMulOp, VectorReduceAndOp, VectorReduceOrOp, VectorReduceXorOp,
        VectorReduceSMaxOp, VectorReduceSMinOp, VectorReduceUMaxOp, VectorReduceUMinOp, VectorReduceFMaxOp,
        VectorReduceFMinOp, VectorReduceFMaximumOp, VectorReduceFMinimumOp, VectorReduceFAddOp, VectorReduceFMulOp,
    ],
    types = [
        PointerType, ArrayType, FuncType, TargetExtType, VoidType, TokenType, LabelType, MetadataType, X86AmxType,
        PpcFp128Type,
        StructType,
    ],
    attrs = [
        AccessGroupAttr, AliasScopeDomainAttr, AliasScopeAttr, TbaaRootAttr, TbaaMemberAttr, TbaaTypeDescAttr,
        TbaaTagAttr, DereferenceableAttr,
        OverflowAttr, FastMath,
        MmraTagAttr,
        CConv, TailCallKind,
        UndefAttr, PoisonAttr, ZeroAttr, DsoLocalEquivalentAttr, BlockTagAttr, BlockAddressAttr,
        MemoryEffectsAttr, FramePointerKind, UwTableKind, VScaleRangeAttr, TargetFeaturesAttr, VecTypeHintAttr,
        Linkage, DependentLibrariesAttr,
        LoopVectorizeAttr, LoopUnrollAttr, LoopUnrollAndJamAttr, LoopLicmAttr, LoopDistributeAttr, LoopPipelineAttr,
        LoopPeeledAttr, LoopUnswitchAttr, LoopInterleaveAttr, LoopAnnotationAttr,
    ],
    interfaces = [MaterializeConstant],
)]
pub struct Llvm;
