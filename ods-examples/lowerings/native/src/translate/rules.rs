//! Which ops are supported, and how each is translated.

use std::sync::LazyLock;

use cranelift_codegen::ir::Opcode;
use cranelift_codegen::ir::condcodes::IntCC;
use opdef::definition::TypedOp;
use opdef::{Op, OpName, Result};
use opdef_llvm::*;
use rustc_hash::FxHashMap;

use super::Translator;
use super::lanewise::Lanewise::{self, *};
use super::masked::Spread::{Compressed, Consecutive, Scattered};
use crate::emit::Checked::{Add, Mul, Shl, Sub};
use crate::emit::Sign::{Signed, Unsigned};

type Rule = Box<dyn Fn(&mut Translator<'_>, Op) -> Result<()> + Send + Sync>;

#[derive(Default)]
struct Rules(FxHashMap<OpName, Rule>);

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules::default();
    rules.add_structure();
    rules.add_memory();
    rules.add_integers();
    rules.add_floats();
    rules.add_vectors();
    rules
});

pub(super) fn translate(translator: &mut Translator<'_>, op: Op) -> Result<()> {
    match RULES.0.get(&op.name(translator.ir)) {
        Some(rule) => rule(translator, op),
        None => Err(translator.refuse("this op")),
    }
}

