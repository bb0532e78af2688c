//! Finding the `CHECK` lines of a file.

use super::number::Block;
use super::options::{Options, is_in_prefix};
use super::pattern::Pattern;
use super::variables::{Declarations, Values, whole_name};

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
    Count(u32),
}

const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("EMPTY", Kind::Empty),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
];

pub(super) struct Directive {
    pub(super) kind: Kind,
    pub(super) pattern: Pattern,
    pub(super) line: u32,
    /// As it was written.
    pub(super) text: String,
}

pub(super) struct Directives {
    pub(super) written: Vec<Directive>,
    /// What must not occur between two matches.
    pub(super) implicit_nots: Vec<Directive>,
    /// The variables of `-D`.
    pub(super) defined: Values,
}

pub(super) fn read_all(checks: &[u8], options: &Options) -> Result<Directives, String> {
    let directives = Directives { written: Vec::new(), implicit_nots: Vec::new(), defined: Values::default() };
    let unused = options.prefixes.iter().map(String::as_str).collect();
    let mut reader = Reader { options, declared: Declarations::default(), directives, unused };
    let at = |number: u32| move |why: String| format!("{number}: error: {why}");
    reader.read_flags().map_err(at(1))?;
    for (number, line) in (1..).zip(checks.split(|&byte| byte == b'\n')) {
        line.split(|&byte| byte == b'\r').try_for_each(|line| reader.read_line(line, number)).map_err(at(number))?;
    }
    reader.finish().map_err(at(1))
}

struct Reader<'a> {
    options: &'a Options,
    declared: Declarations,
    directives: Directives,
    /// The prefixes that no directive has had yet.
    unused: Vec<&'a str>,
}

impl Reader<'_> {
    fn read_flags(&mut self) -> Result<(), String> {
        for definition in &self.options.definitions {
            self.define(definition).map_err(|why| format!("in `-D{definition}`: {why}"))?;
        }
        for written in &self.options.implicit_nots {
            let text = format!("--implicit-check-not={written}");
            let pattern = self.pattern(written, Kind::Not, false, None).map_err(|why| format!("in `{text}`: {why}"))?;
            self.directives.implicit_nots.push(Directive { kind: Kind::Not, pattern, line: 1, text });
        }
        Ok(())
    }

    /// Reads `NAME=VALUE` or `#%FORMAT,NAME=EXPRESSION`.
    fn define(&mut self, definition: &str) -> Result<(), String> {
        let (name, value) = definition.split_once('=').ok_or("expected `=`")?;
        let defined = &mut self.directives.defined;
        let Some(head) = name.strip_prefix('#') else {
            self.declared.define_string(whole_name(name)?)?;
            defined.strings.entry(name.to_owned()).or_insert_with(|| value.into());
            return Ok(());
        };
        self.declared.start_pattern();
        let text = format!("{head}:{value}");
        let Block { name: Some(name), expression: Some(expression), .. } =
            Block::parse(&text, None, &mut self.declared)?
        else {
            return Err("expected a name before `=` and an expression after it".into());
        };
        defined.numbers.insert(name.to_owned(), expression.evaluate(defined)?);
        Ok(())
    }

    fn read_line(&mut self, bytes: &[u8], number: u32) -> Result<(), String> {
        let line = String::from_utf8_lossy(bytes);
        let Some((start, prefix, header)) = find_header(&line, self.options)? else { return Ok(()) };
        let Header { kind, is_literal, mut rest } = header;
        if rest.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(bytes).is_err() {
            return Err("the pattern is not UTF-8".into());
        }
        let text = line[start..].to_owned();
        let has_previous = self.directives.written.iter().any(|earlier| !matches!(earlier.kind, Kind::Not | Kind::Dag));
        if matches!(kind, Kind::Next | Kind::Same | Kind::Empty) && !has_previous {
            return Err(format!("`{text}` has no earlier check to follow"));
        }
        if !self.keeps_margins() {
            rest = rest.trim_start_matches(BLANKS);
        }
        let pattern = self.pattern(rest, kind, is_literal, Some(number))?;
        self.unused.retain(|&other| other != prefix);
        self.directives.written.push(Directive { kind, pattern, line: number, text });
        Ok(())
    }

    /// Whether the spaces around a pattern are part of it.
    fn keeps_margins(&self) -> bool {
        self.options.keeps_spaces && self.options.matches_full_lines
    }

    fn pattern(&mut self, text: &str, kind: Kind, is_literal: bool, line: Option<u32>) -> Result<Pattern, String> {
        let text = if self.keeps_margins() { text } else { text.trim_end_matches(BLANKS) };
        let pattern = match kind {
            Kind::Empty if text.is_empty() => return Ok(Pattern::empty_line()),
            Kind::Empty => return Err("a check for an empty line takes no pattern".into()),
            _ if text.is_empty() => return Err("the pattern is empty".into()),
            _ if is_literal => Pattern::literal(text),
            _ => Pattern::parse(text, line, &mut self.declared)?,
        };
        if kind == Kind::Label && pattern.has_variables() {
            return Err("a label cannot define or use a variable".into());
        }
        if self.options.matches_full_lines && kind != Kind::Not {
            return Ok(pattern.full_line(!self.options.keeps_spaces));
        }
        Ok(pattern)
    }

    fn finish(self) -> Result<Directives, String> {
        let flags_suffice = self.options.has_default_prefix && !self.directives.implicit_nots.is_empty();
        let others_suffice = self.options.allows_unused_prefixes && !self.directives.written.is_empty();
        match self.unused.first() {
            Some(prefix) if !flags_suffice && !others_suffice => {
                Err(format!("no check strings found with prefix '{prefix}:'"))
            }
            _ => Ok(self.directives),
        }
    }
}

