//! MLIR's `func` dialect: functions, and calls to them.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_func::{Func, FuncOp};
//!
//! let mut context = Context::new();
//! context.register(Func);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("func.func private @square(f32) -> f32", "math.mlir")?;
//!
//! let function = module.children(&ir).find_map(|op| op.cast::<FuncOp>(&ir)).unwrap();
//! assert_eq!(function.function_type(&ir).inputs(), [Type::F32]);
//! assert!(function.is_external(&ir));
//! # Ok::<(), Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod call;
mod function;

use opdef::prelude::*;
use opdef_cf::{BranchOp, Cf};

pub use crate::call::{CallIndirectOp, CallOp, ConstantOp};
pub use crate::function::{FuncOp, ReturnOp};

/// Functions, and calls to them.
#[derive(Debug, Dialect)]
#[dialect(
    name = "func",
    ops = [CallOp, CallIndirectOp, ConstantOp, FuncOp, ReturnOp],
    interfaces = [Inliner, MaterializeConstant],
    depends = [Cf],
)]
pub struct Func;

impl Inliner for Func {
    fn allows_call(&self, ir: &Ir, call: Op, callee: Op) -> bool {
        !call.cast::<CallOp>(ir).is_some_and(|call| call.no_inline(ir))
            && !callee.cast::<FuncOp>(ir).is_some_and(|callee| callee.no_inline(ir))
    }

    fn branch_op(&self, _: &Ir) -> Option<OpName> {
        Some(BranchOp::NAME)
    }
}

impl MaterializeConstant for Func {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        let name = value.cast::<FlatSymbolRefAttr>()?;
        let ty = ty.cast::<FunctionType>()?;
        Some(*builder.create(ConstantOp::build(name).returning(ty)))
    }
}
