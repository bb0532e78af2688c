//! Describes a registered dialect in the terms that IRDL has, and notes what is lost on the way.

use opdef::constraints::{AttrSyntax, RegionConstraintDef};
use opdef::definition::{Arg, Arity, Constraint, FieldDef, Kind, TraitDef};
use opdef::dynamic::{DialectSpec, FieldSpec, Matcher, MatcherKind, OpSpec, ParametricSpec, TraitSpec};
use opdef::parametric::ParametricDef;
use opdef::prelude::*;

use super::Losses;
use super::forms::Translator;
use crate::names;

pub(super) fn dialect(context: &Context, name: &str, losses: &mut Losses) -> Result<DialectSpec> {
    let parts = context.known_dialect(name)?;
    let is_type = |attr: &&ParametricDef| context.type_def(name, attr.mnemonic).is_some();
    let types_see_attrs = !parts.iter().flat_map(|part| part.attrs).any(is_type);
    let mut describer = Describer { dialect: name, types_see_attrs, losses };
    let mut spec = DialectSpec::new(name);
    for part in parts {
        spec.types.extend(part.types.iter().filter_map(|def| describer.parametric(def, true)));
        spec.attrs.extend(part.attrs.iter().filter_map(|def| describer.parametric(def, false)));
        spec.ops.extend(part.ops.iter().filter_map(|&op| describer.op(op)));
    }
    keep_what_loads(context, &mut spec, losses);
    Ok(spec)
}

struct Describer<'a> {
    dialect: &'a str,
    /// Not if a type and an attribute share a mnemonic: see [`super::levels`].
    types_see_attrs: bool,
    losses: &'a mut Losses,
}

/// The nearest name that IRDL accepts for a field or a parameter.
fn snake_case(name: &str) -> String {
    if names::fault(name).is_none() { name.to_owned() } else { heck::ToSnakeCase::to_snake_case(name) }
}

