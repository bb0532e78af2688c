//! Templates: reading an op without parsing it, because an earlier line differed from it only in SSA names.
//!
//! Programs repeat a few kinds of op at a few types. A line is reduced to a key, which is its text with a hole for each
//! SSA name and without a trailing location. If an op was parsed from a line with that key, the same op is made again
//! with the values that the holes name. That is sound because:
//!
//! - Only the generic form and formats without hand-written directives get templates. They treat all names alike.
//! - The key has the default dialect, and all that such a parser sees of the text after the op.
//! - A template is made only if each hole is one result or one operand, and the op's text is exactly that of the key.
//! - A use that is not plainly right, such as a forward reference or one of another type, is left to the parser.

use std::hash::Hasher;
use std::ops::Range;

use super::OpParser;
use super::scope::Binding;
use crate::ir::Straight;
use crate::num::word_from_le_bytes;
use crate::syntax::lexer::{Lexer, Token};
use crate::values::memo::{Key, Memo, Probe, Ticket};
use crate::{Block, Op, Result, Str, Type, Value};

/// A longer line is unlikely to recur.
const LONGEST_LINE: usize = 512;
const KEY_WORDS: usize = LONGEST_LINE / size_of::<u64>();

const SOURCE_BYTES_PER_SLOT: usize = 64;
const MOST_SLOTS: usize = 4096;

pub(super) struct Templates {
    memo: Memo<Template, KEY_WORDS>,
    /// Where the names on the current line stand.
    holes: Vec<Range<usize>>,
    operands: Vec<Value>,
}

struct Template {
    op: Straight,
    /// How many of the holes name results. They come first.
    results: usize,
    /// The distance to the op's name from the end of the last of those, or else from the start.
    gap: usize,
    operands: Box<[Operand]>,
}

struct Operand {
    hole: usize,
    /// The `1` of `%name#1`.
    number: u32,
    ty: Type,
}

pub(super) enum Lookup {
    Read(Result<Op>),
    /// Nothing was read.
    Miss(Option<Lesson>),
}

/// A line that is worth a template, once it is parsed.
pub(super) struct Lesson {
    ticket: Ticket,
    text: Range<usize>,
}

impl Templates {
    pub(super) fn new(source_len: usize) -> Self {
        let memo = Memo::new((source_len / SOURCE_BYTES_PER_SLOT).min(MOST_SLOTS));
        Self { memo, holes: Vec::new(), operands: Vec::new() }
    }

    /// Makes the key and the holes those of the op at `lexer`, and moves `lexer` to the token after the op's text.
    #[inline(always)]
    fn scan(&mut self, lexer: &mut Lexer<'_>, default_dialect: Str) -> Option<Probe> {
        let source = lexer.source;
        let end = end_of_op(lexer)?;
        let holes = &mut self.holes;
        holes.clear();
        self.memo.probe(|key| {
            key.add(default_dialect);
            let mut offset = lexer.start;
            while let Some(sigil) = add_up_to_sigil(key, source, offset..end) {
                offset = Some(lexer.end_of_name(sigil + 1)).filter(|&end| end > sigil + 1)?;
                holes.push(sigil..offset);
            }
            lexer.resume_at(end);
            match lexer.token {
                Token::Value if source[lexer.end..].starts_with(b" =") => {}
                Token::Word => _ = add_up_to_sigil(key, source, lexer.start..lexer.end),
                Token::Punctuation if lexer.spelling() == b"}" => key.add(u64::from(b'}')),
                _ => return None,
            }
            Some(())
        })
    }
}

/// Where the op at `lexer` ends, not counting its location, if it is a short line and opens no region.
#[inline]
fn end_of_op(lexer: &Lexer<'_>) -> Option<usize> {
    let rest = &lexer.source[lexer.start..];
    let line = rest[..memchr::memchr(b'\n', &rest[..rest.len().min(LONGEST_LINE)])?].trim_ascii_end();
    let len = match line.last()? {
        b'{' => return None,
        b')' => location_start(line).unwrap_or(line.len()),
        _ => line.len(),
    };
    Some(lexer.start + len)
}

fn location_start(line: &[u8]) -> Option<usize> {
    let paren = memchr::memchr_iter(b'(', line).find(|&paren| line[..paren].ends_with(b" loc"))?;
    Some(paren - " loc".len())
}

