//! Checks run-time dialects as a whole, by the rules that compiled definitions meet.
//!
//! The first pass declares every name, so that the second pass can check definitions with forward references, also
//! between dialects. Validation leaves the context unchanged, and gives the checks of traits stand-ins in place of the
//! ops that they name.

use std::borrow::Cow;

use opdef_format::Overlap;
use rustc_hash::FxHashSet;

use super::scope::Scope;
use super::{DialectSpec, Matcher, MatcherKind, OpSpec, ParametricSpec, op, parametric, stand_in};
use crate::constraints::base;
use crate::definition::ambiguity;
use crate::definition::check::{Mistake, TWO_SYNTAXES, check_interfaces, check_outline, check_outline_format};
use crate::definition::field_sets::Outline;
use crate::definition::{FieldDef, OpTrait, TraitDef};
use crate::format::shape::{Usage, check_use};
use crate::interface::InterfaceDef;
use crate::rewrite::ConstantLike;
use crate::{Context, Diagnostic, Location, Result};

pub(super) fn validate(context: &Context, dialects: &[DialectSpec]) -> Result<()> {
    let mut validator = Validator {
        scope: Scope::new(context),
        dialects: FxHashSet::default(),
        bases: FxHashSet::default(),
        op_count: 0,
    };
    for dialect in dialects {
        validator.declare(dialect)?;
    }
    for dialect in dialects {
        validator.check_dialect(dialect)?;
    }
    Ok(())
}

pub(super) fn located(location: Location, dialect: &str, name: &str) -> impl Fn(String) -> Diagnostic {
    move |message| Diagnostic::error(location, format_args!("in the definition of '{dialect}.{name}': {message}"))
}

/// The names of the dialects, ops, types and attributes that are being loaded.
struct Validator<'a> {
    scope: Scope<'a>,
    dialects: FxHashSet<&'a str>,
    /// The types and attributes, each with its sigil.
    bases: FxHashSet<String>,
    /// The number of ops in `scope`.
    op_count: usize,
}

impl<'a> Validator<'a> {
    fn declare(&mut self, spec: &'a DialectSpec) -> Result<()> {
        let DialectSpec { name: dialect, location, .. } = spec;
        if !is_name(dialect, "") || dialect.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Diagnostic::error(*location, format_args!("invalid dialect name '{dialect}'")));
        }
        let context = self.scope.context;
        if spec.is_extension {
            context.known_dialect(dialect).map_err(|error| error.or_at(*location))?;
        } else if context.has_dialect(dialect) || !self.dialects.insert(dialect) {
            return Err(Diagnostic::error(*location, format_args!("the dialect '{dialect}' is already loaded")));
        }
        for (sigil, ParametricSpec { name, location, .. }) in parametrics(spec) {
            let base = format!("{sigil}{dialect}.{name}");
            let is_new = !base::exists(context, &base) && self.bases.insert(base);
            check_name(dialect, name, is_new).map_err(located(*location, dialect, name))?;
        }
        for op in &spec.ops {
            let is_new = context.find_op(&format!("{dialect}.{}", op.name)).is_none()
                && self.scope.add_op(dialect, op, stand_in::shape(self.op_count, op));
            self.op_count += 1;
            check_name(dialect, &op.name, is_new).map_err(located(op.location, dialect, &op.name))?;
        }
        Ok(())
    }

    fn check_dialect(&self, dialect: &DialectSpec) -> Result<()> {
        for (sigil, spec) in parametrics(dialect) {
            let error = located(spec.location, &dialect.name, &spec.name);
            for param in &spec.params {
                self.check_matcher(&param.matcher).map_err(&error)?;
            }
            parametric::check(spec, sigil == '!').map_err(&error)?;
        }
        for spec in &dialect.ops {
            self.check_op(&dialect.name, spec).map_err(located(spec.location, &dialect.name, &spec.name))?;
        }
        Ok(())
    }

    fn check_op(&self, dialect: &str, spec: &OpSpec) -> Result<(), String> {
        let mut names = FxHashSet::default();
        for field in &spec.fields {
            if !names.insert(&field.name) {
                return Err(format!("two fields are called `{}`; rename one", field.name));
            }
        }
        for field in &spec.fields {
            for matcher in field.arguments.iter().flatten().chain([&field.matcher]) {
                self.check_matcher(matcher)?;
            }
        }
        let fields = op::fields(spec)?;

        let mut owned: Vec<_> = op::type_relations(&fields).map(Cow::Owned).collect();
        for op_trait in &spec.traits {
            owned.push(op_trait.resolve(dialect, &fields, &self.scope)?);
        }
        let traits: Vec<&TraitDef> = owned.iter().map(AsRef::as_ref).collect();
        check_traits(&fields, &traits, &op::interfaces(spec), spec.hooks.fold.is_some())?;
        check_format(spec, &fields, &traits)
    }

    fn check_matcher(&self, matcher: &Matcher) -> Result<(), String> {
        if matcher.size() > Matcher::MAX_SIZE {
            return Err(format!("a constraint has more than the limit of {} parts", Matcher::MAX_SIZE));
        }
        for part in matcher.walk() {
            let (MatcherKind::Base(name) | MatcherKind::Parametric(name, _)) = part.kind() else { continue };
            if !self.bases.contains(name) && !base::exists(self.scope.context, name) {
                let noun = if name.starts_with('!') { "type" } else { "attribute" };
                return Err(format!("no registered {noun} with name {name}"));
            }
        }
        Ok(())
    }
}

