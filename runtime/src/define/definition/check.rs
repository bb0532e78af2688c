//! The rules that a definition must meet. They are `const`, so `#[op]` applies them while compiling.
//!
//! Each check returns the first mistake that it finds, with the site at fault. Generated code passes the mistake to one
//! `at_*` call for each site, and only the call for the faulty site panics, which gives the compile error its span. A
//! run-time definition goes through the same checks, and reports the message as a diagnostic.

#![expect(missing_docs, reason = "public only for generated code")]

use super::ambiguity::{Overlap, Scope};
use super::field_sets::{FieldSet, MAX_FIELDS, Outline};
use super::hooks::{Inference, SyntaxHooks};
use super::infer::{equal_fields, left_unknown};
use super::message::Message;
use super::{Arity, Constraint, DefaultValue, FieldDef, Kind, Literal, OpShape, OpTrait, TraitDef};
use crate::constraints::{AttrClass, TypeClass};
use crate::define::const_fn::same_text;
use crate::definition::structural::{
    AttrSizedOperandSegments, AttrSizedResultSegments, SameVariadicOperandSize, SameVariadicResultSize, Terminator,
};
use crate::interface::{InterfaceDef, Model};
use crate::parametric::ParamDef;

/// The part of a definition that a mistake is about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Site {
    Field(usize),
    Default(usize),
    Trait(usize),
    Interface(usize),
    Format,
    Op,
}

/// The first rule that a definition breaks.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "only generated code holds one")]
pub struct Mistake {
    pub(super) site: Site,
    pub(crate) message: Message,
}

/// Declares the calls that stop the build if a mistake is about one site. The compiler points at the call.
macro_rules! raisers {
    ($($name:ident($($index:ident)?) for $site:pat $(if $guard:expr)?,)*) => {$(
        #[track_caller]
        pub const fn $name(mistake: Mistake $(, $index: usize)?) {
            assert!(!matches!(mistake.site, $site $(if $guard)?), "{}", mistake.message.as_str());
        }
    )*};
}

raisers! {
    at_field(index) for Site::Field(own) if own == index,
    at_default(index) for Site::Default(own) if own == index,
    at_trait(index) for Site::Trait(own) if own == index,
    at_interface(index) for Site::Interface(own) if own == index,
    at_format() for Site::Format,
    at_op() for _,
}

pub(crate) const fn mistake(site: Site, parts: &[&str]) -> Option<Mistake> {
    Some(Mistake { site, message: Message::new(parts) })
}

/// Checks the fields and traits of an op, and that no trait contradicts the models that it has without listing them.
pub const fn check(shape: &OpShape, traits: &[&TraitDef], effects: &Model, speculation: &Model) -> Option<Mistake> {
    first_of!(check_outline(&shape.outline(), traits));
    let ([], []) = (effects.interface.conflicts, speculation.interface.conflicts) else {
        let Some(mistake) = check_interfaces(traits, &[effects.interface, speculation.interface]) else { return None };
        return Some(Mistake { site: Site::Op, ..mistake });
    };
    None
}

pub(crate) const fn check_outline(shape: &Outline<'_>, traits: &[&TraitDef]) -> Option<Mistake> {
    let fields = shape.fields;
    if fields.len() > MAX_FIELDS {
        return mistake(Site::Field(MAX_FIELDS), &["an op has at most 128 fields; merge some into a variadic one"]);
    }
    each!(index, field in fields => match field {
        FieldDef { arity: Arity::Single, kind, default: None, .. } if !matches!(kind, Kind::Successor) => {}
        _ => first_of!(check_field(fields, traits, index)),
    });
    let mut members = 0;
    each!(def in traits => members |= def.closure.members);
    each!(index, def in traits => first_of!(check_trait(shape, traits, members, index, def)));
    None
}

const fn has<T: OpTrait>(traits: &[&TraitDef]) -> bool {
    TraitDef::find_in(traits, T::ID).is_some()
}