/// Adds the text in a range to `key`, up to its first `%`, and returns the offset of that.
///
/// The last word ends with the `%`, or else with a line break. No other word has either, so different texts give
/// different keys.
#[inline(always)]
fn add_up_to_sigil(
    key: &mut Key<'_, KEY_WORDS>,
    source: &[u8],
    Range { mut start, end }: Range<usize>,
) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    loop {
        let word = word_at(source, start);
        let zero_at_sigil = word ^ (ONES * u64::from(b'%'));
        let sigils = zero_at_sigil.wrapping_sub(ONES) & !zero_at_sigil & (ONES << 7);
        if sigils == 0 && end - start >= 8 {
            key.write_u64(word);
            start += 8;
            continue;
        }
        let len = (sigils.trailing_zeros() as usize / 8).min(end - start);
        let is_hole = start + len < end;
        let mark = if is_hole { b'%' } else { b'\n' };
        key.write_u64(word & !(u64::MAX << (8 * len)) | u64::from(mark) << (8 * len));
        return is_hole.then_some(start + len);
    }
}

/// The eight bytes from `offset` on, with zeros past the end.
#[inline]
fn word_at(source: &[u8], offset: usize) -> u64 {
    match source[offset..].first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => word_from_le_bytes(&source[offset..]),
    }
}

impl OpParser<'_> {
    /// Reads the next op into `block`, if a template fits it.
    #[inline]
    pub(super) fn match_template(&mut self, block: Block) -> Lookup {
        let mut after = self.parser.lexer;
        let Some(probe) = self.templates.scan(&mut after, self.default_dialect) else { return Lookup::Miss(None) };
        let start = self.offset();
        let source = self.lexer.source;
        let Templates { memo, holes, operands } = &mut self.templates;
        let Some(template) = memo.get(probe) else {
            return Lookup::Miss(memo.admit(probe).map(|ticket| Lesson { ticket, text: start..after.previous_end }));
        };
        operands.clear();
        for operand in &template.operands {
            let binding = self.values.bindings.get(&source[holes[operand.hole].clone()]);
            match binding.and_then(|(_, binding)| binding.get(operand.number)) {
                Some(value) if value.unit == block.unit && value.ty(self.ir) == operand.ty => operands.push(value),
                _ => return Lookup::Miss(None),
            }
        }
        let results = template.results;
        let location = self.parser.location_ahead(end_of_results(&holes[..results], start) + template.gap);
        let op = self.ir.append_straight(block, &template.op, location, operands);
        self.parser.lexer = after;
        Lookup::Read(self.finish_from_template(op, results).map(|()| op))
    }

    #[inline]
    fn finish_from_template(&mut self, op: Op, results: usize) -> Result<()> {
        if let Some(location) = self.optional_trailing_location()? {
            self.ir.set_location(op, location);
        }
        for index in 0..results {
            let name = &self.lexer.source[self.templates.holes[index].clone()];
            self.define(name, Binding::one(op.results(self.ir)[index]))?;
        }
        Ok(())
    }

    /// Makes a template of `op`, which has just been parsed. `body` runs from its name to its end, and `results` names
    /// stand before it.
    pub(super) fn learn_template(&mut self, lesson: Lesson, op: Op, results: usize, body: Range<usize>) {
        if body.end == lesson.text.end
            && let Some(template) = self.template_of(op, results, lesson.text.start, body.start)
        {
            self.templates.memo.insert(lesson.ticket, template);
        }
    }

    fn template_of(&self, op: Op, results: usize, start: usize, name_offset: usize) -> Option<Template> {
        // Without regions, the op's own line is still the last that was scanned.
        let model = Straight::like(self.ir, op)?;
        let holes = &self.templates.holes;
        let values = op.operands(self.ir);
        if results != op.results(self.ir).len() || holes.len() != results + values.len() {
            return None;
        }
        let bindings = holes.iter().map(|hole| Some(*self.values.bindings.get(&self.lexer.source[hole.clone()])?.1));
        let bindings: Vec<Option<Binding>> = bindings.collect();
        let operand = |&value: &Value| {
            let number = |hole: usize| bindings[hole]?.number_of(value);
            let mut candidates = (results..holes.len()).filter_map(|hole| Some((hole, number(hole)?)));
            let (hole, number) = candidates.next()?;
            // Where two holes may name one value, it is not known which stands for which operand.
            candidates.next().is_none().then(|| Operand { hole, number, ty: value.ty(self.ir) })
        };
        let operands = values.iter().map(operand).collect::<Option<_>>()?;
        Some(Template { op: model, results, gap: name_offset - end_of_results(&holes[..results], start), operands })
    }
}

#[inline]
fn end_of_results(results: &[Range<usize>], start_of_op: usize) -> usize {
    results.last().map_or(start_of_op, |last| last.end)
}
