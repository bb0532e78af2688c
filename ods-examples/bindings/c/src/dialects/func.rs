//! The `func` dialect.

use opdef::interface::Dyn;
use opdef::interfaces::{Callable, FunctionLike};
use opdef::{Ir, Op};

use crate::prelude::*;

fn function(ir: &Ir, op: Op) -> Dyn<dyn FunctionLike> {
    op.cast::<dyn FunctionLike>(ir).unwrap_or_else(|| misuse!("'{}' is no function", op.name(ir)))
}

dialect_handle!("func", mlirGetDialectHandle__func__);

export!(
    fn mlirFuncSetArgAttr(op: MlirOperation, position: isize, name: MlirStringRef, attr: MlirAttribute) {
        op.write(|ir, op| {
            let function = function(ir, op);
            let index = index(position, function.signature(ir).inputs().len());
            let attrs = function.argument_attrs(ir, index).with(name.intern(), attr.get());
            function.set_argument_attrs(ir, index, attrs);
        });
    }

    fn mlirFuncSetResultAttr(op: MlirOperation, position: isize, name: MlirStringRef, attr: MlirAttribute) {
        op.write(|ir, op| {
            let function = function(ir, op);
            let index = index(position, function.signature(ir).results().len());
            let attrs = function.result_attrs(ir, index).with(name.intern(), attr.get());
            function.set_result_attrs(ir, index, attrs);
        });
    }
);
