//! The types of LLVM IR that have no builtin counterpart.

mod compatible;
mod structs;
mod syntax;

use opdef::parametric::Parametric;
use opdef::prelude::*;
use opdef::types::VectorElement;

pub use self::compatible::is_compatible;
pub(crate) use self::compatible::{is_compatible_outer, is_float, is_loadable, is_scalable, is_vector};
pub use self::structs::{StructKind, StructType};

/// Whether `ty` is a `T`. Unlike a cast, this does not read the parameters.
pub(crate) fn is<T: Parametric>(ty: Type) -> bool {
    ty.params_of(T::DEF).is_some()
}

/// An address. It does not say what lies there: `!llvm.ptr`, or `!llvm.ptr<3>` in another address space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Type)]
#[type_def(mnemonic = "ptr", format = "(`<` $address_space^ `>`)?", interfaces = [VectorElement])]
pub struct PointerType {
    /// Which memory it points into. Ordinary memory is 0.
    #[param(default = 0)]
    pub address_space: u32,
}

impl PointerType {
    /// A pointer into ordinary memory.
    pub const DEFAULT: Self = Self { address_space: 0 };
}

impl VectorElement for PointerType {}

/// A fixed number of values of one type: `!llvm.array<4 x i32>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
#[type_def(parse = syntax::parse_array, print = syntax::print_array, verify = verify_array)]
pub struct ArrayType {
    /// The type of each value.
    pub element: Type,
    /// How many there are.
    pub len: u64,
}

fn verify_array(&ArrayType { element, .. }: &ArrayType) -> Result<(), String> {
    if !can_be_member(element) {
        return Err(format!("invalid array element type: '{element}'"));
    }
    Ok(())
}

/// Whether an array or a struct may hold `ty`.
fn can_be_member(ty: Type) -> bool {
    !(is::<VoidType>(ty) || is::<LabelType>(ty) || is::<MetadataType>(ty) || is::<FuncType>(ty) || is::<TokenType>(ty))
}

/// What a function takes and returns: `!llvm.func<i32 (ptr, ...)>`.
#[derive(Clone, Debug, PartialEq, Eq, Type)]
#[type_def(summary = "LLVM function type", parse = syntax::parse_func, print = syntax::print_func, verify = verify_func)]
pub struct FuncType {
    /// What it returns, which is [`VoidType`] for nothing.
    pub result: Type,
    /// The arguments that every call passes.
    pub inputs: Vec<Type>,
    /// Whether a call may pass more.
    pub is_variadic: bool,
}

impl FuncType {
    /// The type of a function with a fixed number of arguments.
    pub fn new(inputs: &[Type], result: Option<Type>) -> Self {
        Self { result: result.unwrap_or_else(|| VoidType.into()), inputs: inputs.to_vec(), is_variadic: false }
    }

    /// The type of the value that the function returns, if it returns one.
    pub fn returned(&self) -> Option<Type> {
        Some(self.result).filter(|&ty| !is::<VoidType>(ty))
    }
}

fn verify_func(ty: &FuncType) -> Result<(), String> {
    if is::<FuncType>(ty.result) || is::<MetadataType>(ty.result) || is::<LabelType>(ty.result) {
        return Err(format!("invalid function result type: '{}'", ty.result));
    }
    match ty.inputs.iter().find(|&&input| is::<VoidType>(input) || is::<FuncType>(input)) {
        Some(input) => Err(format!("invalid function argument type: '{input}'")),
        None => Ok(()),
    }
}

/// A type that only one target understands: `!llvm.target<"spirv.Image", f32, 1>`.
#[derive(Clone, Debug, PartialEq, Eq, Type)]
#[type_def(mnemonic = "target", parse = syntax::parse_target, print = syntax::print_target)]
pub struct TargetExtType {
    /// What the target calls it.
    pub name: Str,
    /// Its type parameters.
    pub types: Vec<Type>,
    /// Its integer parameters.
    pub integers: Vec<u32>,
}

impl TargetExtType {
    /// Whether it has a zero value, and may be the type of a global.
    pub(crate) fn has_zero(&self) -> bool {
        self.name.starts_with("spirv.")
    }

    pub(crate) fn fits_in_memory(&self) -> bool {
        self.has_zero() || self.name.as_str() == "aarch64.svcount"
    }
}

/// The result of a function that returns nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
pub struct VoidType;

/// A value whose origin must stay visible: it cannot be stored, selected or passed to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
#[type_def(summary = "LLVM token type")]
pub struct TokenType;

/// The type of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
pub struct LabelType;

/// The type of metadata that is passed to an intrinsic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
pub struct MetadataType;

/// A tile register of x86.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
#[type_def(mnemonic = "x86_amx")]
pub struct X86AmxType;

/// The float of PowerPC that is the sum of two `f64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Type)]
#[type_def(mnemonic = "ppc_fp128", interfaces = [VectorElement])]
pub struct PpcFp128Type;

impl VectorElement for PpcFp128Type {}

/// The type of the member at `index` of an array or a struct, if it has such a member.
pub fn member_type(aggregate: Type, index: u64) -> Option<Type> {
    match aggregate.cast::<ArrayType>() {
        Some(array) => Some(array.element).filter(|_| index < array.len),
        None => structs::field_type(aggregate, index),
    }
}

pub(crate) fn is_aggregate(ty: Type) -> bool {
    is::<ArrayType>(ty) || is::<StructType>(ty)
}
