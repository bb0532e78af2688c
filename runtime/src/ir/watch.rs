//! Looking at the IR between rewrites, whichever pass makes them.

use std::sync::Arc;

use super::{Ir, Op};
use crate::Str;

pub(super) type Watcher = Arc<dyn Fn(&Ir, Rewrite) + Send + Sync>;

/// A rewrite that has just ended. See [`Ir::watch_rewrites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewrite {
    /// The op that was rewritten. It may be erased, and can still be read.
    pub root: Op,
    /// What rewrote it.
    pub cause: Cause,
}

/// What made a [`Rewrite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The pattern with this label.
    Pattern(Str),
    /// The folder of the root.
    Folder,
    /// A fold that follows from the traits of the root, such as `Commutative`.
    Traits,
    /// The root was erased as dead.
    DeadCode,
    /// Whatever else the pass has done in the root since the previous rewrite, which may be nothing.
    Pass,
}

impl Ir {
    /// Runs `work` on one thread, and calls `watcher` after each rewrite that a rewrite driver makes in it.
    pub fn watch_rewrites<R>(
        &mut self,
        watcher: impl Fn(&Ir, Rewrite) + Send + Sync + 'static,
        work: impl FnOnce(&mut Ir) -> R,
    ) -> R {
        let outer = self.watcher.clone();
        let inherited = outer.clone();
        self.watcher = Some(Arc::new(move |ir, rewrite| {
            watcher(ir, rewrite);
            ir.tell(inherited.as_ref(), rewrite);
        }));
        let result = work(self);
        self.watcher = outer;
        result
    }

    #[inline]
    pub(crate) fn is_watched(&self) -> bool {
        self.watcher.is_some()
    }

    #[inline]
    pub(crate) fn tell_watcher(&self, root: Op, cause: Cause) {
        self.tell(self.watcher.as_ref(), Rewrite { root, cause });
    }

    #[inline]
    fn tell(&self, watcher: Option<&Watcher>, rewrite: Rewrite) {
        if let Some(watcher) = watcher {
            watcher(self, rewrite);
        }
    }
}
