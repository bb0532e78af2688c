//! The pass `canonicalize`.

use std::borrow::Cow;
use std::sync::Arc;

use crate::pass::{Pass, PassOption, Run};
use crate::rewrite::{Greedy, Patterns, Simplify};
use crate::{Ir, Op, Result};

/// Brings ops into their canonical form.
///
/// It erases dead ops, folds, merges constants and applies the canonicalization patterns of every dialect, until
/// nothing changes or a limit is reached.
#[derive(Debug, Pass)]
#[pass(name = "canonicalize")]
#[non_exhaustive]
pub struct Canonicalizer {
    /// Visit ops from the first to the last.
    #[pass(default = true)]
    pub top_down: bool,
    /// How far to simplify regions: `normal` erases unused blocks and arguments, `aggressive` also merges blocks.
    pub region_simplify: Simplify,
    /// The most iterations, or -1 for any number.
    #[pass(default = 10)]
    pub max_iterations: i64,
    /// The most patterns to apply in one iteration, or -1 for any number.
    #[pass(default = -1)]
    pub max_num_rewrites: i64,
    /// Fail if a limit is reached.
    pub test_convergence: bool,
    /// The labels of patterns to leave out.
    pub disable_patterns: Vec<String>,
    /// The labels of the only patterns to apply.
    pub enable_patterns: Vec<String>,
}

impl Run for Canonicalizer {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let context = Arc::clone(ir.context());
        let mut patterns = Cow::Borrowed(Patterns::canonical(&context));
        if !self.enable_patterns.is_empty() {
            patterns.to_mut().retain(|label| self.enable_patterns.iter().any(|name| name == label));
        }
        if !self.disable_patterns.is_empty() {
            patterns.to_mut().retain(|label| self.disable_patterns.iter().all(|name| name != label));
        }
        let outcome = Greedy::new(&patterns)
            .top_down(self.top_down)
            .simplify(self.region_simplify)
            .max_iterations(self.max_iterations.try_into().ok())
            .max_rewrites(self.max_num_rewrites.try_into().ok())
            .run(ir, root)?;
        if let Some(warning) = outcome.warning {
            ir.emit(warning);
        }
        if self.test_convergence && !outcome.converged {
            return Err(root.plain_error(ir, "canonicalization did not converge"));
        }
        Ok(())
    }
}

const LEVELS: [(&str, Simplify); 3] =
    [("disabled", Simplify::Disabled), ("normal", Simplify::Normal), ("aggressive", Simplify::Aggressive)];

impl PassOption for Simplify {
    fn hint() -> String {
        LEVELS.map(|(name, _)| name).join("|")
    }

    fn parse(text: &str) -> Result<Self, String> {
        let level = LEVELS.iter().find(|(name, _)| *name == text).map(|&(_, level)| level);
        level.ok_or_else(|| format!("'{text}' is none of {}", Self::hint()))
    }

    fn to_text(&self) -> Option<String> {
        LEVELS.iter().find(|(_, level)| level == self).map(|&(name, _)| name.to_owned())
    }
}
