//! Reads the text of an op by its format.
//!
//! Planning lowers the elements of a format to steps, once for each kind of op. It decides which items are required,
//! and which optional items may be the last text of the op.
//!
//! Running the steps is predictive parsing, with no backtracking. An optional group is present exactly when its first
//! step consumes input. Operands and types are only collected in `Parsed`: `Resolution` pairs them after the last step.

use opdef_format::op::{Custom, Element, Subject};
use opdef_format::{Arity, Kind};
use smallvec::{Array, SmallVec};

use super::ahead::{at_dictionary, at_next_line_of_block};
use super::dictionary;
use super::directive::Use;
use super::parsed::{Parsed, Span};
use super::resolve::Resolution;
use super::syntax_of::{SyntaxOf, starts_with_x};
use crate::constraints::{AttrConstraintDef, TypeConstraintDef};
use crate::syntax::{Delimiter, OpParser};
use crate::types::FunctionType;
use crate::{Attribute, OpState, Result};

pub(super) struct ParsePlan {
    steps: Vec<ParseStep>,
    resolution: Resolution,
}

enum ParseStep {
    Literal(Box<str>),
    /// The `x` of a dimension list, which may be the first letter of a word.
    X,
    /// An attribute that such an `x` follows.
    BeforeX(Box<ParseStep>),
    Operands(Subject, Count),
    OperandLists(usize),
    Regions(Subject, Count),
    Successors(Subject, Count),
    Attr {
        field: usize,
        property: usize,
        constraint: Box<AttrConstraintDef>,
        is_required: bool,
    },
    SetFlag {
        property: usize,
    },
    Type {
        of: Subject,
        constraint: &'static TypeConstraintDef,
        qualified: bool,
    },
    Types(Subject, Count),
    TypeLists(usize),
    FunctionalType(Subject, Subject),
    AttrDict {
        keyword: bool,
    },
    PropDict(Box<[usize]>),
    Custom(Use),
    /// If the first step of `then` consumes input, the rest of `then` runs. If not, `otherwise` runs.
    Group {
        then: Vec<ParseStep>,
        otherwise: Vec<ParseStep>,
    },
    /// An optional step after which the op may end. The step must not consume the start of the next op.
    Trailing(Box<ParseStep>),
    /// Each clause with its keyword.
    Oilist(Vec<(Box<str>, Vec<ParseStep>)>),
}

/// How many items may stand in the text.
#[derive(Clone, Copy)]
struct Count {
    at_least_one: bool,
    at_most_one: bool,
}

impl ParsePlan {
    pub(super) fn new(syntax: SyntaxOf<'_>) -> Self {
        Self { steps: plan(syntax, syntax.format.elements(), Within::default()), resolution: Resolution::new(syntax) }
    }

    #[inline]
    pub(super) fn run(&self, p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let mut parsed = Parsed::new(state);
        run(&self.steps, p, &mut parsed)?;
        self.resolution.run(p, &mut parsed)
    }
}

/// The planning context of an element: what is known inside the enclosing optional group or `oilist` clause.
#[derive(Clone, Copy, Default)]
struct Within<'a> {
    /// Whether the element is the first of a group, and so decides whether the group is present.
    decides_presence: bool,
    /// Whether a mandatory token comes later in the format, so that the op cannot end here.
    is_followed: bool,
    /// The fields of which at least one is present. If the list has exactly one field, that field is required.
    present: &'a [usize],
    /// The flag field that the presence of the group or clause sets.
    flag: Option<usize>,
}

fn plan(syntax: SyntaxOf<'_>, elements: &[Element], mut within: Within<'_>) -> Vec<ParseStep> {
    let mut steps = Vec::new();
    let last_mandatory =
        elements.iter().rposition(|element| matches!(element, Element::Literal(_) | Element::FunctionalType(..)));
    for (index, element) in elements.iter().enumerate() {
        // If the first element of a group is absent, so is the rest of the group.
        let is_followed = within.is_followed || !within.decides_presence && last_mandatory > Some(index);
        let step = match element {
            Element::Custom(Custom { body: Some(body), .. }) => {
                steps.extend(plan(syntax, body, Within { is_followed, ..within }));
                within.decides_presence = false;
                continue;
            }
            Element::Literal(_) if starts_with_x(&elements[index..]) => ParseStep::X,
            _ => match plan_element(syntax, element, Within { is_followed, ..within }) {
                Some(step @ ParseStep::Attr { .. }) if starts_with_x(&elements[index + 1..]) => {
                    ParseStep::BeforeX(Box::new(step))
                }
                Some(step) => step,
                None => continue,
            },
        };
        let is_optional = match step {
            ParseStep::Operands(_, count) | ParseStep::Successors(_, count) => !count.at_least_one,
            ParseStep::Attr { is_required, .. } => !is_required,
            _ => false,
        };
        steps.push(if is_optional && !is_followed { ParseStep::Trailing(Box::new(step)) } else { step });
        within.decides_presence = false;
    }
    steps
}

