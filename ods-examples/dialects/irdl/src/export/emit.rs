//! Builds the IRDL of a description that holds nothing that IRDL cannot state.

use std::collections::HashMap;

use opdef::builtin::ModuleOp;
use opdef::definition::{Arity, Kind};
use opdef::dynamic::{DialectSpec, FieldSpec, Matcher, MatcherKind, OpSpec, ParametricSpec};
use opdef::prelude::*;
use opdef::syntax::PrintOptions;

use super::describe::text;
use super::levels::{Levels, module_name};
use crate::{
    AllOfOp, AnyOfOp, AnyOp, AttributeOp, AttributesOp, BaseOp, DialectOp, FORMAT, Irdl, IsOp, OperandsOp, OperationOp,
    ParametersOp, ParametricOp, RegionOp, RegionsOp, ResultsOp, TRAITS, TypeOp, Variadicity, VariadicityArrayAttr,
};

pub(super) fn dialect(spec: &DialectSpec, name: &str) -> Result<String> {
    let mut context = Context::new();
    context.register(Irdl).allow_unregistered_dialects(true);
    let mut ir = Ir::new(context);
    let mut top = Builder::new(&mut ir, InsertPoint::Detached, Location::UNKNOWN);
    let module = *top.create(ModuleOp::build());
    fill_module(&mut enter(&mut top, module), spec, name, 0);
    let text = module.display(&ir).with(PrintOptions::new().assume_verified(true)).to_string();
    // The module names types of dialects that this context lacks, so it is verified as a reader would see it.
    ir.parse(&text, "<export>")?.verify(&ir)?;
    Ok(format!("{}\n", text.trim_end()))
}

/// Emits the members at `level`, and a module for those that lie deeper.
fn fill_module(b: &mut Builder<'_>, spec: &DialectSpec, name: &str, level: usize) {
    let levels = Levels::of(spec);
    if level < levels.types {
        let inner = *b.create(ModuleOp::build().sym_name(module_name(name, level + 1).as_str()));
        fill_module(&mut enter(b, inner), spec, name, level + 1);
    }
    let dialect = *b.create(DialectOp::build(name));
    let members = &mut enter(b, dialect);
    let emitter = || Emitter { dialect: spec, new_name: name, levels, level, variables: HashMap::new() };
    for ty in spec.types.iter().filter(|_| level == levels.types) {
        let op = *members.create(TypeOp::build(ty.name.as_str()));
        emitter().parameters(&mut enter(members, op), ty);
    }
    for attr in spec.attrs.iter().filter(|_| level == levels.attrs) {
        let op = *members.create(AttributeOp::build(attr.name.as_str()));
        emitter().parameters(&mut enter(members, op), attr);
    }
    for op in spec.ops.iter().filter(|_| level == 0) {
        emitter().operation(members, op);
    }
}

/// A builder for a new block in the one region of `op`.
fn enter<'a>(builder: &'a mut Builder<'_>, op: Op) -> Builder<'a> {
    let region = op.regions(builder)[0];
    builder.fill(region, []).1
}

fn strings<'a>(texts: impl Iterator<Item = &'a str>) -> Attribute {
    Attribute::array(&texts.map(Attribute::string).collect::<Vec<_>>())
}

/// Emits one member of a dialect.
struct Emitter<'a> {
    dialect: &'a DialectSpec,
    new_name: &'a str,
    levels: Levels,
    /// That of the member.
    level: usize,
    variables: HashMap<String, Value>,
}

