//! What opdef and its standard dialects call the constraints, traits, types and ops of MLIR.

use opdef::definition::TraitDef;
use opdef::prelude::*;

/// A table of the names of Rust types, each with its descriptor.
macro_rules! by_name {
    ($owner:ident: $($name:ident)*) => { &[$((stringify!($name), <$name as $owner>::DEF)),*] };
}

/// The type constraints that have their ODS names.
const TYPES: &[(&str, &TypeConstraintDef)] = by_name!(TypeConstraint:
    AnyType NoneType Index AnyInteger AnySignlessInteger AnySignedInteger AnyUnsignedInteger AnySignlessIntegerOrIndex
    I1 I8 I16 I32 I64 I128 SI1 SI8 SI16 SI32 SI64 UI1 UI8 UI16 UI32 UI64 AnyI1 AnyI8 AnyI16 AnyI32 AnyI64
    AnyFloat F16 F32 F64 F80 F128 BF16 TF32 F8E5M2 F8E4M3 F8E3M4 F8E4M3FN F8E8M0FNU F8E5M2FNUZ F8E4M3FNUZ F8E4M3B11FNUZ
    F6E2M3FN F6E3M2FN F4E2M1FN AnyComplex AnyTuple FunctionType
    BoolLike SignlessIntegerLike SignlessIntegerOrIndexLike FloatLike SignlessIntegerOrFloatLike
    SignlessIntegerOrIndexOrFloatLike AnyShaped AnyVectorOfAnyRank AnyVectorOfNonZeroRank AnyFixedVectorOfAnyRank
    AnyFixedVectorOfNonZeroRank AnyScalableVectorOfAnyRank AnyTensor AnyRankedTensor AnyUnrankedTensor
    AnyNon0RankedTensor AnyStaticShapeTensor AnyNon0RankedOrUnrankedTensor AnyMemRef AnyUnrankedMemRef
    AnyRankedOrUnrankedMemRef AnyNon0RankedMemRef AnyStaticShapeMemRef AnyStridedMemRef AnyNon0RankedOrUnrankedMemRef
);

/// The attribute constraints that have their ODS names, or those of their C++ classes.
const ATTRS: &[(&str, &AttrConstraintDef)] = by_name!(AttrConstraint:
    AnyAttr UnitAttr UnitProp BoolAttr StrAttr SymbolNameAttr DictionaryAttr LocationAttr AffineMapAttr IntegerSetAttr
    StridedLayoutAttr SymbolRefAttr FlatSymbolRefAttr TypeAttr TypedAttr IntegerAttr APIntAttr FloatAttr IndexAttr
    I1Attr I8Attr I16Attr I32Attr I64Attr SI8Attr SI16Attr SI32Attr SI64Attr UI8Attr UI16Attr UI32Attr UI64Attr
    F32Attr F64Attr ArrayAttr AffineMapArrayAttr BoolArrayAttr DictArrayAttr F32ArrayAttr F64ArrayAttr
    FlatSymbolRefArrayAttr I32ArrayAttr I64ArrayAttr IndexListArrayAttr LocationArrayAttr StrArrayAttr
    SymbolRefArrayAttr TypeArrayAttr DenseBoolArrayAttr DenseI8ArrayAttr DenseI16ArrayAttr DenseI32ArrayAttr
    DenseI64ArrayAttr DenseF32ArrayAttr DenseF64ArrayAttr ElementsAttr DenseElementsAttr AnyIntElementsAttr
    StringElementsAttr IndexElementsAttr I32ElementsAttr I64ElementsAttr F64ElementsAttr
    IntNonNegative IntPositive IntPowerOf2 IntPositivePowerOf2 DenseArrayNonNegative DenseArrayStrictlyPositive
    DenseArraySorted
);

