//! `@FILE` on a command line, which stands for the arguments in that file.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::Failure;

/// Replaces each `@FILE` after the name of the tool. One that names no file stays as it is.
pub(super) fn expand(arguments: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    let mut arguments = arguments.into_iter();
    let mut expanded = Vec::from_iter(arguments.next());
    for argument in arguments {
        add(argument, &mut Vec::new(), &mut expanded)?;
    }
    Ok(expanded)
}

/// `open` has the files that `argument` comes from.
fn add(argument: OsString, open: &mut Vec<PathBuf>, expanded: &mut Vec<OsString>) -> Result<(), Failure> {
    let Some(name) = argument.to_str().and_then(|text| text.strip_prefix('@')) else {
        expanded.push(argument);
        return Ok(());
    };
    let failure = |error| Failure::Io(format!("read response file '{name}'"), error);
    let text = match std::fs::read_to_string(name) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            expanded.push(argument);
            return Ok(());
        }
        Err(error) => return Err(failure(error)),
    };
    if open.iter().any(|path| path == name) {
        return Err(failure(io::Error::other("it includes itself")));
    }
    open.push(name.into());
    for word in words(text.trim_start_matches('\u{feff}')) {
        add(word.into(), open, expanded)?;
    }
    open.pop();
    Ok(())
}

/// Splits at white space outside quotes. A backslash makes the next character plain, except on Windows, where it
/// separates the parts of a path.
fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut quote = None;
    let mut characters = text.chars();
    while let Some(next) = characters.next() {
        match next {
            '\\' if cfg!(not(windows)) => word.push(characters.next().unwrap_or(next)),
            _ if quote == Some(next) => quote = None,
            _ if quote.is_some() => word.push(next),
            '"' | '\'' => quote = Some(next),
            _ if next.is_ascii_whitespace() => words.push(std::mem::take(&mut word)),
            _ => word.push(next),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}
