//! The list of all that the dialect holds.

use opdef::prelude::*;
use opdef_bytecode::Bytecode;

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
        AliasOp, IFuncOp, DSOLocalEquivalentOp,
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
        InvokeOp, LandingpadOp, ResumeOp,
        InlineAsmOp, CallIntrinsicOp,
        FuncOp,
        GEPOp,
        GlobalOp, AddressOfOp,
        BlockTagOp, BlockAddressOp, IndirectBrOp,
        ComdatOp, ComdatSelectorOp, GlobalCtorsOp, GlobalDtorsOp, LinkerOptionsOp, ModuleFlagsOp,
        LoadOp, StoreOp,
        SwitchOp,
        VaArgOp, VaStartOp, VaEndOp, VaCopyOp,
        ExtractElementOp, InsertElementOp, ShuffleVectorOp,
        ConstrainedFPExtOp, ConstrainedFPTruncOp, ConstrainedSIToFPOp, ConstrainedUIToFPOp,
        CoroIdOp, CoroBeginOp, CoroSizeOp, CoroAlignOp, CoroSaveOp, CoroSuspendOp, CoroEndOp, CoroFreeOp, CoroResumeOp,
        CoroPromiseOp, EhTypeidForOp,
        DbgDeclareOp, DbgValueOp, DbgLabelOp, VarAnnotationOp, PtrAnnotationOp, AnnotationOp,
        FAbsOp, SqrtOp, ExpOp, Exp2Op, Exp10Op, LogOp, Log2Op, Log10Op, FCeilOp, FFloorOp, FTruncOp, RoundOp,
        RoundEvenOp, RintOp, NearbyintOp, SinOp, CosOp, TanOp, ASinOp, ACosOp, ATanOp, SinhOp, CoshOp, TanhOp,
        CopySignOp, PowOp, ATan2Op, MaxNumOp, MinNumOp, MaximumOp, MinimumOp, FMAOp, FMulAddOp, PowIOp, LoadExpOp,
        FractionExpOp, SincosOp, LroundOp, LrintOp, LlrintOp, LlroundOp, IsFPClassOp,
        AssumeOp, ExpectOp, ExpectWithProbabilityOp, TrapOp, DebugTrapOp, UbsanTrapOp, IsConstantOp, SSACopyOp,
        AbsOp, BitReverseOp, ByteSwapOp, CtPopOp, CountLeadingZerosOp, CountTrailingZerosOp, SMaxOp, SMinOp, UMaxOp,
        UMinOp, SAddSatOp, UAddSatOp, SSubSatOp, USubSatOp, SShlSatOp, UShlSatOp, FshlOp, FshrOp, SCmpOp, UCmpOp,
        SAddWithOverflowOp, UAddWithOverflowOp, SSubWithOverflowOp, USubWithOverflowOp, SMulWithOverflowOp,
        UMulWithOverflowOp,
        MaskedLoadOp, MaskedStoreOp, MaskedGatherOp, MaskedScatterOp, MaskedExpandLoadOp, MaskedCompressStoreOp,
        GetActiveLaneMaskOp,
        MatrixColumnMajorLoadOp, MatrixColumnMajorStoreOp, MatrixTransposeOp, MatrixMultiplyOp,
        MemcpyOp, MemmoveOp, MemcpyInlineOp, MemsetOp, MemsetInlineOp, StackSaveOp, StackRestoreOp, LifetimeStartOp,
        LifetimeEndOp, PrefetchOp,
        PtrMaskOp, ThreadlocalAddressOp, InvariantStartOp, InvariantEndOp, LaunderInvariantGroupOp,
        StripInvariantGroupOp, NoAliasScopeDeclOp,
        VPAddOp, VPSubOp, VPMulOp, VPShlOp, VPLShrOp, VPAShrOp, VPAndOp, VPOrOp, VPXorOp, VPSDivOp, VPUDivOp, VPSRemOp,
        VPURemOp, VPSMaxOp, VPSMinOp, VPUMaxOp, VPUMinOp, VPFNegOp, VPFAddOp, VPFSubOp, VPFMulOp, VPFDivOp, VPFRemOp,
        VPFmaOp, VPFMulAddOp, VPReduceAddOp, VPReduceMulOp, VPReduceAndOp, VPReduceOrOp, VPReduceXorOp, VPReduceSMaxOp,
        VPReduceSMinOp, VPReduceUMaxOp, VPReduceUMinOp, VPReduceFAddOp, VPReduceFMulOp, VPReduceFMaxOp, VPReduceFMinOp,
        VPTruncOp, VPZExtOp, VPSExtOp, VPUIToFPOp, VPSIToFPOp, VPIntToPtrOp, VPFPTruncOp, VPFPExtOp, VPFPToUIOp,
        VPFPToSIOp, VPPtrToIntOp, VPSelectOp, VPMergeOp, VPLoadOp, VPStridedLoadOp, VPStoreOp, VPStridedStoreOp,
        VectorReduceAddOp, VectorReduceMulOp, VectorReduceAndOp, VectorReduceOrOp, VectorReduceXorOp,
        VectorReduceSMaxOp, VectorReduceSMinOp, VectorReduceUMaxOp, VectorReduceUMinOp, VectorReduceFMaxOp,
        VectorReduceFMinOp, VectorReduceFMaximumOp, VectorReduceFMinimumOp, VectorReduceFAddOp, VectorReduceFMulOp,
        VScaleOp, StepVectorOp, VectorInsertOp, VectorExtractOp, VectorInterleave2Op, VectorDeinterleave2Op,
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
        DiExpressionAttr, DiExpressionElemAttr,
        DiFileAttr, DiCompileUnitAttr, DiSubprogramAttr, DiLexicalBlockAttr, DiLexicalBlockFileAttr, DiModuleAttr,
        DiNamespaceAttr, DiCommonBlockAttr, DiImportedEntityAttr, DiAnnotationAttr,
        DiNullTypeAttr, DiBasicTypeAttr, DiDerivedTypeAttr, DiCompositeTypeAttr, DiSubroutineTypeAttr, DiStringTypeAttr,
        DiSubrangeAttr, DiGenericSubrangeAttr,
        DiLocalVariableAttr, DiGlobalVariableAttr, DiGlobalVariableExpressionAttr, DiLabelAttr,
        MemoryEffectsAttr, FramePointerKind, UwTableKind, VScaleRangeAttr, TargetFeaturesAttr, VecTypeHintAttr,
        WorkgroupAttributionAttr,
        Linkage, DependentLibrariesAttr, ComdatAttr,
        LoopVectorizeAttr, LoopUnrollAttr, LoopUnrollAndJamAttr, LoopLicmAttr, LoopDistributeAttr, LoopPipelineAttr,
        LoopPeeledAttr, LoopUnswitchAttr, LoopInterleaveAttr, LoopAnnotationAttr,
        TargetAttr, AddressSpaceAttr, ModuleFlagAttr, CgProfileEntryAttr, ProfileSummaryDetailedAttr,
        ProfileSummaryAttr,
        ConstantRangeAttr,
    ],
    interfaces = [AllowsUnknownOps, Bytecode, Inliner, MaterializeConstant, VerifyAttrs],
)]
pub struct Llvm;

impl AllowsUnknownOps for Llvm {}
