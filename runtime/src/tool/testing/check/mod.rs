//! LLVM's `FileCheck`.

mod directive;
mod expression;
mod matcher;
mod number;
mod options;
mod pattern;
#[cfg(test)]
mod tests;
mod variables;

use std::fs;

use self::options::Options;

/// How many lines of the input a report shows, from the place where the search began.
const SHOWN_LINES: usize = 15;

/// Runs the command `words` on `input`, and returns a report if the input does not match.
///
/// # Errors
///
/// If the command or its file of checks is malformed.
pub(super) fn run(words: &[String], input: &[u8]) -> Result<Option<String>, String> {
    let options = Options::parse(words)?;
    let read = |path: &String| fs::read(path).map_err(|error| format!("cannot read {path}: {error}"));
    let input_file = options.input_file.as_ref().map(read).transpose()?;
    let report = check(&read(&options.check_file)?, input_file.as_deref().unwrap_or(input), &options);
    let in_file = |message| format!("{}:{message}", options.check_file);
    report.map(|report| report.map(in_file)).map_err(in_file)
}

/// Both kinds of message start with the line of a check.
fn check(checks: &[u8], input: &[u8], options: &Options) -> Result<Option<String>, String> {
    let directives = directive::read_all(&canonical(checks, options), options)?;
    if input.is_empty() && !options.allows_empty {
        return Ok(Some("1: error: the input is empty".into()));
    }
    let text = canonical(input, options);
    let Err(mismatch) = matcher::run(&directives, &text, options) else { return Ok(None) };

    let first = memchr::memchr_iter(b'\n', &text[..mismatch.position]).count();
    let input = String::from_utf8_lossy(input);
    let lines = (1..).zip(input.lines()).skip(first).take(SHOWN_LINES);
    let shown: String = lines.map(|(number, line)| format!("{number:6} | {line}\n")).collect();
    let directive = mismatch.directive;
    let report =
        format!("{}: error: {}\n  {}\nthe input from there on:\n{shown}", directive.line, mismatch.why, directive.text);
    if mismatch.is_undecided { Err(report) } else { Ok(Some(report)) }
}

/// `text` with `\n` for `\r\n` and, unless spaces are kept, one space for each run of spaces and tabs.
fn canonical(text: &[u8], options: &Options) -> Vec<u8> {
    let mut canonical = Vec::with_capacity(text.len());
    for &byte in text {
        match (canonical.last_mut(), byte) {
            (Some(last @ b'\r'), b'\n') => *last = b'\n',
            (Some(b' '), b' ' | b'\t') if !options.keeps_spaces => {}
            (_, b'\t') if !options.keeps_spaces => canonical.push(b' '),
            _ => canonical.push(byte),
        }
    }
    canonical
}
