//! What every [`Context`] starts with.

use crate::builtin::Builtin;
use crate::{Context, passes};

impl Context {
    /// A context with the builtin dialect and the [standard passes](passes).
    pub fn new() -> Self {
        let mut context = Self::empty();
        context.register(Builtin);
        passes::register(&mut context);
        context
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}
