//! LLVM's `FileCheck`, without numeric variables.

mod directive;
mod matcher;
mod pattern;
#[cfg(test)]
mod tests;

use clap::{Arg, ArgAction, Command};

/// How many lines of the input a report shows, from the place where the search began.
const SHOWN_LINES: usize = 15;

#[derive(Default)]
struct Options {
    prefixes: Vec<String>,
    implicit_nots: Vec<String>,
    keeps_spaces: bool,
    matches_full_lines: bool,
    allows_empty: bool,
}

/// Runs the command `words` on `input`, and returns a report if the input does not match.
///
/// # Errors
///
/// If the command or its file of checks is malformed.
pub(super) fn run(words: &[String], input: &str) -> Result<Option<String>, String> {
    let list = |name| Arg::new(name).long(name).action(ArgAction::Append);
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let command = Command::new("FileCheck")
        .args([Arg::new("checks").required(true), list("input-file"), list("implicit-check-not")])
        .arg(list("check-prefix").alias("check-prefixes").value_delimiter(',').default_value("CHECK"))
        .args(["strict-whitespace", "match-full-lines", "allow-empty"].map(switch));
    let words = crate::driver::with_two_dashes(words.iter().map(Into::into).collect());
    let matches = command.try_get_matches_from(words).map_err(|error| error.to_string())?;

    let values = |name| matches.get_many::<String>(name).into_iter().flatten().cloned().collect::<Vec<_>>();
    let read = |path: &String| match std::fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err(format!("cannot read {path}: {error}")),
    };
    let options = Options {
        prefixes: values("check-prefix"),
        implicit_nots: values("implicit-check-not"),
        keeps_spaces: matches.get_flag("strict-whitespace"),
        matches_full_lines: matches.get_flag("match-full-lines"),
        allows_empty: matches.get_flag("allow-empty"),
    };
    let path = &values("checks")[0];
    let input_file = values("input-file").last().map(read).transpose()?;
    let report = check(&read(path)?, input_file.as_deref().unwrap_or(input), &options);
    report.map(|report| report.map(|report| format!("{path}:{report}"))).map_err(|why| format!("{path}:{why}"))
}

/// Both kinds of message start with the line of a check.
fn check(checks: &str, input: &str, options: &Options) -> Result<Option<String>, String> {
    let directives = directive::read_all(checks, options)?;
    if input.is_empty() && !options.allows_empty {
        return Ok(Some("1: error: the input is empty".into()));
    }
    let input = input.replace("\r\n", "\n");
    let text = if options.keeps_spaces { input.clone() } else { single_spaced(&input) };
    Ok(matcher::run(&directives, &text).err().map(|mismatch| {
        let first = text[..mismatch.position].matches('\n').count();
        let lines = (1..).zip(input.lines()).skip(first).take(SHOWN_LINES);
        let shown: String = lines.map(|(number, line)| format!("{number:6} | {line}\n")).collect();
        let directive = mismatch.directive;
        format!("{}: error: {}\n  {}\nthe input from there on:\n{shown}", directive.line, mismatch.why, directive.text)
    }))
}

/// `text` with one space for each run of spaces and tabs.
fn single_spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for next in text.chars().map(|next| if next == '\t' { ' ' } else { next }) {
        if next != ' ' || !spaced.ends_with(' ') {
            spaced.push(next);
        }
    }
    spaced
}
