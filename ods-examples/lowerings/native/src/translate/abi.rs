//! How arguments and results are passed: as LLVM does for the C calling convention.
//!
//! Each part of an argument is an argument of its own. A result with too many parts for the registers goes through
//! memory. Only vectors of other than 128 bits are passed in a way of our own, so they must stay within the module.

use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, AbiParam, ArgumentPurpose, InstBuilder, types};
use opdef::attributes::{ArrayAttr, TypeAttr};
use opdef::types::VectorType;
use opdef::{Attribute, Dictionary, Ir, Op, Result, Type};
use opdef_llvm::{CConv, FuncOp};
use smallvec::SmallVec;

use super::{Parts, Translator};
use crate::emit::Sign;
use crate::layout::{Part, Shape, VECTOR_BITS, flatten};
use crate::refusal::refuse;
use crate::scalar::{ADDRESS, Scalar};

const MAX_INTEGER_RESULTS: u32 = 3;
const MAX_FLOAT_RESULTS: usize = 2;
const MAX_BY_VALUE: u64 = 1 << 20;

/// The attributes of a parameter that change where it is passed, in ways that are not supported.
const UNSUPPORTED: [&str; 4] = ["llvm.inreg", "llvm.nest", "llvm.inalloca", "llvm.preallocated"];

/// How one part is passed.
#[derive(Clone, Copy)]
pub(super) struct Passing {
    pub(super) part: Part,
    /// How a narrow integer is extended.
    sign: Sign,
    pub(super) purpose: ArgumentPurpose,
    /// The exact size of what a `byval` pointer points to.
    pub(super) copied: Option<u64>,
}

#[derive(Default)]
pub(super) struct Abi {
    pub(super) parameters: SmallVec<[Passing; 8]>,
    /// The parts of the result that are returned in registers.
    pub(super) results: SmallVec<[Passing; 2]>,
    /// The shape of a result that is written through a hidden first parameter.
    pub(super) result_in_memory: Option<Rc<Shape>>,
}

impl Passing {
    fn parameter(self) -> AbiParam {
        let parameter = match self.part {
            Part::Scalar(Scalar::Float(format)) if format.width() == 16 => return AbiParam::new(types::F32),
            part => AbiParam::special(part.register(), self.purpose),
        };
        match self.sign {
            _ if !matches!(parameter.value_type, types::I8 | types::I16) => parameter,
            Sign::Signed => parameter.sext(),
            Sign::Unsigned => parameter.uext(),
        }
    }
}

