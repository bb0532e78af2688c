//! The traits that tie the types of an op's fields together.

use opdef::OpTrait;
use opdef::constraints::TypeClass;
use opdef::definition::{Arg, Arity, Kind, TraitDef};
use opdef::traits::{
    AllTypesMatch, RangedTypesMatchWith, ShapedTypeMatchesElementCountAndTypes, TypeListTransform, TypeTransform,
    TypesMatchWith,
};

use super::fields::Field;
use super::ops::Op;
use super::traits::Trait;
use super::{Lowering, excerpt, leak};
use crate::rust::{self, INDENT, Type, names};
use crate::source::cpp;
use crate::source::records::Record;

/// How many fields `AllTypesMatch` and its kin take.
const MAX_FIELDS: usize = 6;
const ON_SHAPES: [&str; 4] = ["AllElementTypesMatch", "AllElementCountsMatch", "AllRanksMatch", "AllShapesMatch"];

/// The calls that keep a shape and make the elements integers. The width stands between the two parts.
const TO_INTEGERS: [(&str, &str); 4] = [
    ("getI", "SameShape($)"),
    ("$.clone(IntegerType::get($.getContext(),", "))"),
    ("$.cloneWith({},IntegerType::get($_ctxt,", "))"),
    ("$.cloneWith(std::nullopt,IntegerType::get($_ctxt,", "))"),
];

/// Stands for any transform in a descriptor. The checks never apply one.
struct AnyTransform;

impl TypeTransform for AnyTransform {
    const SUMMARY: &str = "";

    fn apply(ty: opdef::Type) -> Option<opdef::Type> {
        Some(ty)
    }
}

impl TypeListTransform for AnyTransform {
    const SUMMARY: &str = "";

    fn apply(ty: opdef::Type) -> Option<Vec<opdef::Type>> {
        Some(vec![ty])
    }
}

impl Op<'_> {
    fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// The trait `name`, with the fields at `positions` as its first parameters.
    fn trait_on(&self, name: &str, def: &TraitDef, positions: &[usize]) -> Trait {
        let fields = positions.iter().map(|&index| Type::plain(names::raw(&self.fields[index].ident)));
        let args = positions.iter().copied().map(Arg::Field).collect::<Vec<_>>().leak();
        Trait { rust: Type::generic(name, fields), def: leak(def.with_args(args)) }
    }
}

impl<'a> Lowering<'a> {
    /// Adds the trait for a `PredOpTrait`, or leaves its check to `Verify`.
    pub(super) fn add_relation(&mut self, op: &mut Op<'a>, record: Record<'a>) {
        match self.relation(op, record) {
            Some(traits) => traits.into_iter().for_each(|it| op.add_trait(it)),
            None => _ = op.hooks.insert("Verify"),
        }
    }

    fn relation(&mut self, op: &Op<'a>, record: Record<'a>) -> Option<Vec<Trait>> {
        let pair = |first, second| Some([op.position(record.text(first))?, op.position(record.text(second))?]);
        if record.is("TypesMatchWith") {
            return self.mapping(op, record, pair("lhs", "rhs")?);
        }
        if record.is("ShapedTypeMatchesElementCountAndTypes") {
            let def = ShapedTypeMatchesElementCountAndTypes::<(), ()>::DEF;
            return Some(vec![op.trait_on("ShapedTypeMatchesElementCountAndTypes", def, &pair("shaped", "elements")?)]);
        }
        let positions: Vec<_> = record.texts("values").map(|name| op.position(name)).collect::<Option<_>>()?;
        let hides_shape = |&index: &usize| op.fields[index].type_rule.as_ref().is_some_and(|rule| rule.hides_shape);
        let (name, def) = match ON_SHAPES.into_iter().find(|name| record.is(name)) {
            Some(_) if positions.iter().any(hides_shape) => return None,
            Some(name) => (name, opdef::traits::AllRanksMatch::<(), ()>::DEF),
            None if record.is("AllTypesMatch") => ("AllTypesMatch", AllTypesMatch::<(), ()>::DEF),
            None => return None,
        };
        let (&first, others) = positions.split_first()?;
        Some(others.chunks(MAX_FIELDS - 1).map(|chunk| op.trait_on(name, def, &[&[first], chunk].concat())).collect())
    }

