//! The description of a run-time op.

use std::fmt;
use std::sync::Arc;

use super::{Matcher, TraitSpec};
use crate::definition::{Arity, Kind};
use crate::effects::{Effect, Speculatability};
use crate::interface::Model;
use crate::rewrite::Folded;
use crate::{Attribute, Ir, Location, Op, Result, Type};

pub(super) type Hook<R> = Arc<dyn Fn(&Ir, Op) -> R + Send + Sync>;

/// An op that is yet to be loaded.
///
/// To share fields and traits among ops, fill in one as a template and [`derive`](Self::derive) the others from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpSpec {
    /// The mnemonic.
    pub name: String,
    /// Its documentation, in Markdown.
    pub docs: String,
    /// The location of errors in the definition.
    pub location: Location,
    /// Its fields.
    pub fields: Vec<FieldSpec>,
    /// Its traits.
    pub traits: Vec<TraitSpec>,
    /// Its interfaces, each made with [`Model::new`].
    pub models: Vec<Model>,
    /// Its syntax, which cannot use `custom<..>`.
    pub format: Option<String>,
    /// Whether the op is like one that MLIR loads from IRDL: its attributes are all written in the plain dictionary,
    /// and its verifier gives IRDL's messages.
    pub is_like_irdl: bool,
    pub(super) hooks: Hooks,
}

#[derive(Clone, Default)]
pub(super) struct Hooks {
    pub(super) verify: Option<Hook<Result<()>>>,
    pub(super) verify_regions: Option<Hook<Result<()>>>,
    pub(super) effects: Option<Hook<Vec<Effect>>>,
    pub(super) speculatability: Option<Hook<Speculatability>>,
    pub(super) fold: Option<Hook<Option<Folded>>>,
    pub(super) result_types: Option<Hook<Result<Vec<Type>>>>,
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hooks").finish_non_exhaustive()
    }
}

/// One field of an [`OpSpec`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldSpec {
    /// The name in formats and in IR text.
    pub name: String,
    /// The kind of item that the field holds.
    pub kind: Kind,
    /// How many items the field holds. The arity is never [`Arity::Nested`].
    pub arity: Arity,
    /// The constraint on an attribute, or on the type of each operand or result.
    pub matcher: Matcher,
    /// What an attribute is when it is not given, or the type that [`NamedDraft`](super::NamedDraft) gives a result.
    pub default: Option<Attribute>,
    /// How many blocks a region has.
    pub blocks: Option<usize>,
    /// The constraint on the type of each argument of a region.
    pub arguments: Option<Vec<Matcher>>,
}

impl FieldSpec {
    /// A field without a default.
    pub fn new(name: &str, kind: Kind, arity: Arity, matcher: Matcher) -> Self {
        Self { name: name.into(), kind, arity, matcher, default: None, blocks: None, arguments: None }
    }
}

macro_rules! hook_setters {
    ($($(#[$doc:meta])* $name:ident -> $answer:ty;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, hook: impl Fn(&Ir, Op) -> $answer + Send + Sync + 'static) -> Self {
            self.hooks.$name = Some(Arc::new(hook));
            self
        }
    )*};
}

impl OpSpec {
    /// An op with no fields, traits or hooks.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            docs: String::new(),
            location: Location::UNKNOWN,
            fields: Vec::new(),
            traits: Vec::new(),
            models: Vec::new(),
            format: None,
            is_like_irdl: false,
            hooks: Hooks::default(),
        }
    }

    /// A copy of this spec for an op called `name`.
    #[must_use]
    pub fn derive(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// Adds a field.
    #[must_use]
    pub fn field(mut self, field: FieldSpec) -> Self {
        self.fields.push(field);
        self
    }

    /// Adds an operand field.
    #[must_use]
    pub fn operand(self, name: &str, arity: Arity, matcher: Matcher) -> Self {
        self.field(FieldSpec::new(name, Kind::Operand, arity, matcher))
    }

    /// Adds a result field.
    #[must_use]
    pub fn result(self, name: &str, arity: Arity, matcher: Matcher) -> Self {
        self.field(FieldSpec::new(name, Kind::Result, arity, matcher))
    }

    /// Adds an attribute field, which is single or optional.
    #[must_use]
    pub fn attr(self, name: &str, arity: Arity, matcher: Matcher) -> Self {
        self.field(FieldSpec::new(name, Kind::Attr, arity, matcher))
    }

    /// Adds a region field.
    #[must_use]
    pub fn region(self, name: &str, arity: Arity) -> Self {
        self.field(FieldSpec::new(name, Kind::Region, arity, Matcher::any()))
    }

    /// Adds a successor field.
    #[must_use]
    pub fn successor(self, name: &str, arity: Arity) -> Self {
        self.field(FieldSpec::new(name, Kind::Successor, arity, Matcher::any()))
    }

    /// Adds a trait: a standard one as `#[op]` spells it, such as `"MemRead<source>"`, or any [`TraitSpec`].
    #[must_use]
    pub fn with_trait(mut self, op_trait: impl Into<TraitSpec>) -> Self {
        self.traits.push(op_trait.into());
        self
    }

    /// Adds an interface.
    #[must_use]
    pub fn model(mut self, model: Model) -> Self {
        self.models.push(model);
        self
    }

    /// Sets the syntax.
    #[must_use]
    pub fn with_format(mut self, format: &str) -> Self {
        self.format = Some(format.into());
        self
    }

    hook_setters! {
        /// Does what [`Verify`](crate::definition::Verify) does for a compiled op.
        verify -> Result<()>;
        /// Does what [`VerifyRegions`](crate::definition::VerifyRegions) does for a compiled op.
        verify_regions -> Result<()>;
        /// Does what [`MemoryEffects`](crate::effects::MemoryEffects) does for a compiled op.
        effects -> Vec<Effect>;
        /// Does what [`ConditionallySpeculatable`](crate::effects::ConditionallySpeculatable) does for a compiled op.
        speculatability -> Speculatability;
        /// Does what [`Fold`](crate::rewrite::Fold) does for a compiled op.
        fold -> Option<Folded>;
        /// Does what [`InferResultTypes`](crate::definition::InferResultTypes) does for a compiled op.
        result_types -> Result<Vec<Type>>;
    }
}
