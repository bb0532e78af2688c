//! The operands, attributes, results, regions and successors of an op.

use opdef::__private::{DefaultValue, Literal as CheckedLiteral};
use opdef::constraints::{AnyRegion, RegionConstraint};
use opdef::definition::{Arity, Constraint, FieldDef, Kind};

use super::attr_constraints::AttrRule;
use super::ops::Op;
use super::type_constraints::TypeRule;
use super::{Lowering, excerpt};
use crate::rust::names::{self, Scope};
use crate::rust::{self, INDENT, Type, docs};
use crate::source::cpp;
use crate::source::records::{Argument, Record};

/// The methods of an op and its draft that no accessor can replace.
const RESERVED: [&str; 6] = ["build_op", "clone", "into_state", "operand_segment_sizes", "returning", "state_mut"];

const REGION_SIZES: [(&str, &str); 3] = [
    ("hasNItems($,", "SizedRegion"),
    ("hasNItemsOrMore($,", "MinSizedRegion"),
    ("hasNItemsOrLess($,", "MaxSizedRegion"),
];

/// How ODS spells a field in a format, where that is not how opdef would.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Same,
    /// Its type keeps its dialect and mnemonic.
    QualifiedType,
    /// It is a unit property, which the keyword before it implies.
    Implied,
    /// Through C++.
    Native,
}

#[derive(Clone)]
pub(super) struct Field<'a> {
    /// The name in formats and IR text.
    pub(super) name: String,
    /// The Rust name, without any `r#`.
    pub(super) ident: String,
    pub(super) is_named: bool,
    pub(super) kind: Kind,
    /// As it is declared, so a default does not make it optional.
    pub(super) arity: Arity,
    /// The type inside any `Option` or `Variadic`.
    item: Type,
    constraint: Constraint,
    pub(super) type_rule: Option<TypeRule>,
    pub(super) default: Option<String>,
    /// The name of the attribute that holds the sizes of a variadic of variadics.
    pub(super) segments: Option<&'a str>,
    pub(super) spelling: Spelling,
    pub(super) effects: Vec<Record<'a>>,
    summary: &'a str,
}

