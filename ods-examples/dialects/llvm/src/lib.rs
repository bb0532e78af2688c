//! MLIR's `llvm` dialect: the instructions, intrinsics, types and metadata of LLVM IR. It links no LLVM.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_llvm::{FuncOp, Llvm, PointerType};
//!
//! let mut context = Context::new();
//! context.register(Llvm);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("llvm.func @printf(!llvm.ptr, ...) -> i32", "libc.mlir")?;
//!
//! let printf = module.children(&ir).find_map(|op| op.cast::<FuncOp>(&ir)).unwrap();
//! let ty = printf.function_type(&ir);
//! assert_eq!(ty.inputs, [PointerType::DEFAULT.into()]);
//! assert!(ty.is_variadic);
//! # Ok::<(), Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

/// Declares ops that have the same options, and differ only in their names and docs.
macro_rules! members {
    (@one [$($option:tt)*] $(#[$doc:meta])* $op:ident $name:literal) => {
        $(#[$doc])*
        #[op(name = $name, $($option)*)]
        pub struct $op;
    };
    ($options:tt $($(#[$doc:meta])* $op:ident = $name:literal,)*) => {
        $(members!(@one $options $(#[$doc])* $op $name);)*
    };
}

/// Declares [`TypeTransform`](opdef::traits::TypeTransform)s that are a summary and a function.
macro_rules! type_transforms {
    ($($name:ident: $summary:literal = $apply:expr;)*) => {$(
        struct $name;

        impl TypeTransform for $name {
            const SUMMARY: &str = $summary;

            fn apply(ty: Type) -> Option<Type> {
                let apply: fn(Type) -> Option<Type> = $apply;
                apply(ty)
            }
        }
    )*};
}

mod attrs;
mod bytecode;
pub mod constraints;
mod dialect;
mod inline;
mod intrinsics;
pub mod layout;
mod ops;
mod parameters;
mod slots;
mod types;

pub use self::attrs::*;
pub use self::dialect::Llvm;
pub use self::intrinsics::*;
pub use self::ops::*;
pub use self::types::*;
