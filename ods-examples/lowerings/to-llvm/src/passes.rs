//! The whole lowering as a pass, and its parts under the names that `mlir-opt` gives them.

use opdef::builtin::ModuleOp;
use opdef::prelude::*;
use opdef_llvm::Llvm;

use crate::driver::{Part, lower_parts, lower_to_llvm};
use crate::func::EMIT_C_INTERFACE;

/// Adds the `llvm` dialect and the passes of this crate to `context`.
pub fn register(context: &mut Context) {
    context.register(Llvm).register_pass::<LowerToLlvm>().register_pass::<ConvertFuncToLlvm>();
    context.register_pass::<RequestCWrappers>();
    register_steps(context);
}

/// Lowers everything to the `llvm` dialect, and fails at an op that it cannot lower.
///
/// It knows func, arith, cf, scf, ub, affine, memref, math and index, and each dialect that implements `ToLlvm`.
#[derive(Debug, Pass)]
#[pass(name = "lower-to-llvm", on = ModuleOp)]
struct LowerToLlvm;

impl Run for LowerToLlvm {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        lower_to_llvm(ir, op)
    }
}

/// Marks each `func.func` with `llvm.emit_c_interface`.
#[derive(Debug, Pass)]
#[pass(name = "llvm-request-c-wrappers", on = opdef_func::FuncOp)]
struct RequestCWrappers;

impl Run for RequestCWrappers {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        ir.set_attr(op, EMIT_C_INTERFACE, Attribute::unit());
        Ok(())
    }
}

/// Lowers `func` to the `llvm` dialect.
#[derive(Debug, Pass)]
#[pass(name = "convert-func-to-llvm", on = ModuleOp)]
struct ConvertFuncToLlvm {
    /// The bits of an `index`. Only 64 is supported, for which 0 also stands.
    index_bitwidth: u32,
    /// Passes each memref as a bare pointer. A function stays if a type leaves a size, a stride or an offset open.
    use_bare_ptr_memref_call_conv: bool,
}

impl Run for ConvertFuncToLlvm {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        let parts: &[Part] =
            if self.use_bare_ptr_memref_call_conv { &[Part::Func, Part::BarePointers] } else { &[Part::Func] };
        run_step(ir, op, parts, self.index_bitwidth)
    }
}

macro_rules! steps {
    ($($(#[$attribute:meta])* $pass:ident = $parts:expr;)*) => {
        $(
            #[derive(Debug, Pass)]
            $(#[$attribute])*
            struct $pass {
                /// The bits of an `index`. Only 64 is supported, for which 0 also stands.
                index_bitwidth: u32,
            }

            impl Run for $pass {
                fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
                    run_step(ir, op, $parts, self.index_bitwidth)
                }
            }
        )*

        fn register_steps(context: &mut Context) {
            $(context.register_pass::<$pass>();)*
        }
    };
}

fn run_step(ir: &mut Ir, op: Op, parts: &[Part], index_bitwidth: u32) -> Result<()> {
    if !matches!(index_bitwidth, 0 | 64) {
        return Err(op.plain_error(ir, format_args!("an index is lowered to 64 bits, and not to {index_bitwidth}")));
    }
    lower_parts(ir, op, parts)
}

steps! {
    /// Lowers to the `llvm` dialect all that `lower-to-llvm` does but `scf` and `affine`, and leaves the rest.
    #[pass(name = "convert-to-llvm", on = ModuleOp)]
    ConvertToLlvm = Part::DIRECT;

    /// Lowers `arith` to the `llvm` dialect.
    #[pass(name = "convert-arith-to-llvm")]
    ConvertArithToLlvm = &[Part::Arith];

    /// Lowers `cf` to the `llvm` dialect.
    #[pass(name = "convert-cf-to-llvm", on = ModuleOp)]
    ConvertCfToLlvm = &[Part::Cf];

    /// Lowers `index` to the `llvm` dialect.
    #[pass(name = "convert-index-to-llvm")]
    ConvertIndexToLlvm = &[Part::Index];

    /// Lowers `math` to the `llvm` dialect. On a function, it leaves the ops that need a declaration in the module.
    #[pass(name = "convert-math-to-llvm")]
    ConvertMathToLlvm = &[Part::Math];

    /// Lowers `math` to calls of the C library, or to the intrinsics that stand for those.
    #[pass(name = "convert-math-to-libm", on = ModuleOp)]
    ConvertMathToLibm = &[Part::Math];

    /// Lowers `ub` to the `llvm` dialect.
    #[pass(name = "convert-ub-to-llvm")]
    ConvertUbToLlvm = &[Part::Ub];

    /// Lowers `memref` to the `llvm` dialect, but for the views that `expand-strided-metadata` replaces.
    #[pass(name = "finalize-memref-to-llvm", on = ModuleOp)]
    FinalizeMemRefToLlvm = &[Part::MemRef];
}
