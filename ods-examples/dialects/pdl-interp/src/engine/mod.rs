//! Runs `pdl_interp`, compiled to instructions over registers.

mod compile;
mod decode;
mod machine;
mod natives;
mod program;

use std::fmt;
use std::sync::Arc;

use opdef::builtin::ModuleOp;
use opdef::prelude::*;
use opdef::rewrite::{Match, PatternEngine};
use opdef_pdl::PatternOp;

use self::machine::Found;
pub use self::natives::{Handle, Handles, NativeConstraint, NativeRewrite, Natives, Verdict};
use self::program::{Program, Target};
use crate::lower::{Lowering, Rewrites, check_names_are_free, patterns_in};

/// Compiled patterns, for [`Patterns::add_engine`]. They do not depend on the [`Ir`] that they were read from.
pub struct PdlPatterns(Program);

impl PdlPatterns {
    /// Compiles the `pdl` patterns in `module`, or else its `pdl_interp` matcher. The module must be valid.
    ///
    /// # Errors
    ///
    /// If a pattern is `nonmaterializable`, or calls a function that the context's [`Natives`] lack or that has
    /// another signature. Also if a matcher changes the IR, or a function's blocks form a cycle.
    pub fn load(ir: &Ir, module: Op) -> Result<Self> {
        let patterns = patterns_in(ir, module);
        if patterns.is_empty() {
            return compile::module(ir, module).map(Self);
        }
        check_names_are_free(ir, module)?;
        Self::compile(ir, &patterns)
    }

    /// Compiles some valid `pdl` patterns.
    ///
    /// # Errors
    ///
    /// As for [`PdlPatterns::load`].
    pub fn compile(ir: &Ir, patterns: &[PatternOp]) -> Result<Self> {
        compile_patterns(ir, patterns, Rewrites::Kept).map(Self)
    }
}

fn compile_patterns(ir: &Ir, patterns: &[PatternOp], rewrites: Rewrites) -> Result<Program> {
    let mut scratch = Ir::new(Arc::clone(ir.context()));
    let module = ModuleOp::create(&mut scratch, Location::UNKNOWN);
    let body = module.body_block(&scratch);
    Lowering::new(ir, patterns, rewrites)?.emit(&mut scratch, body)?;
    compile::module(&scratch, *module)
}

impl PatternEngine for PdlPatterns {
    fn find<'a>(&'a self, ir: &Ir, root: Op, matches: &mut Vec<Match<'a>>) {
        machine::find(&self.0, ir, root, |_| true, |found| matches.push(to_match(&self.0, found)));
    }

    fn find_best<'a>(&'a self, ir: &Ir, root: Op, matches: &mut Vec<Match<'a>>) {
        // The benefit of the best match that is sure to apply. Of equal ones the first wins.
        let mut to_beat = None;
        let is_contender = |target: &Target| {
            let is_better = Some(target.benefit) > to_beat;
            if is_better && !target.may_decline {
                to_beat = Some(target.benefit);
            }
            is_better
        };
        machine::find(&self.0, ir, root, is_contender, |found| matches.push(to_match(&self.0, found)));
    }
}

fn to_match<'a>(program: &'a Program, found: Found<'a>) -> Match<'a> {
    Match::new(found.target.label, found.target.benefit, move |rewriter| machine::rewrite(program, found, rewriter))
}

/// One pattern, compiled only to tell which ops it matches.
pub struct PdlMatcher(Program);

impl PdlMatcher {
    /// Compiles a valid pattern. Its rewrite is ignored, but for the root that it names.
    ///
    /// # Errors
    ///
    /// As for [`PdlPatterns::load`].
    pub fn new(ir: &Ir, pattern: PatternOp) -> Result<Self> {
        compile_patterns(ir, &[pattern], Rewrites::Dropped).map(Self)
    }

    /// Whether the pattern matches with `root` as its root.
    pub fn matches(&self, ir: &Ir, root: Op) -> bool {
        let mut matches = false;
        machine::find(&self.0, ir, root, |_| true, |_| matches = true);
        matches
    }
}

impl fmt::Debug for PdlPatterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PdlPatterns").field("instructions", &self.0.code.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for PdlMatcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PdlMatcher").field("instructions", &self.0.code.len()).finish_non_exhaustive()
    }
}
