//! The passes that every [`Context`] knows. They know ops only through traits and interfaces.

mod canonicalize;
mod cse;
mod explain_effects;
mod inline;
mod licm;
mod nesting;
mod reconcile_casts;
mod scope;
mod sink;
mod strip_debug_info;
mod symbol_dce;
mod symbol_privatize;
mod trivial_dce;
mod view_op_graph;

pub use canonicalize::Canonicalizer;
pub use cse::{Cse, cse};
pub use explain_effects::{ExplainEffects, explain_effects};
pub use inline::{Inline, inline};
pub use licm::{LoopInvariantCodeMotion, licm};
pub use reconcile_casts::ReconcileCasts;
pub use sink::{ControlFlowSink, sink};
pub use strip_debug_info::StripDebugInfo;
pub use symbol_dce::{SymbolDce, symbol_dce};
pub use symbol_privatize::SymbolPrivatize;
pub use trivial_dce::{TrivialDce, trivial_dce};
pub use view_op_graph::ViewOpGraph;

use crate::Context;

pub(crate) fn register(context: &mut Context) {
    context.register_pass::<Canonicalizer>();
    context.register_pass::<ControlFlowSink>();
    context.register_pass::<Cse>();
    context.register_pass::<ExplainEffects>();
    context.register_pass::<Inline>();
    context.register_pass::<LoopInvariantCodeMotion>();
    context.register_pass::<ReconcileCasts>();
    context.register_pass::<StripDebugInfo>();
    context.register_pass::<SymbolDce>();
    context.register_pass::<SymbolPrivatize>();
    context.register_pass::<TrivialDce>();
    context.register_pass::<ViewOpGraph>();
}
