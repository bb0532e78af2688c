//! The custom directives in the formats of ops.
//!
//! C++ overloads a directive for each list of arguments, and a Rust one takes a single list. So a directive with
//! several lists in one dialect gets a struct for each, whose name ends in the number of arguments.

use std::collections::{BTreeMap, BTreeSet};

use opdef::definition::{Arity, Kind};
use opdef_format::op::{Custom, Target};
use opdef_format::{Argument, Constant, OpFormat};

use super::Lowering;
use super::ops::Op;
use crate::rust::{self, names};
use crate::source::cpp;

/// The Rust types of a directive's `Refs` and `Params`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signature {
    refs: Vec<String>,
    params: Vec<String>,
}

impl Signature {
    fn of(op: &Op<'_>, custom: &Custom) -> Self {
        let types = |is_input| {
            custom.arguments.iter().filter(|it| it.is_input() == is_input).map(|it| rust_type(op, it)).collect()
        };
        Self { refs: types(true), params: types(false) }
    }

    fn len(&self) -> usize {
        self.refs.len() + self.params.len()
    }

    fn remedy(&self, name: &str) -> String {
        let tuple =
            |types: &[String]| if let [only] = types { only.clone() } else { format!("({})", rust::join(types)) };
        let params = format!("`Params = {}`", tuple(&self.params));
        if self.refs.is_empty() {
            return format!("implement `Directive` for a struct `{name}`, with {params}");
        }
        format!("implement `DirectiveWithRefs` for a struct `{name}`, with `Refs = {}` and {params}", tuple(&self.refs))
    }
}

fn rust_type(op: &Op<'_>, argument: &Argument<Target>) -> String {
    let target = match argument {
        Argument::Own(target) | Argument::Ref(target) => *target,
        Argument::Constant(Constant::Integer(_)) => return "i64".into(),
        Argument::Constant(Constant::Bool(_)) => return "bool".into(),
        Argument::Constant(Constant::Text(_)) => return "Str".into(),
    };
    let Some(field) = target.field().map(|index| &op.fields[index]) else { return "Dictionary".into() };
    let item = match (target, field.kind) {
        (Target::Types(_), _) | (_, Kind::Result) => "Type",
        (_, Kind::Attr) if field.is_flag() => return "bool".into(),
        (_, Kind::Attr) => "Attribute",
        (_, Kind::Operand) => "OperandName",
        (_, Kind::Region) => "Region",
        (_, Kind::Successor) => "Block",
    };
    match field.effective_arity() {
        Arity::Single => item.into(),
        Arity::Optional => format!("Option<{item}>"),
        Arity::Variadic => format!("Vec<{item}>"),
        Arity::Nested => format!("Vec<Vec<{item}>>"),
    }
}

/// The use of one of opdef's own directives that means the same as `custom`.
fn standard_use(op: &Op<'_>, custom: &Custom) -> Option<String> {
    let [Argument::Own(Target::Field(values)), Argument::Own(Target::Field(constants)), rest @ ..] =
        &custom.arguments[..]
    else {
        return None;
    };
    let [values, constants] = [values, constants].map(|&index| &op.fields[index]);
    let fits = (values.kind, values.arity) == (Kind::Operand, Arity::Variadic)
        && constants.constraint_name() == "DenseI64ArrayAttr"
        && (constants.arity == Arity::Single || constants.default.is_some());
    if custom.path != "DynamicIndexList" || !fits {
        return None;
    }
    let mut name = "DynamicIndexList";
    for argument in rest {
        let Argument::Constant(Constant::Text(code)) = argument else { return None };
        match cpp::unqualified(code) {
            "{}" | "Square" => {}
            "Paren" => name = "ParenIndexList",
            _ => return None,
        }
    }
    Some(format!("custom<{name}>(${}, ${})", values.name, constants.name))
}

/// The lists of arguments that each directive is used with in one dialect.
#[derive(Default)]
pub(super) struct Directives(BTreeMap<String, BTreeSet<Signature>>);

impl Directives {
    pub(super) fn add_uses(&mut self, op: &Op<'_>, format: &OpFormat) {
        for custom in format.directives().filter(|custom| standard_use(op, custom).is_none()) {
            self.0.entry(custom.path.clone()).or_default().insert(Signature::of(op, custom));
        }
    }

    fn wanted_name(&self, path: &str, signature: &Signature) -> String {
        let name = names::camel(path);
        let all = &self.0[path];
        let equally_long: Vec<_> = all.iter().filter(|other| other.len() == signature.len()).collect();
        let count = if equally_long.len() == all.len() { String::new() } else { signature.len().to_string() };
        match equally_long.iter().position(|other| *other == signature) {
            Some(position @ 1..) => format!("{name}{count}Form{}", position + 1),
            _ => format!("{name}{count}"),
        }
    }
}

impl<'a> Lowering<'a> {
    /// The format with the Rust name of each directive, and how to write each that is missing.
    pub(super) fn resolve_directives(
        &mut self,
        op: &Op<'a>,
        mut text: String,
        format: &OpFormat,
        directives: &Directives,
    ) -> (String, Vec<String>) {
        let mut missing = Vec::new();
        for custom in format.directives() {
            let replacement = standard_use(op, custom).unwrap_or_else(|| {
                let signature = Signature::of(op, custom);
                let wanted = directives.wanted_name(&custom.path, &signature);
                let name = self.module().name_for(&format!("custom<{wanted}>"), &wanted);
                let remedy = signature.remedy(&name);
                if !self.module().is_replaced(&name) && !missing.contains(&remedy) {
                    missing.push(remedy);
                }
                let arguments = custom.text.split_once(&custom.path).map_or("", |(_, rest)| rest.trim_start());
                format!("custom<{name}{arguments}")
            });
            text = text.replacen(&custom.text, &replacement, 1);
        }
        (text, missing)
    }
}
