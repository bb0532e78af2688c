//! The pattern of one check: text with `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and `[[#numeric block]]`.

use std::ops::Range;

use super::expression::Expression;
use super::number::{Block, Format};
use super::variables::{Declarations, Values, undefined, whole_name};
use crate::tool::regex::{Flags, Regex, escape};

/// A regex refers back with one digit.
const MAX_BACK_REFERENCE: usize = 9;

/// A regex with gaps for the values of variables.
#[derive(Default)]
pub(super) struct Pattern {
    parts: Vec<Part>,
    captures: Vec<Capture>,
    /// How many groups the parts have.
    groups: usize,
}

enum Part {
    Regex(Vec<u8>),
    String(String),
    Number(Expression, Format),
}

/// A group that gives a variable its value.
struct Capture {
    name: String,
    group: usize,
    /// For a numeric variable.
    format: Option<Format>,
}

/// Why a pattern was not looked for to the end.
pub(super) enum Failure {
    /// A variable has no value that fits. The check fails.
    Value(String),
    /// The regex is past a limit, so there is no verdict.
    Regex(String),
}

impl Pattern {
    pub(super) fn literal(text: &str) -> Self {
        Self::regex(escape(text.as_bytes()))
    }

    /// The line break before an empty line.
    pub(super) fn empty_line() -> Self {
        Self::regex(b"\n$".to_vec())
    }

    fn regex(source: Vec<u8>) -> Self {
        Self { parts: vec![Part::Regex(source)], ..Self::default() }
    }

    /// Reads a pattern, which is on line number `line` of the file if it is in one.
    pub(super) fn parse(mut text: &str, line: Option<u32>, declared: &mut Declarations) -> Result<Self, String> {
        declared.start_pattern();
        let mut pattern = Self::default();
        while let Some(next) = text.chars().next() {
            if let Some(rest) = text.strip_prefix("{{") {
                let (regex, rest) = rest.split_once("}}").ok_or("found start of regex string with no end '}}'")?;
                pattern.add_bare_regex(regex)?;
                text = rest;
            } else if let Some(rest) = text.strip_prefix("[[").filter(|rest| !rest.starts_with('[')) {
                let (block, rest) = split_block(rest).ok_or("found `[[` with no `]]`")?;
                pattern.add_block(block, line, declared)?;
                text = rest;
            } else {
                let (character, rest) = text.split_at(next.len_utf8());
                pattern.add(&escape(character.as_bytes()));
                text = rest;
            }
        }
        Ok(pattern)
    }

    fn add(&mut self, source: &[u8]) {
        match self.parts.last_mut() {
            Some(Part::Regex(last)) => last.extend(source),
            _ => self.parts.push(Part::Regex(source.to_vec())),
        }
    }

    fn add_regex(&mut self, regex: &str) -> Result<(), String> {
        self.groups += Regex::new(regex.as_bytes(), Flags::default())?.groups();
        self.add(regex.as_bytes());
        Ok(())
    }

    /// Only alternatives get a group of their own. That decides which group a written `\1` names.
    fn add_bare_regex(&mut self, regex: &str) -> Result<(), String> {
        if !regex.contains('|') {
            return self.add_regex(regex);
        }
        self.open_group();
        self.add_regex(regex)?;
        self.add(b")");
        Ok(())
    }

    fn open_group(&mut self) {
        self.groups += 1;
        self.add(b"(");
    }

    fn open_capture(&mut self, name: &str, format: Option<Format>) {
        self.open_group();
        self.captures.push(Capture { name: name.to_owned(), group: self.groups, format });
    }

    /// Adds what is between `[[` and `]]`.
    fn add_block(&mut self, block: &str, line: Option<u32>, declared: &mut Declarations) -> Result<(), String> {
        if let Some(numeric) = block.strip_prefix('#') {
            return self.add_number(Block::parse(numeric, line, declared)?);
        }
        if let Some(offset) = block.strip_prefix("@LINE") {
            return self.add_number(Block::parse(&line_expression(offset)?, line, declared)?);
        }
        let Some((name, regex)) = block.split_once(':') else { return self.add_use(whole_name(block)?) };
        declared.define_string(whole_name(name)?)?;
        self.open_capture(name, None);
        if !regex.is_empty() {
            self.add_regex(regex)?;
        }
        self.add(b")");
        Ok(())
    }