/// The traits without parameters.
const TRAITS: &[(&str, &TraitDef)] = by_name!(OpTrait:
    Terminator ReturnLike IsolatedFromAbove AttrSizedOperandSegments AttrSizedResultSegments SameVariadicOperandSize
    SameVariadicResultSize SingleBlock NoTerminator NoRegionArguments GraphRegions AffineScope AutomaticAllocationScope
    HasParallelRegion Symbol SymbolTable Commutative Idempotent Involution MemRefsNormalizable ConstantLike
    SameTypeOperands SameOperandsAndResultType SameOperandsShape SameOperandsAndResultShape SameOperandsElementType
    SameOperandsAndResultElementType SameOperandsAndResultRank ResultsAreFloatLike ResultsBroadcastableShape
    Elementwise Scalarizable Vectorizable Tensorizable Pure RecursivelyPure NoMemoryEffect RecursiveMemoryEffects
    AlwaysSpeculatable RecursivelySpeculatable
);

/// The other names that generated code takes from a prelude, and those that hand-written code is likely to.
const OTHER_NAMES: &str = "AffineMap AllElementCountsMatch AllElementTypesMatch AllOfType AllRanksMatch \
    AllShapesMatch AllTypesMatch AnyAttrOf AnyI AnyTypeOf ArrayAttrOf ArrayCount ArrayMaxCount ArrayMinCount AsmNames \
    Attr AttrConstraint Attribute AutomaticAllocationScopeResource Block Box Builder Canonicalize Clone Complex \
    ConfinedAttr Context Copy Debug Default DefaultResource Delimiter Diagnostic Dialect Dictionary Directive \
    DynamicIndexList Effect ElementsAttrOf Enum Eq Err FixedVectorOfAnyRank FixedVectorOfNonZeroRankOf Flag Flags \
    FloatAttrOf Fold From FullEffect HasParent Hash I InferResultTypes Inliner IntMaxValue IntMinValue IntNEQValue \
    IntegerAttrOf Into Ir Location MaxSizedRegion MemAlloc MemAllocAt MemFree MemFreeAt MemRead MemReadAt MemRefOf \
    MemRefRankOf MemWrite MemWriteAt MinSizedRegion NestedTupleOf Non0RankedMemRefOf Non0RankedTensorOf None \
    OfLengthBetween OfLengths OfRanks Ok Op OpParser OpPrinter OpResult OpState Operand Option Parameter \
    ParenIndexList PartialEffect PartialEq Pass Pattern RangedTypesMatchWith RankedOrUnrankedMemRefOf RankedTensorOf \
    Region RegionKinds Resource ResourceDef Result SI ScalableVectorOfAnyRank ShapedOf \
    ShapedTypeMatchesElementCountAndTypes SingleBlockImplicitTerminator SizedRegion Some StaticShapeMemRefOf \
    StaticShapeTensorOf Str StridedMemRefOf String Successor Syntax TensorOf TensorRankOf TupleOf Type TypeAttrOf \
    TypeConstraint TypeTransform TypedOp TypesMatchWith UI UnrankedMemRefOf UnrankedTensorOf Value \
    ValueSemanticsContainerOf Variadic Vec VectorOfAnyRankOf VectorOfNonZeroRankOf Verify";

/// The names that no generated item may hide.
pub(super) fn reserved() -> impl Iterator<Item = &'static str> {
    let tables = TYPES.iter().map(|it| it.0).chain(ATTRS.iter().map(|it| it.0)).chain(TRAITS.iter().map(|it| it.0));
    tables.chain(OTHER_NAMES.split(' '))
}

/// The value that `key` has in a table of pairs.
pub(super) fn find<T: Copy>(table: &[(&str, T)], key: &str) -> Option<T> {
    table.iter().find(|(own, _)| *own == key).map(|&(_, value)| value)
}

pub(super) fn type_def(name: &str) -> Option<&'static TypeConstraintDef> {
    find(TYPES, name)
}

pub(super) fn attr_def(name: &str) -> Option<&'static AttrConstraintDef> {
    find(ATTRS, name)
}

pub(super) fn trait_def(name: &str) -> Option<&'static TraitDef> {
    find(TRAITS, name)
}

/// A type, attribute or op in the crate of a standard dialect.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) path: &'static str,
    /// The path of its dialect.
    pub(super) dialect: &'static str,
    /// Whether it is a type without parameters.
    pub(super) is_unit: bool,
}

const ARITH: &str = "opdef_arith::Arith";
const FUNC: &str = "opdef_func::Func";
const LLVM: &str = "opdef_llvm::Llvm";
const PDL: &str = "opdef_pdl::Pdl";
const TRANSFORM: &str = "opdef_transform::Transform";