impl Emitter<'_> {
    fn parameters(&mut self, b: &mut Builder<'_>, spec: &ParametricSpec) {
        if !spec.params.is_empty() {
            let values = self.constraints(b, spec.params.iter().map(|param| &param.matcher));
            b.create(ParametersOp::build(values, strings(spec.params.iter().map(|param| param.name.as_str()))));
        }
    }

    fn operation(&mut self, members: &mut Builder<'_>, spec: &OpSpec) {
        let op = *members.create(OperationOp::build(spec.name.as_str()));
        if !spec.traits.is_empty() {
            members.set_attr(op, TRAITS, strings(spec.traits.iter().map(text)));
        }
        if let Some(format) = &spec.format {
            members.set_attr(op, FORMAT, Attribute::string(format.as_str()));
        }
        let b = &mut enter(members, op);
        for kind in [Kind::Operand, Kind::Result, Kind::Attr, Kind::Region] {
            let fields: Vec<&FieldSpec> = spec.fields.iter().filter(|field| field.kind == kind).collect();
            let values: Vec<Value> = fields.iter().map(|field| self.field(b, field)).collect();
            let names = strings(fields.iter().map(|field| field.name.as_str()));
            let case = |field: &&FieldSpec| match field.arity {
                Arity::Single => Variadicity::Single,
                Arity::Optional => Variadicity::Optional,
                _ => Variadicity::Variadic,
            };
            let cases = VariadicityArrayAttr { value: fields.iter().map(case).collect() };
            match kind {
                _ if fields.is_empty() => continue,
                Kind::Operand => *b.create(OperandsOp::build(values, names, cases)),
                Kind::Result => *b.create(ResultsOp::build(values, names, cases)),
                Kind::Attr => *b.create(AttributesOp::build(values, names)),
                _ => *b.create(RegionsOp::build(values, names)),
            };
        }
    }

    fn field(&mut self, b: &mut Builder<'_>, field: &FieldSpec) -> Value {
        if field.kind != Kind::Region {
            return self.constraint(b, &field.matcher);
        }
        let arguments = self.constraints(b, field.arguments.iter().flatten());
        let blocks = field.blocks.and_then(|count| i64::try_from(count).ok()).map(|n| Attribute::integer(Type::I32, n));
        b.create(RegionOp::build(arguments).constrains_arguments(field.arguments.is_some()).blocks_attr(blocks))
            .output(b)
    }

    fn constraints<'m>(&mut self, b: &mut Builder<'_>, matchers: impl IntoIterator<Item = &'m Matcher>) -> Vec<Value> {
        matchers.into_iter().map(|matcher| self.constraint(b, matcher)).collect()
    }

    /// The symbol of a base that is in this dialect.
    fn reference(&self, base: &str) -> Option<SymbolRefAttr> {
        let (_, mnemonic) = base.get(1..)?.split_once('.').filter(|(dialect, _)| *dialect == self.dialect.name)?;
        let target = if base.starts_with('!') { self.levels.types } else { self.levels.attrs };
        let modules = (self.level + 1..=target).map(|level| module_name(self.new_name, level).into());
        let path: Vec<Str> = modules.chain([self.new_name.into(), mnemonic.into()]).collect();
        Some(SymbolRefAttr::new(path[0], &path[1..]))
    }

    fn constraint(&mut self, b: &mut Builder<'_>, matcher: &Matcher) -> Value {
        let op = match matcher.kind() {
            MatcherKind::Variable(name, _) if let Some(&value) = self.variables.get(name) => return value,
            MatcherKind::Variable(name, bound) => {
                let value = self.constraint(b, bound);
                self.variables.insert(name.clone(), value);
                return value;
            }
            MatcherKind::Is(value) => *b.create(IsOp::build(*value)),
            MatcherKind::Parametric(name, params) if let Some(reference) = self.reference(name) => {
                let params = self.constraints(b, params);
                *b.create(ParametricOp::build(reference, params))
            }
            MatcherKind::Base(name) | MatcherKind::Parametric(name, _) => match self.reference(name) {
                Some(reference) => *b.create(BaseOp::build().base_ref(reference)),
                None => *b.create(BaseOp::build().base_name(name.as_str())),
            },
            MatcherKind::AnyOf(choices) => {
                let choices = self.constraints(b, choices);
                *b.create(AnyOfOp::build(choices))
            }
            MatcherKind::AllOf(parts) => {
                let parts = self.constraints(b, parts);
                *b.create(AllOfOp::build(parts))
            }
            _ => *b.create(AnyOp::build()),
        };
        op.results(b)[0]
    }
}
