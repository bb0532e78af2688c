//! The registry of dialects.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::definition::check::check_interfaces;
use crate::definition::{Dialect, DialectDef};
use crate::interface::{Dyn, Interface, Model};
use crate::parametric::ParametricDef;
use crate::values::dialect_set::DialectSet;
use crate::{Diagnostic, Location, OpName, Result, Str};

type ParametricTable = FxHashMap<(&'static str, &'static str), &'static ParametricDef>;

/// The dialects that IR may use, and the settings that go with them.
///
/// Fill it in, then share it: [`Ir::new`](crate::Ir::new) takes it or an `Arc` of it. An `Ir` that is its only owner
/// lends it out again, through [`Ir::context_mut`](crate::Ir::context_mut).
pub struct Context {
    /// Each dialect, followed by its extensions.
    dialects: BTreeMap<&'static str, Vec<&'static DialectDef>>,
    /// By dialect and mnemonic.
    ops: FxHashMap<(&'static str, &'static str), OpName>,
    id: u64,
    dialect_set: DialectSet,
    types: ParametricTable,
    attrs: ParametricTable,
    op_models: FxHashMap<OpName, Vec<Model>>,
    /// A Bloom filter of the interfaces in `op_models`.
    attached_filter: u64,
    /// Whether any of those has a verifier.
    has_attached_verifiers: bool,
    dialect_models: FxHashMap<&'static str, Vec<Model>>,
    extensions: FxHashMap<TypeId, Box<dyn Any + Send + Sync>>,
    /// A cache of what a higher layer gathers from all dialects. Adding a dialect invalidates the cache.
    gathered: OnceLock<Box<dyn Any + Send + Sync>>,
    is_threading_enabled: bool,
}

