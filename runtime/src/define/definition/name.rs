//! The name of an op, through which its definition is read.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::Ordering;
use std::sync::{LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::hooks::Hooks;
use super::layout::Layout;
use super::{FieldDef, OpDef, OpShape, OpSlot, OpTrait, TraitDef};
use crate::Str;
use crate::interface::Model;

/// The kind of an op, such as `arith.addi`: one pointer to its definition, compared by address.
#[derive(Clone, Copy)]
pub struct OpName(&'static OpSlot);

impl OpName {
    #[doc(hidden)]
    pub const fn new(slot: Option<&'static OpSlot>) -> Self {
        let Some(slot) = slot else { panic!("a dialect lists its ops under `ops`") };
        Self(slot)
    }

    /// The name of ops whose definition was made at run time.
    pub(crate) fn leak(def: OpDef) -> Self {
        let name = Self(OpSlot::leak(None));
        name.revise(def);
        name
    }

    /// Whether the definition was made at run time.
    #[inline]
    pub(crate) fn is_revisable(self) -> bool {
        self.0.next.get().is_some()
    }

    /// Replaces a run-time definition. The caller has the only context that holds the op, and has it to itself.
    pub(crate) fn revise(self, def: OpDef) {
        let is_set = self.0.latest().next.set(OpSlot::leak(Some(def))).is_ok();
        assert!(is_set, "a definition is revised by one thread at a time");
    }

    /// Notes that an op of this kind is being made.
    #[inline]
    pub(crate) fn note_use(self) {
        if self.is_revisable() && !self.is_used() {
            self.0.is_used.store(true, Ordering::Relaxed);
        }
    }

    /// Whether an op has been made from this run-time definition.
    pub(crate) fn is_used(self) -> bool {
        self.0.is_used.load(Ordering::Relaxed)
    }

    /// The name of ops that have no definition.
    pub(crate) fn unregistered(name: Str) -> Self {
        static NAMES: LazyLock<RwLock<FxHashMap<Str, OpName>>> = LazyLock::new(RwLock::default);
        if let Some(&known) = NAMES.read().unwrap_or_else(PoisonError::into_inner).get(&name) {
            return known;
        }
        *NAMES.write().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(|| {
            let (dialect, mnemonic) = name.as_str().split_once('.').unwrap_or((name.as_str(), ""));
            let mut def = OpDef::new(&OpShape::new(dialect, mnemonic, &[]), "", &[], Hooks::NONE);
            def.is_registered = false;
            let op = Self(OpSlot::leak(Some(def)));
            op.0.layout.get_or_init(|| Box::new(Layout::new(op.def(), name)));
            op
        })
    }

    #[inline]
    pub(crate) fn def(self) -> &'static OpDef {
        self.0.def.get().map_or_else(|| self.latest_def(), Box::as_ref)
    }

    #[cold]
    fn latest_def(self) -> &'static OpDef {
        self.0.latest().def.get_or_init(|| Box::new((self.0.describe)()))
    }

    #[inline]
    pub(crate) fn layout(self) -> &'static Layout {
        self.0.layout.get().map_or_else(|| self.latest_layout(), Box::as_ref)
    }

    #[cold]
    fn latest_layout(self) -> &'static Layout {
        let new = || Box::new(Layout::new(self.def(), Str::new(self.def().shape.to_string())));
        self.0.latest().layout.get_or_init(new)
    }

    /// The whole name, `dialect.mnemonic`.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.layout().name.as_str()
    }

    /// The whole name, with its exact bytes.
    #[inline]
    pub fn to_str(self) -> Str {
        self.layout().name
    }

    /// The part before the first dot.
    #[inline]
    pub fn dialect(self) -> &'static str {
        self.def().shape.dialect
    }

    /// The part after the first dot.
    #[inline]
    pub fn mnemonic(self) -> &'static str {
        self.def().shape.mnemonic
    }

    /// Whether the op has a definition.
    #[inline]
    pub fn is_registered(self) -> bool {
        self.def().is_registered
    }

    /// The name of the struct under `#[op]`, such as `AddIOp`, if the op is compiled.
    pub fn type_name(self) -> Option<&'static str> {
        self.def().type_name
    }

    /// Whether MLIR keeps the op's inherent attributes among the discardable ones, as it does for an op from IRDL.
    #[inline]
    pub fn is_like_irdl(self) -> bool {
        self.def().is_like_irdl
    }

    /// The text of the definition's doc comment.
    pub fn docs(self) -> &'static str {
        self.def().docs
    }

    /// The op's format, if it has one.
    pub fn format(self) -> Option<&'static str> {
        self.def().format
    }

    /// Whether the result types follow from the operands and attributes, by type relations or by the op's own hook.
    pub fn infers_result_types(self) -> bool {
        self.def().hooks.inference.is_some() || self.layout().result_plan.is_some()
    }

    /// The fields, in the order of the definition.
    #[inline]
    pub fn fields(self) -> &'static [FieldDef] {
        self.def().shape.fields
    }

    /// The position of the field called `name`.
    pub fn field_index(self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.name == name)
    }

    /// Every trait of the op, in the order of the definition, each after those that it implies.
    #[inline]
    pub fn traits(self) -> &'static [&'static TraitDef] {
        &self.layout().traits
    }

    /// The traits that the definition lists, without those that they imply.
    pub fn declared_traits(self) -> impl Iterator<Item = &'static TraitDef> + Clone {
        self.def().traits.iter().copied().filter(|def| !def.is_synthetic())
    }

    /// Whether the op has a verifier of its own, beside those of its fields, traits and interfaces.
    pub fn has_verifier(self) -> bool {
        self.def().hooks.verify.is_some() || self.def().hooks.verify_regions.is_some()
    }

    /// Whether the op has the trait, directly or because another implies it. Parameters are not compared.
    #[inline]
    pub fn has_trait<T: OpTrait>(self) -> bool {
        self.layout().has_trait(T::ID)
    }

    /// Whether the op has the trait or is unregistered.
    #[inline]
    pub fn might_have_trait<T: OpTrait>(self) -> bool {
        !self.is_registered() || self.has_trait::<T>()
    }

    /// The facts of type `T` that the op's traits publish.
    #[inline]
    pub fn facts<T: Any>(self) -> impl Iterator<Item = &'static T> + Clone {
        let facts = self.layout().facts.iter().filter(|(id, _)| *id == std::any::TypeId::of::<T>());
        facts.filter_map(|&(_, fact)| (fact as &dyn Any).downcast_ref())
    }

    /// How the definition implements each of its interfaces.
    #[inline]
    pub fn models(self) -> &'static [Model] {
        &self.layout().models
    }

    /// The names of the inherent attributes: those of the attribute fields, then those of any segment sizes.
    #[inline]
    pub fn property_names(self) -> &'static [Str] {
        &self.layout().property_names
    }

    /// The position of `name` in [`property_names`](Self::property_names).
    #[inline]
    pub fn property_index(self, name: &str) -> Option<usize> {
        self.property_names().iter().position(|own| *own == name)
    }

    #[inline]
    pub(crate) fn property_count(self) -> usize {
        self.layout().stored_defaults().len()
    }
}

impl PartialEq for OpName {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for OpName {}

impl Hash for OpName {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(std::ptr::from_ref(self.0).addr());
    }
}

impl fmt::Display for OpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for OpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