/// The crates that [`Item`]s come from.
pub(crate) const CRATES: [&str; 5] = ["arith", "func", "llvm", "pdl", "transform"];

const fn item(path: &'static str, dialect: &'static str) -> Item {
    Item { path, dialect, is_unit: false }
}

const fn unit(path: &'static str, dialect: &'static str) -> Item {
    Item { path, dialect, is_unit: true }
}

pub(super) const POINTER: &str = "opdef_llvm::PointerType";

/// By C++ class.
pub(super) const DIALECT_TYPES: &[(&str, Item)] = &[
    ("LLVM::LLVMArrayType", item("opdef_llvm::ArrayType", LLVM)),
    ("LLVM::LLVMFunctionType", item("opdef_llvm::FuncType", LLVM)),
    ("LLVM::LLVMPointerType", item(POINTER, LLVM)),
    ("LLVM::LLVMStructType", item("opdef_llvm::StructType", LLVM)),
    ("LLVM::LLVMTargetExtType", item("opdef_llvm::TargetExtType", LLVM)),
    ("LLVM::LLVMTokenType", unit("opdef_llvm::TokenType", LLVM)),
    ("LLVM::LLVMVoidType", unit("opdef_llvm::VoidType", LLVM)),
    ("LLVM::LLVMX86AMXType", unit("opdef_llvm::X86AmxType", LLVM)),
    ("pdl::AttributeType", unit("opdef_pdl::AttributeType", PDL)),
    ("pdl::OperationType", unit("opdef_pdl::OperationType", PDL)),
    ("pdl::RangeType", item("opdef_pdl::RangeType", PDL)),
    ("pdl::TypeType", unit("opdef_pdl::TypeType", PDL)),
    ("pdl::ValueType", unit("opdef_pdl::ValueType", PDL)),
    ("transform::AnyOpType", unit("opdef_transform::AnyOpType", TRANSFORM)),
    ("transform::AnyParamType", unit("opdef_transform::AnyParamType", TRANSFORM)),
    ("transform::AnyValueType", unit("opdef_transform::AnyValueType", TRANSFORM)),
    ("transform::OperationType", item("opdef_transform::OpType", TRANSFORM)),
    ("transform::ParamType", item("opdef_transform::ParamType", TRANSFORM)),
];

/// The attributes that hold a set of flags, each of which has the case `None`.
pub(super) const DIALECT_FLAGS: &[(&str, Item)] = &[
    ("LLVM::FastmathFlagsAttr", item("opdef_llvm::FastMath", LLVM)),
    ("arith::FastMathFlagsAttr", item("opdef_arith::FastMath", ARITH)),
    ("arith::IntegerOverflowFlagsAttr", item("opdef_arith::Overflow", ARITH)),
];

pub(super) const DIALECT_ATTRS: &[(&str, Item)] = &[
    ("LLVM::AccessGroupAttr", item("opdef_llvm::AccessGroupAttr", LLVM)),
    ("LLVM::AliasScopeAttr", item("opdef_llvm::AliasScopeAttr", LLVM)),
    ("LLVM::CConvAttr", item("opdef_llvm::CConv", LLVM)),
    ("LLVM::ConstantRangeAttr", item("opdef_llvm::ConstantRangeAttr", LLVM)),
    ("LLVM::IntegerOverflowFlagsAttr", item("opdef_llvm::OverflowAttr", LLVM)),
    ("LLVM::LinkageAttr", item("opdef_llvm::Linkage", LLVM)),
    ("LLVM::LoopAnnotationAttr", item("opdef_llvm::LoopAnnotationAttr", LLVM)),
    ("LLVM::TBAATagAttr", item("opdef_llvm::TbaaTagAttr", LLVM)),
];

/// The ops that a `HasParent` may name, apart from `builtin.module`.
pub(super) const PARENTS: &[(&str, Item)] =
    &[("LLVM::LLVMFuncOp", item("opdef_llvm::FuncOp", LLVM)), ("func::FuncOp", item("opdef_func::FuncOp", FUNC))];
