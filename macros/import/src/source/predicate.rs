//! A constraint's predicate as a tree of conditions on one subject.
//!
//! The tree has no negation. So treating an [`Unknown`](Predicate::Unknown) leaf as true can only accept more.

use super::cpp;
use super::records::Record;

/// A part of a type or attribute that a predicate looks at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    /// The element type of a shaped or complex type.
    Element,
    /// The type of an attribute.
    Type,
    /// The type that a type attribute holds.
    Held,
    /// Each element of an array attribute.
    Items,
    /// Each member of a tuple.
    Members,
    /// Each innermost member of nested tuples.
    Leaves,
}

const ACCESSORS: [(&str, Part); 3] =
    [("$.getElementType()", Part::Element), ("$.getType()", Part::Type), ("$.getValue()", Part::Held)];

/// The text around the predicate of a part in ODS's containers, and the name by which it calls the part.
const LOOPS: [(&str, &str, &str, Part); 4] = [
    ("[](TypeelementType){return", ";}($.getElementType())", "elementType", Part::Element),
    ("all_of($,[&](Attributeattr){returnattr&&(", ");})", "attr", Part::Items),
    ("all_of($.getTypes(),[](Typet){returnt&&(", ");})", "t", Part::Members),
    ("all_of(getFlattenedTypes($),[](Typet){returnt&&(", ");})", "t", Part::Leaves),
];

#[derive(Clone)]
pub(crate) enum Predicate<'a> {
    All(Vec<Self>),
    Any(Vec<Self>),
    /// A [normalized](cpp::normalize) test of `$`.
    Test(String),
    /// `$` is an instance of this C++ class.
    Is(String),
    Of(Part, Box<Self>),
    /// The predicate of these named constraints.
    Named(Vec<Record<'a>>, Record<'a>),
    /// C++ of no known shape.
    Unknown(String),
}

impl<'a> Predicate<'a> {
    /// The predicate of a constraint.
    pub(crate) fn of(constraint: Record<'a>) -> Self {
        constraint.record("predicate").map_or(Self::All(Vec::new()), Self::read)
    }

    pub(crate) fn read(pred: Record<'a>) -> Self {
        if let Some(code) = pred.optional_text("predExpr") {
            return Self::expression(&cpp::normalize(code));
        }
        let children: Vec<_> = pred.list("children").collect();
        match (pred.record("kind").map_or("", |kind| kind.name), &children[..]) {
            ("PredCombinerAnd", _) => Self::All(children.into_iter().map(Self::read).collect()),
            ("PredCombinerOr", _) => Self::Any(children.into_iter().map(Self::named).collect()),
            ("PredCombinerSubstLeaves", &[child]) if pred.text("pattern") == "$_self" => {
                let subject = cpp::normalize(pred.text("replacement"));
                match ACCESSORS.iter().find(|(accessor, _)| *accessor == subject) {
                    Some(&(_, part)) => Self::Of(part, Box::new(Self::named(child))),
                    None if subject == "$" => Self::read(child),
                    None => Self::Unknown(subject),
                }
            }
            ("PredCombinerConcat", &[child]) => Self::each(pred, child),
            ("PredCombinerNot", &[child]) if let Some(code) = child.optional_text("predExpr") => {
                Self::Unknown(format!("!({})", cpp::normalize(code)))
            }
            _ => Self::Unknown(pred.classes().next_back().unwrap_or_default().into()),
        }
    }

    /// Keeps the names of the constraints that `pred` comes from, which the definitions should use too.
    fn named(pred: Record<'a>) -> Self {
        let owners: Vec<_> = pred.owners().collect();
        if owners.is_empty() { Self::read(pred) } else { Self::Named(owners, pred) }
    }

    fn each(concat: Record<'a>, body: Record<'a>) -> Self {
        let prefix = cpp::normalize(concat.text("prefix"));
        let suffix = cpp::normalize(concat.text("suffix"));
        let shape = (prefix.as_str(), suffix.as_str(), body.text("replacement"));
        let known = LOOPS.iter().find(|&&(prefix, suffix, variable, _)| (prefix, suffix, variable) == shape);
        match (known, body.list("children").next()) {
            (Some(&(.., part)), Some(inner)) => Self::Of(part, Box::new(Self::named(inner))),
            _ => Self::Unknown(format!("{prefix}..{suffix}")),
        }
    }

    fn expression(code: &str) -> Self {
        if let Some(inner) = cpp::parenthesized(code) {
            return Self::expression(inner);
        }
        if cpp::split(code, "?").len() > 1 {
            return Self::Unknown(code.into());
        }
        if let choices @ [_, _, ..] = &cpp::split(code, "||")[..] {
            return Self::Any(choices.iter().map(|choice| Self::expression(choice)).collect());
        }
        if let parts @ [_, _, ..] = &cpp::split(code, "&&")[..] {
            return Self::All(parts.iter().map(|part| Self::expression(part)).collect());
        }
        if let Some((classes, operand)) = code.strip_prefix("isa<").and_then(|rest| rest.split_once('>'))
            && let Some(operand) = cpp::parenthesized(operand)
        {
            return Self::test(&format!("{operand}.isa<{classes}>()"));
        }
        Self::test(code)
    }

    fn test(code: &str) -> Self {
        if let Some(classes) = cpp::between(code, "$.isa<", ">()") {
            let mut choices: Vec<_> = classes.split(',').map(|class| Self::Is(class.into())).collect();
            return if choices.len() == 1 { choices.remove(0) } else { Self::Any(choices) };
        }
        for (accessor, part) in ACCESSORS {
            // An integer attribute has a `getValue` too.
            if let Some(rest) = code.strip_prefix(accessor)
                && (part != Part::Held || rest.starts_with(".isa<"))
            {
                return Self::Of(part, Box::new(Self::test(&format!("${rest}"))));
            }
        }
        if code == "true" { Self::All(Vec::new()) } else { Self::Test(code.into()) }
    }

    /// The conditions that must all hold, none of which is a conjunction itself.
    pub(crate) fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts.into_iter().flat_map(Self::conjuncts).collect(),
            Self::Any(mut choices) if choices.len() == 1 => choices.remove(0).conjuncts(),
            other => vec![other],
        }
    }
}

/// Removes the conditions on `part` from `conjuncts`, and returns them as one predicate of that part.
pub(crate) fn take_part<'a>(conjuncts: &mut Vec<Predicate<'a>>, part: Part) -> Predicate<'a> {
    let taken = conjuncts.extract_if(.., |it| matches!(it, Predicate::Of(own, _) if *own == part));
    Predicate::All(taken.filter_map(|it| if let Predicate::Of(_, inner) = it { Some(*inner) } else { None }).collect())
}
