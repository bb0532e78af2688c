//! Passes that are defined while the program runs.

use std::fmt;
use std::sync::Arc;

use super::def::AnyPass;
use super::{PassDef, PassField, Run};
use crate::define::pool::{Pool, intern, leak};
use crate::{Diagnostic, Ir, Location, Op, OpName, Result};

/// A pass without options, made of a closure.
///
/// ```
/// use opdef::pass::{FnPass, Pipeline};
/// use opdef::{Attribute, Context, Ir};
///
/// let stamp = FnPass::new("stamp", |ir, op| {
///     ir.set_attr(op, "my.stamped", Attribute::unit());
///     Ok(())
/// })?;
///
/// let mut ir = Ir::new(Context::new());
/// let module = ir.parse("", "example.mlir")?;
/// Pipeline::new().add_fn(stamp).run(&mut ir, module)?;
/// assert!(module.attr(&ir, "my.stamped").is_some());
/// # Ok::<(), opdef::Diagnostic>(())
/// ```
#[derive(Clone)]
pub struct FnPass {
    def: &'static PassDef,
    run: Arc<RunFn>,
}

type RunFn = dyn Fn(&mut Ir, Op) -> Result<()> + Send + Sync;

impl FnPass {
    /// A pass for ops of any kind, where `run` does what [`Run::run`] does.
    ///
    /// # Errors
    ///
    /// If a pipeline or a command line could not spell `name`.
    pub fn new(name: &str, run: impl Fn(&mut Ir, Op) -> Result<()> + Send + Sync + 'static) -> Result<Self> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if name.is_empty() || name.starts_with('-') || !name.chars().all(is_allowed) {
            let message = format!("'{name}' cannot name a pass; use ASCII letters, digits, `_`, and `-` between them");
            return Err(Diagnostic::error(Location::UNKNOWN, message));
        }
        Ok(Self { def: describe(intern(name), "", None), run: Arc::new(run) })
    }

    /// The same pass with this documentation, whose first paragraph is its help.
    #[must_use]
    pub fn with_docs(self, docs: &str) -> Self {
        Self { def: describe(self.def.name(), intern(docs), self.def.anchor()), ..self }
    }

    /// The same pass, for only the ops called `anchor`.
    #[must_use]
    pub fn on(self, anchor: OpName) -> Self {
        Self { def: describe(self.def.name(), self.def.docs(), Some(anchor)), ..self }
    }
}

fn describe(name: &'static str, docs: &'static str, anchor: Option<OpName>) -> &'static PassDef {
    static POOL: Pool<(&str, &str, Option<OpName>), PassDef> = Pool::new();
    POOL.get((name, docs, anchor), || {
        leak(PassDef::new(name, name, docs, anchor.map(|anchor| leak(move || anchor) as _), &[]))
    })
}

impl Run for FnPass {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        (self.run)(ir, op)
    }
}

impl AnyPass for FnPass {
    fn def(&self) -> &'static PassDef {
        self.def
    }

    fn values(&self) -> Vec<&dyn PassField> {
        Vec::new()
    }

    fn values_mut(&mut self) -> Vec<&mut dyn PassField> {
        Vec::new()
    }
}

impl fmt::Debug for FnPass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FnPass").field(&self.def.name()).finish()
    }
}
