//! Registers run-time dialects.
//!
//! Definitions are never freed, so a load validates every spec before it leaks any. It then defines the ops in two
//! passes, because a trait may hold a forward reference to an op:
//!
//! 1. Every op gets its shape, and an empty slot for its `OpName`.
//! 2. Every op gets its traits and hooks, and fills its slot. A trait reads a slot only when the trait is used, and
//!    all slots are full by then.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::scope::Scope;
use super::validate::{located, validate};
use super::{DialectSpec, ParametricSpec, op, parametric};
use crate::define::pool::leak;
use crate::definition::{DialectDef, OpShape};
use crate::{Context, OpName, Result};

impl Context {
    /// Adds a dialect that is defined at run time.
    ///
    /// # Errors
    ///
    /// If its name is taken, or a definition breaks a rule that would stop a compiled one. The context then stays
    /// as it was.
    pub fn load(&mut self, dialect: DialectSpec) -> Result<()> {
        self.load_all(vec![dialect])
    }

    /// Adds dialects that may refer to each other: all of them, or none.
    ///
    /// # Errors
    ///
    /// As for [`Context::load`].
    pub fn load_all(&mut self, dialects: Vec<DialectSpec>) -> Result<()> {
        validate(self, &dialects)?;
        for def in define(self, leak(dialects).as_slice())? {
            self.register_def(def)?;
        }
        Ok(())
    }

    /// Checks a dialect as [`Context::load`] does, but does not add it.
    ///
    /// # Errors
    ///
    /// As for [`Context::load`].
    pub fn check(&self, dialect: DialectSpec) -> Result<()> {
        validate(self, &[dialect])
    }
}

/// A slot for the `OpName` of each new op, by full name, through which traits make forward references.
type Slots = BTreeMap<String, &'static OnceLock<OpName>>;

fn define(context: &Context, dialects: &'static [DialectSpec]) -> Result<Vec<&'static DialectDef>> {
    let mut scope = Scope::new(context);
    let mut slots = Slots::new();
    for dialect in dialects {
        for spec in &dialect.ops {
            let fields = op::fields(spec).map_err(located(spec.location, &dialect.name, &spec.name))?;
            let shape = leak(OpShape::new(&dialect.name, &spec.name, fields.leak()));
            scope.add_op(&dialect.name, spec, shape);
            slots.insert(shape.to_string(), leak(OnceLock::new()));
        }
    }
    dialects.iter().map(|dialect| define_dialect(dialect, &scope, &slots)).collect()
}

fn define_dialect(dialect: &'static DialectSpec, scope: &Scope<'_>, slots: &Slots) -> Result<&'static DialectDef> {
    let slot_of = |shape: &OpShape| {
        let name = shape.to_string();
        slots.get(&name).copied().unwrap_or_else(|| leak(scope.context.op_name(name).into()))
    };
    let mut ops = Vec::new();
    let mut shapes = Vec::new();
    for spec in &dialect.ops {
        let error = located(spec.location, &dialect.name, &spec.name);
        let shape = scope.op(&dialect.name, &spec.name).map_err(&error)?.shape;
        let mut traits = Vec::new();
        for op_trait in &spec.traits {
            traits.push(op_trait.define_for(&dialect.name, shape.fields, scope, &slot_of).map_err(&error)?);
        }
        let name = op::define(spec, shape, traits).map_err(&error)?;
        ops.push(*slot_of(shape).get_or_init(|| name));
        shapes.push(shape);
    }
    let DialectSpec { name, docs, types, attrs, models, is_extension, .. } = dialect;
    let parametrics = |specs: &'static [ParametricSpec]| {
        let define = |spec: &'static ParametricSpec| {
            parametric::define(name, spec).map_err(located(spec.location, name, &spec.name))
        };
        specs.iter().map(define).collect::<Result<Vec<_>>>().map(|defs| &*defs.leak())
    };
    let types = parametrics(types)?;
    let attrs = parametrics(attrs)?;
    Ok(leak(DialectDef::new(name, docs, ops.leak(), shapes.leak(), types, attrs, *is_extension, models, &[], None)))
}