impl Context {
    /// A context without even the builtin dialect.
    pub(crate) fn empty() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            dialects: BTreeMap::new(),
            ops: FxHashMap::default(),
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            dialect_set: DialectSet::EMPTY,
            types: FxHashMap::default(),
            attrs: FxHashMap::default(),
            op_models: FxHashMap::default(),
            attached_filter: 0,
            has_attached_verifiers: false,
            dialect_models: FxHashMap::default(),
            extensions: FxHashMap::default(),
            gathered: OnceLock::new(),
            is_threading_enabled: true,
        }
    }

    /// Adds a dialect and those that it depends on. Adding it again does nothing.
    ///
    /// # Panics
    ///
    /// If another dialect has its name, or has an op, type or attribute with the name of one of its own.
    #[track_caller]
    pub fn register<D: Dialect>(&mut self, _dialect: D) -> &mut Self {
        if let Err(error) = self.register_def(D::DEF) {
            panic!("{}", error.message());
        }
        self
    }

    /// Adds a dialect. If any of its names clashes, none of its definitions is added.
    pub(crate) fn register_def(&mut self, def: &'static DialectDef) -> Result<()> {
        if self.dialect_defs(def.name).iter().any(|&known| std::ptr::eq(known, def)) {
            return Ok(());
        }
        if let Some(name) = self.first_clash(def) {
            return Err(Diagnostic::error(Location::UNKNOWN, format_args!("'{name}' is already registered")));
        }
        let parts = self.dialects.entry(def.name).or_default();
        parts.insert(if def.is_extension { parts.len() } else { 0 }, def);
        self.ops.extend(def.shapes.iter().zip(def.ops).map(|(shape, &op)| ((shape.dialect, shape.mnemonic), op)));
        self.dialect_set |= DialectSet::of(def.name);
        self.types.extend(def.types.iter().map(|&ty| ((ty.dialect, ty.mnemonic), ty)));
        self.attrs.extend(def.attrs.iter().map(|&attr| ((attr.dialect, attr.mnemonic), attr)));
        self.attach_dialect_models(def.name, def.models);
        for dependency in def.depends {
            self.register_def(dependency)?;
        }
        if let Some(setup) = def.setup {
            setup(self);
        }
        Ok(())
    }

    fn first_clash(&self, def: &DialectDef) -> Option<String> {
        let known = self.dialect_defs(def.name);
        if !def.is_extension && known.iter().any(|part| !part.is_extension) {
            return Some(def.name.to_owned());
        }
        let op = def.shapes.iter().find(|shape| self.ops.contains_key(&(shape.dialect, shape.mnemonic)));
        let repeated = |defs: &[&ParametricDef], table: &ParametricTable| {
            let mut seen = FxHashSet::default();
            for def in defs {
                if table.contains_key(&(def.dialect, def.mnemonic)) || !seen.insert(def.mnemonic) {
                    return Some(format!("{}.{}", def.dialect, def.mnemonic));
                }
            }
            None
        };
        op.map(ToString::to_string)
            .or_else(|| repeated(def.types, &self.types))
            .or_else(|| repeated(def.attrs, &self.attrs))
    }

    /// Whether a dialect has this name.
    pub fn has_dialect(&self, name: &str) -> bool {
        self.dialects.contains_key(name)
    }

    #[inline]
    pub(crate) fn dialect_set(&self) -> DialectSet {
        self.dialect_set
    }

    /// A number that no other context has.
    #[inline]
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    /// The names of the dialects, sorted.
    pub fn dialects(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.dialects.keys().copied()
    }

    /// The definition of the dialect called `name`, followed by those of its extensions.
    pub fn dialect_defs(&self, name: &str) -> &[&'static DialectDef] {
        self.dialects.get(name).map_or(&[], Vec::as_slice)
    }

    /// Like [`dialect_defs`](Self::dialect_defs), for a name that a user gave.
    ///
    /// # Errors
    ///
    /// If there is no such dialect. The message offers the nearest name.
    pub fn known_dialect(&self, name: &str) -> Result<&[&'static DialectDef]> {
        self.dialects.get(name).map(Vec::as_slice).ok_or_else(|| {
            let hint = match opdef_format::nearest(name, self.dialects()) {
                Some(nearest) => format!("did you mean '{nearest}'?"),
                None => format!("choose among {}", self.dialects().collect::<Vec<_>>().join(", ")),
            };
            Diagnostic::error(Location::UNKNOWN, format_args!("there is no dialect '{name}'; {hint}"))
        })
    }

    /// Every registered op, dialect by dialect.
    pub fn ops(&self) -> impl Iterator<Item = OpName> + Clone {
        self.dialects.values().flatten().flat_map(|dialect| dialect.ops).copied()
    }

    /// The registered op called `name`.
    #[inline]
    pub fn find_op(&self, name: &str) -> Option<OpName> {
        let (dialect, mnemonic) = name.split_once('.')?;
        lookup(&self.ops, dialect, mnemonic)
    }

    /// The op called `name`, which is unregistered if no dialect here defines it.
    pub fn op_name(&self, name: impl Into<Str>) -> OpName {
        let name = name.into();
        self.find_op(&name).unwrap_or_else(|| OpName::unregistered(name))
    }

    /// The definition of the type `!dialect.mnemonic`.
    pub fn type_def(&self, dialect: &str, mnemonic: &str) -> Option<&'static ParametricDef> {
        lookup(&self.types, dialect, mnemonic)
    }

    /// The definition of the attribute `#dialect.mnemonic`.
    pub fn attr_def(&self, dialect: &str, mnemonic: &str) -> Option<&'static ParametricDef> {
        lookup(&self.attrs, dialect, mnemonic)
    }

    /// Gives the ops called `name` an interface. One that their definition has takes precedence.
    ///
    /// # Panics
    ///
    /// Where [`try_attach_model`](Self::try_attach_model) fails.
    #[track_caller]
    pub fn attach_model(&mut self, name: OpName, model: Model) -> &mut Self {
        if let Err(error) = self.try_attach_model(name, model) {
            panic!("{}", error.message());
        }
        self
    }

    /// Like [`attach_model`](Self::attach_model), for a model that may not fit.
    ///
    /// # Errors
    ///
    /// If the interface conflicts with a trait of the op, as `MemoryEffects` does with `Pure`. Nothing changes then.
    pub fn try_attach_model(&mut self, name: OpName, model: Model) -> Result<()> {
        let mut attached = self.attached_models(name).to_vec();
        Model::flatten(&[model], &mut attached);
        let interfaces: Vec<_> = attached.iter().map(Model::interface).collect();
        if let Some(mistake) = check_interfaces(name.def().traits, &interfaces) {
            let message = format!("cannot attach to '{name}': {}", mistake.message.as_str());
            return Err(Diagnostic::error(Location::UNKNOWN, message));
        }
        self.attached_filter |= Model::filter_of(&attached);
        self.has_attached_verifiers |= interfaces.iter().any(|def| def.has_verifier());
        self.op_models.insert(name, attached);
        Ok(())
    }

    #[inline]
    pub(crate) fn attached_filter(&self) -> u64 {
        self.attached_filter
    }

    #[inline]
    pub(crate) fn has_attached_verifiers(&self) -> bool {
        self.has_attached_verifiers
    }

    #[inline]
    pub(crate) fn attached_models(&self, name: OpName) -> &[Model] {
        self.op_models.get(&name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn attach_dialect_models(&mut self, dialect: &'static str, models: &[Model]) {
        self.gathered.take();
        Model::flatten(models, self.dialect_models.entry(dialect).or_default());
    }

    /// The dialect called `dialect` as an interface, written `dyn Interface`, if it has that.
    pub fn dialect_interface<I: Interface<Subject = ()> + ?Sized>(&self, dialect: &str) -> Option<Dyn<I>> {
        Dyn::find(self.dialect_models.get(dialect)?, ())
    }

    /// What `gather` finds in the dialects, kept until one is added. There is room for one `T`.
    pub(crate) fn gathered<T: Any + Send + Sync>(&self, gather: impl FnOnce() -> T) -> &T {
        self.gathered.get_or_init(|| Box::new(gather())).downcast_ref().expect("only one type is gathered")
    }

    /// The value of type `T` that [`extension_mut`](Self::extension_mut) has put here.
    pub fn extension<T: Any>(&self) -> Option<&T> {
        self.extensions.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The one value of type `T` that the context keeps for whoever owns that type, such as a registry.
    pub fn extension_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let extension = self.extensions.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        extension.downcast_mut().expect("an extension is kept under its own type")
    }

    /// Whether ops, types and attributes of unknown dialects pass through. They do not by default.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.dialect_set.covers(DialectSet::UNREGISTERED)
    }

    /// Lets ops, types and attributes of unknown dialects pass through, or not.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) -> &mut Self {
        if allow {
            self.dialect_set |= DialectSet::UNREGISTERED;
        } else {
            self.dialect_set.remove(DialectSet::UNREGISTERED);
        }
        self
    }

    /// Whether work may be spread over threads. It may by default, and results do not depend on it.
    pub fn is_threading_enabled(&self) -> bool {
        self.is_threading_enabled
    }

    /// Lets work be spread over threads, or not.
    pub fn enable_threading(&mut self, enable: bool) -> &mut Self {
        self.is_threading_enabled = enable;
        self
    }
}

fn lookup<'a, T: Copy>(table: &FxHashMap<(&'a str, &'a str), T>, dialect: &'a str, mnemonic: &'a str) -> Option<T> {
    table.get(&(dialect, mnemonic)).copied()
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("dialects", &self.dialects.keys()).finish_non_exhaustive()
    }
}
