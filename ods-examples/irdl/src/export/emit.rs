//! Builds the IRDL of a description that holds nothing that IRDL cannot state.

use std::collections::HashMap;

use opdef::definition::{Arity, Kind};
use opdef::dynamic::{DialectSpec, FieldSpec, Matcher, MatcherKind, OpSpec, ParametricSpec};
use opdef::prelude::*;

use super::describe::text;
use crate::{
    AllOfOp, AnyOfOp, AnyOp, AttributeOp, AttributesOp, BaseOp, DialectOp, FORMAT, Irdl, IsOp, OperandsOp, OperationOp,
    ParametersOp, ParametricOp, RegionOp, RegionsOp, ResultsOp, TRAITS, TypeOp, Variadicity, VariadicityArrayAttr,
};

pub(super) fn dialect(spec: &DialectSpec, name: &str) -> Result<String> {
    let mut context = Context::new();
    context.register(Irdl);
    let mut ir = Ir::new(context);
    let mut top = Builder::new(&mut ir, InsertPoint::Detached, Location::UNKNOWN);
    let module = *top.create(opdef::builtin::ModuleOp::build());
    let mut inside = enter(&mut top, module);
    let dialect = *inside.create(DialectOp::build(name));
    let mut members = enter(&mut inside, dialect);
    let emitter = || Emitter { dialect: spec, new_name: name, variables: HashMap::new() };
    for ty in &spec.types {
        let op = *members.create(TypeOp::build(emitter().symbol('!', &ty.name)));
        emitter().parameters(&mut enter(&mut members, op), ty);
    }
    for attr in &spec.attrs {
        let op = *members.create(AttributeOp::build(emitter().symbol('#', &attr.name)));
        emitter().parameters(&mut enter(&mut members, op), attr);
    }
    for op in &spec.ops {
        emitter().operation(&mut members, op);
    }
    module.verify(&ir)?;
    Ok(format!("{}\n", module.display(&ir).to_string().trim_end()))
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
    variables: HashMap<String, Value>,
}

impl Emitter<'_> {
    fn parameters(&mut self, b: &mut Builder<'_>, spec: &ParametricSpec) {
        if !spec.params.is_empty() {
            let values = self.constraints(b, spec.params.iter().map(|(_, matcher)| matcher));
            b.create(ParametersOp::build(values, strings(spec.params.iter().map(|(name, _)| name.as_str()))));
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

    /// A type, an attribute and an op may share a mnemonic but not a symbol, so the sigil then tells them apart.
    fn symbol(&self, sigil: char, mnemonic: &str) -> Str {
        let DialectSpec { ops, types, attrs, .. } = self.dialect;
        let names = ops.iter().map(|op| &op.name).chain(types.iter().chain(attrs).map(|spec| &spec.name));
        if names.filter(|name| *name == mnemonic).count() > 1 {
            format!("{sigil}{mnemonic}").into()
        } else {
            mnemonic.into()
        }
    }

    /// The symbol of a base that is in this dialect.
    fn reference(&self, base: &str) -> Option<SymbolRefAttr> {
        let (_, mnemonic) = base.get(1..)?.split_once('.').filter(|(dialect, _)| *dialect == self.dialect.name)?;
        Some(SymbolRefAttr::new(self.new_name.into(), &[self.symbol(base.chars().next()?, mnemonic)]))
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