const fn check_field(fields: &[FieldDef], traits: &[&TraitDef], index: usize) -> Option<Mistake> {
    let field = &fields[index];
    let (earlier, _) = fields.split_at(index);
    let site = Site::Field(index);
    if field.is(Kind::Successor) && !has::<Terminator>(traits) {
        return mistake(site, &["only a terminator can have successors; add the trait `Terminator`"]);
    }
    if !field.is_single() && any!(other in earlier => other.is(field.kind) && !other.is_single()) {
        let (has_known_sizes, advice) = match field.kind {
            Kind::Attr => (true, ""),
            Kind::Operand => (
                has::<AttrSizedOperandSegments>(traits) || has::<SameVariadicOperandSize>(traits),
                "add the trait `AttrSizedOperandSegments` or `SameVariadicOperandSize`",
            ),
            Kind::Result => (
                has::<AttrSizedResultSegments>(traits) || has::<SameVariadicResultSize>(traits),
                "add the trait `AttrSizedResultSegments` or `SameVariadicResultSize`",
            ),
            Kind::Region | Kind::Successor => (false, "merge them into one field"),
        };
        if !has_known_sizes {
            let name = field.name;
            let noun = field.kind.noun();
            return mistake(
                site,
                &["`", name, "` is a second ", noun, " of no fixed size, so nothing says where it starts; ", advice],
            );
        }
    }
    if let Some(DefaultValue { literal, .. }) = field.default
        && let Some(constraint) = field.attr_constraint()
    {
        let is_admitted = match literal {
            Literal::Integer(value) => constraint.admits_integer(value),
            Literal::String(text) => constraint.admits_string(text),
            Literal::EmptyList => constraint.possible.meets(AttrClass::ARRAY.or(AttrClass::DENSE_ARRAY)),
            Literal::Refused => false,
            Literal::Other => true,
        };
        if !is_admitted {
            let parts = &["the default of `", field.name, "` does not meet the field's constraint; change one of them"];
            return mistake(Site::Default(index), parts);
        }
    }
    None
}

/// "`Declared`", or "`Declared` implies `Inner`, which".
const fn subject(declared: &TraitDef, inner: &TraitDef) -> Message {
    let name = Message::new(&["`", declared.id.name, "` "]);
    if declared.id.key == inner.id.key { name } else { name.and(&["implies `", inner.id.name, "`, which "]) }
}

/// Checks `def`, which is the trait at `index` or one that it implies. `members` is the Bloom filter of `traits`.
const fn check_trait(
    shape: &Outline<'_>,
    traits: &[&TraitDef],
    members: u128,
    index: usize,
    def: &TraitDef,
) -> Option<Mistake> {
    if def.closure.conflicts & members != 0 {
        first_of!(check_conflicts(traits, index, def));
    } else if !def.closure.has_rules && !def.closure.has_relations {
        return None;
    }
    let site = Site::Trait(index);
    each!(rule in def.rules => if !rule.condition.holds(shape, traits, def.args) {
        return Some(Mistake { site, message: subject(traits[index], def).and(&[rule.message]) });
    });
    if let TraitDef { relation: Some(_), .. } = def
        && let Some((a, b)) = disjoint_pair(shape.fields, equal_fields(shape, def))
    {
        let parts = &["gives `", a, "` and `", b, "` one type, but no type meets both constraints; change one of them"];
        return Some(Mistake { site, message: subject(traits[index], def).and(parts) });
    }
    each!(implied in def.implies => first_of!(check_trait(shape, traits, members, index, implied)));
    None
}

const fn check_conflicts(traits: &[&TraitDef], index: usize, def: &TraitDef) -> Option<Mistake> {
    each!(id in def.conflicts => each!(other_index, other in traits => if other.find(*id).is_some() {
        let mut message = subject(traits[index], def).and(&["conflicts with `", id.name, "`"]);
        if other.id.key != id.key {
            message = message.and(&[" (implied by `", other.id.name, "`)"]);
        }
        let site = Site::Trait(if other_index > index { other_index } else { index });
        return Some(Mistake { site, message: message.and(&["; remove one of them"]) });
    }));
    None
}

/// The names of two fields in `set` whose type constraints no type can meet at once.
const fn disjoint_pair(fields: &[FieldDef], set: FieldSet) -> Option<(&'static str, &'static str)> {
    // Usually some class of types meets all the constraints, which one pass shows.
    let mut common = TypeClass::ALL;
    let mut rest = set;
    each!(field in fields => {
        if rest & 1 != 0 && let Constraint::Type(constraint) = field.constraint {
            common = common.and(constraint.certain);
        }
        rest >>= 1;
    });
    if !matches!(common, TypeClass::EMPTY) {
        return None;
    }
    each!(second, b in fields => if set & 1 << second != 0 && let Constraint::Type(other) = b.constraint {
        each!(first, a in fields => if first == second {
            break;
        } else if set & 1 << first != 0 && matches!(a.constraint, Constraint::Type(one) if one.is_disjoint_from(other)) {
            return Some((a.name, b.name));
        });
    });
    None
}

