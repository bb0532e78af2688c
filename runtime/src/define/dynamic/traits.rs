//! The traits of run-time ops.
//!
//! A standard trait with parameters is instantiated in two stages. `TraitSpec::resolve` binds its arguments, which is
//! all that validation reads. `TraitSpec::define_for` adds the hooks, which are leaked, once the load is known to be
//! valid.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

use opdef_format::nearest;

use super::scope::{OpRef, Scope};
use super::stand_in;
use crate::define::pool::{Pool, intern, leak};
use crate::definition::{Arg, Condition, Field, FieldDef, OpShape, OpTrait, Rule, TraitDef, TraitId};
use crate::effects::{self as e, DeclaredEffect};
use crate::{Ir, Op, OpName, Result, rewrite as r, traits as t};

/// A trait of a run-time op. Text becomes one with `into()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TraitSpec {
    /// A standard trait, as `#[op]` spells it. An op among its parameters goes by its name: `HasParent<func.func>`,
    /// or `HasParent<scope>` within one dialect.
    Named(String),
    /// Any trait: a compiled one, through [`OpTrait::DEF`], or one from [`TraitSpec::define`]. If it `provides` an
    /// interface through a wrapper that holds a typed handle, the op needs a model of its own for that.
    Defined(&'static TraitDef),
}

impl From<&str> for TraitSpec {
    fn from(text: &str) -> Self {
        Self::Named(text.into())
    }
}

impl From<&'static TraitDef> for TraitSpec {
    fn from(def: &'static TraitDef) -> Self {
        Self::Defined(def)
    }
}

macro_rules! defs {
    ($($module:ident::{$($name:ident),*})*) => { &[$($($module::$name::DEF,)*)*] };
}

/// The standard traits that take no parameters.
const PLAIN: &[&TraitDef] = defs! {
    e::{Pure, RecursivelyPure, NoMemoryEffect, RecursiveMemoryEffects, EffectsCoverRegions, NeverDead,
        AlwaysSpeculatable, RecursivelySpeculatable}
    t::{Terminator, IsolatedFromAbove, AttrSizedOperandSegments, AttrSizedResultSegments, SameVariadicOperandSize,
        SameVariadicResultSize, SingleBlock, NoTerminator, NoRegionArguments, GraphRegions, GraphRegionNoTerminator,
        HasParallelRegion, AffineScope, AutomaticAllocationScope, ReturnLike, Symbol, SymbolTable, Commutative,
        Idempotent, Involution, MemRefsNormalizable, SameTypeOperands, SameOperandsAndResultType, SameOperandsShape,
        SameOperandsAndResultShape, SameOperandsElementType, SameOperandsAndResultElementType,
        SameOperandsAndResultRank, ResultsAreFloatLike, ResultsBroadcastableShape, Elementwise, Scalarizable,
        Vectorizable, Tensorizable, ElementwiseMappable}
    r::{ConstantLike}
};

/// The memory effect traits, each without a target field.
const EFFECTS: [&TraitDef; 4] = [<e::MemRead>::DEF, <e::MemWrite>::DEF, <e::MemAlloc>::DEF, <e::MemFree>::DEF];
const HAS_PARENT: &TraitDef = t::HasParent::<()>::DEF;
const HAS_PARENT_NOT_OF: &TraitDef = t::HasParentNotOf::<()>::DEF;
const TYPES_MATCH: &TraitDef = t::AllTypesMatch::<Field<0>, ()>::DEF;
const IMPLICIT_TERMINATOR: &TraitDef = t::SingleBlockImplicitTerminator::<crate::builtin::ModuleOp>::DEF;

fn standard() -> impl Iterator<Item = &'static TraitDef> + Clone {
    PLAIN.iter().copied().chain(EFFECTS).chain([HAS_PARENT, HAS_PARENT_NOT_OF, TYPES_MATCH, IMPLICIT_TERMINATOR])
}

