//! The descriptors of the compiled dialects, from which Python makes its classes.

use std::sync::LazyLock;

use opdef::constraints::{AttrConstraintDef, AttrForm, AttrSyntax, EnumDef};
use opdef::definition::{Arity, Constraint, FieldDef, Kind};
use opdef::{Attribute, OpName, Type};
use pyo3::prelude::*;

use crate::context::standard_context;
use crate::term::Term;

static DIALECTS: LazyLock<opdef::Context> = LazyLock::new(standard_context);

#[derive(IntoPyObject)]
struct OpRecord {
    name: &'static str,
    type_name: Option<&'static str>,
    docs: &'static str,
    infers_results: bool,
    traits: Vec<&'static str>,
    fields: Vec<FieldRecord>,
}

#[derive(IntoPyObject)]
struct FieldRecord {
    name: &'static str,
    kind: &'static str,
    arity: &'static str,
    is_flag: bool,
    has_default: bool,
    encoding: Vec<Layer>,
}

/// One step from a plain Python value to the attribute of a field. The outermost comes first.
#[derive(IntoPyObject)]
enum Layer {
    /// An `array` or a `symbol`.
    Plain(&'static str, ()),
    /// A `number` or a `dense` array of numbers, with their type.
    Typed(&'static str, Term),
    /// The only `parameter` of the attribute of this kind.
    Parameter(&'static str, String),
    Enum(&'static str, EnumRecord),
}

#[derive(IntoPyObject)]
struct EnumRecord {
    name: &'static str,
    cases: Vec<(&'static str, u64)>,
    separator: Option<&'static str>,
    width: u32,
}

impl From<&EnumDef> for EnumRecord {
    fn from(def: &EnumDef) -> Self {
        let cases = def.cases.iter().map(|case| (case.keyword, case.value)).collect();
        Self { name: def.name, cases, separator: def.separator, width: def.width }
    }
}

fn element_constraint(constraint: &AttrConstraintDef) -> Option<&'static AttrConstraintDef> {
    match constraint.form() {
        AttrForm::Elements(element) => Some(element),
        AttrForm::AllOf(parts) => parts.iter().find_map(|part| element_constraint(part)),
        _ => None,
    }
}

fn encoding(constraint: &AttrConstraintDef) -> Vec<Layer> {
    let around = |outer, inner| std::iter::once(outer).chain(encoding(inner)).collect();
    if let Some(element) = element_constraint(constraint) {
        return around(Layer::Plain("array", ()), element);
    }
    if let Some(def) = constraint.parametric()
        && let [param] = def.params
        && matches!(param.constraint.form(), AttrForm::Enum(_))
    {
        return around(Layer::Parameter("parameter", format!("#{}.{}", def.dialect, def.mnemonic)), param.constraint);
    }
    let layer = match constraint.syntax() {
        AttrSyntax::Enum(def) => Layer::Enum("enum", def.into()),
        AttrSyntax::OfType(ty) if let Some(ty) = ty.exact().filter(|ty| ty.is_int_or_index_or_float()) => {
            Layer::Typed("number", ty.into())
        }
        AttrSyntax::DenseArray(ty) if let Some(ty) = ty.exact() => Layer::Typed("dense", ty.into()),
        _ if constraint.accepts(Attribute::string("name")) => return Vec::new(),
        _ if constraint.accepts(Attribute::symbol_ref("name")) => Layer::Plain("symbol", ()),
        _ if constraint.accepts(Attribute::integer(Type::I64, 0)) => return Vec::new(),
        _ if constraint.accepts(Attribute::integer(Type::I32, 0)) => Layer::Typed("number", Type::I32.into()),
        _ => return Vec::new(),
    };
    vec![layer]
}

fn field_record(field: &FieldDef) -> FieldRecord {
    FieldRecord {
        name: field.name,
        kind: match field.kind {
            Kind::Operand => "operand",
            Kind::Result => "result",
            Kind::Attr => "attribute",
            Kind::Region => "region",
            Kind::Successor => "successor",
        },
        arity: match field.arity {
            Arity::Single => "single",
            Arity::Optional => "optional",
            Arity::Variadic => "variadic",
            Arity::Nested => "nested",
        },
        is_flag: field.is_flag,
        has_default: field.default_value().is_some(),
        encoding: if let Constraint::Attr(constraint) = field.constraint { encoding(constraint) } else { Vec::new() },
    }
}

#[pyfunction]
fn dialects() -> Vec<&'static str> {
    DIALECTS.dialects().collect()
}

/// The docs of a dialect, and its ops with those of its extensions.
#[pyfunction]
fn describe_dialect(name: &str) -> (&'static str, Vec<OpRecord>) {
    let parts = DIALECTS.dialect_defs(name);
    let record = |&op: &OpName| OpRecord {
        name: op.as_str(),
        type_name: op.type_name(),
        docs: op.docs(),
        infers_results: op.infers_result_types(),
        traits: op.traits().iter().map(|def| def.id().name()).collect(),
        fields: op.fields().iter().map(field_record).collect(),
    };
    (parts.first().map_or("", |def| def.docs), parts.iter().flat_map(|def| def.ops).map(record).collect())
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, dialects, describe_dialect);
    Ok(())
}
