//! Facts that are computed from the IR.

mod components;
mod dominance;
mod dominator_tree;
mod lengauer_tarjan;
mod repetition;

pub use dominance::{Dominance, PostDominance};
pub use dominator_tree::DominatorTree;
pub use repetition::Repetition;

pub(crate) use components::strong_components;
