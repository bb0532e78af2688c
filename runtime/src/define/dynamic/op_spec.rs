//! The description of a run-time op.

use std::fmt;
use std::sync::Arc;

use super::{FieldSpec, Matcher, TraitSpec};
use crate::definition::hooks::AcceptsTypes;
use crate::definition::{Arity, Kind};
use crate::effects::{Effect, Speculatability};
use crate::format::DirectiveDef;
use crate::interface::Model;
use crate::rewrite::{Folded, Patterns};
use crate::syntax::op::{NameArguments, NameParts, ParseOp, PrintOp};
use crate::syntax::{Namer, OpParser, OpPrinter};
use crate::{Attribute, Ir, Location, Op, OpState, Region, Result, Type};

pub(super) type Hook<R> = Arc<dyn Fn(&Ir, Op) -> R + Send + Sync>;

pub(super) type AddPatterns = dyn Fn(&mut Patterns) + Send + Sync;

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
    /// Its syntax.
    pub format: Option<String>,
    /// The directive that each name in a `custom<..>` stands for. The standard ones need no entry.
    pub directives: Vec<(String, DirectiveDef)>,
    /// What the printer calls the first result.
    pub result_name: Option<String>,
    /// The dialect whose prefix may be left out in the op's regions.
    pub default_dialect: Option<String>,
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
    pub(super) accepts_result_types: Option<Arc<AcceptsTypes>>,
    pub(super) canonicalize: Option<Arc<AddPatterns>>,
    pub(super) syntax: Option<(Arc<ParseOp>, Arc<PrintOp>)>,
    pub(super) name_results: Option<Arc<NameParts>>,
    pub(super) name_arguments: Option<Arc<NameArguments>>,
    pub(super) name_blocks: Option<Arc<NameParts>>,
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hooks").finish_non_exhaustive()
    }
}

macro_rules! hook_setters {
    ($($(#[$doc:meta])* $name:ident($($input:ty),*) $(-> $answer:ty)?;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, hook: impl Fn($($input),*) $(-> $answer)? + Send + Sync + 'static) -> Self {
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
            directives: Vec::new(),
            result_name: None,
            default_dialect: None,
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

    /// Adds a unit attribute that is there or not.
    #[must_use]
    pub fn flag(self, name: &str) -> Self {
        self.attr(name, Arity::Optional, Matcher::is(Attribute::unit()))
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

    /// Says what `custom<name>` stands for in the format: `directive("Span", DirectiveDef::of::<Span>())`.
    #[must_use]
    pub fn directive(mut self, name: &str, directive: DirectiveDef) -> Self {
        self.directives.push((name.into(), directive));
        self
    }

    /// Does what [`Syntax`](crate::syntax::Syntax) does for a compiled op, in place of a format.
    #[must_use]
    pub fn syntax(
        mut self,
        parse: impl Fn(&mut OpParser<'_>, &mut OpState) -> Result<()> + Send + Sync + 'static,
        print: impl Fn(&Ir, Op, &mut OpPrinter<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.hooks.syntax = Some((Arc::new(parse), Arc::new(print)));
        self
    }

    hook_setters! {
        /// Does what [`Verify`](crate::definition::Verify) does for a compiled op.
        verify(&Ir, Op) -> Result<()>;
        /// Does what [`VerifyRegions`](crate::definition::VerifyRegions) does for a compiled op.
        verify_regions(&Ir, Op) -> Result<()>;
        /// Does what [`MemoryEffects`](crate::effects::MemoryEffects) does for a compiled op.
        effects(&Ir, Op) -> Vec<Effect>;
        /// Does what [`ConditionallySpeculatable`](crate::effects::ConditionallySpeculatable) does for a compiled op.
        speculatability(&Ir, Op) -> Speculatability;
        /// Does what [`Fold`](crate::rewrite::Fold) does for a compiled op.
        fold(&Ir, Op) -> Option<Folded>;
        /// Does what [`InferResultTypes`](crate::definition::InferResultTypes) does for a compiled op.
        result_types(&Ir, Op) -> Result<Vec<Type>>;
        /// Says whether an op may have the second result types where the first were inferred. By default they must be equal.
        accepts_result_types(&[Type], &[Type]) -> bool;
        /// Does what [`Canonicalize`](crate::rewrite::Canonicalize) does for a compiled op.
        canonicalize(&mut Patterns);
        /// Does what [`AsmNames::name_results`](crate::syntax::AsmNames::name_results) does for a compiled op.
        name_results(&Ir, Op, &mut Namer);
        /// Does what [`AsmNames::name_arguments`](crate::syntax::AsmNames::name_arguments) does for a compiled op.
        name_arguments(&Ir, Op, Region, &mut Namer);
        /// Does what [`AsmNames::name_blocks`](crate::syntax::AsmNames::name_blocks) does for a compiled op.
        name_blocks(&Ir, Op, &mut Namer);
    }
}
