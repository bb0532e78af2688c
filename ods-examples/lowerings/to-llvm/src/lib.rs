//! Lowers func, arith, cf, scf, ub, affine, memref, math and index, and any dialect that implements [`ToLlvm`], to
//! the `llvm` dialect.
//!
//! ```
//! use opdef::prelude::*;
//!
//! let mut context = Context::new();
//! context.register(opdef_func::Func).register(opdef_memref::MemRef);
//! opdef_to_llvm::register(&mut context);
//! let mut ir = Ir::new(context);
//! let source = "func.func @get(%cell: memref<f32>) -> f32 { %x = memref.load %cell[] : memref<f32>  return %x : f32 }";
//! let module = ir.parse(source, "cell.mlir")?;
//!
//! opdef_to_llvm::lower_to_llvm(&mut ir, module)?;
//! let text = module.display(&ir).to_string();
//! assert!(text.contains("llvm.func @get(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64) -> f32"));
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod affine;
mod arith;
mod blocks;
mod build;
mod cf;
mod driver;
mod elementwise;
mod emulate;
mod func;
mod index;
mod interface;
mod math;
mod memref;
mod passes;
mod symbols;
mod types;
mod ub;

pub use self::driver::lower_to_llvm;
pub use self::interface::ToLlvm;
pub use self::memref::Descriptor;
pub use self::passes::register;
pub use self::symbols::{c_string, call_c};