    fn add_use(&mut self, name: &str) -> Result<(), String> {
        match self.captures.iter().rfind(|capture| capture.name == name && capture.format.is_none()) {
            None => self.parts.push(Part::String(name.to_owned())),
            Some(&Capture { group: group @ ..=MAX_BACK_REFERENCE, .. }) => self.add(format!(r"\{group}").as_bytes()),
            Some(_) => return Err(format!("`{name}` is used on its own line, so it must be among the first 9 groups")),
        }
        Ok(())
    }

    fn add_number(&mut self, Block { format, name, expression }: Block<'_>) -> Result<(), String> {
        if let Some(name) = name {
            self.open_capture(name, Some(format));
        }
        match expression {
            Some(expression) => self.parts.push(Part::Number(expression, format)),
            None => self.add_regex(&format.regex())?,
        }
        if name.is_some() {
            self.add(b")");
        }
        Ok(())
    }

    /// This pattern as a whole line, with spaces around it if `is_padded`.
    pub(super) fn full_line(mut self, is_padded: bool) -> Self {
        let padding = if is_padded { " *" } else { "" };
        self.parts.insert(0, Part::Regex(format!("^{padding}").into_bytes()));
        self.add(format!("{padding}$").as_bytes());
        self
    }

    /// Whether it reads a variable or defines a string.
    pub(super) fn has_variables(&self) -> bool {
        self.parts.iter().any(|part| !matches!(part, Part::Regex(_)))
            || self.captures.iter().any(|capture| capture.format.is_none())
    }

    /// The first match in `text`. It sets the variables that the pattern defines.
    pub(super) fn find(&self, text: &[u8], flags: Flags, values: &mut Values) -> Result<Option<Range<usize>>, Failure> {
        let source = self.source(values).map_err(Failure::Value)?;
        let found = Regex::new(&source, flags).and_then(|regex| regex.find(text)).map_err(Failure::Regex)?;
        let Some(found) = found else { return Ok(None) };
        for Capture { name, group, format } in &self.captures {
            let matched = &text[found.group(*group)];
            let Some(format) = format else {
                values.strings.insert(name.clone(), matched.to_vec());
                continue;
            };
            let unreadable = || Failure::Value(format!("the match of '{name}' is not a number in its format"));
            values.numbers.insert(name.clone(), format.read(matched).ok_or_else(unreadable)?);
        }
        Ok(Some(found.range))
    }

    fn source(&self, values: &Values) -> Result<Vec<u8>, String> {
        let mut source = Vec::new();
        for part in &self.parts {
            match part {
                Part::Regex(regex) => source.extend(regex),
                Part::String(name) => source.extend(escape(values.strings.get(name).ok_or_else(|| undefined(name))?)),
                Part::Number(expression, format) => source.extend(format.write(&expression.evaluate(values)?)?.bytes()),
            }
        }
        // An empty variable matches anywhere, but an empty regex is malformed.
        Ok(if source.is_empty() { b"()".to_vec() } else { source })
    }
}

/// Splits at the `]]` that ends a block, whose regex may hold brackets.
fn split_block(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0_usize;
    let mut chars = text.char_indices();
    while let Some((position, next)) = chars.next() {
        match next {
            ']' if depth == 0 => return Some((&text[..position], text[position..].strip_prefix("]]")?)),
            ']' => depth -= 1,
            '[' => depth += 1,
            '\\' => _ = chars.next(),
            _ => {}
        }
    }
    None
}

/// The expression for `[[@LINE]]`, which takes no more than one decimal `offset` such as `+2`.
fn line_expression(offset: &str) -> Result<String, String> {
    match offset.parse::<i64>() {
        _ if offset.is_empty() => Ok("@LINE".into()),
        Ok(value) if offset.starts_with(['+', '-']) => Ok(format!("@LINE{value:+}")),
        _ => Err(format!("invalid offset `{offset}` after @LINE; for an expression, write `[[#@LINE + 1]]`")),
    }
}