impl Translator<'_> {
    /// `annotated` has the function or the call, or both, whose attributes say more about the types.
    pub(super) fn abi(&mut self, inputs: &[Type], result: Option<Type>, annotated: &[Op]) -> Result<Abi> {
        let mut abi = Abi::default();
        for (position, &ty) in inputs.iter().enumerate() {
            let parts = self.passing(ty, annotated, "arg_attrs", position)?;
            let is_for_result = parts.iter().any(|passing| passing.purpose == ArgumentPurpose::StructReturn);
            if is_for_result && (position > 0 || result.is_some()) {
                return Err(self.refuse("an 'llvm.sret' that is not first, or is beside a result,"));
            }
            abi.parameters.extend(parts);
        }
        let Some(result) = result else { return Ok(abi) };
        let parts = self.passing(result, annotated, "res_attrs", 0)?;
        let types = || parts.iter().map(|passing| passing.parameter().value_type);
        let integers: u32 = types().filter(|ty| ty.is_int()).map(|ty| ty.bits().div_ceil(64)).sum();
        if integers <= MAX_INTEGER_RESULTS && types().filter(|ty| !ty.is_int()).count() <= MAX_FLOAT_RESULTS {
            abi.results.extend(parts);
        } else {
            abi.result_in_memory = Some(self.shape(result)?);
        }
        Ok(abi)
    }

    fn passing(&mut self, ty: Type, annotated: &[Op], list: &str, position: usize) -> Result<SmallVec<[Passing; 8]>> {
        let ir = self.ir;
        let of = |op: &Op| op.attr(ir, list)?.cast::<ArrayAttr>()?.elements().get(position)?.cast::<Dictionary>();
        let dictionaries: SmallVec<[Dictionary; 2]> = annotated.iter().filter_map(of).collect();
        let get = |name: &str| -> Option<Attribute> { dictionaries.iter().find_map(|dictionary| dictionary.get(name)) };
        if let Some(name) = UNSUPPORTED.into_iter().find(|name| get(name).is_some()) {
            return Err(self.refuse(format_args!("the attribute '{name}'")));
        }
        let sign = if get("llvm.signext").is_some() { Sign::Signed } else { Sign::Unsigned };
        let mut purpose =
            if get("llvm.sret").is_some() { ArgumentPurpose::StructReturn } else { ArgumentPurpose::Normal };
        let mut copied = None;
        if let Some(pointee) = get("llvm.byval").and_then(|attr| attr.cast::<TypeAttr>()) {
            let layout = self.stored_shape(pointee.value())?.layout;
            let alignment = get("llvm.align").and_then(Attribute::as_i64).map_or(layout.align, i64::cast_unsigned);
            if alignment > 8 || layout.size > MAX_BY_VALUE || !cfg!(target_arch = "x86_64") {
                return Err(self.refuse("this use of 'llvm.byval'"));
            }
            purpose = ArgumentPurpose::StructArgument(layout.size.next_multiple_of(8) as u32);
            copied = Some(layout.size);
        }
        if purpose != ArgumentPurpose::Normal && (list != "arg_attrs" || !crate::layout::is_pointer(ty)) {
            return Err(self.refuse("'llvm.sret' or 'llvm.byval' on other than a pointer argument"));
        }
        Ok(self.part_types(ty)?.into_iter().map(|part| Passing { part, sign, purpose, copied }).collect())
    }

    pub(super) fn signature(&self, abi: &Abi) -> clif::Signature {
        let mut signature = clif::Signature::new(self.e.func.signature.call_conv);
        if abi.result_in_memory.is_some() {
            signature.params.push(AbiParam::special(ADDRESS, ArgumentPurpose::StructReturn));
        }
        signature.params.extend(abi.parameters.iter().map(|passing| passing.parameter()));
        signature.returns.extend(abi.results.iter().map(|passing| passing.parameter()));
        signature
    }

    /// From the form that parts have inside a function to the one they are passed in.
    pub(super) fn send(&mut self, passings: &[Passing], parts: &[clif::Value]) -> Parts {
        let send_one = |(passing, &value): (&Passing, &clif::Value)| match passing.part {
            Part::Scalar(Scalar::Int(width)) => self.e.fill(passing.sign, width, value),
            Part::Scalar(Scalar::Float(format)) if format.width() == 16 => {
                let bits = self.e.ins().uextend(types::I32, value);
                self.e.reinterpret(bits, types::F32)
            }
            _ => value,
        };
        passings.iter().zip(parts).map(send_one).collect()
    }

    /// The inverse of [`send`](Self::send). It trusts no bit beyond a part's width.
    pub(super) fn receive(&mut self, passings: &[Passing], values: &[clif::Value]) -> Parts {
        let receive_one = |(passing, &value): (&Passing, &clif::Value)| match passing.part {
            Part::Scalar(Scalar::Int(width)) => self.e.wrap(width, value),
            Part::Scalar(Scalar::Float(format)) if format.width() == 16 => {
                let bits = self.e.bits_of(value);
                self.e.ins().ireduce(types::I16, bits)
            }
            _ => value,
        };
        passings.iter().zip(values).map(receive_one).collect()
    }
}

/// Refuses the `user` of a function that other compilers' code may call, or be, unless both agree on how.
pub(crate) fn check_foreign(ir: &Ir, user: Op, function: FuncOp) -> Result<()> {
    let ty = function.function_type(ir);
    check_foreign_types(ir, user, function.cconv(ir), &ty.inputs, ty.returned())
}

pub(super) fn check_foreign_types(
    ir: &Ir,
    user: Op,
    convention: CConv,
    inputs: &[Type],
    result: Option<Type>,
) -> Result<()> {
    if !matches!(convention, CConv::C | CConv::Fast) {
        return Err(refuse(ir, user, "this calling convention, in a call that may leave the module,"));
    }
    let is_private = |ty: &Type| {
        let Some(vector) = ty.cast::<VectorType>() else { return false };
        let is_native = Scalar::of(vector.element()).is_some_and(Scalar::is_native);
        !is_native || opdef_llvm::layout::bit_size(*ty) != Some(VECTOR_BITS.into())
    };
    let mut types = flatten(inputs).into_iter().chain(flatten(result.as_slice())).flatten();
    match types.find(is_private) {
        Some(ty) => Err(refuse(ir, user, format_args!("a '{ty}', in a call that may leave the module,"))),
        None => Ok(()),
    }
}
