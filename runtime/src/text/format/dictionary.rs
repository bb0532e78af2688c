//! `attr-dict` and `prop-dict`, which hold the attributes that the rest of a format does not spell.

use opdef_format::Kind;
use opdef_format::op::{Element, Subject, Target};

use super::parsed::Parsed;
use super::syntax_of::SyntaxOf;
use crate::syntax::{OpParser, OpPrinter};
use crate::{Attribute, Diagnostic, Dictionary, Ir, Op, Result, Str};

/// The properties that are left to a dictionary.
pub(super) fn unspelled(syntax: SyntaxOf<'_>) -> impl Iterator<Item = usize> {
    let joint_operands = syntax.spells_all(Kind::Operand);
    let attrs = Subject::All(Kind::Attr)
        .fields(syntax.fields)
        .filter(move |&field| !syntax.format.spells(field) && (joint_operands || !syntax.fields[field].holds_segments));
    let segments = [(Kind::Operand, joint_operands), (Kind::Result, syntax.spells_all_types(Kind::Result))]
        .into_iter()
        .filter_map(move |(kind, is_joint)| syntax.name.layout().group(kind).segments.filter(|_| is_joint));
    attrs.map(move |field| syntax.property(field)).chain(segments)
}

#[cold]
pub(super) fn parse_attributes(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, keyword: bool) -> Result<()> {
    let location = p.location();
    if keyword {
        p.bump();
    }
    let attrs = p.dictionary()?;
    p.add_attrs(parsed.state, attrs, location)
}

/// `<{name = value, ...}>`, which may name only the `allowed` properties.
pub(super) fn parse_properties(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, allowed: &[usize]) -> Result<()> {
    if !p.eat("<") {
        return Ok(());
    }
    let given = p.attribute()?;
    p.expect(">")?;
    let op = parsed.state.name();
    let location = p.name_location();
    let invalid =
        |reason: &str| Diagnostic::error(location, format_args!("invalid properties {given} for op {op}: {reason}"));
    let entries: Dictionary = given.cast().ok_or_else(|| invalid("expected DictionaryAttr to set properties"))?;
    for (name, value) in entries {
        let property = op.property_index(&name).filter(|property| allowed.contains(property));
        let property =
            property.ok_or_else(|| invalid(&format!("unknown key '\"{name}\"' when parsing properties dictionary")))?;
        parsed.state.properties[property] = Some(value);
    }
    Ok(())
}

/// What the printer needs to fill the dictionaries.
pub(super) struct Leftovers {
    /// Each property that is not spelled, with its default value, which the printer elides.
    properties: Box<[(usize, Str, Option<Attribute>)]>,
    has_prop_dict: bool,
}

impl Leftovers {
    pub(super) fn new(syntax: SyntaxOf<'_>) -> Self {
        let entry = |property| {
            let field = Subject::All(Kind::Attr).fields(syntax.fields).nth(property);
            let default = field.and_then(|field| syntax.def(field).default_value());
            (property, syntax.name.property_names()[property], default)
        };
        let is_prop_dict = |element: &Element| match element {
            Element::Custom(custom) => custom.own_targets().any(|target| target == Target::PropDict),
            _ => *element == Element::PropDict,
        };
        Self {
            properties: unspelled(syntax).map(entry).collect(),
            has_prop_dict: syntax.format.walk().any(is_prop_dict),
        }
    }

    fn properties(&self, ir: &Ir, op: Op) -> impl Iterator<Item = (Str, Attribute)> {
        self.properties.iter().filter_map(move |&(index, name, default)| {
            let value = op.properties(ir)[index]?;
            if Some(value) == default { None } else { Some((name, value)) }
        })
    }

    pub(super) fn prop_dict(&self, ir: &Ir, op: Op) -> Dictionary {
        self.properties(ir, op).collect()
    }

    #[inline]
    pub(super) fn attr_dict(&self, ir: &Ir, op: Op) -> Dictionary {
        let discardable = op.discardable_attrs(ir);
        if self.has_prop_dict || self.properties(ir, op).next().is_none() {
            return discardable;
        }
        self.properties(ir, op).chain(discardable).collect()
    }

    #[inline]
    pub(super) fn print_attr_dict(&self, p: &mut OpPrinter<'_>, op: Op, keyword: bool) {
        let attrs = self.attr_dict(p.ir(), op);
        if !attrs.is_empty() {
            p.text(if keyword { " attributes" } else { "" }).optional_dictionary(attrs);
        }
    }

    /// Like MLIR, it writes the space even if nothing follows.
    pub(super) fn print_prop_dict(&self, p: &mut OpPrinter<'_>, op: Op) {
        let properties = self.prop_dict(p.ir(), op);
        p.text(" ");
        if !properties.is_empty() {
            p.text("<").dictionary(properties).text(">");
        }
    }
}
