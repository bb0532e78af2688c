//! Numeric expressions, such as `N + mul(@LINE, 2)`.

use num_bigint::BigInt;
use num_traits::CheckedDiv;

use super::number::Format;
use super::variables::{Declarations, Values, split_name, undefined};

const MAX_NESTING: usize = 100;

/// Gives `None` for a division by zero.
type Function = fn(BigInt, BigInt) -> Option<BigInt>;

const ADD: Function = |a, b| Some(a + b);
const SUBTRACT: Function = |a, b| Some(a - b);

pub(super) struct Expression {
    root: Term,
    /// That of each variable in it.
    formats: Vec<Format>,
}

enum Term {
    Constant(BigInt),
    Variable(String),
    /// A start, and the functions that are applied to it in turn, each with its second argument.
    Chain(Box<Term>, Vec<(Function, Term)>),
}

impl Expression {
    pub(super) fn parse(text: &str, line: Option<u32>, declared: &mut Declarations) -> Result<Self, String> {
        let mut parser = Parser { rest: text, line, declared, formats: Vec::new() };
        let root = parser.sum(0)?;
        if !parser.rest.is_empty() {
            return Err(format!("expected `+` or `-` before `{}`", parser.rest));
        }
        Ok(Self { root, formats: parser.formats })
    }

    /// The format that its variables have.
    pub(super) fn format(&self) -> Result<Option<Format>, String> {
        if self.formats.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(
                "the variables differ in format, so the expression needs its own, as in `[[#%u, A + B]]`".into()
            );
        }
        Ok(self.formats.first().copied())
    }

    pub(super) fn evaluate(&self, values: &Values) -> Result<BigInt, String> {
        self.root.evaluate(values)
    }
}

impl Term {
    fn evaluate(&self, values: &Values) -> Result<BigInt, String> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Variable(name) => values.numbers.get(name).cloned().ok_or_else(|| undefined(name)),
            Self::Chain(start, steps) => steps.iter().try_fold(start.evaluate(values)?, |value, (function, term)| {
                function(value, term.evaluate(values)?).ok_or_else(|| "division by zero".to_owned())
            }),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    line: Option<u32>,
    declared: &'a mut Declarations,
    formats: Vec<Format>,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(format!("expected `{token}` in the expression")) }
    }

    fn sum(&mut self, depth: usize) -> Result<Term, String> {
        if depth > MAX_NESTING {
            return Err("the expression is nested too deeply".into());
        }
        let start = self.operand(depth)?;
        let mut steps = Vec::new();
        loop {
            let function = if self.eat("+") {
                ADD
            } else if self.eat("-") {
                SUBTRACT
            } else {
                break;
            };
            steps.push((function, self.operand(depth)?));
        }
        Ok(Term::Chain(Box::new(start), steps))
    }

    fn operand(&mut self, depth: usize) -> Result<Term, String> {
        if self.eat("(") {
            let inner = self.sum(depth + 1)?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.eat("@LINE") {
            self.formats.push(Format::default());
            return Ok(Term::Constant(self.line.ok_or("a flag has no `@LINE`")?.into()));
        }
        let Some((name, rest)) = split_name(self.rest) else { return self.constant() };
        self.rest = rest;
        if self.eat("(") {
            return self.call(name, depth + 1);
        }
        self.formats.push(self.declared.use_number(name)?);
        Ok(Term::Variable(name.to_owned()))
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<Term, String> {
        let function: Function = match name {
            "add" => ADD,
            "sub" => SUBTRACT,
            "mul" => |a, b| Some(a * b),
            "div" => |a, b| CheckedDiv::checked_div(&a, &b),
            "min" => |a, b| Some(a.min(b)),
            "max" => |a, b| Some(a.max(b)),
            _ => return Err(format!("call to undefined function '{name}'")),
        };
        let first = self.sum(depth)?;
        self.expect(",")?;
        let second = self.sum(depth)?;
        self.expect(")")?;
        Ok(Term::Chain(Box::new(first), vec![(function, second)]))
    }

    /// An integer as C writes it.
    fn constant(&mut self) -> Result<Term, String> {
        let is_negative = self.eat("-");
        let length = self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let (word, rest) = self.rest.split_at(length);
        let (digits, radix) = match word.as_bytes() {
            [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
            [b'0', b'b' | b'B', digits @ ..] => (digits, 2),
            [b'0', b'o', digits @ ..] | digits @ [b'0', ..] => (digits, 8),
            digits => (digits, 10),
        };
        let value = BigInt::parse_bytes(digits, radix).ok_or_else(|| format!("invalid operand `{}`", self.rest))?;
        self.rest = rest;
        Ok(Term::Constant(if is_negative { -value } else { value }))
    }
}