fn plan_element(syntax: SyntaxOf<'_>, element: &Element, within: Within<'_>) -> Option<ParseStep> {
    let count = |of: Subject| {
        let is_there = |field| syntax.def(field).is_single() || within.present == [field];
        let at_least_one = !within.decides_presence && of.fields(syntax.fields).any(is_there);
        Count { at_least_one, at_most_one: matches!(syntax.arity(of), Arity::Single | Arity::Optional) }
    };
    // MLIR lets a list of operands be empty wherever it stands.
    let lenient = |of| Count { at_least_one: count(of).at_least_one && syntax.arity(of) == Arity::Single, ..count(of) };
    Some(match *element {
        Element::Literal(ref text) => ParseStep::Literal(text.as_str().into()),
        Element::Whitespace(_) => return None,
        Element::Items { of, qualified } => match (of, syntax.kind(of)) {
            (Subject::Field(field), Kind::Attr) if within.flag == Some(field) => {
                ParseStep::SetFlag { property: syntax.property(field) }
            }
            (Subject::Field(field), Kind::Attr) => {
                let is_stored = syntax.def(field).default.is_some_and(|default| default.is_stored);
                ParseStep::Attr {
                    field,
                    property: syntax.property(field),
                    constraint: Box::new(syntax.attr_syntax(field, qualified)?),
                    is_required: count(of).at_least_one || is_stored && !within.decides_presence,
                }
            }
            (Subject::Field(field), _) if syntax.arity(of) == Arity::Nested => ParseStep::OperandLists(field),
            (_, Kind::Region) => ParseStep::Regions(of, lenient(of)),
            (_, Kind::Successor) => ParseStep::Successors(of, lenient(of)),
            _ => ParseStep::Operands(of, lenient(of)),
        },
        Element::Types { of, qualified } => match (of, syntax.single_type(of)) {
            (_, Some(constraint)) => ParseStep::Type { of, constraint, qualified },
            (Subject::Field(field), _) if syntax.arity(of) == Arity::Nested => ParseStep::TypeLists(field),
            _ if syntax.arity(of) == Arity::Optional => ParseStep::Types(of, lenient(of)),
            _ => ParseStep::Types(of, count(of)),
        },
        Element::FunctionalType(inputs, outputs) => ParseStep::FunctionalType(inputs, outputs),
        Element::AttrDict { keyword } => ParseStep::AttrDict { keyword },
        Element::PropDict => ParseStep::PropDict(dictionary::unspelled(syntax).collect()),
        Element::Custom(ref custom) => ParseStep::Custom(syntax.directive(custom)),
        Element::Group(ref group) => {
            let anchors = syntax.anchors(group);
            let plain = Within { is_followed: within.is_followed, ..Within::default() };
            let anchored = Within { present: &anchors, flag: syntax.implied_by_group(group), ..plain };
            let (then, otherwise) = if group.inverted { (plain, anchored) } else { (anchored, plain) };
            ParseStep::Group {
                then: plan(syntax, &group.then, Within { decides_presence: true, ..then }),
                otherwise: plan(syntax, &group.otherwise, otherwise),
            }
        }
        Element::Oilist(ref clauses) => {
            let clause = |clause: &Vec<Element>| {
                let [Element::Literal(keyword), rest @ ..] = &clause[..] else { return None };
                let present = &syntax.mentioned(rest);
                let flag = syntax.implied_by_clause(rest);
                Some((
                    keyword.as_str().into(),
                    plan(syntax, rest, Within { decides_presence: false, present, flag, ..within }),
                ))
            };
            ParseStep::Oilist(clauses.iter().filter_map(clause).collect())
        }
    })
}

