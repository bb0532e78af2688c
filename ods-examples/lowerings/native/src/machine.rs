//! The machine that code is compiled for, which is the host.

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{ExternalName, Function};
use cranelift_codegen::isa::{OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{CodegenError, CodegenResult, Context, FinalizedRelocTarget};
use cranelift_module::default_libcall_names;

use crate::link::{Code, Relocation};
use crate::optimize::{Bodies, optimize};
use crate::symbols::{Symbols, Target};

const QUICK_ALIGNMENT: u64 = 16;
/// A loop that starts at a fixed place in a cache line runs at the same speed whatever comes before its function.
const OPTIMIZED_ALIGNMENT: u64 = 64;

/// Two settings of one code generator. Their functions can call each other.
pub(crate) struct Machine {
    pub(crate) quick: OwnedTargetIsa,
    optimizing: OwnedTargetIsa,
}

impl Machine {
    /// The code for an object file is position-independent.
    pub(crate) fn host(is_for_object: bool) -> Result<Self, String> {
        if !cfg!(all(unix, any(target_arch = "x86_64", target_arch = "aarch64"), target_endian = "little")) {
            return Err("only x86-64 and AArch64 on Unix are supported".to_owned());
        }
        let isa = |level, allocator| -> Result<OwnedTargetIsa, String> {
            let mut flags = settings::builder();
            let choices = [
                ("opt_level", level),
                ("regalloc_algorithm", allocator),
                ("is_pic", if is_for_object { "true" } else { "false" }),
                ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
                ("enable_llvm_abi_extensions", "true"),
                ("enable_probestack", "true"),
                ("probestack_strategy", "inline"),
                ("unwind_info", "false"),
            ];
            for (name, value) in choices {
                flags.set(name, value).map_err(|error| error.to_string())?;
            }
            cranelift_native::builder()?.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())
        };
        Ok(Self { quick: isa("none", "single_pass")?, optimizing: isa("speed", "backtracking")? })
    }

    /// Compiles `func`, and optimises it if there are `bodies` to inline from. `context` only lends its memory.
    pub(crate) fn compile(
        &self,
        context: &mut Context,
        symbols: &Symbols,
        func: &Function,
        bodies: Option<&Bodies<'_>>,
    ) -> CodegenResult<Code> {
        context.clear();
        context.func.clone_from(func);
        let Some(bodies) = bodies else { return emit(context, symbols, &*self.quick, QUICK_ALIGNMENT) };
        optimize(context, &*self.optimizing, bodies)?;
        match emit(context, symbols, &*self.optimizing, OPTIMIZED_ALIGNMENT) {
            // Cranelift's rewrites can form an instruction that it has no code for on this machine.
            Err(CodegenError::Unsupported(_)) => self.compile(context, symbols, func, None),
            outcome => outcome,
        }
    }
}

fn emit(context: &mut Context, symbols: &Symbols, isa: &dyn TargetIsa, alignment: u64) -> CodegenResult<Code> {
    context.compile(isa, &mut ControlPlane::default()).map_err(|error| error.inner)?;
    let buffer = &context.compiled_code().expect("the function was just compiled").buffer;

    let mut relocations = Vec::new();
    for relocation in buffer.relocs() {
        let target = match &relocation.target {
            FinalizedRelocTarget::ExternalName(ExternalName::LibCall(routine)) => {
                Some(symbols.routine(&default_libcall_names()(*routine)))
            }
            FinalizedRelocTarget::ExternalName(name) => Target::named(&context.func, name),
            FinalizedRelocTarget::Func(_) => None,
        };
        let target = target.expect("the code refers only to what the translation named");
        relocations.push(Relocation {
            offset: relocation.offset,
            kind: relocation.kind,
            target,
            addend: relocation.addend,
        });
    }
    Ok(Code { bytes: buffer.data().to_vec(), alignment: alignment.max(buffer.alignment.into()), relocations })
}

/// The code between a caller and a variadic function on x86-64.
///
/// Such a function expects `al` to bound the number of vector registers with arguments, and Cranelift cannot set a
/// register. The callee's address is an extra argument, `offset` bytes into those on the stack.
pub(crate) fn variadic_thunk(offset: u32) -> Code {
    const MOVE_8_TO_AL: [u8; 2] = [0xb0, 0x08];
    const JUMP_THROUGH_STACK: [u8; 3] = [0xff, 0xa4, 0x24];
    let past_return_address = (offset + 8).to_le_bytes();
    let bytes = [&MOVE_8_TO_AL[..], &JUMP_THROUGH_STACK, &past_return_address].concat();
    Code { bytes, alignment: 16, relocations: Vec::new() }
}
