//! Checking diagnostics against comments such as `// expected-error @below {{message}}`.

use std::collections::BTreeMap;

use super::Sources;
use crate::tool::regex::{Flags, Regex, escape};
use crate::{Diagnostic, Location, Severity, Str};

/// Whether a diagnostic that no comment expects is a mismatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    All,
    OnlyExpected,
}

/// What the comments of some files expect, and how the diagnostics so far differ from that.
pub(crate) struct Expectations {
    strictness: Strictness,
    files: Vec<Str>,
    expected: Vec<Expected>,
    /// Indices into `expected` by file and line, or `None` for diagnostics without a position.
    by_place: BTreeMap<Option<(Str, u32)>, Vec<usize>>,
    mismatches: Vec<Diagnostic>,
}

struct Expected {
    severity: Severity,
    text: String,
    regex: Option<Regex>,
    comment: Location,
    is_met: bool,
}

impl Expected {
    fn matches(&self, message: &str) -> Result<bool, String> {
        match &self.regex {
            Some(regex) => Ok(regex.find(message.as_bytes())?.is_some()),
            None => Ok(message.contains(&self.text)),
        }
    }
}

/// Where a comment expects its diagnostic.
enum Target {
    Offset(i64),
    Above,
    Below,
    Unknown,
}

impl Expectations {
    /// Reads the comments of `text`, which starts at `first_line` of `file`.
    pub(crate) fn new(strictness: Strictness, file: Str, text: &[u8], first_line: u32) -> Self {
        let mut expectations = Self {
            strictness,
            files: Vec::new(),
            expected: Vec::new(),
            by_place: BTreeMap::new(),
            mismatches: Vec::new(),
        };
        expectations.read(file, text, first_line);
        expectations
    }

    fn read(&mut self, file: Str, text: &[u8], first_line: u32) {
        self.files.push(file);
        let mut last_plain_line = 0;
        let mut waiting = Vec::new();
        for (number, line) in (first_line..).zip(String::from_utf8_lossy(text).lines()) {
            let mut found = line.match_indices("expected-");
            let Some((start, comment)) = found.find_map(|(start, _)| Some((start, Comment::read(&line[start..])?)))
            else {
                last_plain_line = number;
                if !waiting.is_empty() {
                    self.by_place.entry(Some((file, number))).or_default().append(&mut waiting);
                }
                continue;
            };
            let location = Location::file(file, number, start as u32 + 1);
            let regex = match comment.is_regex.then(|| regex(comment.text)).transpose() {
                Ok(regex) => regex,
                Err(why) => {
                    self.mismatches.push(Diagnostic::error(location, why));
                    continue;
                }
            };
            let line = |line: i64| Some((file, u32::try_from(line).unwrap_or(0)));
            let list = match comment.target {
                Target::Below => &mut waiting,
                Target::Above => self.by_place.entry(Some((file, last_plain_line))).or_default(),
                Target::Offset(offset) => self.by_place.entry(line(offset.saturating_add(number.into()))).or_default(),
                Target::Unknown => self.by_place.entry(None).or_default(),
            };
            list.push(self.expected.len());
            let severity = comment.severity;
            let text = comment.text.to_owned();
            self.expected.push(Expected { severity, text, regex, comment: location, is_met: false });
        }
    }

    /// Takes note of a diagnostic and its notes.
    pub(crate) fn observe(&mut self, sources: &mut Sources, diagnostic: &Diagnostic) {
        for part in std::iter::once(diagnostic).chain(diagnostic.notes()) {
            let place = part.location().file_position().map(|(file, line, _)| (file, line));
            if let Some((file, _)) = place.filter(|(file, _)| !self.files.contains(file)) {
                self.read(file, sources.get(file).map_or(&[], |source| source.text()), 1);
            }
            self.observe_at(place, part);
        }
    }

    fn observe_at(&mut self, place: Option<(Str, u32)>, diagnostic: &Diagnostic) {
        let severity = diagnostic.severity();
        let message = diagnostic.message();
        let mut near_miss = None;
        for &index in self.by_place.get(&place).into_iter().flatten() {
            let expected = &mut self.expected[index];
            match expected.matches(message) {
                Ok(true) if expected.severity == severity => {
                    expected.is_met = true;
                    return;
                }
                Ok(true) => near_miss = Some((expected.comment, expected.severity)),
                Ok(false) => {}
                Err(why) => self.mismatches.push(Diagnostic::error(expected.comment, why)),
            }
        }
        if self.strictness == Strictness::All {
            self.mismatches.push(match near_miss {
                Some((comment, wanted)) => {
                    Diagnostic::error(comment, format!("'{severity}' diagnostic emitted when expecting a '{wanted}'"))
                }
                None => Diagnostic::error(diagnostic.location(), format!("unexpected {severity}: {message}")),
            });
        }
    }

    /// An error for each diagnostic that was not expected, and for each that did not come.
    pub(crate) fn mismatches(mut self) -> Vec<Diagnostic> {
        for Expected { severity, text, comment, .. } in self.expected.iter().filter(|expected| !expected.is_met) {
            self.mismatches
                .push(Diagnostic::error(*comment, format!("expected {severity} \"{text}\" was not produced")));
        }
        self.mismatches
    }
}

/// `expected-<severity>[-re] [@<target>] {{<text>}}`, up to the end of a line.
struct Comment<'a> {
    severity: Severity,
    is_regex: bool,
    target: Target,
    text: &'a str,
}

impl<'a> Comment<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (head, text) = line.strip_prefix("expected-")?.trim_end().strip_suffix("}}")?.split_once("{{")?;
        let (kind, target) = head.split_once('@').map_or((head, "+0"), |(kind, target)| (kind, target.trim_end()));
        let kind = kind.trim_end();
        let severity = match kind.strip_suffix("-re").unwrap_or(kind) {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            "remark" => Severity::Remark,
            "note" => Severity::Note,
            _ => return None,
        };
        let target = match target {
            "above" => Target::Above,
            "below" => Target::Below,
            "unknown" => Target::Unknown,
            offset if offset.starts_with(['+', '-']) => Target::Offset(offset.parse().ok()?),
            _ => return None,
        };
        Some(Self { severity, is_regex: kind.ends_with("-re"), target, text })
    }
}

/// Plain text with regular expressions in `{{ }}`.
fn regex(mut text: &str) -> Result<Regex, String> {
    let mut source = Vec::new();
    while let Some((plain, rest)) = text.split_once("{{") {
        let (inner, rest) = rest.split_once("}}").ok_or("found start of regex with no end '}}'")?;
        // Each must be valid alone, or `a)|(b` would reach outside its parentheses.
        Regex::new(inner.as_bytes(), Flags::default())?;
        source.extend(escape(plain.as_bytes()));
        source.extend(format!("({inner})").bytes());
        text = rest;
    }
    source.extend(escape(text.as_bytes()));
    Regex::new(&source, Flags::default())
}
