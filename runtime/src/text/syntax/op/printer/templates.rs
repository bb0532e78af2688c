//! Templates: printing an op by copying the text of an earlier one with the same signature.
//!
//! The generic form, and a format without hand-written directives, depend only on an op's signature and on the names of
//! its operands. A template is such a text with a gap for each name.

use std::ops::Range;

use super::OpPrinter;
use crate::ir::{OpView, SIGNATURE_WORDS};
use crate::syntax::printer::Snippet;
use crate::values::memo::{Memo, Ticket};
use crate::{Value, format};

pub(super) struct Templates {
    memo: Memo<Template, SIGNATURE_WORDS>,
    /// While an op is printed for a template, each value in it and where its name went.
    pub(super) recording: Option<Vec<(Value, Range<usize>)>>,
}

struct Template {
    /// Each text with the position of the operand that follows it.
    pieces: Box<[(Snippet, usize)]>,
    tail: Snippet,
}

impl Default for Templates {
    fn default() -> Self {
        Self { memo: Memo::new(512), recording: None }
    }
}

impl OpPrinter<'_> {
    /// Prints `op` from its name up to its location.
    #[inline]
    pub(super) fn op_body(&mut self, op: OpView<'_>) {
        let memo = &mut self.templates.memo;
        let probe = memo.probe(|key| {
            key.add(op.name());
            key.add(self.default_dialect);
            op.write_signature(key)
        });
        let Some(probe) = probe else { return self.spell_out(op.op) };
        let Some(template) = memo.get(probe) else {
            let has_fixed_text =
                self.options.generic || !op.name().is_registered() || format::is_declarative(op.name());
            return match has_fixed_text.then(|| memo.admit(probe)).flatten() {
                Some(ticket) => self.learn_template(op, ticket),
                None => self.spell_out(op.op),
            };
        };
        let operands = op.operands();
        for (text, operand) in &template.pieces {
            self.names.print(self.printer.snippet(text), operands[*operand]);
        }
        self.printer.snippet(&template.tail);
    }

    /// Prints `op`, and makes a template of it if that is possible.
    #[inline(never)]
    fn learn_template(&mut self, op: OpView<'_>, ticket: Ticket) {
        let start = self.printer.mark();
        self.templates.recording = Some(Vec::new());
        self.spell_out(op.op);
        let names = self.templates.recording.take().unwrap_or_default();
        // What follows a line break depends on the indentation.
        let Some(text) = self.printer.text_since(start).filter(|text| !text.contains(&b'\n')) else { return };
        let mut pieces = Vec::with_capacity(names.len());
        let mut copied = 0;
        for (value, name) in names {
            let mut positions = (0..op.operands().len()).filter(|&position| op.operands()[position] == value);
            let (Some(position), None) = (positions.next(), positions.next()) else { return };
            pieces.push((Snippet::new(&text[copied..name.start - start.len]), position));
            copied = name.end - start.len;
        }
        self.templates.memo.insert(ticket, Template { pieces: pieces.into(), tail: Snippet::new(&text[copied..]) });
    }
}
