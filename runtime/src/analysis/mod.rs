//! Facts that are computed from the IR.

mod dominance;
mod dominator_tree;
mod lengauer_tarjan;

pub use dominance::{Dominance, PostDominance};
pub use dominator_tree::DominatorTree;
