//! The syntax of a regex.

use super::Flags;
use super::class::{self, ByteSet, eat};

/// The largest count in `{m,n}`, which is POSIX's `RE_DUP_MAX`.
const MAX_COUNT: usize = 255;
const MAX_NESTING: usize = 100;

const NOTHING_TO_REPEAT: &str = "repetition-operator operand invalid";
const UNBALANCED: &str = "parentheses not balanced";

type Result<T> = std::result::Result<T, &'static str>;

pub(super) struct Syntax {
    pub(super) root: Node,
    pub(super) groups: usize,
    /// The groups that back-references name.
    pub(super) referenced: Vec<usize>,
}

pub(super) enum Node {
    Atom(Atom),
    Group(usize, Box<Node>),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat { body: Box<Node>, min: usize, max: Option<usize> },
}

/// What matches in at most one way at a given place.
#[derive(Clone, Copy)]
pub(super) enum Atom {
    Byte(u8),
    Set(ByteSet),
    BackReference(usize),
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
}

pub(super) fn parse(source: &[u8], flags: Flags) -> Result<Syntax> {
    let mut parser = Parser { rest: source, flags, groups: 0, open: Vec::new(), referenced: Vec::new() };
    let root = parser.choice()?;
    Ok(Syntax { root, groups: parser.groups, referenced: parser.referenced })
}

struct Parser<'a> {
    rest: &'a [u8],
    flags: Flags,
    groups: usize,
    /// The groups around the current place.
    open: Vec<usize>,
    referenced: Vec<usize>,
}

impl Parser<'_> {
    fn eat(&mut self, prefix: &[u8]) -> bool {
        eat(&mut self.rest, prefix)
    }

    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn choice(&mut self) -> Result<Node> {
        let first = self.sequence()?;
        if !self.rest.starts_with(b"|") {
            return Ok(first);
        }
        let mut choices = vec![first];
        while self.eat(b"|") {
            choices.push(self.sequence()?);
        }
        Ok(Node::Choice(choices))
    }

    fn sequence(&mut self) -> Result<Node> {
        let mut items = Vec::new();
        while !self.is_at_end_of_sequence() {
            items.push(self.repeat()?);
        }
        if items.is_empty() {
            return Err("empty (sub)expression");
        }
        Ok(Node::Sequence(items))
    }

    fn is_at_end_of_sequence(&self) -> bool {
        match self.rest.first() {
            None | Some(b'|') => true,
            Some(b')') => !self.open.is_empty(),
            Some(_) => false,
        }
    }

    fn is_at_quantifier(&self) -> bool {
        matches!(self.rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
    }

    fn repeat(&mut self) -> Result<Node> {
        if self.is_at_quantifier() {
            return Err(NOTHING_TO_REPEAT);
        }
        let body = if self.eat(b"(") { self.group()? } else { Node::Atom(self.atom()?) };
        if !self.is_at_quantifier() {
            return Ok(body);
        }
        if matches!(body, Node::Atom(Atom::LineStart)) {
            return Err(NOTHING_TO_REPEAT);
        }
        let (min, max) = match self.next() {
            Some(b'*') => (0, None),
            Some(b'+') => (1, None),
            Some(b'?') => (0, Some(1)),
            _ => self.bounds()?,
        };
        Ok(Node::Repeat { body: Box::new(body), min, max })
    }

    /// What follows the `{` of `{m}`, `{m,}` or `{m,n}`.
    fn bounds(&mut self) -> Result<(usize, Option<usize>)> {
        let min = self.count().unwrap_or_default();
        let max = if self.eat(b",") { self.count() } else { Some(min) };
        if !self.eat(b"}") {
            return Err("braces not balanced; a regex that ends in a count needs parentheses, as in `{{(a{2})}}`");
        }
        if !(min..=MAX_COUNT).contains(&max.unwrap_or(min)) {
            return Err("invalid repetition count(s)");
        }
        Ok((min, max))
    }

    fn count(&mut self) -> Option<usize> {
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = self.rest.split_off(..length)?.iter().map(|digit| usize::from(digit - b'0'));
        digits.reduce(|count, digit| count.saturating_mul(10).saturating_add(digit))
    }

    fn group(&mut self) -> Result<Node> {
        if self.open.len() == MAX_NESTING {
            return Err("parentheses are nested too deeply");
        }
        if self.rest.is_empty() {
            return Err(UNBALANCED);
        }
        self.groups += 1;
        let number = self.groups;
        self.open.push(number);
        let body = if self.rest.starts_with(b")") { Node::Sequence(Vec::new()) } else { self.choice()? };
        self.open.pop();
        if !self.eat(b")") {
            return Err(UNBALANCED);
        }
        Ok(Node::Group(number, Box::new(body)))
    }

    fn atom(&mut self) -> Result<Atom> {
        Ok(match self.next() {
            None | Some(b')') => return Err(UNBALANCED),
            Some(b'^') => Atom::LineStart,
            Some(b'$') => Atom::LineEnd,
            Some(b'.') => Atom::Set(ByteSet::default().complement(self.flags)),
            Some(b'[') if self.eat(b"[:<:]]") => Atom::WordStart,
            Some(b'[') if self.eat(b"[:>:]]") => Atom::WordEnd,
            Some(b'[') => Atom::Set(class::parse(&mut self.rest, self.flags)?),
            Some(b'\\') => self.escaped()?,
            Some(byte) => self.literal(byte),
        })
    }

    /// POSIX has no `\d` or `\n`: but for a back-reference, an escaped character is itself.
    fn escaped(&mut self) -> Result<Atom> {
        let byte = self.next().ok_or(r"trailing backslash (\)")?;
        if !matches!(byte, b'1'..=b'9') {
            return Ok(self.literal(byte));
        }
        let number = usize::from(byte - b'0');
        if number > self.groups || self.open.contains(&number) {
            return Err("invalid backreference number");
        }
        if !self.referenced.contains(&number) {
            self.referenced.push(number);
        }
        Ok(Atom::BackReference(number))
    }

    fn literal(&self, byte: u8) -> Atom {
        if !self.flags.ignores_case {
            return Atom::Byte(byte);
        }
        let mut cases = ByteSet::default();
        cases.add([byte], self.flags);
        Atom::Set(cases)
    }
}
