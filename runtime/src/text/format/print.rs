//! Writes the text of an op by its format.
//!
//! Planning lowers the elements of a format to steps, once for each kind of op. It decides the spacing and merges
//! adjacent literals. An optional group or an `oilist` clause becomes a branch on the presence of its fields.
//!
//! A group prints only one of its branches, and would drop a field that is set but belongs to the other branch.
//! `PrintPlan::is_lossless` detects such an op, which is then printed in generic form.

use opdef_format::op::{Custom, Element, Group, Subject};
use opdef_format::{Arity, Kind, Spacing, Whitespace};

use super::dictionary::Leftovers;
use super::directive::Use;
use super::syntax_of::{SyntaxOf, starts_with_x};
use crate::constraints::{AttrConstraintDef, TypeConstraintDef};
use crate::syntax::{OpPrinter, RegionStyle};
use crate::{Attribute, Ir, Op, Region, Type, Value};

pub(super) struct PrintPlan {
    steps: Vec<PrintStep>,
    pub(super) leftovers: Leftovers,
    /// The groups that hold more than their anchor.
    shared_groups: Vec<SharedGroup>,
    /// The fields whose types are left to a default, each with that type.
    default_types: Vec<(usize, Type)>,
}

enum PrintStep {
    Text(String),
    Newline,
    /// The `x` of a dimension list.
    X,
    Operands(Subject),
    OperandLists(usize),
    Regions {
        of: Subject,
        elides_terminator: bool,
    },
    Successors(Subject),
    /// The space is left out with the attribute.
    Attr {
        property: usize,
        constraint: Box<AttrConstraintDef>,
        space: bool,
    },
    StrippedType(Subject, &'static TypeConstraintDef),
    Types(Subject),
    TypeLists(usize),
    FunctionalType(Subject, Subject),
    AttrDict {
        keyword: bool,
    },
    PropDict,
    Custom(Use),
    Choice {
        any_of: Fields,
        present: Vec<PrintStep>,
        absent: Vec<PrintStep>,
    },
}

/// Fields to test for presence.
struct Fields(Box<[Presence]>);

enum Presence {
    Attr { property: usize, default: Option<Attribute> },
    Blocks(usize),
    Lists(usize),
    Items(usize),
}

struct SharedGroup {
    anchors: Fields,
    /// The fields that are spelled only if an anchor is present.
    with_anchor: Fields,
    /// The fields that are spelled only if no anchor is present.
    without_anchor: Fields,
}

impl Fields {
    fn new(syntax: SyntaxOf<'_>, fields: &[usize]) -> Self {
        let presence = |&field: &usize| match (syntax.def(field).kind, syntax.def(field).arity) {
            (Kind::Attr, _) => {
                Presence::Attr { property: syntax.property(field), default: syntax.def(field).default_value() }
            }
            (Kind::Region, Arity::Single) => Presence::Blocks(field),
            (_, Arity::Nested) => Presence::Lists(field),
            _ => Presence::Items(field),
        };
        Self(fields.iter().map(presence).collect())
    }

    #[inline]
    fn any_in(&self, ir: &Ir, op: Op) -> bool {
        self.0.iter().any(|presence| match *presence {
            Presence::Attr { property, default } => op.properties(ir)[property].is_some_and(|it| Some(it) != default),
            Presence::Blocks(field) => op.field_regions(ir, field).iter().any(|region| !region.is_empty(ir)),
            Presence::Lists(field) => !op.field_lists(ir, field).is_empty(),
            Presence::Items(field) => !op.field_range(ir, field).is_empty(),
        })
    }
}

struct Planner<'a> {
    syntax: SyntaxOf<'a>,
    spacing: Spacing,
    shared_groups: Vec<SharedGroup>,
}

fn push_text(steps: &mut Vec<PrintStep>, space: bool, text: &str) {
    let text = if space { format!(" {text}") } else { text.to_owned() };
    match steps.last_mut() {
        Some(PrintStep::Text(earlier)) => earlier.push_str(&text),
        _ if text.is_empty() => {}
        _ => steps.push(PrintStep::Text(text)),
    }
}

