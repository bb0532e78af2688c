//! Compiles MLIR to machine code with Cranelift, to run in this process or to link. It needs no LLVM.
//!
//! ```
//! use opdef::{Context, Ir};
//! use opdef_native::{Compiler, MemRef};
//!
//! let source = "
//!     func.func @first(%values: memref<?xf64>) -> f64 {
//!       %zero = arith.constant 0 : index
//!       %value = memref.load %values[%zero] : memref<?xf64>
//!       return %value : f64
//!     }";
//! let mut context = Context::new();
//! opdef_native::register(&mut context);
//! let mut ir = Ir::new(context);
//! let module = ir.parse(source, "first.mlir")?;
//! module.verify(&ir)?;
//!
//! let program = Compiler::new().compile(&mut ir, module)?;
//! let first = program.function("first")?.typed::<fn(MemRef<f64>) -> f64>()?;
//! // SAFETY: the function only reads the first element, and there is one.
//! assert_eq!(unsafe { first.call(&[1.5, 2.5][..]) }?, 1.5);
//! # Ok::<(), opdef::Diagnostic>(())
//! ```
//!
//! Compiling is safe. Calling is `unsafe`, because the program runs as it is, with no sandbox.

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/running.md")]
mod manual {}

mod compiler;
mod constant;
mod data;
mod emit;
mod layout;
mod link;
mod machine;
mod optimize;
mod pipeline;
mod refusal;
mod run;
mod scalar;
mod support;
mod symbols;
mod translate;

pub use self::compiler::{Compiler, Level};
pub use self::run::{
    Argument, Buffer, Datum, Function, FunctionPointer, HostFunction, MemRef, Parameter, Primitive, Program, Results,
    TypedFunction,
};

/// Adds the dialects that can be compiled, and their lowerings.
pub fn register(context: &mut opdef::Context) {
    context
        .register(opdef_affine::Affine)
        .register(opdef_arith::Arith)
        .register(opdef_cf::Cf)
        .register(opdef_func::Func)
        .register(opdef_index::IndexDialect)
        .register(opdef_math::Math)
        .register(opdef_memref::MemRef)
        .register(opdef_scf::Scf)
        .register(opdef_ub::Ub);
    opdef_to_llvm::register(context);
}
