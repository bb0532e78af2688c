//! The patterns that `canonicalize` applies for an op.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock, Mutex};

use opdef::dynamic::DialectSpec;
use opdef::interface::Model;
use opdef::rewrite::{DialectPatterns, Pattern, Patterns, Rewriter};
use opdef::{Op, OpName};
use rustc_hash::FxHashMap;

use super::MlirDynamicOpDefinition;
use crate::prelude::*;
use crate::rewrite::{CallbackPattern, MlirRewritePatternSet};

callbacks! {
    /// Adds patterns to a set that it does not own.
    MlirDynamicOpDefinitionGetCanonicalizationPatternsFn(
        patterns: MlirRewritePatternSet,
        context: MlirContext,
        user_data: UserData,
    );
    MlirDynamicOpDefinitionDestructUserDataFn(user_data: UserData);
}

#[derive(Default)]
pub(super) struct Canonicalization {
    /// What the sources gave, by root and best first. `None` if they are yet to be asked.
    patterns: Option<FxHashMap<OpName, Vec<Arc<CallbackPattern>>>>,
    sources: Vec<Arc<Source>>,
}

struct Source {
    op: OpName,
    add_patterns: extern "C" fn(MlirRewritePatternSet, MlirContext, UserData),
    resource: Resource,
}

/// Gives `canonicalize` one pattern, which tries those of C.
struct Dispatch;

static DISPATCH: LazyLock<Model> = LazyLock::new(|| Model::new::<dyn DialectPatterns, _>(|()| Dispatch));

impl DialectPatterns for Dispatch {
    fn canonicalize(&self, patterns: &mut Patterns) {
        patterns.add(Pattern::new(canonicalize).label("callbacks"));
    }
}

fn canonicalize(op: Op, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let context = Context::of(rewriter);
    let candidates = lock(&context.hooks).canonicalization.patterns.as_ref()?.get(&op.name(rewriter))?.clone();
    let revision = rewriter.revision();
    // Nothing tells whether the pass is nested, and what a nested pass may do, any may.
    let mut untouched =
        candidates.iter().map(|pattern| (pattern.apply(op, rewriter, true), rewriter.revision() == revision));
    untouched.find(|&(applied, is_unchanged)| applied.is_some() || !is_unchanged)?.0
}

impl Context {
    /// Asks the callbacks for their patterns, unless that has been done since the last was set.
    pub(crate) fn gather_canonicalization_patterns(&self) {
        let sources = match &lock(&self.hooks).canonicalization {
            Canonicalization { patterns: None, sources } => sources.clone(),
            _ => return,
        };
        let mut all = MlirRewritePatternSet::lend(Mutex::default(), |set| {
            sources.iter().for_each(|source| (source.add_patterns)(set, self.handle, source.resource.data));
            set.drain()
        });
        all.sort_by_key(|pattern| Reverse(pattern.benefit));
        #[expect(clippy::mutable_key_type, reason = "an `OpName` is hashed by its address")]
        let mut by_root = FxHashMap::<_, Vec<_>>::default();
        for pattern in all {
            by_root.entry(pattern.root).or_default().push(pattern);
        }
        lock(&self.hooks).canonicalization.patterns = Some(by_root);
    }

    fn set_pattern_source(&self, source: Source) {
        self.prepare_for_callbacks();
        let is_first = lock(&self.hooks).canonicalization.sources.is_empty();
        if is_first
            && self.attempt(|ir| ir.context_mut()?.load(DialectSpec::extending("builtin").model(*DISPATCH))).is_none()
        {
            return;
        }
        // User data is released once the lock is.
        let _outdated = {
            let Canonicalization { patterns, sources } = &mut lock(&self.hooks).canonicalization;
            let replaced: Vec<_> = sources.extract_if(.., |other| other.op == source.op).collect();
            sources.push(Arc::new(source));
            (patterns.take(), replaced)
        };
    }
}

export!(
    /// `add_patterns` is called before the next run of a pass manager. `destruct` may be null, and is called when the
    /// callback is replaced or the context is destroyed.
    fn mlirDynamicOpDefinitionSetGetCanonicalizationPatternsFn(
        definition: MlirDynamicOpDefinition,
        add_patterns: MlirDynamicOpDefinitionGetCanonicalizationPatternsFn,
        destruct: MlirDynamicOpDefinitionDestructUserDataFn,
        user_data: UserData,
    ) {
        let (context, op) = definition.open();
        let resource = Resource::new(user_data, None, destruct);
        context.set_pattern_source(Source { op, add_patterns: required(add_patterns), resource });
    }
);
