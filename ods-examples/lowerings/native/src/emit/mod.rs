//! Arithmetic on LLVM's scalars, in Cranelift's instructions.
//!
//! Every method takes and gives values in the form that [`crate::scalar`] describes. Where LLVM gives poison, the
//! result is any value of that form.

mod bits;
mod checked;
mod convert;
mod float;
mod half;
mod integer;

use std::ops::{Deref, DerefMut};

use cranelift_codegen::ir::{self as clif, AbiParam, Endianness, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::FunctionBuilder;

pub(crate) use self::checked::Checked;
pub(crate) use self::integer::Sign;
use crate::symbols::{Symbols, Target};

/// The flags of a load or a store that is neither volatile nor atomic. Its address need not be aligned.
pub(crate) fn plain_access() -> MemFlagsData {
    MemFlagsData::new().with_notrap()
}

/// The flags of a bitcast, which say in what order lanes are joined.
pub(crate) fn little_endian() -> MemFlagsData {
    MemFlagsData::new().with_endianness(Endianness::Little)
}

/// Appends instructions to a function.
pub(crate) struct Emitter<'a> {
    pub(crate) builder: FunctionBuilder<'a>,
    pub(crate) symbols: &'a Symbols,
}

impl Emitter<'_> {
    pub(crate) fn type_of(&self, value: Value) -> clif::Type {
        self.func.dfg.value_type(value)
    }

    /// Lets the function call `target`.
    pub(crate) fn import(&mut self, target: Target, signature: clif::Signature) -> clif::FuncRef {
        let name = clif::ExternalName::user(self.func.declare_imported_user_function(target.into()));
        let signature = self.import_signature(signature);
        let colocated = self.symbols.is_near(target);
        self.import_function(clif::ExtFuncData { name, signature, colocated, patchable: false })
    }

    /// Calls the function `name` of the C runtime.
    pub(crate) fn call_routine(&mut self, name: &str, arguments: &[Value], result: Option<clif::Type>) -> clif::Inst {
        let mut signature = clif::Signature::new(self.func.signature.call_conv);
        signature.params.extend(arguments.iter().map(|&argument| AbiParam::new(self.type_of(argument))));
        signature.returns.extend(result.map(AbiParam::new));
        let callee = self.import(self.symbols.routine(name), signature);
        self.ins().call(callee, arguments)
    }

    /// Calls a function of the C runtime that returns a `result`.
    pub(crate) fn routine(&mut self, name: &str, arguments: &[Value], result: clif::Type) -> Value {
        let call = self.call_routine(name, arguments, Some(result));
        self.inst_results(call)[0]
    }
}

impl<'a> Deref for Emitter<'a> {
    type Target = FunctionBuilder<'a>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}

impl DerefMut for Emitter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