/// What follows a prefix, up to the colon.
struct Header<'a> {
    kind: Kind,
    is_literal: bool,
    /// What follows the colon.
    rest: &'a str,
}

/// The first directive on a line that is not in a comment: its position, its prefix and its header.
fn find_header<'a>(line: &'a str, options: &'a Options) -> Result<Option<(usize, &'a str, Header<'a>)>, String> {
    for (start, _) in line.match_indices(is_in_prefix).filter(|&(start, _)| !line[..start].ends_with(is_in_prefix)) {
        let text = &line[start..];
        let is_comment = |prefix: &String| text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(':'));
        if options.comment_prefixes.iter().any(is_comment) {
            return Ok(None);
        }
        // With the prefixes `A` and `A-NOT`, `A-NOT:` is a plain check.
        let Some(prefix) = options.prefixes.iter().filter(|prefix| text.starts_with(*prefix)).max_by_key(|it| it.len())
        else {
            continue;
        };
        if let Some(header) = header(&text[prefix.len()..]).map_err(|why| format!("{why} after '{prefix}'"))? {
            return Ok(Some((start, prefix, header)));
        }
    }
    Ok(None)
}

/// Reads what follows a prefix. A word such as `CHECK-OTHER:` gives `None`, as it may be another run's prefix.
fn header(text: &str) -> Result<Option<Header<'_>>, &'static str> {
    let Some(suffix) = text.strip_prefix(['-', '_']) else { return Ok(modified(Kind::Plain, text)) };
    let header = suffixed(suffix)?;
    if header.is_some() && text.starts_with('_') {
        return Err("misspelled directive: write `-` for the `_`");
    }
    Ok(header)
}

fn suffixed(text: &str) -> Result<Option<Header<'_>>, &'static str> {
    if let Some(text) = text.strip_prefix("COUNT-") {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let count = digits.parse().ok().filter(|&count| count > 0 && rest.starts_with([':', '{']));
        return Ok(modified(Kind::Count(count.ok_or("invalid count in -COUNT specification")?), rest));
    }
    let word = text.split_once(':').map_or("", |(word, _)| word);
    if matches!(word.strip_prefix("NOT-").or(word.strip_suffix("-NOT")), Some("NEXT" | "SAME" | "EMPTY" | "DAG")) {
        return Err("`-NOT` cannot be combined with another suffix");
    }
    Ok(SUFFIXES.iter().find_map(|&(suffix, kind)| modified(kind, text.strip_prefix(suffix)?)))
}

/// Reads `:` or `{LITERAL}:`.
fn modified(kind: Kind, text: &str) -> Option<Header<'_>> {
    if let Some(rest) = text.strip_prefix(':') {
        return Some(Header { kind, is_literal: false, rest });
    }
    let (modifiers, rest) = text.strip_prefix('{')?.split_once("}:")?;
    let is_literal = modifiers.split(',').all(|modifier| modifier.trim_ascii() == "LITERAL");
    is_literal.then_some(Header { kind, is_literal, rest })
}
