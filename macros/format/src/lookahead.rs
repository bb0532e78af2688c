//! Proves that one token of lookahead settles every choice a format's parser makes.

use std::collections::BTreeMap;

use crate::error::{Result, bail};
use crate::hazard::{Hazard, Overlap, Start};

/// A format reduced to what lookahead can see. Each `&str` quotes the source.
#[derive(Clone, Debug)]
pub(crate) enum Grammar<'a> {
    Token(Start, &'a str),
    /// One or more items with commas between.
    List(Start, &'a str),
    /// The use of a custom directive with this position.
    Directive(usize, &'a str),
    /// The first sequence if it starts here, and otherwise the second.
    Either(Vec<Self>, Vec<Self>, &'a str),
    /// Any of these sequences, in any order.
    AnyOrder(Vec<Vec<Self>>, &'a str),
}

impl<'a> Grammar<'a> {
    pub(crate) fn literal(text: &str, source: &'a str) -> Self {
        Self::Token(Start::Literal(text.into()), source)
    }

    pub(crate) fn optional_if(self, optional: bool, source: &'a str) -> Self {
        if optional { Self::Either(vec![self], Vec::new(), source) } else { self }
    }
}

/// The ways in which the rest of a format can begin, each with its source.
type Starts<'a> = Vec<(Start, &'a str)>;

/// What stands around one use of a custom directive. [`Usage`](crate::op::Usage) explains the fields.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    pub(crate) rivals: Vec<Start>,
    pub(crate) followers: Vec<Start>,
}

/// What the check of a format leaves to those who know its fields and directives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) overlaps: Vec<Overlap>,
    /// By the position of the use.
    pub(crate) directives: BTreeMap<usize, Neighbours>,
    /// How the text can begin.
    pub(crate) starts: Vec<Start>,
    /// What the parser would go on reading where [`Start::End`] follows.
    pub(crate) open_ends: Vec<Start>,
}

/// Rejects the choices that are ambiguous whatever the fields mean, where `follower` comes after the format.
pub(crate) fn check(grammar: &[Grammar<'_>], follower: Option<(Start, &str)>) -> Result<Findings> {
    let mut findings = Findings::default();
    let starts = findings.sequence(grammar, follower.into_iter().collect())?;
    findings.starts = starts.into_iter().map(|(start, _)| start).collect();
    Ok(findings)
}

/// Quotes a piece of a format, unless its own backticks do.
fn quote(source: &str) -> String {
    if source.contains('`') { source.into() } else { format!("`{source}`") }
}

fn merge<'a>(into: &mut Starts<'a>, starts: Starts<'a>) {
    for start in starts {
        if !into.iter().any(|(known, _)| *known == start.0) {
            into.push(start);
        }
    }
}

/// The starts that make the parser enter a sequence: those of its first element.
fn guard<'a>(sequence: &[Grammar<'a>]) -> Starts<'a> {
    match sequence.first() {
        Some(Grammar::Token(start, source) | Grammar::List(start, source)) => vec![(start.clone(), source)],
        Some(Grammar::Directive(position, source)) => vec![(Start::Directive(*position), source)],
        Some(Grammar::Either(then, ..)) => guard(then),
        _ => Vec::new(),
    }
}

fn starts_type(literal: &str) -> bool {
    let sized =
        |prefix| literal.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    matches!(literal, "(" | "index" | "none" | "complex" | "tuple" | "vector" | "tensor" | "memref")
        || ["i", "si", "ui", "f", "bf", "tf"].into_iter().any(sized)
}

impl Findings {
    /// Checks `sequence`, given what can `follow` it, and returns how the two together can begin.
    fn sequence<'a>(&mut self, sequence: &[Grammar<'a>], follow: Starts<'a>) -> Result<Starts<'a>> {
        sequence.iter().try_rfold(follow, |follow, element| self.element(element, follow))
    }

    fn element<'a>(&mut self, element: &Grammar<'a>, mut follow: Starts<'a>) -> Result<Starts<'a>> {
        let follows = |text| follow.iter().any(|(start, _)| matches!(start, Start::Literal(next) if next == text));
        match element {
            Grammar::Directive(position, source) => {
                self.directives.entry(*position).or_default().followers = follow.into_iter().map(|it| it.0).collect();
                Ok(vec![(Start::Directive(*position), source)])
            }
            Grammar::Token(start, source) => {
                if let Start::Field(field) = *start
                    && follows(":")
                {
                    let message = format!(
                        "`{source}` would read the `:` after it as the start of its own type; give it a \
                         constraint that fixes its type, or put another literal between them"
                    );
                    self.overlaps.push(Overlap { hazard: Hazard::Colon(field), message });
                }
                Ok(vec![(start.clone(), source)])
            }
            Grammar::List(_, source) if follows(",") => bail!(
                "the list `{source}` would read the `,` after it as its own; put the list in brackets, or \
                 follow it with another literal"
            ),
            Grammar::List(start, source) => {
                if follow.iter().any(|(next, _)| *next == Start::End) {
                    self.open_ends.push(Start::Literal(",".into()));
                }
                Ok(vec![(start.clone(), source)])
            }
            Grammar::Either(then, otherwise, source) => {
                let mut starts = self.sequence(otherwise, follow.clone())?;
                self.choice(&guard(then), &starts, source)?;
                merge(&mut starts, self.sequence(then, follow)?);
                Ok(starts)
            }
            Grammar::AnyOrder(clauses, source) => {
                for clause in clauses {
                    self.choice(&guard(clause), &follow, source)?;
                    merge(&mut follow, guard(clause));
                }
                for clause in clauses {
                    let own = guard(clause);
                    self.sequence(clause, follow.iter().filter(|start| !own.contains(start)).cloned().collect())?;
                }
                Ok(follow)
            }
        }
    }

    /// Checks that nothing that starts the optional part `source` also starts what stands there `instead`.
    fn choice(&mut self, guard: &Starts<'_>, instead: &Starts<'_>, source: &str) -> Result<()> {
        for (optional, _) in guard {
            for (next, next_source) in instead {
                let message = || {
                    format!(
                        "the format is ambiguous: where {} is absent, the {} after it would be read in its \
                         place; start one of them with a keyword of its own",
                        quote(source),
                        quote(next_source),
                    )
                };
                match (optional, next) {
                    (_, Start::End) => self.open_ends.push(optional.clone()),
                    (Start::Directive(position), rival) | (rival, Start::Directive(position)) => {
                        self.directives.entry(*position).or_default().rivals.push(rival.clone());
                    }
                    (Start::Field(_), Start::Value | Start::Block) | (Start::Value | Start::Block, Start::Field(_)) => {
                    }
                    (Start::Field(_), _) | (_, Start::Field(_)) => {
                        let hazard = Hazard::Alike(optional.clone(), next.clone());
                        self.overlaps.push(Overlap { hazard, message: message() });
                    }
                    (Start::Type, Start::Literal(text)) | (Start::Literal(text), Start::Type) if starts_type(text) => {
                        bail!("{}", message())
                    }
                    _ if optional == next => bail!("{}", message()),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