/// Checks that no interface contradicts a trait.
pub const fn check_interfaces(traits: &[&TraitDef], interfaces: &[&InterfaceDef]) -> Option<Mistake> {
    each!(index, interface in interfaces => each!(id in interface.conflicts => each!(declared in traits => {
        if let Some(inner) = declared.find(*id) {
            let parts = &["conflicts with the interface `", interface.name, "`; remove one of them"];
            return Some(Mistake { site: Site::Interface(index), message: subject(declared, inner).and(parts) });
        }
    })));
    None
}

/// Checks what the format's own parser cannot: that every type is spelled or inferred, and that nothing is ambiguous.
///
/// `rival` is the op's hand-written syntax, unless that is meant to replace the format of a family.
/// The `overlaps` come by value, since a borrow would make the compiler search the caller for interior mutability.
pub const fn check_format<const N: usize>(
    shape: &OpShape,
    traits: &[&TraitDef],
    inference: Option<Inference>,
    rival: Option<SyntaxHooks>,
    spelled_types: FieldSet,
    overlaps: [Overlap<'_>; N],
) -> Option<Mistake> {
    if rival.is_some() {
        return mistake(Site::Format, &[TWO_SYNTAXES]);
    }
    check_outline_format(&shape.outline(), traits, inference.is_some(), spelled_types, &overlaps)
}

pub(crate) const TWO_SYNTAXES: &str = "the op has a format and a hand-written `Syntax`; remove one of them";

/// Stops the build if the format of a type, attribute or record is ambiguous.
#[track_caller]
pub const fn check_param_format(params: &[ParamDef], overlaps: &[Overlap<'_>]) {
    if let Some(message) = Scope::Params(params).first_ambiguity(overlaps) {
        panic!("{}", message);
    }
}

pub(crate) const fn check_outline_format(
    shape: &Outline<'_>,
    traits: &[&TraitDef],
    infers_results: bool,
    spelled_types: FieldSet,
    overlaps: &[Overlap<'_>],
) -> Option<Mistake> {
    let fields = shape.fields;
    let results = shape.sets.of_kind[Kind::Result as usize];
    let mut unknown = left_unknown(shape, traits, spelled_types);
    if spelled_types & results == 0 && infers_results {
        unknown &= !results;
    }
    if unknown != 0 {
        let field = &fields[unknown.trailing_zeros() as usize];
        let name = field.name;
        let noun = field.kind.noun();
        return mistake(
            Site::Format,
            &[
                "the format leaves the type of the ",
                noun,
                " `",
                name,
                "` unknown; add `type($",
                name,
                ")`, or a trait such as `AllTypesMatch` that gives it",
            ],
        );
    }
    match Scope::Fields(fields).first_ambiguity(overlaps) {
        Some(message) => mistake(Site::Format, &[message]),
        None => None,
    }
}

/// Checks that the ops of a dialect have distinct mnemonics. The site of a mistake is the position of the later op.
///
/// `SLOTS` is the size of a hash table, larger than the number of ops, which keeps a large dialect quick to compile.
pub const fn first_repeated_mnemonic<const SLOTS: usize>(ops: &[&OpShape]) -> Option<Mistake> {
    let mut table: [Option<&str>; SLOTS] = [None; SLOTS];
    each!(index, op in ops => {
        let mut slot: usize = 0;
        each!(byte in op.mnemonic.as_bytes() => slot = (slot * 131 + *byte as usize) % SLOTS);
        while let Some(taken) = table[slot] {
            if same_text(taken, op.mnemonic) {
                let parts = &["two ops are called `", op.dialect, ".", taken, "`; give one another `name = \"..\"`"];
                return mistake(Site::Field(index), parts);
            }
            slot = (slot + 1) % SLOTS;
        }
        table[slot] = Some(op.mnemonic);
    });
    None
}
