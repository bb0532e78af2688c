//! Adds a trait to a run-time op after it was loaded.
//!
//! The op keeps its name, so the ops, patterns and pipelines that hold it see the trait too. Its definition gets a new
//! revision, which passes the checks that the first one did.

use std::sync::OnceLock;

use super::TraitSpec;
use super::scope::Scope;
use super::validate::check_traits;
use crate::define::pool::leak;
use crate::definition::structural::{AttrSizedOperandSegments, AttrSizedResultSegments, IsolatedFromAbove};
use crate::definition::{OpDef, OpShape, OpTrait, TraitDef, TraitId};
use crate::interface::Model;
use crate::{Context, Diagnostic, Location, OpName, Result};

/// The traits that decide how an op is stored.
const STORAGE_TRAITS: [TraitId; 3] = [IsolatedFromAbove::ID, AttrSizedOperandSegments::ID, AttrSizedResultSegments::ID];

impl Context {
    /// Gives the ops called `name`, which this context has [loaded](Self::load), another trait.
    ///
    /// ```
    /// use opdef::dynamic::{DialectSpec, OpSpec};
    /// use opdef::{Context, Ir};
    ///
    /// let mut ir = Ir::new(Context::new());
    /// ir.context_mut()?.load(DialectSpec::new("live").op(OpSpec::new("nop")))?;
    /// let module = ir.parse(r#""live.nop"() : () -> ()"#, "example.mlir")?;
    /// let nop = module.children(&ir).next().unwrap();
    /// assert!(!nop.is_pure(&ir));
    ///
    /// let name = nop.name(&ir);
    /// ir.context_mut()?.attach_trait(name, "Pure")?;
    /// assert!(nop.is_pure(&ir));
    /// # Ok::<(), opdef::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the definition would not load with the trait, or is not one that this context has loaded. `IsolatedFromAbove` and
    /// the traits for segment sizes must come before the first op is made. Nothing changes after an error.
    pub fn attach_trait(&mut self, name: OpName, op_trait: impl Into<TraitSpec>) -> Result<()> {
        let error = |why| Diagnostic::error(Location::UNKNOWN, format_args!("cannot attach to '{name}': {why}"));
        name.revise(self.with_trait(name, &op_trait.into()).map_err(error)?);
        Ok(())
    }

    /// The definition of `name` with one more trait.
    fn with_trait(&self, name: OpName, op_trait: &TraitSpec) -> Result<OpDef, String> {
        if !name.is_revisable() || self.find_op(name.as_str()) != Some(name) {
            return Err("only an op that this context has loaded at run time can get another trait".into());
        }
        let mut def = *name.def();
        let scope = Scope::new(self);
        let added = op_trait.resolve(name.dialect(), name.fields(), &scope)?;
        let mut traits: Vec<&TraitDef> = def.traits.to_vec();
        traits.push(&added);
        let interfaces: Vec<_> = def.models.iter().chain(self.attached_models(name)).map(Model::interface).collect();
        check_traits(name.fields(), &traits, &interfaces, def.hooks.fold.is_some())?;
        let is_added = |&id: &TraitId| added.find(id).is_some() && !name.layout().has_trait(id);
        if let Some(id) = STORAGE_TRAITS.into_iter().find(is_added)
            && name.is_used()
        {
            return Err(format!("`{}` changes how ops are stored; attach it before the first op is made", id.name()));
        }

        let slot_of = |shape: &OpShape| leak(OnceLock::from(self.op_name(shape.to_string())));
        let added = op_trait.define_for(name.dialect(), name.fields(), &scope, &slot_of)?;
        def.traits = [def.traits, &[added]].concat().leak();
        Ok(def)
    }
}
