//! The passes that every [`Context`] knows. They know ops only through traits and interfaces.

mod view_op_graph;

pub use view_op_graph::ViewOpGraph;

use crate::Context;

pub(crate) fn register(context: &mut Context) {
    context.register_pass::<ViewOpGraph>();
}