impl TraitSpec {
    /// A new trait, distinct from all others, that `verify` and `verify_regions` check. Several ops may share it,
    /// and [`OpName::traits`] tells which have it. It lives until the process ends.
    pub fn define(
        name: &str,
        verify: impl Fn(&Ir, Op) -> Result<()> + Sync + 'static,
        verify_regions: impl Fn(&Ir, Op) -> Result<()> + Sync + 'static,
    ) -> &'static TraitDef {
        let id = TraitId::new(RandomState::new().hash_one(name), intern(name));
        leak(TraitDef::new(id).with_verify(leak(verify)).with_verify_regions(leak(verify_regions)))
    }

    /// The spelling of the trait `def` on the op `op`, if `def` is a standard trait that text can describe fully.
    pub fn name_of(def: &TraitDef, op: OpName) -> Option<String> {
        let model = standard().find(|model| model.id == def.id)?;
        if let Some(declared) = DeclaredEffect::of(def)
            && DeclaredEffect::of(model).is_none_or(|usual| declared.effect != usual.effect)
        {
            return None;
        }
        Some(def.spelling(op, |other| {
            let is_same_dialect = other.dialect == op.dialect();
            if is_same_dialect { other.mnemonic.into() } else { other.to_string() }
        }))
    }

    /// The name and the parameters of a trait in text.
    fn split(text: &str) -> (&str, Vec<&str>) {
        match text.trim().strip_suffix('>').and_then(|text| text.split_once('<')) {
            Some((name, args)) => (name.trim(), args.split(',').map(str::trim).collect()),
            None => (text.trim(), Vec::new()),
        }
    }

    /// Whether this is the trait with `id` or implies it.
    pub(super) fn implies(&self, id: TraitId) -> bool {
        let def = match self {
            Self::Named(text) => standard().find(|def| def.id.name == Self::split(text).0),
            Self::Defined(def) => Some(*def),
        };
        def.is_some_and(|def| def.find(id).is_some())
    }

    /// The trait for an op of `dialect` with these fields. A `Cow::Owned` trait has arguments but no hooks yet.
    pub(super) fn resolve(
        &self,
        dialect: &str,
        fields: &[FieldDef],
        scope: &Scope<'_>,
    ) -> Result<Cow<'static, TraitDef>, String> {
        let (name, args) = match self {
            Self::Named(text) => Self::split(text),
            Self::Defined(def) if def.args().filter_map(Arg::field).all(|field| field < fields.len()) => {
                return Ok(Cow::Borrowed(def));
            }
            Self::Defined(def) => return Err(format!("`{def:?}` names a field that the op does not have")),
        };
        let model = standard().find(|def| def.id.name == name);
        let model = model.ok_or_else(|| unknown("trait", name, standard().map(|def| def.id.name)))?;
        let field = |name: &&str| {
            let position = fields.iter().position(|field| field.name == *name);
            position.map(Arg::Field).ok_or_else(|| unknown("field", name, fields.iter().map(|field| field.name)))
        };
        let op = |name: &&str| scope.op(dialect, name).map(|op| Arg::Op(op.shape));
        let args: Result<Vec<Arg>, String> = match args.as_slice() {
            [] if PLAIN.iter().chain(&EFFECTS).any(|def| def.id == model.id) => return Ok(Cow::Borrowed(model)),
            [_] if DeclaredEffect::of(model).is_some() => args.iter().map(field).collect(),
            [_, _, ..] if model.id == TYPES_MATCH.id => args.iter().map(field).collect(),
            [_, ..] if model.id == HAS_PARENT.id || model.id == HAS_PARENT_NOT_OF.id => args.iter().map(op).collect(),
            [terminator] if model.id == IMPLICIT_TERMINATOR.id => {
                return Ok(Cow::Owned(implicit_terminator(scope.op(dialect, terminator)?)));
            }
            _ => Err(format!("`{name}` does not take {} parameters", args.len())),
        };
        Ok(Cow::Owned(model.with_args(stand_in::args(args?))))
    }

    /// The trait with its hooks, leaked. `slot_of` resolves a reference to an op that may not be defined yet.
    pub(super) fn define_for(
        &self,
        dialect: &str,
        fields: &[FieldDef],
        scope: &Scope<'_>,
        slot_of: &dyn Fn(&OpShape) -> &'static OnceLock<OpName>,
    ) -> Result<&'static TraitDef, String> {
        Ok(match self.resolve(dialect, fields, scope)? {
            Cow::Borrowed(def) => def,
            Cow::Owned(def) => leak(with_hooks(def, slot_of)),
        })
    }
}

fn implicit_terminator(OpRef { shape, is_terminator }: OpRef) -> TraitDef {
    static RULES: Pool<bool, [Rule]> = Pool::new();
    // The compiled trait evaluates its `Holds` rule from its type parameter. Here `is_terminator` is the answer.
    let settled = IMPLICIT_TERMINATOR.rules.iter().map(|&rule| match rule.condition {
        Condition::Holds(_) => Rule::new(Condition::Holds(is_terminator), rule.message),
        _ => rule,
    });
    let rules = RULES.get(is_terminator, || settled.collect::<Vec<_>>().leak());
    IMPLICIT_TERMINATOR.with_args(stand_in::args(vec![Arg::Op(shape)])).with_rules(rules)
}

/// Gives a standard trait the verifier and the fact that follow from its parameters.
fn with_hooks(def: TraitDef, slot_of: &dyn Fn(&OpShape) -> &'static OnceLock<OpName>) -> TraitDef {
    match *def.args {
        [target] if let Some(effect) = DeclaredEffect::of(&def) => {
            def.with_fact(leak(DeclaredEffect { field: target.field(), ..*effect }))
        }
        [Arg::Op(terminator)] if def.id == IMPLICIT_TERMINATOR.id => {
            let slot = slot_of(terminator);
            let name = leak(|| *slot.get().expect("every op is defined before one is used"));
            let def = def.with_fact(leak(t::ImplicitTerminator(name)));
            def.with_verify_regions(leak(move |ir: &Ir, op| t::verify_ends_with(ir, op, name())))
        }
        _ if def.id == TYPES_MATCH.id => {
            def.with_verify(leak(move |ir: &Ir, op| t::verify_types_match(ir, op, def.args)))
        }
        _ => {
            let verify = if def.id == HAS_PARENT.id { t::verify_is_one_of } else { t::verify_is_none_of };
            def.with_verify(leak(move |ir: &Ir, op| verify(ir, op, &def)))
        }
    }
}

/// Says that there is no `noun` called `name`, with the nearest of the `known` names.
pub(super) fn unknown<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let hint = nearest(name, known).map(|near| format!("; did you mean `{near}`?"));
    format!("there is no {noun} `{name}`{}", hint.unwrap_or_default())
}