/// The types and attributes, each with its sigil.
fn parametrics(dialect: &DialectSpec) -> impl Iterator<Item = (char, &ParametricSpec)> {
    dialect.types.iter().map(|ty| ('!', ty)).chain(dialect.attrs.iter().map(|attr| ('#', attr)))
}

fn is_name(name: &str, extra: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c) || extra.contains(c))
}

fn check_name(dialect: &str, name: &str, is_new: bool) -> Result<(), String> {
    if !is_name(name, ".") {
        return Err("a name is made of ASCII letters, digits, `_`, `.` and `$`".into());
    }
    if !is_new {
        return Err(format!("two definitions are called `{dialect}.{name}`; give one another name"));
    }
    Ok(())
}

/// Checks the traits of an op against its fields, its interfaces and each other.
pub(super) fn check_traits(
    fields: &[FieldDef],
    traits: &[&TraitDef],
    interfaces: &[&InterfaceDef],
    has_folder: bool,
) -> Result<(), String> {
    refuse(check_outline(&Outline::new(fields), traits))?;
    refuse(check_interfaces(traits, interfaces))?;
    if !has_folder && TraitDef::find_in(traits, ConstantLike::ID).is_some() {
        return Err("the op has no folder; that of a `ConstantLike` op returns its constant".into());
    }
    let mut worklist = traits.to_vec();
    while let Some(def) = worklist.pop() {
        let is_given = |name| interfaces.iter().any(|own| own.name == name);
        if let Some(InterfaceDef { name, .. }) = def.typed_interfaces.iter().find(|needed| !is_given(needed.name)) {
            return Err(format!("`{def:?}` provides `{name}` only to a compiled op; give the op a model of `{name}`"));
        }
        worklist.extend(def.implies);
    }
    Ok(())
}

fn check_format(spec: &OpSpec, fields: &[FieldDef], traits: &[&TraitDef]) -> Result<(), String> {
    let Some((format, directives)) = op::format(spec, fields)? else { return Ok(()) };
    if spec.hooks.syntax.is_some() {
        return Err(TWO_SYNTAXES.into());
    }
    let overlaps: Vec<_> = format.overlaps().iter().map(Overlap::borrowed).collect();
    let infers_results = spec.hooks.result_types.is_some();
    refuse(check_outline_format(&Outline::new(fields), traits, infers_results, format.spelled_types(), &overlaps))?;
    for (custom, def) in format.directives().zip(&directives) {
        let opdef_format::op::Usage { text, inputs, params, rivals, followers } = &format.usage(custom);
        refuse(check_use(ambiguity::Scope::Fields(fields), def, &Usage { text, inputs, params, rivals, followers }))?;
    }
    Ok(())
}

fn refuse(mistake: Option<Mistake>) -> Result<(), String> {
    match mistake {
        Some(mistake) => Err(mistake.message.as_str().into()),
        None => Ok(()),
    }
}
