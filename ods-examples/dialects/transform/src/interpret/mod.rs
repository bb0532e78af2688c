//! Running scripts.

mod entity;
mod failure;
mod invalidation;
mod pass;
mod run;
mod state;
mod tracking;

use opdef::prelude::*;
use opdef::syntax::PrintOptions;

pub use self::entity::Entity;
pub use self::failure::{Failure, FailureMode, Outcome};
pub use self::pass::Interpret;
pub use self::run::run_script;
pub use self::state::State;

pub(crate) use self::run::Policy;

/// An op as a message shows it: in the generic form, and on lines of its own if it needs several.
pub(crate) fn shown(ir: &Ir, op: Op) -> String {
    let text = op.display(ir).with(PrintOptions::new().generic(true).local_scope(true)).to_string();
    if text.contains('\n') { format!("\n{text}") } else { text }
}

/// A handle as a message shows it.
pub(crate) fn shown_handle(ir: &Ir, handle: Value) -> String {
    match handle.definition(ir) {
        opdef::ir::Definition::Result(op, _) => shown(ir, op).trim_start().to_owned(),
        opdef::ir::Definition::Argument(_, index) => {
            format!("<block argument> of type '{}' at index: {index}", handle.ty(ir))
        }
        opdef::ir::Definition::Outside => "<unknown value>".into(),
    }
}
