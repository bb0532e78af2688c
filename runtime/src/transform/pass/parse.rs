//! Reading a pipeline from text.

use std::fmt::Display;

use super::Pipeline;
use super::option_text::find_outside;
use super::pipeline::{Work, configured};
use super::registry::hint;
use crate::{Context, Diagnostic, Location, OpName, Result};

const MAX_NESTING: usize = 100;

impl Pipeline {
    /// Reads a pipeline in the syntax of `-pass-pipeline`: `builtin.module(func.func(cse,canonicalize{top-down=0}))`.
    /// In place of the name of an op, `any` stands for every op that the passes can run on.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or names an unknown pass or option. The message shows the place.
    pub fn parse(text: &str, context: &Context) -> Result<Self> {
        let mut reader = Reader { text, rest: text, context };
        let (start, name) = reader.name();
        if name.is_empty() || !reader.eat('(') {
            let message = "expected pass pipeline to be wrapped with the anchor operation type, \
                e.g. 'builtin.module(...)'";
            return Err(reader.error(start, message));
        }
        let pipeline = reader.parenthesized(start, name, 0)?;
        reader.finish(pipeline, "expected nothing after the outermost pipeline")
    }

    /// Reads a list of passes and nested pipelines, such as `cse,canonicalize`, as a pipeline for ops of any kind.
    ///
    /// # Errors
    ///
    /// As for [`Pipeline::parse`].
    pub fn parse_passes(text: &str, context: &Context) -> Result<Self> {
        let mut reader = Reader { text, rest: text, context };
        let pipeline = reader.steps(Self::new(), 0)?;
        reader.finish(pipeline, "expected ',' after parsing pipeline")
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    context: &'a Context,
}

impl<'a> Reader<'a> {
    /// The position of the next token.
    fn position(&mut self) -> usize {
        self.rest = self.rest.trim_start();
        self.text.len() - self.rest.len()
    }

    fn eat(&mut self, token: char) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn name(&mut self) -> (usize, &'a str) {
        let start = self.position();
        let (name, rest) = self.rest.split_at(self.rest.find([',', '(', ')', '{']).unwrap_or(self.rest.len()));
        self.rest = rest;
        (start, name.trim_end())
    }

    fn error(&self, position: usize, message: impl Display) -> Diagnostic {
        let text = self.text.replace(char::is_whitespace, " ");
        let indent = self.text[..position].chars().count();
        Diagnostic::error(Location::UNKNOWN, format_args!("{message}\n{text}\n{}^", " ".repeat(indent)))
    }

    fn finish(mut self, pipeline: Pipeline, complaint: &str) -> Result<Pipeline> {
        let position = self.position();
        if self.eat(')') {
            let message = "encountered extra closing ')' creating unbalanced parentheses while parsing pipeline";
            return Err(self.error(position, message));
        }
        if self.rest.is_empty() { Ok(pipeline) } else { Err(self.error(position, complaint)) }
    }

    /// Reads what follows `name(`.
    fn parenthesized(&mut self, start: usize, name: &str, depth: usize) -> Result<Pipeline> {
        if depth > MAX_NESTING {
            return Err(self.error(start, format_args!("pipelines nest deeper than the limit of {MAX_NESTING}")));
        }
        let empty = if name == "any" { Pipeline::new() } else { Pipeline::on(self.anchor(start, name)?) };
        let pipeline = self.steps(empty, depth)?;
        let end = self.position();
        if self.eat(')') {
            return Ok(pipeline);
        }
        if self.rest.is_empty() {
            return Err(self.error(end, "encountered unbalanced parentheses while parsing pipeline"));
        }
        Err(self.error(end, "expected ',' after parsing pipeline"))
    }

    /// An op of an unknown dialect is let through, so that one pipeline can serve several tools.
    fn anchor(&self, start: usize, name: &str) -> Result<OpName> {
        match self.context.find_op(name) {
            Some(anchor) => Ok(anchor),
            None if name.split_once('.').is_some_and(|(dialect, _)| !self.context.has_dialect(dialect)) => {
                Ok(self.context.op_name(name))
            }
            None => {
                let hint = hint(name, self.context.ops().map(|op| op.as_str()));
                Err(self.error(start, format_args!("'{name}' does not refer to a registered operation{hint}")))
            }
        }
    }

    fn steps(&mut self, mut pipeline: Pipeline, depth: usize) -> Result<Pipeline> {
        self.position();
        let mut has_more = !self.rest.is_empty() && !self.rest.starts_with(')');
        while has_more {
            let (start, name) = self.name();
            let work = if self.eat('(') {
                Work::Nested(self.parenthesized(start, name, depth + 1)?)
            } else {
                self.pass(start, name, pipeline.anchor)?
            };
            pipeline.push(work);
            has_more = self.eat(',');
        }
        Ok(pipeline)
    }

    fn pass(&mut self, start: usize, name: &str, anchor: Option<OpName>) -> Result<Work> {
        let options = self.options()?;
        let pass = configured(name, options, self.context).map_err(|why| self.error(start, why))?;
        if let (Some(wanted), Some(anchor)) = (pass.def().anchor(), anchor)
            && wanted != anchor
        {
            let message = format!(
                "Can't add pass '{name}' restricted to '{wanted}' on a PassManager intended to run on '{anchor}', \
                did you intend to nest?"
            );
            return Err(self.error(start, message));
        }
        Ok(Work::Pass(pass))
    }

    fn options(&mut self) -> Result<&'a str> {
        let start = self.position();
        if !self.eat('{') {
            return Ok("");
        }
        let end = find_outside(self.rest, |next| next == '}').map_err(|why| self.error(start, why))?;
        let (options, rest) = self.rest.split_at(end);
        self.rest = rest;
        let unclosed = "missing closing '}' while processing pass options";
        if self.eat('}') { Ok(options) } else { Err(self.error(start, unclosed)) }
    }
}
