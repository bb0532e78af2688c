//! Both sides of a call.

use cranelift_codegen::ir::{self as clif, AbiParam, ArgumentPurpose, InstBuilder};
use opdef::interfaces::Call;
use opdef::{Op, Result, Type, Value};
use opdef_llvm::{CallOp, FuncOp, ReturnOp, TailCallKind};
use smallvec::SmallVec;

use super::abi::{Abi, check_foreign_types};
use super::memory::Place;
use super::{Parts, Translator};
use crate::emit::plain_access;
use crate::scalar::ADDRESS;
use crate::symbols::Target;

/// The registers for arguments on x86-64.
const INTEGER_REGISTERS: usize = 6;
const FLOAT_REGISTERS: usize = 8;
/// The bytes between the words that an entry is given.
const WORD: i32 = 16;

/// Cranelift reuses a stack slot once its value seems dead, which a second return would expose.
const RETURNS_TWICE: [&str; 6] = ["setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "getcontext"];

enum Callee {
    Direct(Target),
    Indirect(clif::Value),
    Variadic(clif::Value),
}

impl Translator<'_> {
    /// Starts a function with this signature, and gives its parameters.
    fn begin(&mut self, signature: clif::Signature) -> Parts {
        self.e.func.signature = signature;
        let block = self.e.create_block();
        self.e.append_block_params_for_function_params(block);
        self.e.switch_to_block(block);
        self.e.ensure_inserted_block();
        Parts::from_slice(self.e.block_params(block))
    }

    fn abi_of(&mut self, function: FuncOp) -> Result<Abi> {
        let ty = function.function_type(self.ir);
        self.abi(&ty.inputs, ty.returned(), &[*function])
    }

    pub(super) fn receive_arguments(&mut self, function: FuncOp, arguments: &[Value]) -> Result<()> {
        let abi = self.abi_of(function)?;
        let values = self.begin(self.signature(&abi));
        let parts = self.receive(&abi.parameters, &values[usize::from(abi.result_in_memory.is_some())..]);
        let mut rest = &parts[..];
        for &argument in arguments {
            let own;
            (own, rest) = rest.split_at(self.shape_of(argument)?.part_count());
            self.define(argument, own);
        }
        self.abi = abi;
        Ok(())
    }

    pub(super) fn return_value(&mut self, op: ReturnOp) -> Result<()> {
        let parts = op.arg(self.ir).map(|value| self.parts(value)).unwrap_or_default();
        if let Some(shape) = self.abi.result_in_memory.clone() {
            let address = self.e.func.special_param(ArgumentPurpose::StructReturn).expect("the signature has one");
            self.write(&shape, Place::plain(address), &parts);
        }
        self.free_back_to(None);
        let results = self.send(&self.abi.results.clone(), &parts);
        self.e.ins().return_(&results);
        Ok(())
    }

    /// Makes the function through which Rust calls `function`. See `Entry` in [`crate::run`].
    pub(super) fn entry(&mut self, function: FuncOp, symbol: u32) -> Result<()> {
        let abi = self.abi_of(function)?;
        let mut signature = clif::Signature::new(self.e.func.signature.call_conv);
        signature.params.push(AbiParam::new(ADDRESS));
        let words = self.begin(signature)[0];
        let mut arguments = Parts::new();
        for (index, passing) in (0..).zip(&abi.parameters) {
            arguments.push(self.e.ins().load(passing.part.register(), plain_access(), words, WORD * index));
        }
        let results = self.emit_call(Callee::Direct(Target::Symbol(symbol)), &abi, &arguments)?;
        for (index, result) in (0..).zip(results) {
            self.e.ins().store(plain_access(), result, words, WORD * index);
        }
        self.e.ins().return_(&[]);
        Ok(())
    }

    pub(super) fn call(&mut self, op: CallOp) -> Result<()> {
        let ir = self.ir;
        if op.tail_call_kind(ir) == TailCallKind::MustTail {
            return Err(self.refuse("a guaranteed tail call"));
        }
        if !op.op_bundle_sizes(ir).is_empty() {
            return Err(self.refuse("an operand bundle"));
        }
        let arguments = op.call_arguments(ir);
        let inputs: SmallVec<[Type; 8]> = ir.types_of(arguments).collect();
        let result = op.result(ir).map(|result| result.ty(ir));
        let mut annotated: SmallVec<[Op; 2]> = SmallVec::from_slice(&[*op]);
        let mut callee = match op.callee(ir) {
            None => Callee::Indirect(self.scalar(op.callee_operands(ir)[0])),
            Some(name) => {
                let symbol = self.e.symbols.resolve(ir, *op, name)?;
                if RETURNS_TWICE.contains(&name.as_str()) {
                    return Err(self.refuse("a function that returns twice"));
                }
                annotated.push(self.e.symbols[symbol].op);
                Callee::Direct(Target::Symbol(symbol))
            }
        };
        if !matches!(callee, Callee::Direct(target) if self.e.symbols.is_defined(target)) {
            check_foreign_types(ir, *op, op.cconv(ir), &inputs, result)?;
        }
        // Linux on AArch64 passes variadic arguments like any others.
        if op.var_callee_type(ir).is_some() && cfg!(any(target_arch = "x86_64", target_vendor = "apple")) {
            callee = match callee {
                Callee::Direct(target) => Callee::Variadic(self.address(target)),
                Callee::Indirect(address) | Callee::Variadic(address) => Callee::Variadic(address),
            };
        }

        let abi = self.abi(&inputs, result, &annotated)?;
        let parts: Parts = arguments.iter().flat_map(|&argument| self.parts(argument)).collect();
        let results = self.emit_call(callee, &abi, &parts)?;
        if result.is_some() { self.give(&results) } else { Ok(()) }
    }

    fn emit_call(&mut self, callee: Callee, abi: &Abi, parts: &[clif::Value]) -> Result<Parts> {
        let mut signature = self.signature(abi);
        let mut arguments = self.send(&abi.parameters, parts);
        for (argument, passing) in arguments.iter_mut().zip(&abi.parameters) {
            // Cranelift copies whole words, and would read past the end.
            if let Some(size) = passing.copied.filter(|size| !size.is_multiple_of(8)) {
                let padded = self.slot(size.next_multiple_of(8), 8);
                let size = self.e.int(64, size.into());
                self.e.call_routine("memcpy", &[padded, *argument, size], None);
                *argument = padded;
            }
        }
        if let Some(shape) = &abi.result_in_memory {
            arguments.insert(0, self.slot(shape.layout.size, shape.layout.align));
        }

        let call = match callee {
            Callee::Direct(target) => {
                let callee = self.e.import(target, signature);
                self.e.ins().call(callee, &arguments)
            }
            Callee::Indirect(address) => {
                let signature = self.e.import_signature(signature);
                self.e.ins().call_indirect(signature, address, &arguments)
            }
            Callee::Variadic(address) => {
                let thunk = self.add_thunk_arguments(&mut signature, &mut arguments, address)?;
                let callee = self.e.import(thunk, signature);
                self.e.ins().call(callee, &arguments)
            }
        };
        Ok(match &abi.result_in_memory {
            Some(shape) => self.read(shape, Place::plain(arguments[0])),
            None => self.receive(&abi.results, &Parts::from_slice(self.e.inst_results(call))),
        })
    }

    /// Repeats `address` as an argument until one copy is on the stack, and gives the thunk that jumps there.
    fn add_thunk_arguments(
        &self,
        signature: &mut clif::Signature,
        arguments: &mut Parts,
        address: clif::Value,
    ) -> Result<Target> {
        let is_wide =
            |it: &AbiParam| it.value_type.bytes() > 8 || matches!(it.purpose, ArgumentPurpose::StructArgument(_));
        if !cfg!(target_arch = "x86_64") {
            return Err(self.refuse("a variadic call on this machine"));
        }
        if signature.params.iter().any(is_wide) {
            return Err(self.refuse("an argument of over 64 bits in a variadic call"));
        }
        let integers = signature.params.iter().filter(|parameter| parameter.value_type.is_int()).count();
        let floats = signature.params.len() - integers;
        for _ in 0..=INTEGER_REGISTERS.saturating_sub(integers) {
            signature.params.push(AbiParam::new(ADDRESS));
            arguments.push(address);
        }
        let on_stack = integers.saturating_sub(INTEGER_REGISTERS) + floats.saturating_sub(FLOAT_REGISTERS);
        Ok(Target::VariadicThunk(8 * on_stack as u32))
    }
}