fn run(steps: &[ParseStep], p: &mut OpParser<'_>, parsed: &mut Parsed<'_>) -> Result<()> {
    for step in steps {
        match *step {
            ParseStep::Literal(ref text) => p.expect(text)?,
            ParseStep::X => p.expect_x()?,
            ParseStep::BeforeX(ref step) => {
                p.split_zero_from_x();
                run(std::slice::from_ref(step), p, parsed)?;
            }
            ParseStep::Operands(of, count) => {
                let offset = p.offset();
                let items = read(p, &mut parsed.operands, count, p.at_operand(), OpParser::operand)?;
                let slot = parsed.slot_mut(of);
                slot.items = items;
                slot.offset = offset;
            }
            ParseStep::Attr { field, property, ref constraint, is_required } => {
                if is_required || constraint.is_next(p) {
                    parsed.state.properties[property] = Some(constraint.parse(p, parsed.fields[field].name)?);
                }
            }
            ParseStep::SetFlag { property } => parsed.state.properties[property] = Some(Attribute::unit()),
            ParseStep::Type { of, constraint, qualified } => parsed.set_types(of, &[p.type_in(constraint, qualified)?]),
            ParseStep::Types(of, count) => {
                let start = parsed.types.len();
                let is_needed = count.at_least_one || !count.at_most_one && parsed.slot(of).items.len() > 0;
                let mut next = if is_needed { Some(p.ty()?) } else { p.optional_ty()? };
                while let Some(ty) = next {
                    parsed.types.push(ty);
                    next = if !count.at_most_one && p.eat(",") { Some(p.ty()?) } else { None };
                }
                parsed.slot_mut(of).types = (start..parsed.types.len()).into();
            }
            ParseStep::Regions(of, count) => {
                let is_next = p.at("{") && !at_dictionary(p);
                parsed.slot_mut(of).items = read(p, &mut parsed.regions, count, is_next, |p| p.region(&[]))?;
            }
            ParseStep::Successors(of, count) => {
                let is_next = p.at_successor();
                parsed.slot_mut(of).items = read(p, &mut parsed.successors, count, is_next, OpParser::successor)?;
            }
            ParseStep::OperandLists(field) => operand_lists(p, parsed, field)?,
            ParseStep::TypeLists(field) => type_lists(p, parsed, field)?,
            ParseStep::FunctionalType(inputs, outputs) => functional_type(p, parsed, inputs, outputs)?,
            ParseStep::AttrDict { keyword } => {
                if p.at(if keyword { "attributes" } else { "{" }) {
                    dictionary::parse_attributes(p, parsed, keyword)?;
                }
            }
            ParseStep::PropDict(ref fields) => dictionary::parse_properties(p, parsed, fields)?,
            ParseStep::Custom(ref directive) => directive.parse(p, parsed)?,
            ParseStep::Group { ref then, ref otherwise } => {
                let (first, rest) = then.split_at(1);
                let start = p.offset();
                match first {
                    [ParseStep::Literal(text)] => _ = p.eat(text),
                    [ParseStep::X] => _ = p.eat_x(),
                    _ => run(first, p, parsed)?,
                }
                run(if p.offset() == start { otherwise } else { rest }, p, parsed)?;
            }
            ParseStep::Trailing(_) if at_next_line_of_block(p, parsed.state.name()) => {}
            ParseStep::Trailing(ref step) => run(std::slice::from_ref(step), p, parsed)?,
            ParseStep::Oilist(ref clauses) => oilist(p, parsed, clauses)?,
        }
    }
    Ok(())
}

/// Appends items to `list`, with commas between. `is_next` says whether the first one is there.
#[inline]
fn read<'a, A: Array>(
    p: &mut OpParser<'a>,
    list: &mut SmallVec<A>,
    count: Count,
    is_next: bool,
    item: impl Fn(&mut OpParser<'a>) -> Result<A::Item>,
) -> Result<Span> {
    let start = list.len();
    let mut has_item = is_next || count.at_least_one;
    while has_item {
        list.push(item(p)?);
        has_item = !count.at_most_one && p.eat(",");
    }
    Ok((start..list.len()).into())
}

/// `(%a, %b), (), (%c)`
fn operand_lists(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, field: usize) -> Result<()> {
    let offset = p.offset();
    let start = parsed.operands.len();
    let mut sizes = SmallVec::<[usize; 8]>::new();
    each_list(p, |p| {
        let names = p.operands(Delimiter::None)?;
        sizes.push(names.len());
        parsed.operands.extend(names);
        Ok(())
    })?;
    parsed.set_list_sizes(field, sizes);
    let end = parsed.operands.len();
    let slot = parsed.slot_mut(Subject::Field(field));
    slot.items = (start..end).into();
    slot.offset = offset;
    Ok(())
}

/// `(i32, i32), (), (f32)`
fn type_lists(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, field: usize) -> Result<()> {
    let mut types = Vec::new();
    each_list(p, |p| {
        if !p.at(")") {
            types.extend(p.types()?);
        }
        Ok(())
    })?;
    parsed.set_types(Subject::Field(field), &types);
    Ok(())
}

fn each_list<'a>(p: &mut OpParser<'a>, mut contents: impl FnMut(&mut OpParser<'a>) -> Result<()>) -> Result<()> {
    while p.eat("(") {
        contents(p)?;
        p.expect(")")?;
        if !p.eat(",") {
            break;
        }
    }
    Ok(())
}

fn functional_type(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, inputs: Subject, outputs: Subject) -> Result<()> {
    let mut types = SmallVec::new();
    let (input_types, output_types) = if p.at("(") {
        let count = p.signature(&mut types)?;
        types.split_at(count)
    } else {
        let alias = p.type_of::<FunctionType>()?;
        (alias.inputs(), alias.results())
    };
    parsed.set_types(inputs, input_types);
    parsed.set_types(outputs, output_types);
    Ok(())
}

fn oilist(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, clauses: &[(Box<str>, Vec<ParseStep>)]) -> Result<()> {
    let mut seen = SmallVec::<[&str; 8]>::new();
    while let Some((keyword, steps)) = clauses.iter().find(|(keyword, _)| p.eat(keyword)) {
        if seen.contains(&&**keyword) {
            let rule = "clause can appear at most once in the expansion of the oilist directive";
            return Err(p.error_at(p.name_location(), format_args!("`{keyword}` {rule}")));
        }
        seen.push(keyword);
        run(steps, p, parsed)?;
    }
    Ok(())
}