impl Field<'_> {
    fn new(kind: Kind, item: Type, constraint: Constraint) -> Self {
        Self {
            name: String::new(),
            ident: String::new(),
            is_named: true,
            kind,
            arity: Arity::Single,
            item,
            constraint,
            type_rule: None,
            default: None,
            segments: None,
            spelling: Spelling::Same,
            effects: Vec::new(),
            summary: "",
        }
    }

    fn attribute(rule: AttrRule) -> Self {
        Self::new(Kind::Attr, rule.rust.inside("Attr"), Constraint::Attr(rule.def))
    }

    pub(super) fn is_flag(&self) -> bool {
        self.item.name == "Flag"
    }

    /// The name of an attribute's constraint, without its arguments.
    pub(super) fn constraint_name(&self) -> &str {
        self.item.arguments.first().map_or("", |constraint| &constraint.name)
    }

    /// The arity as formats and the verifier see it.
    pub(super) fn effective_arity(&self) -> Arity {
        if self.is_flag() || self.default.is_some() { Arity::Optional } else { self.arity }
    }

    /// The descriptor that the macro will make.
    pub(super) fn def(&self) -> FieldDef {
        let mut def = FieldDef::new(self.kind, self.constraint).with_arity(self.effective_arity());
        def.name = self.name.clone().leak();
        let Some(number) = self.default.as_ref().and_then(|value| value.parse().ok()) else { return def };
        let literal = CheckedLiteral::Integer(number);
        def.defaulting_to(DefaultValue { make: &opdef::Attribute::unit, is_stored: false, literal })
    }

    pub(super) fn source(&self, all: &[Self]) -> String {
        let mut text = docs::comment(INDENT, self.summary, "");
        if self.name != self.ident {
            text += &format!("{INDENT}#[name = {:?}]\n", self.name);
        }
        if let Some(value) = &self.default {
            text += &format!("{INDENT}#[default = {value}]\n");
        }
        if let Some(holder) = all.iter().find(|other| Some(other.name.as_str()) == self.segments) {
            text += &format!("{INDENT}#[segments = {}]\n", names::raw(&holder.ident));
        }
        let item = self.item.clone();
        let ty = match self.arity {
            Arity::Single => item,
            Arity::Optional => item.inside("Option"),
            Arity::Variadic => item.inside("Variadic"),
            Arity::Nested => item.inside("Variadic").inside("Variadic"),
        };
        text + &rust::field(&names::raw(&self.ident), &ty)
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn add_fields(&mut self, op: &mut Op<'a>) {
        let lists = [
            ("arguments", Kind::Operand),
            ("results", Kind::Result),
            ("regions", Kind::Region),
            ("successors", Kind::Successor),
        ];
        for (list, kind) in lists {
            for argument in op.record.dag(list) {
                let field = self.field(op, argument, kind);
                op.fields.extend(field);
            }
        }
        for holder in op.fields.iter().filter_map(|field| field.segments).collect::<Vec<_>>() {
            if op.fields.iter().all(|field| field.name != holder) {
                let sizes = AttrRule::standard("DenseI32ArrayAttr").map(Field::attribute);
                op.fields.extend(sizes.map(|field| Field { name: holder.into(), ..field }));
            }
        }
        name_fields(&mut op.fields);
    }

    fn field(&mut self, op: &Op<'a>, argument: Argument<'a>, kind: Kind) -> Option<Field<'a>> {
        let declared = argument.record?;
        let record = declared.record("constraint").unwrap_or(declared);
        let field = match kind {
            Kind::Region => self.region(record),
            Kind::Successor => Field::new(kind, Type::plain("Successor"), Constraint::None),
            _ if record.is("Property") => self.property(op, argument.name, record),
            _ if record.is("Attr") => self.attribute(op, argument.name, record),
            _ => self.value(kind, record),
        };
        let is_list = record.is("VariadicRegion") || record.is("VariadicSuccessor");
        Some(Field {
            name: argument.name.into(),
            is_named: !argument.name.is_empty(),
            arity: if is_list { Arity::Variadic } else { field.arity },
            effects: declared.list("decorators").filter(|it| it.is("SideEffect")).collect(),
            summary: if declared.is("OpVariable") { declared.text("summary") } else { "" },
            ..field
        })
    }

    fn value(&mut self, kind: Kind, record: Record<'a>) -> Field<'a> {
        let arity = match record {
            _ if record.is("VariadicOfVariadic") && kind == Kind::Operand => Arity::Nested,
            _ if record.is("Variadic") => Arity::Variadic,
            _ if record.is("Optional") => Arity::Optional,
            _ => Arity::Single,
        };
        let constraint = record.record("baseType").filter(|_| arity != Arity::Single).unwrap_or(record);
        let rule = self.type_rule(constraint);
        // ODS leaves out a type's mnemonic only if the constraint names its C++ class.
        let is_qualified = rule.def.parametric().is_some() && cpp::normalize(constraint.text("cppType")) == "Type";
        let item = rule.rust.clone().inside(if kind == Kind::Operand { "Operand" } else { "OpResult" });
        Field {
            arity,
            segments: record.optional_text("segmentAttrName").filter(|_| arity == Arity::Nested),
            spelling: if is_qualified { Spelling::QualifiedType } else { Spelling::Same },
            type_rule: Some(rule.clone()),
            ..Field::new(kind, item, Constraint::Type(rule.def))
        }
    }

    fn region(&mut self, record: Record<'a>) -> Field<'a> {
        let code = record.record("predicate").map(|it| cpp::normalize(it.text("predExpr"))).unwrap_or_default();
        let code = cpp::parenthesized(&code).unwrap_or(&code).to_owned();
        let sized = REGION_SIZES.into_iter().find_map(|(call, name)| {
            Some(Type::plain(cpp::between(&code, call, ")")?.parse::<u32>().ok()?).inside(name))
        });
        if sized.is_none() && code != "true" {
            self.report_widening(
                record,
                None,
                "",
                &[if code.is_empty() { record.text("summary").into() } else { code }],
            );
        }
        Field::new(Kind::Region, Type::generic("Region", sized), Constraint::Region(AnyRegion::DEF))
    }

    fn attribute(&mut self, op: &Op<'a>, name: &str, record: Record<'a>) -> Field<'a> {
        let rule = self.attr_rule(record);
        if rule.rust.name == "UnitAttr" {
            return Field::new(Kind::Attr, Type::plain("Flag"), Constraint::Attr(rule.def));
        }
        self.with_default(op, name, record, rule)
    }

    /// The field of an attribute or property, which is optional if its default cannot be imported.
    fn with_default(&mut self, op: &Op<'a>, name: &str, record: Record<'a>, rule: AttrRule) -> Field<'a> {
        let given = record.text("defaultValue");
        let default = self.default_value(&rule.literal, given).filter(|_| !given.is_empty());
        let is_lost = !given.is_empty() && default.is_none();
        if is_lost {
            let stand_in = format!("`{name}` is optional, as its default {} is C++", excerpt(given));
            self.report_op(op, stand_in, "supply the default where the attribute is read");
        }
        let arity = if is_lost || record.bit("isOptional") { Arity::Optional } else { Arity::Single };
        Field { arity, default, ..Field::attribute(rule) }
    }

    /// A native property, as the attribute that the generic form has for it.
    fn property(&mut self, op: &Op<'a>, name: &str, record: Record<'a>) -> Field<'a> {
        let chain: Vec<_> = std::iter::successors(Some(record), |it| it.record("baseProperty")).collect();
        let base = chain[chain.len() - 1];
        let storage = cpp::normalize(base.text("storageType"));
        let standard = match storage.as_str() {
            "bool" if base.is("_cls_UnitProp") => "UnitProp",
            "bool" => "BoolAttr",
            "int32_t" => "I32Attr",
            "int64_t" => "I64Attr",
            "std::string" => "StrAttr",
            "SmallVector<int32_t>" if base.is("IntArrayProp") => "DenseI32ArrayAttr",
            "SmallVector<int64_t>" if base.is("IntArrayProp") => "DenseI64ArrayAttr",
            _ => "",
        };
        let plain_enum = base.record("enum").filter(|_| base.classes().next_back() == Some("EnumProp"));
        let Some(rule) = plain_enum.map(|info| self.integer_enum(info)).or_else(|| AttrRule::standard(standard)) else {
            let stand_in = format!("`{name}` holds any attribute, as the property {} is C++", excerpt(&storage));
            self.report_op(op, stand_in, format!("implement `Verify` for `{}`", op.name));
            return Field { arity: Arity::Optional, spelling: Spelling::Native, ..Field::attribute(AttrRule::any()) };
        };
        if chain.iter().any(|it| it.is("ConfinedProp")) {
            self.report_widening(record, None, "", &[record.text("summary").into()]);
        }
        let spelling = if standard == "UnitProp" { Spelling::Implied } else { Spelling::Same };
        Field { spelling, ..self.with_default(op, name, record, rule) }
    }
}

/// Gives each field a name of its own, and a Rust name whose accessors collide with no other's.
fn name_fields(fields: &mut [Field<'_>]) {
    let mut names = Scope::of(fields.iter().map(|field| field.name.as_str()));
    let mut idents = Scope::of(RESERVED);
    let mut accessors = Scope::default();
    for field in fields {
        if !field.is_named {
            field.name = names.claim(field.kind.noun());
        }
        // The macro leaves out an accessor that has a field's name, but not one that has another accessor's.
        let accessors_of = |ident: &str| {
            [format!("set_{ident}"), format!("remove_{ident}"), format!("{ident}_attr"), format!("{ident}_type")]
        };
        let wanted = names::snake(&field.name);
        field.ident = idents.claim(&wanted);
        while accessors_of(&field.ident).iter().any(|accessor| accessors.has(accessor)) {
            field.ident = idents.claim(&wanted);
        }
        for accessor in accessors_of(&field.ident) {
            accessors.claim(&accessor);
        }
    }
}
