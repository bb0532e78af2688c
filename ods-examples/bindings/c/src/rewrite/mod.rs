//! Rewriters, patterns, and the drivers that apply them.

mod greedy;
mod pattern;
mod rewriter;

pub(crate) use self::pattern::{CallbackPattern, MlirRewritePatternSet};
