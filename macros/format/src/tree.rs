//! The grammar that op and parameter formats share. Names mean nothing yet.

use crate::error::{Result, bail};
use crate::spacing::Whitespace;

const MAX_DEPTH: usize = 32;
const PUNCTUATION: [&str; 18] =
    ["->", "...", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "*", "-", "|"];

#[derive(Debug)]
pub(crate) struct Node<'a> {
    /// The source text, for quoting in errors.
    pub text: &'a str,
    pub shape: Shape<'a>,
}

#[derive(Debug)]
pub(crate) enum Shape<'a> {
    Literal(&'a str),
    Whitespace(Whitespace),
    Variable(&'a str),
    Integer(i64),
    /// What stands between double quotes.
    Text(&'a str),
    /// A bare word such as `attr-dict`, or a call such as `type($x)`.
    Directive(&'a str, Vec<Node<'a>>),
    Custom(&'a str, Vec<Node<'a>>),
    Oilist(Vec<Vec<Node<'a>>>),
    Group(Group<'a>),
}

#[derive(Debug)]
pub(crate) struct Group<'a> {
    pub then: Vec<Node<'a>>,
    pub otherwise: Vec<Node<'a>>,
    /// The anchor's position in `then`, or in `otherwise` if `inverted`.
    pub anchor: usize,
    pub inverted: bool,
}

/// The path in each `custom<..>` of a format, each once. A format with a syntax error has none.
pub fn directive_paths(text: &str) -> Vec<&str> {
    let mut paths = Vec::new();
    let mut worklist = parse(text).unwrap_or_default();
    while let Some(node) = worklist.pop() {
        match node.shape {
            Shape::Custom(path, _) if !paths.contains(&path) => paths.push(path),
            Shape::Directive(_, arguments) => worklist.extend(arguments),
            Shape::Oilist(clauses) => worklist.extend(clauses.into_iter().flatten()),
            Shape::Group(group) => worklist.extend(group.then.into_iter().chain(group.otherwise)),
            _ => {}
        }
    }
    paths
}

pub(crate) fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.'))
}

pub(crate) fn parse(text: &str) -> Result<Vec<Node<'_>>> {
    let mut reader = Reader { rest: text, depth: 0 };
    let nodes = reader.sequence(None)?;
    if !reader.rest.is_empty() {
        return reader.unexpected("a literal in backticks, a `$variable`, a directive or an optional group");
    }
    Ok(nodes)
}

/// Rejects two literals that would be printed as one token.
pub(crate) fn check_literals_stay_apart(nodes: &[Node<'_>]) -> Result<()> {
    let mut previous = None;
    let mut is_glued = false;
    for node in nodes {
        match (&node.shape, previous) {
            (Shape::Whitespace(Whitespace::Glue), _) => is_glued = true,
            (&Shape::Literal(text), Some(before))
                if (before, text) == ("-", ">") || is_glued && is_keyword(before) && is_keyword(text) =>
            {
                bail!(
                    "`{before}` and `{text}` would be printed as one token; write `{before}{text}`, or part them with ` `"
                )
            }
            (&Shape::Literal(text), _) => (previous, is_glued) = (Some(text), false),
            _ => previous = None,
        }
    }
    Ok(())
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.peek() == Some(expected);
        if found {
            self.rest = &self.rest[expected.len_utf8()..];
        }
        found
    }

    fn expect(&mut self, expected: char, purpose: &str) -> Result<()> {
        if self.eat(expected) { Ok(()) } else { self.unexpected(&format!("`{expected}` {purpose}")) }
    }

    fn unexpected<T>(&self, expected: &str) -> Result<T> {
        match self.rest.split_whitespace().next() {
            Some(found) => bail!("expected {expected}, but found `{found}`"),
            None => bail!("expected {expected}, but the format ends"),
        }
    }

    fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !accept(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn since(&self, start: &'a str) -> &'a str {
        start[..start.len() - self.rest.len()].trim_end()
    }

    /// Reads elements up to a closing delimiter. Only an optional group has a place for `anchors`.
    fn sequence(&mut self, mut anchors: Option<&mut Vec<usize>>) -> Result<Vec<Node<'a>>> {
        let mut nodes = Vec::new();
        while !matches!(self.peek(), None | Some(')' | '|')) {
            let node = self.node()?;
            if self.eat('^') {
                let Some(anchors) = &mut anchors else {
                    bail!("`{0}^` is an anchor outside an optional group; write `({0}^)?`, or drop the `^`", node.text)
                };
                anchors.push(nodes.len());
            }
            nodes.push(node);
        }
        Ok(nodes)
    }

    fn node(&mut self) -> Result<Node<'a>> {
        if self.depth == MAX_DEPTH {
            bail!("the format nests more than {MAX_DEPTH} levels deep; move part of it into a custom directive");
        }
        self.depth += 1;
        let first = self.peek();
        let start = self.rest;
        let shape = if self.eat('`') {
            self.literal()?
        } else if self.eat('$') {
            match self.take_while(|c| c.is_alphanumeric() || c == '_') {
                "" => return self.unexpected("a name right after `$`"),
                "r" if self.rest.starts_with('#') => bail!("`$r#` is not needed in a format; drop the `r#`"),
                name => Shape::Variable(name),
            }
        } else if self.eat('(') {
            Shape::Group(self.group(start)?)
        } else {
            match first {
                Some(c) if c.is_alphabetic() || c == '_' => self.directive()?,
                Some('"') => self.quoted()?,
                Some(c) if c.is_ascii_digit() || c == '-' => self.integer()?,
                Some(c) => bail!("stray `{c}` in the format; put punctuation in backticks"),
                None => return self.unexpected("an argument"),
            }
        };
        self.depth -= 1;
        Ok(Node { text: self.since(start), shape })
    }

    fn literal(&mut self) -> Result<Shape<'a>> {
        let text = self.take_while(|c| c != '`');
        if !self.eat('`') {
            bail!("the literal that starts \"`{text}\" never ends; close it with a backtick");
        }
        Ok(match text {
            "" => Shape::Whitespace(Whitespace::Glue),
            " " => Shape::Whitespace(Whitespace::Space),
            "\n" | "\\n" => Shape::Whitespace(Whitespace::Newline),
            _ if is_keyword(text) || PUNCTUATION.contains(&text) => Shape::Literal(text),
            _ => bail!("the literal `{text}` is not one token; write one keyword, or one of {}", PUNCTUATION.join(" ")),
        })
    }

    fn quoted(&mut self) -> Result<Shape<'a>> {
        self.eat('"');
        let text = self.take_while(|c| c != '"');
        if !self.eat('"') {
            bail!("the string that starts `\"{text}` never ends; close it with `\"`");
        }
        Ok(Shape::Text(text))
    }

    fn integer(&mut self) -> Result<Shape<'a>> {
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '-');
        match digits.parse() {
            Ok(value) => Ok(Shape::Integer(value)),
            Err(_) => bail!("`{digits}` is not a 64-bit integer; put punctuation in backticks"),
        }
    }

    fn group(&mut self, start: &'a str) -> Result<Group<'a>> {
        let mut then_anchors = Vec::new();
        let mut else_anchors = Vec::new();
        let then = self.sequence(Some(&mut then_anchors))?;
        self.expect(')', "to close the optional group")?;
        let mut otherwise = Vec::new();
        if self.eat(':') {
            self.expect('(', "to open the else-group")?;
            otherwise = self.sequence(Some(&mut else_anchors))?;
            self.expect(')', "to close the else-group")?;
        }
        self.expect('?', "after the optional group")?;
        let text = self.since(start);
        let (anchor, inverted) = match (&then_anchors[..], &else_anchors[..]) {
            (&[anchor], []) => (anchor, false),
            ([], &[anchor]) => (anchor, true),
            ([], []) => bail!(
                "the optional group {text} has no anchor; put `^` after the variable whose presence decides \
                 whether the group is printed"
            ),
            _ => bail!("the optional group {text} has more than one anchor; keep one `^`"),
        };
        Ok(Group { then, otherwise, anchor, inverted })
    }

    fn directive(&mut self) -> Result<Shape<'a>> {
        Ok(match self.take_while(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
            "custom" => Shape::Custom(self.rust_type()?, self.arguments("custom<..>")?),
            "oilist" => {
                self.expect('(', "after `oilist`")?;
                let mut clauses = vec![self.sequence(None)?];
                while self.eat('|') {
                    clauses.push(self.sequence(None)?);
                }
                self.expect(')', "to close the `oilist`")?;
                Shape::Oilist(clauses)
            }
            name @ ("type" | "functional-type" | "qualified" | "ref" | "struct") => {
                Shape::Directive(name, self.arguments(name)?)
            }
            name => Shape::Directive(name, Vec::new()),
        })
    }

    fn rust_type(&mut self) -> Result<&'a str> {
        self.expect('<', "and a type after `custom`")?;
        let mut open = 1_usize;
        for (at, c) in self.rest.char_indices() {
            match c {
                '<' => open += 1,
                '>' => open -= 1,
                _ => {}
            }
            if open == 0 {
                let path = self.rest[..at].trim();
                if path.is_empty() {
                    bail!("`custom<>` names no directive; put a type that implements it between the brackets");
                }
                self.rest = &self.rest[at + 1..];
                return Ok(path);
            }
        }
        bail!("`custom<` is never closed; add `>` after the directive's type")
    }

    fn arguments(&mut self, directive: &str) -> Result<Vec<Node<'a>>> {
        self.expect('(', &format!("after `{directive}`"))?;
        let mut arguments = Vec::new();
        while !self.eat(')') {
            if !arguments.is_empty() {
                self.expect(',', &format!("or `)` after an argument of `{directive}`"))?;
            }
            arguments.push(self.node()?);
        }
        Ok(arguments)
    }
}
