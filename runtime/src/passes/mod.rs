//! The passes that every [`Context`] knows. They know ops only through traits and interfaces.

mod canonicalize;
mod reconcile_casts;
mod view_op_graph;

pub use canonicalize::Canonicalizer;
pub use reconcile_casts::ReconcileCasts;
pub use view_op_graph::ViewOpGraph;

use crate::Context;

pub(crate) fn register(context: &mut Context) {
    context.register_pass::<Canonicalizer>();
    context.register_pass::<ReconcileCasts>();
    context.register_pass::<ViewOpGraph>();
}
