//! The errors for what cannot be compiled.

use std::fmt::Display;

use opdef::{Diagnostic, Ir, Op, Type};

/// `what` completes "cannot be compiled: ... is not supported".
pub(crate) fn refuse(ir: &Ir, op: impl Into<Op>, what: impl Display) -> Diagnostic {
    op.into().error(ir, format_args!("cannot be compiled: {what} is not supported"))
}

pub(crate) fn refuse_type(ir: &Ir, op: impl Into<Op>, ty: Type) -> Diagnostic {
    refuse(ir, op, format_args!("the type '{ty}'"))
}