impl Planner<'_> {
    /// Leaves out the `flag`, which the elements stand for as a whole.
    fn sequence(&mut self, elements: &[Element], flag: Option<usize>) -> Vec<PrintStep> {
        let mut steps = Vec::new();
        for (index, element) in elements.iter().enumerate() {
            match *element {
                Element::Items { of: Subject::Field(field), .. } if flag == Some(field) => {}
                Element::Custom(Custom { body: Some(ref body), .. }) => steps.extend(self.sequence(body, flag)),
                Element::Literal(ref text) if starts_with_x(&elements[index..]) => {
                    push_text(&mut steps, self.spacing.literal(text), "");
                    steps.push(PrintStep::X);
                }
                _ => self.element(element, &mut steps),
            }
        }
        steps
    }

    fn element(&mut self, element: &Element, steps: &mut Vec<PrintStep>) {
        let syntax = self.syntax;
        match *element {
            Element::Literal(ref text) => push_text(steps, self.spacing.literal(text), text),
            Element::Whitespace(whitespace) => {
                self.spacing.whitespace(whitespace);
                match whitespace {
                    Whitespace::Newline => steps.push(PrintStep::Newline),
                    _ => push_text(steps, whitespace == Whitespace::Space, ""),
                }
            }
            Element::Items { of: Subject::Field(field), qualified }
                if let Some(constraint) = syntax.attr_syntax(field, qualified) =>
            {
                let property = syntax.property(field);
                let space = self.spacing.value();
                steps.push(PrintStep::Attr { property, constraint: Box::new(constraint), space });
            }
            Element::Items { of, .. } => self.value(steps, items(syntax, of)),
            Element::Types { of, qualified } => self.value(steps, types(syntax, of, qualified)),
            Element::FunctionalType(inputs, outputs) => self.value(steps, PrintStep::FunctionalType(inputs, outputs)),
            Element::Custom(ref custom) => self.value(steps, PrintStep::Custom(syntax.directive(custom))),
            Element::AttrDict { keyword } => {
                self.spacing.dictionary();
                steps.push(PrintStep::AttrDict { keyword });
            }
            Element::PropDict => {
                self.spacing.dictionary();
                steps.push(PrintStep::PropDict);
            }
            Element::Group(ref group) => steps.push(self.group(group)),
            Element::Oilist(ref clauses) => steps.extend(clauses.iter().map(|clause| PrintStep::Choice {
                any_of: Fields::new(syntax, &syntax.mentioned(clause)),
                present: self.sequence(clause, syntax.implied_by_clause(clause)),
                absent: Vec::new(),
            })),
        }
    }

    fn value(&mut self, steps: &mut Vec<PrintStep>, step: PrintStep) {
        push_text(steps, self.spacing.value(), "");
        steps.push(step);
    }

    fn group(&mut self, group: &Group) -> PrintStep {
        let syntax = self.syntax;
        let flag = self.syntax.implied_by_group(group);
        let anchors = syntax.anchors(group);
        let mut plan_branch = |branch: &[Element]| {
            let mut others = syntax.mentioned(branch);
            others.retain(|field| !anchors.contains(field));
            (self.sequence(branch, flag), Fields::new(syntax, &others))
        };
        // Planning advances the spacing state, so the branches are planned in the order of the format.
        let mut branches = [plan_branch(&group.then), plan_branch(&group.otherwise)];
        if group.inverted {
            branches.reverse();
        }
        let [(present, with_anchor), (absent, without_anchor)] = branches;
        if with_anchor.0.len() + without_anchor.0.len() > 0 {
            self.shared_groups.push(SharedGroup {
                anchors: Fields::new(syntax, &anchors),
                with_anchor,
                without_anchor,
            });
        }
        PrintStep::Choice { any_of: Fields::new(syntax, &anchors), present, absent }
    }
}

fn items(syntax: SyntaxOf<'_>, of: Subject) -> PrintStep {
    match (of, syntax.kind(of)) {
        (Subject::Field(field), _) if syntax.arity(of) == Arity::Nested => PrintStep::OperandLists(field),
        (_, Kind::Region) => PrintStep::Regions { of, elides_terminator: syntax.name.implicit_terminator().is_some() },
        (_, Kind::Successor) => PrintStep::Successors(of),
        _ => PrintStep::Operands(of),
    }
}

fn types(syntax: SyntaxOf<'_>, of: Subject, qualified: bool) -> PrintStep {
    match (of, syntax.single_type(of)) {
        (_, Some(constraint)) if !qualified && constraint.parametric().is_some() => {
            PrintStep::StrippedType(of, constraint)
        }
        (Subject::Field(field), _) if syntax.arity(of) == Arity::Nested => PrintStep::TypeLists(field),
        _ => PrintStep::Types(of),
    }
}

