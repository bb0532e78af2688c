//! Patterns that are written in C, and sets of them.

use std::sync::{Arc, Mutex};

use opdef::rewrite::{Pattern, Patterns, Rewriter};
use opdef::{Op, OpName};

use super::rewriter::{self, MlirRewriterBase};
use crate::prelude::*;

handles! {
    MlirRewritePattern("const void");
    MlirRewritePatternSet("void");
    MlirFrozenRewritePatternSet("void");
    /// The rewriter of one attempt to apply a pattern. It starts before the root.
    MlirPatternRewriter("void");
}

callbacks! {
    /// Must change nothing if it fails.
    OpdefMatchAndRewriteCallback(
        pattern: MlirRewritePattern,
        op: MlirOperation,
        rewriter: MlirPatternRewriter,
        user_data: UserData,
    ) -> MlirLogicalResult;
}

structure! {
    MlirRewritePatternCallbacks {
        construct: OpdefUserDataCallback,
        destruct: OpdefUserDataCallback,
        match_and_rewrite: OpdefMatchAndRewriteCallback,
    }
}

pub(crate) struct CallbackPattern {
    pub(crate) root: OpName,
    pub(crate) benefit: u16,
    rewrite: OpdefMatchAndRewriteCallback,
    resource: Resource,
}

owned! {
    MlirRewritePattern => Arc<CallbackPattern>;
    MlirRewritePatternSet => Mutex<Vec<Arc<CallbackPattern>>>;
    MlirFrozenRewritePatternSet => Patterns;
}

impl CallbackPattern {
    /// Does what a pattern of the runtime does.
    pub(crate) fn apply(self: &Arc<Self>, op: Op, rewriter: &mut Rewriter<'_>, is_nested: bool) -> Option<()> {
        let context = Context::of(rewriter);
        let answer = context.lend_mut(rewriter, is_nested, || {
            let root: MlirOperation = context.wrap(op);
            MlirRewriterBase::lend(rewriter::Rewriter::new(context.clone(), root), |base| {
                let call = |pattern| required(self.rewrite)(pattern, root, base.cast(), self.resource.data);
                MlirRewritePattern::lend(Arc::clone(self), call)
            })
        });
        match answer {
            Some(answer) if answer.is_success() => Some(()),
            Some(_) => None,
            None => rewriter.fail(op.plain_error(rewriter, "a pattern made a call that was refused")),
        }
    }
}

impl MlirRewritePatternSet {
    /// Empties the set, and returns what it had.
    pub(crate) fn drain(self) -> Vec<Arc<CallbackPattern>> {
        std::mem::take(&mut lock(&self.object()))
    }
}

export!(
    fn mlirPatternRewriterAsBase(rewriter: MlirPatternRewriter) -> MlirRewriterBase {
        rewriter.cast()
    }

    /// A pattern for the ops called `root`. `construct` is called now, and `destruct` when its set is destroyed.
    fn mlirOpRewritePatternCreate(
        root: MlirStringRef,
        benefit: std::ffi::c_uint,
        context: MlirContext,
        callbacks: MlirRewritePatternCallbacks,
        user_data: UserData,
        _num_generated: usize,
        _generated: Mut<MlirStringRef>,
    ) -> MlirRewritePattern {
        required(callbacks.match_and_rewrite);
        MlirRewritePattern::new(Arc::new(CallbackPattern {
            root: context.object().read(|ir| ir.context().op_name(root.intern())),
            benefit: benefit.try_into().unwrap_or(u16::MAX),
            rewrite: callbacks.match_and_rewrite,
            resource: Resource::new(user_data, callbacks.construct, callbacks.destruct),
        }))
    }

    fn mlirRewritePatternSetCreate(_context: MlirContext) -> MlirRewritePatternSet {
        MlirRewritePatternSet::new(Mutex::default())
    }

    fn mlirRewritePatternSetDestroy(set: MlirRewritePatternSet) {
        set.destroy()
    }

    /// The set then owns the pattern.
    fn mlirRewritePatternSetAdd(set: MlirRewritePatternSet, pattern: MlirRewritePattern) {
        let set = set.object();
        let pattern = Arc::unwrap_or_clone(pattern.take());
        lock(&set).push(pattern);
    }

    /// Moves the patterns out of the set, which the caller still owns.
    fn mlirFreezeRewritePattern(set: MlirRewritePatternSet) -> MlirFrozenRewritePatternSet {
        let mut patterns = Patterns::new();
        for pattern in set.drain() {
            let CallbackPattern { root, benefit, .. } = *pattern;
            let rewrite = move |op, rewriter: &mut Rewriter<'_>| pattern.apply(op, rewriter, false);
            patterns.add(Pattern::for_name(root, rewrite).benefit(benefit).label(root.to_str()));
        }
        MlirFrozenRewritePatternSet::new(patterns)
    }

    fn mlirFrozenRewritePatternSetDestroy(set: MlirFrozenRewritePatternSet) {
        set.destroy()
    }

    /// Tries the patterns once on each op inside `op`, inner ops first.
    fn mlirWalkAndApplyPatterns(op: MlirOperation, patterns: MlirFrozenRewritePatternSet) {
        let patterns = patterns.object();
        op.edit(|ir, op| patterns.apply_once(ir, op));
    }
);