impl Rules {
    fn add<O: TypedOp>(&mut self, rule: impl Fn(&mut Translator<'_>, O) -> Result<()> + Send + Sync + 'static) {
        let untyped = move |t: &mut Translator<'_>, op: Op| rule(t, op.cast::<O>(t.ir).expect("the op has this name"));
        self.0.insert(O::NAME, Box::new(untyped));
    }

    fn lanewise<O: TypedOp>(&mut self, operation: Lanewise) {
        self.add(move |t, _: O| t.lanewise(operation));
    }

    fn reduction<O: TypedOp>(&mut self, operation: Lanewise) {
        self.add(move |t, _: O| t.reduce(operation));
    }

    /// The op only informs an optimiser or a debugger. If it has a result, that is its first operand.
    fn hint<O: TypedOp>(&mut self) {
        self.add(|t, _: O| t.forward());
    }

    fn add_structure(&mut self) {
        self.add(|t, op: ConstantOp| t.constant(op));
        self.add(|t, _: ZeroOp| t.zero());
        self.add(|t, _: UndefOp| t.zero());
        self.add(|t, _: PoisonOp| t.zero());
        self.add(|t, op: AddressOfOp| t.address_of(op));
        self.add(|t, op: ExtractValueOp| t.extract_value(op));
        self.add(|t, op: InsertValueOp| t.insert_value(op));
        self.add(|t, op: SelectOp| t.select(op));
        self.add(|t, op: BitcastOp| t.bitcast(op));
        self.add(|t, op: CallOp| t.call(op));
        self.add(|t, op: ReturnOp| t.return_value(op));
        self.add(|t, op: BrOp| t.jump(op));
        self.add(|t, op: CondBrOp| t.branch(op));
        self.add(|t, op: SwitchOp| t.switch(op));
        self.add(|t, _: UnreachableOp| t.unreachable());
        self.add(|t, _: TrapOp| t.trap());
        self.add(|t, _: UbsanTrapOp| t.trap());
        self.add(|t, _: DebugTrapOp| t.breakpoint());
        // Poison is one fixed value from the start.
        self.hint::<FreezeOp>();
        self.hint::<AssumeOp>();
        self.hint::<ExpectOp>();
        self.hint::<ExpectWithProbabilityOp>();
        self.hint::<LifetimeStartOp>();
        self.hint::<LifetimeEndOp>();
        self.hint::<PrefetchOp>();
        self.hint::<SSACopyOp>();
        self.hint::<DbgDeclareOp>();
        self.hint::<DbgValueOp>();
        self.hint::<DbgLabelOp>();
        self.hint::<AnnotationOp>();
        self.hint::<VarAnnotationOp>();
        self.hint::<PtrAnnotationOp>();
        self.hint::<InvariantStartOp>();
        self.hint::<InvariantEndOp>();
        self.hint::<LaunderInvariantGroupOp>();
        self.hint::<StripInvariantGroupOp>();
        self.hint::<NoAliasScopeDeclOp>();
        // "Not known to be constant" is always a right answer.
        self.add(|t, _: IsConstantOp| t.zero());
    }

    fn add_memory(&mut self) {
        self.add(|t, op: AllocaOp| t.alloca(op));
        self.add(|t, _: StackSaveOp| t.save_stack());
        self.add(|t, op: StackRestoreOp| t.restore_stack(op));
        self.add(|t, op: GEPOp| t.element_address(op));
        self.add(|t, op: LoadOp| t.load(op));
        self.add(|t, op: StoreOp| t.store(op));
        self.add(|t, _: MemcpyOp| t.bulk("memcpy", None));
        self.add(|t, _: MemmoveOp| t.bulk("memmove", None));
        self.add(|t, _: MemsetOp| t.bulk("memset", None));
        self.add(|t, op: MemcpyInlineOp| t.bulk("memcpy", Some(op.len_attr(t.ir))));
        self.add(|t, op: MemsetInlineOp| t.bulk("memset", Some(op.len_attr(t.ir))));
        self.add(|t, op: AtomicRMWOp| t.read_modify_write(op));
        self.add(|t, op: AtomicCmpXchgOp| t.compare_exchange(op));
        self.add(|t, _: FenceOp| t.fence());
    }

    fn add_integers(&mut self) {
        self.lanewise::<AddOp>(Wrapping(Opcode::Iadd));
        self.lanewise::<SubOp>(Wrapping(Opcode::Isub));
        self.lanewise::<MulOp>(Wrapping(Opcode::Imul));
        self.lanewise::<ShlOp>(Wrapping(Opcode::Ishl));
        self.lanewise::<AndOp>(Bitwise(Opcode::Band));
        self.lanewise::<OrOp>(Bitwise(Opcode::Bor));
        self.lanewise::<XOrOp>(Bitwise(Opcode::Bxor));
        self.lanewise::<LShrOp>(ShiftRight(Unsigned));
        self.lanewise::<AShrOp>(ShiftRight(Signed));
        self.lanewise::<UDivOp>(Divide(Opcode::Udiv));
        self.lanewise::<SDivOp>(Divide(Opcode::Sdiv));
        self.lanewise::<URemOp>(Divide(Opcode::Urem));
        self.lanewise::<SRemOp>(Divide(Opcode::Srem));
        self.lanewise::<SMaxOp>(Extremum(IntCC::SignedGreaterThan));
        self.lanewise::<SMinOp>(Extremum(IntCC::SignedLessThan));
        self.lanewise::<UMaxOp>(Extremum(IntCC::UnsignedGreaterThan));
        self.lanewise::<UMinOp>(Extremum(IntCC::UnsignedLessThan));
        self.lanewise::<SCmpOp>(Order(IntCC::SignedLessThan));
        self.lanewise::<UCmpOp>(Order(IntCC::UnsignedLessThan));
        self.add(|t, op: ICmpOp| t.lanewise(op.predicate(t.ir).into()));
        self.lanewise::<AbsOp>(Magnitude);
        self.lanewise::<CtPopOp>(CountOnes);
        self.lanewise::<CountLeadingZerosOp>(LeadingZeros);
        self.lanewise::<CountTrailingZerosOp>(TrailingZeros);
        self.lanewise::<BitReverseOp>(ReverseBits);
        self.lanewise::<ByteSwapOp>(ReverseBytes);
        self.lanewise::<FshlOp>(FunnelShift(Opcode::Rotl));
        self.lanewise::<FshrOp>(FunnelShift(Opcode::Rotr));
        self.lanewise::<SAddSatOp>(Saturating(Add, Signed));
        self.lanewise::<UAddSatOp>(Saturating(Add, Unsigned));
        self.lanewise::<SSubSatOp>(Saturating(Sub, Signed));
        self.lanewise::<USubSatOp>(Saturating(Sub, Unsigned));
        self.lanewise::<SShlSatOp>(Saturating(Shl, Signed));
        self.lanewise::<UShlSatOp>(Saturating(Shl, Unsigned));
        self.add(|t, _: SAddWithOverflowOp| t.with_overflow(Add, Signed));
        self.add(|t, _: UAddWithOverflowOp| t.with_overflow(Add, Unsigned));
        self.add(|t, _: SSubWithOverflowOp| t.with_overflow(Sub, Signed));
        self.add(|t, _: USubWithOverflowOp| t.with_overflow(Sub, Unsigned));
        self.add(|t, _: SMulWithOverflowOp| t.with_overflow(Mul, Signed));
        self.add(|t, _: UMulWithOverflowOp| t.with_overflow(Mul, Unsigned));
        self.lanewise::<SExtOp>(Resize(Signed));
        self.lanewise::<ZExtOp>(Resize(Unsigned));
        self.lanewise::<TruncOp>(Resize(Unsigned));
        self.lanewise::<PtrToIntOp>(Resize(Unsigned));
        self.lanewise::<IntToPtrOp>(Resize(Unsigned));
        self.lanewise::<AddrSpaceCastOp>(Resize(Unsigned));
    }

    fn add_floats(&mut self) {
        self.lanewise::<FAddOp>(Float(Opcode::Fadd));
        self.lanewise::<FSubOp>(Float(Opcode::Fsub));
        self.lanewise::<FMulOp>(Float(Opcode::Fmul));
        self.lanewise::<FDivOp>(Float(Opcode::Fdiv));
        self.lanewise::<FNegOp>(Float(Opcode::Fneg));
        self.lanewise::<FAbsOp>(Float(Opcode::Fabs));
        self.lanewise::<SqrtOp>(Float(Opcode::Sqrt));
        self.lanewise::<CopySignOp>(Float(Opcode::Fcopysign));
        self.lanewise::<FCeilOp>(Float(Opcode::Ceil));
        self.lanewise::<FFloorOp>(Float(Opcode::Floor));
        self.lanewise::<FTruncOp>(Float(Opcode::Trunc));
        self.lanewise::<RoundEvenOp>(Float(Opcode::Nearest));
        self.lanewise::<RintOp>(Float(Opcode::Nearest));
        self.lanewise::<NearbyintOp>(Float(Opcode::Nearest));
        self.lanewise::<MaximumOp>(Float(Opcode::Fmax));
        self.lanewise::<MinimumOp>(Float(Opcode::Fmin));
        self.lanewise::<MaxNumOp>(NumberExtremum(Opcode::Fmax));
        self.lanewise::<MinNumOp>(NumberExtremum(Opcode::Fmin));
        self.lanewise::<FMAOp>(Float(Opcode::Fma));
        self.add(|t, _: FMulAddOp| t.lanewise(if t.has_fma { Float(Opcode::Fma) } else { MultiplyThenAdd }));
        self.add(|t, op: FCmpOp| t.lanewise(op.predicate(t.ir).into()));
        self.add(|t, op: IsFPClassOp| t.lanewise(InClass(op.bit(t.ir) as u32)));
        self.lanewise::<FPExtOp>(Convert);
        self.lanewise::<FPTruncOp>(Convert);
        self.lanewise::<SIToFPOp>(IntToFloat(Signed));
        self.lanewise::<UIToFPOp>(IntToFloat(Unsigned));
        self.lanewise::<FPToSIOp>(FloatToInt(Signed));
        self.lanewise::<FPToUIOp>(FloatToInt(Unsigned));
        self.lanewise::<FRemOp>(Libm("fmod"));
        self.lanewise::<RoundOp>(Libm("round"));
        self.lanewise::<PowOp>(Libm("pow"));
        self.lanewise::<ExpOp>(Libm("exp"));
        self.lanewise::<Exp2Op>(Libm("exp2"));
        self.lanewise::<Exp10Op>(Libm("exp10"));
        self.lanewise::<LogOp>(Libm("log"));
        self.lanewise::<Log2Op>(Libm("log2"));
        self.lanewise::<Log10Op>(Libm("log10"));
        self.lanewise::<SinOp>(Libm("sin"));
        self.lanewise::<CosOp>(Libm("cos"));
        self.lanewise::<TanOp>(Libm("tan"));
        self.lanewise::<ASinOp>(Libm("asin"));
        self.lanewise::<ACosOp>(Libm("acos"));
        self.lanewise::<ATanOp>(Libm("atan"));
        self.lanewise::<ATan2Op>(Libm("atan2"));
        self.lanewise::<SinhOp>(Libm("sinh"));
        self.lanewise::<CoshOp>(Libm("cosh"));
        self.lanewise::<TanhOp>(Libm("tanh"));
        self.lanewise::<LroundOp>(RoundToInt("llround"));
        self.lanewise::<LlroundOp>(RoundToInt("llround"));
        self.lanewise::<LrintOp>(RoundToInt("llrint"));
        self.lanewise::<LlrintOp>(RoundToInt("llrint"));
        self.add(|t, _: PowIOp| t.with_exponent(IntegerPower));
        self.add(|t, _: LoadExpOp| t.with_exponent(Scale));
        self.add(|t, _: SincosOp| t.pair([Libm("sin"), Libm("cos")]));
        self.add(|t, _: FractionExpOp| t.pair([Fraction, Exponent]));
    }

    fn add_vectors(&mut self) {
        self.add(|t, op: ExtractElementOp| t.extract_element(op));
        self.add(|t, op: InsertElementOp| t.insert_element(op));
        self.add(|t, op: ShuffleVectorOp| t.shuffle(op));
        self.add(|t, _: StepVectorOp| t.step_vector());
        self.add(|t, op: VectorExtractOp| t.extract_vector(op));
        self.add(|t, op: VectorInsertOp| t.insert_vector(op));
        self.add(|t, op: VectorInterleave2Op| t.interleave(op));
        self.add(|t, op: VectorDeinterleave2Op| t.deinterleave(op));
        self.add(|t, op: MaskedLoadOp| t.masked_load(Consecutive(op.data(t.ir)), op.mask(t.ir), op.pass_thru(t.ir)));
        self.add(|t, op: MaskedExpandLoadOp| {
            t.masked_load(Compressed(op.ptr(t.ir)), op.mask(t.ir), Some(op.passthru(t.ir)))
        });
        self.add(|t, op: MaskedGatherOp| {
            t.masked_load(Scattered(op.ptrs(t.ir)), op.mask(t.ir), op.pass_thru(t.ir).first().copied())
        });
        self.add(|t, op: MaskedStoreOp| t.masked_store(Consecutive(op.data(t.ir)), op.mask(t.ir), op.value(t.ir)));
        self.add(|t, op: MaskedCompressStoreOp| {
            t.masked_store(Compressed(op.ptr(t.ir)), op.mask(t.ir), op.value(t.ir))
        });
        self.add(|t, op: MaskedScatterOp| t.masked_store(Scattered(op.ptrs(t.ir)), op.mask(t.ir), op.value(t.ir)));
        self.reduction::<VectorReduceAddOp>(Wrapping(Opcode::Iadd));
        self.reduction::<VectorReduceMulOp>(Wrapping(Opcode::Imul));
        self.reduction::<VectorReduceAndOp>(Bitwise(Opcode::Band));
        self.reduction::<VectorReduceOrOp>(Bitwise(Opcode::Bor));
        self.reduction::<VectorReduceXorOp>(Bitwise(Opcode::Bxor));
        self.reduction::<VectorReduceSMaxOp>(Extremum(IntCC::SignedGreaterThan));
        self.reduction::<VectorReduceSMinOp>(Extremum(IntCC::SignedLessThan));
        self.reduction::<VectorReduceUMaxOp>(Extremum(IntCC::UnsignedGreaterThan));
        self.reduction::<VectorReduceUMinOp>(Extremum(IntCC::UnsignedLessThan));
        self.reduction::<VectorReduceFMaxOp>(NumberExtremum(Opcode::Fmax));
        self.reduction::<VectorReduceFMinOp>(NumberExtremum(Opcode::Fmin));
        self.reduction::<VectorReduceFMaximumOp>(Float(Opcode::Fmax));
        self.reduction::<VectorReduceFMinimumOp>(Float(Opcode::Fmin));
        self.reduction::<VectorReduceFAddOp>(Float(Opcode::Fadd));
        self.reduction::<VectorReduceFMulOp>(Float(Opcode::Fmul));
    }
}