impl PrintPlan {
    pub(super) fn new(syntax: SyntaxOf<'_>) -> Self {
        let mut planner = Planner { syntax, spacing: Spacing::START, shared_groups: Vec::new() };
        let steps = planner.sequence(syntax.format.elements(), None);
        let default_types = (0..syntax.fields.len())
            .filter(|&field| !syntax.format.spells_type(field))
            .filter_map(|field| Some((field, syntax.def(field).type_constraint()?.default?())))
            .collect();
        Self { steps, leftovers: Leftovers::new(syntax), shared_groups: planner.shared_groups, default_types }
    }

    #[inline]
    pub(super) fn is_lossless(&self, ir: &Ir, op: Op) -> bool {
        if self.default_types.iter().any(|&(field, default)| op.field_types(ir, field).any(|ty| ty != default)) {
            return false;
        }
        self.shared_groups.iter().all(|group| {
            let unspelled = if group.anchors.any_in(ir, op) { &group.without_anchor } else { &group.with_anchor };
            !unspelled.any_in(ir, op)
        })
    }

    #[inline]
    pub(super) fn run(&self, p: &mut OpPrinter<'_>, op: Op) {
        self.print(&self.steps, p, op);
    }

    fn print(&self, steps: &[PrintStep], p: &mut OpPrinter<'_>, op: Op) {
        let ir = p.ir();
        for step in steps {
            match *step {
                PrintStep::Text(ref text) => _ = p.text(text),
                PrintStep::Newline => _ = p.newline(),
                PrintStep::X => _ = p.x(),
                PrintStep::Operands(of) => _ = p.values(values(ir, op, of)),
                PrintStep::Types(of) => _ = p.types_of(values(ir, op, of)),
                PrintStep::OperandLists(field) => {
                    p.list(op.field_lists(ir, field), |p, list| p.text("(").values(list).text(")"));
                }
                PrintStep::TypeLists(field) => {
                    p.list(op.field_lists(ir, field), |p, list| p.text("(").types_of(list).text(")"));
                }
                PrintStep::StrippedType(of, constraint) => {
                    for ty in ir.types_of(values(ir, op, of)) {
                        constraint.print(p, ty);
                    }
                }
                PrintStep::FunctionalType(inputs, outputs) => {
                    p.function_type(ir.types_of(values(ir, op, inputs)), ir.types_of(values(ir, op, outputs)));
                }
                PrintStep::Attr { property, ref constraint, space } => {
                    if let Some(attr) = op.properties(ir)[property] {
                        constraint.print(p.text(if space { " " } else { "" }), attr);
                    }
                }
                PrintStep::Regions { of, elides_terminator } => {
                    let regions =
                        if let Subject::Field(field) = of { op.field_regions(ir, field) } else { op.regions(ir) };
                    p.list(regions, |p, &region| {
                        let is_implied = elides_terminator && ends_plainly(ir, region);
                        p.region(region, RegionStyle::FULL.with_terminator(!is_implied))
                    });
                }
                PrintStep::Successors(of) => {
                    let blocks =
                        if let Subject::Field(field) = of { op.field_successors(ir, field) } else { op.successors(ir) };
                    p.list(blocks, |p, &block| p.successor(block));
                }
                PrintStep::AttrDict { keyword } => self.leftovers.print_attr_dict(p, op, keyword),
                PrintStep::PropDict => self.leftovers.print_prop_dict(p, op),
                PrintStep::Custom(ref directive) => directive.print(p, op),
                PrintStep::Choice { ref any_of, ref present, ref absent } => {
                    self.print(if any_of.any_in(ir, op) { present } else { absent }, p, op);
                }
            }
        }
    }
}

#[inline]
fn values(ir: &Ir, op: Op, of: Subject) -> &[Value] {
    match of {
        Subject::Field(field) => op.field_values(ir, field),
        Subject::All(Kind::Result) => op.results(ir),
        Subject::All(_) => op.operands(ir),
    }
}

/// Whether the terminator of `region` is just what the parser would add.
fn ends_plainly(ir: &Ir, region: Region) -> bool {
    region.entry(ir).and_then(|block| block.terminator(ir)).is_some_and(|terminator| {
        terminator.operands(ir).is_empty() && terminator.results(ir).is_empty() && terminator.attrs(ir).is_empty()
    })
}
