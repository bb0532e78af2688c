//! Giving behaviour to the ops of dialects that were loaded from IRDL, and using their types and attributes.
//!
//! What the runtime is given lives until the process ends, but C's user data must be released with its context. So the
//! runtime gets hooks that hold nothing, and those look the callbacks up in the [`Hooks`] of the context.

mod parametric;
mod patterns;
mod traits;

use std::sync::Arc;

use opdef::OpName;
use rustc_hash::FxHashMap;

use crate::interfaces::{EffectsModel, SpeculationModel};
use crate::prelude::*;

handles! {
    MlirDynamicOpDefinition("void");
}

members! {
    MlirDynamicOpDefinition => OpDefinition(OpName);
}

/// The callbacks that C has attached to ops.
#[derive(Default)]
pub(crate) struct Hooks {
    traits: FxHashMap<OpName, Vec<Arc<traits::CallbackTrait>>>,
    pub(crate) effects: FxHashMap<OpName, Arc<EffectsModel>>,
    pub(crate) speculation: FxHashMap<OpName, Arc<SpeculationModel>>,
    canonicalization: patterns::Canonicalization,
}

impl Context {
    pub(crate) fn is_extensible(&self, dialect: &str) -> bool {
        lock(&self.settings).extensible.contains(&dialect.into())
    }

    /// The registered op called `name`, which must exist.
    pub(crate) fn registered_op(&self, name: MlirStringRef) -> OpName {
        let op = self.read(|ir| ir.context().find_op(&name.text()));
        op.unwrap_or_else(|| misuse!("'{}' is not a registered op", name.text()))
    }
}

export!(
    /// Whether the dialect was loaded from IRDL.
    fn mlirDialectIsAExtensibleDialect(dialect: MlirDialect) -> bool {
        dialect.context().is_extensible(&dialect.get())
    }

    /// Returns null unless an extensible dialect has the op.
    fn mlirDynamicOpDefinitionLookup(name: MlirStringRef, context: MlirContext) -> MlirDynamicOpDefinition {
        let context = context.object();
        let op = context.read(|ir| ir.context().find_op(&name.text()));
        context.wrap_optional(op.filter(|op| context.is_extensible(op.dialect())))
    }
);
