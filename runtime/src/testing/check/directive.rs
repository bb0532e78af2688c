//! Finding the `CHECK` lines of a file.

use super::pattern::Pattern;
use super::{Options, single_spaced};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
    Count(usize),
}

pub(super) struct Directive {
    pub(super) kind: Kind,
    pub(super) pattern: Pattern,
    pub(super) line: u32,
    /// As it was written.
    pub(super) text: String,
}

pub(super) struct Directives {
    pub(super) written: Vec<Directive>,
    /// What must not occur between any two matches.
    pub(super) implicit_nots: Vec<Directive>,
}

pub(super) fn read_all(checks: &str, options: &Options) -> Result<Directives, String> {
    let mut written: Vec<Directive> = Vec::new();
    let mut unused: Vec<&String> = options.prefixes.iter().collect();
    for (number, line) in (1..).zip(checks.lines()) {
        let located = |why| format!("{number}: error: {why}");
        let Some((prefix, directive)) = read_line(line, number, options).map_err(located)? else { continue };
        let needs_previous = matches!(directive.kind, Kind::Next | Kind::Same | Kind::Empty);
        if needs_previous && written.iter().all(|earlier| matches!(earlier.kind, Kind::Not | Kind::Dag)) {
            return Err(located(format!("`{}` has no earlier check to follow", directive.text)));
        }
        unused.retain(|&other| other != prefix);
        written.push(directive);
    }
    if let Some(prefix) = unused.first() {
        return Err(format!("1: error: no check strings found with prefix '{prefix}:'"));
    }
    let implicit_not = |text: &String| {
        let pattern = Pattern::parse(text, 1).map_err(|why| format!("1: error: {why}"))?;
        Ok(Directive { kind: Kind::Not, pattern, line: 1, text: format!("--implicit-check-not={text}") })
    };
    let implicit_nots = options.implicit_nots.iter().map(implicit_not).collect::<Result<_, String>>()?;
    Ok(Directives { written, implicit_nots })
}

/// The first directive on a line, with its prefix.
fn read_line<'a>(line: &'a str, number: u32, options: &Options) -> Result<Option<(&'a str, Directive)>, String> {
    let is_in_word = |next: char| next.is_ascii_alphanumeric() || "-_".contains(next);
    for (colon, _) in line.match_indices(':') {
        let (head, is_literal) =
            line[..colon].strip_suffix("{LITERAL}").map_or((&line[..colon], false), |it| (it, true));
        let start = head.trim_end_matches(is_in_word).len();
        let word = &head[start..];
        if ["RUN", "COM"].contains(&word) {
            break;
        }
        let with_kind =
            |prefix: &String| Some((&word[..prefix.len().min(word.len())], kind(word.strip_prefix(prefix)?)?));
        let Some((prefix, kind)) = options.prefixes.iter().find_map(with_kind) else { continue };
        let pattern = pattern(&line[colon + 1..], kind, is_literal, number, options)?;
        return Ok(Some((prefix, Directive { kind, pattern, line: number, text: line[start..].to_owned() })));
    }
    Ok(None)
}

fn kind(suffix: &str) -> Option<Kind> {
    Some(match suffix {
        "" => Kind::Plain,
        "-NEXT" => Kind::Next,
        "-SAME" => Kind::Same,
        "-EMPTY" => Kind::Empty,
        "-NOT" => Kind::Not,
        "-DAG" => Kind::Dag,
        "-LABEL" => Kind::Label,
        _ => Kind::Count(suffix.strip_prefix("-COUNT-")?.parse().ok()?),
    })
}

fn pattern(text: &str, kind: Kind, is_literal: bool, line: u32, options: &Options) -> Result<Pattern, String> {
    let text = match (options.keeps_spaces, options.matches_full_lines) {
        (true, true) => text.to_owned(),
        (true, false) => text.trim().to_owned(),
        (false, _) => single_spaced(text.trim()),
    };
    let pattern = match kind {
        Kind::Count(0) => return Err("the count must not be 0".into()),
        Kind::Empty if text.is_empty() => return Pattern::parse(r"{{\n$}}", line),
        Kind::Empty => return Err("a check for an empty line takes no pattern".into()),
        _ if text.is_empty() => return Err("the pattern is empty".into()),
        _ if is_literal => Pattern::literal(&text),
        _ => Pattern::parse(&text, line)?,
    };
    if kind == Kind::Label && pattern.has_variables() {
        return Err("a label cannot define or use a variable".into());
    }
    Ok(if options.matches_full_lines && kind != Kind::Not { pattern.full_line(!options.keeps_spaces) } else { pattern })
}
