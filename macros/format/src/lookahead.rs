//! Proves that one token of lookahead settles every choice a format's parser makes.

use crate::error::{Result, bail};

/// How an element's text begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// This keyword or punctuation.
    Literal(String),
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// Any type.
    Type,
    /// The attribute field or parameter with this index, whose syntax the format does not know.
    Field(usize),
}

/// A choice that is sound only for some meanings of a field, which whoever knows them must check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// `optional` may be absent, and `next` then stands in its place: they must not start alike.
    Choice {
        /// The start of the part that may be absent.
        optional: Start,
        /// The start of what may stand there instead.
        next: Start,
        /// What to report if they do start alike.
        message: String,
    },
    /// A `:` may follow the field, which must not take it for the start of its own type.
    Colon {
        /// The index of the field.
        field: usize,
        /// What to report if it does.
        message: String,
    },
}

/// What an [`Overlap`] asks of the attribute fields in it.
#[derive(Clone, Copy, Debug)]
pub enum Hazard<'a> {
    /// The attribute field must not start with this literal.
    Literal(usize, &'a str),
    /// The attribute field must not start like a type.
    Type(usize),
    /// The two attribute fields must not start alike.
    Fields(usize, usize),
    /// The attribute field must not read a `:` that follows it.
    Colon(usize),
}

impl Overlap {
    /// What must not be so, with the message to report if it is.
    pub fn hazard(&self) -> Option<(Hazard<'_>, &str)> {
        let (optional, next, message) = match self {
            Self::Colon { field, message } => return Some((Hazard::Colon(*field), message)),
            Self::Choice { optional, next, message } => (optional, next, message),
        };
        let hazard = match (optional, next) {
            (Start::Field(a), Start::Field(b)) => Hazard::Fields(*a, *b),
            (Start::Field(field), Start::Type) | (Start::Type, Start::Field(field)) => Hazard::Type(*field),
            (Start::Field(field), Start::Literal(text)) | (Start::Literal(text), Start::Field(field)) => {
                Hazard::Literal(*field, text)
            }
            _ => return None,
        };
        Some((hazard, message))
    }
}

/// A format reduced to what lookahead can see. Each `&str` quotes the source.
#[derive(Clone, Debug)]
pub(crate) enum Grammar<'a> {
    Token(Start, &'a str),
    /// One or more items with commas between.
    List(Start, &'a str),
    /// A custom directive, which answers for itself.
    Opaque,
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

/// Rejects the choices that are ambiguous whatever the fields mean, and returns those that depend on it.
pub(crate) fn check(grammar: &[Grammar<'_>]) -> Result<Vec<Overlap>> {
    let mut checker = Checker::default();
    checker.sequence(grammar, Vec::new())?;
    Ok(checker.overlaps)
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

#[derive(Default)]
struct Checker {
    overlaps: Vec<Overlap>,
}

impl Checker {
    /// Checks `sequence`, given what can `follow` it, and returns how the two together can begin.
    fn sequence<'a>(&mut self, sequence: &[Grammar<'a>], follow: Starts<'a>) -> Result<Starts<'a>> {
        sequence.iter().try_rfold(follow, |follow, element| self.element(element, follow))
    }

    fn element<'a>(&mut self, element: &Grammar<'a>, mut follow: Starts<'a>) -> Result<Starts<'a>> {
        let follows = |text| follow.iter().any(|(start, _)| matches!(start, Start::Literal(next) if next == text));
        match element {
            Grammar::Opaque => Ok(Vec::new()),
            Grammar::Token(start, source) => {
                if let Start::Field(field) = *start
                    && follows(":")
                {
                    let message = format!(
                        "`{source}` would read the `:` after it as the start of its own type; give it a \
                         constraint that fixes its type, or put another literal between them"
                    );
                    self.overlaps.push(Overlap::Colon { field, message });
                }
                Ok(vec![(start.clone(), source)])
            }
            Grammar::List(_, source) if follows(",") => bail!(
                "the list `{source}` would read the `,` after it as its own; put the list in brackets, or \
                 follow it with another literal"
            ),
            Grammar::List(start, source) => Ok(vec![(start.clone(), source)]),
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
                let clash = match (optional, next) {
                    (Start::Field(_), Start::Value | Start::Block) | (Start::Value | Start::Block, Start::Field(_)) => {
                        false
                    }
                    (Start::Field(_), _) | (_, Start::Field(_)) => {
                        let optional = optional.clone();
                        let next = next.clone();
                        self.overlaps.push(Overlap::Choice { optional, next, message: message() });
                        false
                    }
                    (Start::Type, Start::Literal(text)) | (Start::Literal(text), Start::Type) => starts_type(text),
                    _ => optional == next,
                };
                if clash {
                    bail!("{}", message());
                }
            }
        }
        Ok(())
    }
}
