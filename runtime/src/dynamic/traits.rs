//! The traits of run-time ops.

use std::hash::{BuildHasher, RandomState};

use opdef_format::nearest;

use super::load::Scope;
use super::{intern, leak};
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
    /// Any trait: a compiled one, through [`OpTrait::DEF`], or one from [`TraitSpec::define`]. Interfaces that a
    /// compiled trait `provides` need a typed handle, so they do not come along.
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

/// Each with its target left out.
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
    /// and [`OpName::traits`] tells which have it.
    pub fn define(
        name: &str,
        verify: impl Fn(&Ir, Op) -> Result<()> + Sync + 'static,
        verify_regions: impl Fn(&Ir, Op) -> Result<()> + Sync + 'static,
    ) -> &'static TraitDef {
        let id = TraitId::new(RandomState::new().hash_one(name), intern(name));
        leak(TraitDef::new(id).with_verify(leak(verify)).with_verify_regions(leak(verify_regions)))
    }

    /// The text that names a trait of the ops called `op`, if it is a standard one that text can say all of.
    pub fn name_of(def: &TraitDef, op: OpName) -> Option<String> {
        let model = standard().find(|model| model.id == def.id)?;
        if DeclaredEffect::of(def)
            .is_some_and(|own| DeclaredEffect::of(model).is_none_or(|usual| own.effect != usual.effect))
        {
            return None;
        }
        Some(def.spelling(
            op,
            |other| if other.dialect == op.dialect() { other.mnemonic.into() } else { other.to_string() },
        ))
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

    /// The trait with its parameters filled in, for an op with these fields.
    pub(super) fn resolve(&self, fields: &[FieldDef], scope: &Scope<'_>) -> Result<&'static TraitDef, String> {
        let (name, args) = match self {
            Self::Named(text) => Self::split(text),
            Self::Defined(def) if def.args().filter_map(Arg::field).all(|field| field < fields.len()) => {
                return Ok(def);
            }
            Self::Defined(def) => return Err(format!("`{def:?}` names a field that the op does not have")),
        };
        let model = standard().find(|def| def.id.name == name);
        let model = model.ok_or_else(|| unknown("trait", name, standard().map(|def| def.id.name)))?;
        let field = |name: &&str| {
            let position = fields.iter().position(|field| field.name == *name);
            position.map(Arg::Field).ok_or_else(|| unknown("field", name, fields.iter().map(|field| field.name)))
        };
        let with_args = |args: Result<Vec<Arg>, String>| Ok::<_, String>(model.with_args(args?.leak()));
        let def = match args.as_slice() {
            [] if PLAIN.iter().chain(&EFFECTS).any(|def| def.id == model.id) => return Ok(model),
            [_] if let Some(effect) = DeclaredEffect::of(model) => {
                let def = with_args(args.iter().map(field).collect())?;
                def.with_fact(leak(DeclaredEffect { field: def.args[0].field(), ..*effect }))
            }
            [_, _, ..] if model.id == TYPES_MATCH.id => {
                let def = with_args(args.iter().map(field).collect())?;
                def.with_verify(leak(move |ir: &Ir, op| t::verify_types_match(ir, op, def.args)))
            }
            [_, ..] if model.id == HAS_PARENT.id || model.id == HAS_PARENT_NOT_OF.id => {
                let def = with_args(args.iter().map(|name| scope.op(name).map(|op| Arg::Op(op.shape))).collect())?;
                let verify = if model.id == HAS_PARENT.id { t::verify_is_one_of } else { t::verify_is_none_of };
                def.with_verify(leak(move |ir: &Ir, op| verify(ir, op, &def)))
            }
            [terminator] if model.id == IMPLICIT_TERMINATOR.id => {
                let terminator = scope.op(terminator)?;
                implicit_terminator(terminator.shape, terminator.is_terminator, terminator.name)
            }
            _ => return Err(format!("`{name}` does not take {} parameters", args.len())),
        };
        Ok(leak(def))
    }
}

fn implicit_terminator(
    shape: &'static OpShape,
    is_terminator: bool,
    name: &'static (dyn Fn() -> OpName + Sync),
) -> TraitDef {
    // The rule that the compiled trait settles from its type parameter.
    let rules = IMPLICIT_TERMINATOR.rules.iter().map(|&rule| match rule.condition {
        Condition::Holds(_) => Rule::new(Condition::Holds(is_terminator), rule.message),
        _ => rule,
    });
    (IMPLICIT_TERMINATOR.with_args(leak([Arg::Op(shape)])).with_rules(rules.collect::<Vec<_>>().leak()))
        .with_fact(leak(t::ImplicitTerminator(name)))
        .with_verify_regions(leak(move |ir: &Ir, op| t::verify_ends_with(ir, op, name())))
}

/// Says that there is no `noun` called `name`, with the nearest of the `known` names.
pub(super) fn unknown<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let hint = nearest(name, known).map(|near| format!("; did you mean `{near}`?"));
    format!("there is no {noun} `{name}`{}", hint.unwrap_or_default())
}