impl Describer<'_> {
    fn is_nameable(&mut self, owner: &str, mnemonic: &str) -> bool {
        let fault = names::fault(mnemonic);
        fault
            .inspect(|fault| self.losses.add(owner, format_args!("name it, so it is left out: a name {fault}")))
            .is_none()
    }

    fn translate(&mut self, owner: &str, field: &str, matcher: &Matcher) -> Matcher {
        let sees_attrs = self.types_see_attrs || !owner.starts_with('!');
        let mut translator = Translator { dialect: self.dialect, sees_attrs, is_loose: false };
        let translated = translator.matcher(matcher);
        if translator.is_loose {
            self.losses.add(owner, format_args!("state that `{field}` must be {matcher}"));
        }
        translated
    }

    fn parametric(&mut self, def: &ParametricDef, is_type: bool) -> Option<ParametricSpec> {
        let owner = format!("{}{def:?}", if is_type { '!' } else { '#' });
        if !self.is_nameable(&owner, def.mnemonic) {
            return None;
        }
        if !def.params.is_empty() && !def.is_like_irdl {
            self.losses.add(&owner, "state its syntax or its verifier");
        }
        let mut spec = ParametricSpec::new(def.mnemonic);
        for param in def.params {
            let matcher = if param.is_optional() { Matcher::any() } else { Matcher::of_attr(param.constraint) };
            spec = spec.param(&snake_case(param.name), self.translate(&owner, param.name, &matcher));
        }
        Some(spec)
    }

    fn op(&mut self, op: OpName) -> Option<OpSpec> {
        let owner = op.as_str();
        if !self.is_nameable(owner, op.mnemonic()) {
            return None;
        }
        let mut spec = OpSpec::new(op.mnemonic());
        spec.fields = fields(op).into_iter().filter_map(|field| self.field(owner, field)).collect();
        op.declared_traits().for_each(|def| self.add_trait(op, def, &mut spec.traits));
        self.note_counts(op);
        for model in op.models() {
            self.losses.add(owner, format_args!("state the interface `{}`", model.interface().name()));
        }
        if op.has_verifier() {
            self.losses.add(owner, "state what its own verifier checks");
        }
        let is_plain = |field: &FieldDef| match field.constraint {
            Constraint::Attr(constraint) => matches!(constraint.syntax(), AttrSyntax::Full),
            Constraint::Type(constraint) => constraint.is_exact() || constraint.parametric().is_none(),
            _ => true,
        };
        match op.format() {
            Some(format) if op.fields().iter().all(is_plain) => {
                spec.format = Some(format.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            Some(_) => self.losses.add(owner, "state its format"),
            None => {}
        }
        Some(spec)
    }

    /// Notes what IRDL cannot say about the numbers of values and blocks.
    fn note_counts(&mut self, op: OpName) {
        let sizes = [
            (Kind::Operand, op.has_trait::<SameVariadicOperandSize>()),
            (Kind::Result, op.has_trait::<SameVariadicResultSize>()),
        ];
        for (kind, have_one_size) in sizes {
            let flexible = op.fields().iter().filter(|field| field.kind == kind && field.arity != Arity::Single);
            if have_one_size && flexible.count() > 1 {
                let noun = kind.noun();
                self.losses.add(op.as_str(), format_args!("split the {noun}s without `{noun}SegmentSizes`"));
            }
        }
        for field in op.fields().iter().filter(|field| field.arity == Arity::Single) {
            let Constraint::Region(constraint) = field.constraint else { continue };
            if constraint.blocks() != (0, None) && exact_blocks(constraint).is_none() {
                self.losses.add(op.as_str(), format_args!("state how many blocks `{}` may have", field.name));
            }
        }
    }

    fn field(&mut self, owner: &str, mut field: FieldSpec) -> Option<FieldSpec> {
        let name = field.name.clone();
        let noun = field.kind.noun();
        let is_single = field.arity == Arity::Single && (field.kind != Kind::Attr || field.default.is_none());
        match field.kind {
            Kind::Operand | Kind::Result => {}
            Kind::Attr | Kind::Region if is_single => {}
            _ => {
                let kind = if field.kind == Kind::Successor { "" } else { "optional or variadic " };
                self.losses.add(owner, format_args!("state the {kind}{noun} `{name}`"));
                return None;
            }
        }
        field.matcher = self.translate(owner, &name, &field.matcher);
        field.arguments = field.arguments.map(|all| all.iter().map(|it| self.translate(owner, &name, it)).collect());
        let has_one_type = matches!(field.matcher.kind(), MatcherKind::Is(_) | MatcherKind::Variable(..));
        if matches!(field.arity, Arity::Variadic | Arity::Nested) && !has_one_type {
            self.losses.add(owner, format_args!("let the values of `{name}` differ in type"));
        }
        field.arity = if field.arity == Arity::Nested { Arity::Variadic } else { field.arity };
        field.name = if field.kind == Kind::Attr { name } else { snake_case(&name) };
        Some(field)
    }

    fn add_trait(&mut self, op: OpName, def: &TraitDef, traits: &mut Vec<TraitSpec>) {
        if let Some(name) = TraitSpec::name_of(def, op) {
            traits.push(TraitSpec::Named(name));
        } else {
            self.losses.add(op.as_str(), format_args!("state the trait `{}`", def.id().name()));
            def.implies().iter().for_each(|implied| self.add_trait(op, implied, traits));
        }
    }
}

/// IRDL can ask only for one positive number of blocks.
fn exact_blocks(constraint: &RegionConstraintDef) -> Option<usize> {
    let (least, most) = constraint.blocks();
    most.filter(|&most| most == least && most > 0)
}

/// The fields of an op. Those that must have one type share a variable, so that MLIR checks that too.
fn fields(op: OpName) -> Vec<FieldSpec> {
    let describe = |def: &FieldDef| {
        let mut field = FieldSpec::new(def.name, def.kind, def.arity, Matcher::any());
        match def.constraint {
            Constraint::Type(constraint) => field.matcher = Matcher::of_type(constraint),
            Constraint::Attr(constraint) => field.matcher = Matcher::of_attr(constraint),
            Constraint::Region(constraint) => {
                field.blocks = exact_blocks(constraint);
                field.arguments = constraint.arguments().map(|all| all.iter().map(|it| Matcher::of_type(it)).collect());
            }
            _ => {}
        }
        field
    };
    let mut fields: Vec<FieldSpec> = op.fields().iter().map(describe).collect();
    for (number, def) in op.traits().iter().enumerate() {
        let is_tied = |index: usize, field: &FieldSpec| match (def.id(), field.kind) {
            (id, Kind::Operand) if id == SameTypeOperands::ID => true,
            (id, Kind::Operand | Kind::Result) => {
                id == SameOperandsAndResultType::ID
                    || id == AllTypesMatch::<(), ()>::ID
                        && def.args().filter_map(Arg::field).any(|named| named == index)
            }
            _ => false,
        };
        let is_free = |field: &FieldSpec| matches!(field.matcher.kind(), MatcherKind::Type(it) if !it.has_variables());
        let tied: Vec<usize> =
            (0..fields.len()).filter(|&at| is_tied(at, &fields[at]) && is_free(&fields[at])).collect();
        let mut bounds: Vec<Matcher> = tied.iter().map(|&index| fields[index].matcher.clone()).collect();
        bounds.dedup_by_key(|bound| bound.to_string());
        let variable = Matcher::variable(&format!("trait {number}"), Matcher::all_of(bounds));
        tied.iter().for_each(|&index| fields[index].matcher = variable.clone());
    }
    fields
}

/// Drops each trait and format that depends on something that was left out.
fn keep_what_loads(context: &Context, spec: &mut DialectSpec, losses: &mut Losses) {
    let mut trial = DialectSpec::new("trial");
    // A trait can name another op, and ask whether that has a region or is a terminator.
    let outline = |op: &OpSpec| {
        let mut outline = OpSpec::new(&op.name);
        outline.fields = op.fields.iter().filter(|field| field.kind == Kind::Region).cloned().collect();
        outline.fields.iter_mut().for_each(|field| field.arguments = None);
        let is_terminator = context.op_name(format!("{}.{}", spec.name, op.name)).has_trait::<Terminator>();
        if is_terminator { outline.with_trait("Terminator") } else { outline }
    };
    let outlines: Vec<OpSpec> = spec.ops.iter().map(outline).collect();
    for op in &mut spec.ops {
        let owner = format!("{}.{}", spec.name, op.name);
        let is_named =
            |other: &&OpSpec| other.name != op.name && op.traits.iter().any(|it| text(it).contains(&other.name));
        trial.ops = outlines.iter().filter(is_named).cloned().collect();
        let loads = |op: &OpSpec| context.check(trial.clone().op(op.clone())).is_ok();
        let mut pending = std::mem::take(&mut op.traits);
        let format = op.format.take();
        // The sizes of operands are settled first, since nothing loads without that.
        op.traits
            .extend(pending.extract_if(.., |it| text(it).contains("Sized") || text(it).starts_with("SameVariadic")));
        let sizes = op.traits.len();
        op.traits.extend(pending.iter().cloned());
        if !loads(op) {
            op.traits.truncate(sizes);
            // One trait may need another, so those that fail get a second chance.
            for _ in 0..2 {
                pending.retain(|it| {
                    op.traits.push(it.clone());
                    !loads(op) && op.traits.pop().is_some()
                });
            }
            pending.iter().for_each(|it| losses.add(&owner, format_args!("state the trait `{}`", text(it))));
        }
        op.format = format;
        if op.format.is_some() && !loads(op) {
            op.format = None;
            losses.add(&owner, "state its format");
        }
    }
}

pub(super) fn text(op_trait: &TraitSpec) -> &str {
    if let TraitSpec::Named(text) = op_trait { text } else { "" }
}