    /// The trait for a `TypesMatchWith` on these two fields.
    fn mapping(&mut self, op: &Op<'a>, record: Record<'a>, positions: [usize; 2]) -> Option<Vec<Trait>> {
        let [from, to] = positions.map(|index| &op.fields[index]);
        let is_ranged = record.is("RangedTypesMatchWith");
        let comparison = cpp::normalize(record.record("predicate")?.text("predExpr"));
        if !is_ranged && !comparison.contains("std::equal_to<>()(") {
            return None;
        }
        let transformer = cpp::normalize(record.text("transformer"));
        if transformer == "$" && from.arity == Arity::Single && !is_ranged {
            return Some(vec![op.trait_on("AllTypesMatch", AllTypesMatch::<(), ()>::DEF, &positions)]);
        }
        let summary = record.text("summary");
        let transform = match known_transform(&transformer, from).filter(|_| !is_ranged) {
            Some((wanted, body)) => self.module().helper(wanted, |name| transform_source(name, summary, &body)),
            None => {
                let wanted = format!("{}{}Type", op.name.trim_end_matches("Op"), names::camel(&to.ident));
                let name = self.module().name_for(&format!("{transformer} {summary}"), &wanted);
                if !self.module().is_replaced(&name) {
                    let hook = if is_ranged { "TypeListTransform" } else { "TypeTransform" };
                    let code = excerpt(record.text("transformer"));
                    let stand_in = format!("does not derive the type of `{}`, as {code} is C++", to.name);
                    self.report_op(op, stand_in, format!("implement `{hook}` for a struct `{name}`, and import again"));
                    return Some(Vec::new());
                }
                name
            }
        };
        let mut mapping = if is_ranged {
            op.trait_on("RangedTypesMatchWith", RangedTypesMatchWith::<(), (), AnyTransform>::DEF, &positions)
        } else {
            op.trait_on("TypesMatchWith", TypesMatchWith::<(), (), AnyTransform>::DEF, &positions)
        };
        mapping.rust.arguments.push(Type::plain(transform));
        Some(vec![mapping])
    }
}

/// A name and a Rust body for a C++ transform of the type of the field `from`.
fn known_transform(transformer: &str, from: &Field<'_>) -> Option<(&'static str, String)> {
    let rule = from.type_rule.as_ref().filter(|rule| !rule.hides_shape && from.kind != Kind::Attr)?;
    if let Some(width) = TO_INTEGERS.iter().find_map(|(prefix, suffix)| cpp::between(transformer, prefix, suffix)) {
        let width: u16 = width.parse().ok()?;
        return Some(("SameShapeOfIntegers", format!("Some(ty.with_element_type(Type::integer({width})))")));
    }
    let is_builtin = rule.excludes(TypeClass::PARAMETRIC);
    let (name, body) = match transformer {
        "$" => ("SameType", "Some(ty)"),
        "getElementTypeOrSelf($)" => ("ElementTypeOrSelf", "Some(ty.element_type_or_self())"),
        "$.getElementType()" if is_builtin && rule.excludes(TypeClass::COMPLEX) => {
            ("ElementType", "ty.cast().map(opdef::types::ShapedType::element)")
        }
        "$.getElementType()" if is_builtin && rule.excludes(TypeClass::SHAPED) => {
            ("PartType", "ty.cast().map(opdef::types::ComplexType::element)")
        }
        _ => return None,
    };
    Some((name, body.into()))
}

fn transform_source(name: &str, summary: &str, body: &str) -> String {
    let constant = rust::constant("SUMMARY: &str", &format!("{summary:?}"));
    let items = format!("{constant}\nfn apply(ty: Type) -> Option<Type> {{\n{INDENT}{body}\n}}");
    format!("pub struct {name};\n\nimpl TypeTransform for {name} {{\n{}}}\n", rust::indented(&items))
}
