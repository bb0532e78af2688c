//! Reading `RUN` lines.

use std::path::Path;

/// One program with its arguments.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Command {
    pub(super) words: Vec<String>,
    /// `not`
    pub(super) must_fail: bool,
    /// `< FILE`
    pub(super) input: Option<String>,
    /// `> FILE`
    pub(super) output: Option<String>,
    pub(super) errors: Errors,
}

/// Where the standard error goes.
#[derive(Debug, Default, PartialEq)]
pub(super) enum Errors {
    /// Into the report, if the command fails.
    #[default]
    Kept,
    /// `2> FILE`
    File(String),
    /// `2>&1` before any `> FILE`
    Pipe,
    /// `> FILE 2>&1`
    WithOutput,
}

/// The text of each `RUN` line with its number. One that ends in `\` goes on in the next.
pub(super) fn run_lines(text: &str) -> Vec<(u32, String)> {
    let mut lines: Vec<(u32, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let Some((_, rest)) = line.split_once("RUN:") else { continue };
        match lines.last_mut() {
            Some((_, open)) if open.ends_with('\\') => open.replace_range(open.len() - 1.., rest.trim_end()),
            _ => lines.push((number, rest.trim().to_owned())),
        }
    }
    lines
}

/// The pipes that `&&` separates, each a list of commands.
pub(super) fn parse(line: &str, file: &Path, scratch: &Path) -> Result<Vec<Vec<Command>>, String> {
    let words = shlex::split(line).ok_or("a quote is not closed")?;
    let words: Vec<String> = words.iter().map(|word| substitute(word, file, scratch)).collect();
    words.split(|word| word == "&&").map(|pipe| pipe.split(|word| word == "|").map(command).collect()).collect()
}

fn substitute(word: &str, file: &Path, scratch: &Path) -> String {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut text = String::new();
    let mut rest = word;
    while let Some((before, after)) = rest.split_once('%') {
        let (replacement, length) = match after.chars().next() {
            Some('s') => (file, 1),
            Some('S' | 'p') => (folder, 1),
            Some('t') => (scratch, 1),
            next => (Path::new("%"), usize::from(next == Some('%'))),
        };
        text += &format!("{before}{}", replacement.display());
        rest = &after[length..];
    }
    text + rest
}

fn command(words: &[String]) -> Result<Command, String> {
    let mut command = Command::default();
    let mut words = words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let mut file = |operator: &str| match &word[operator.len()..] {
            "" => words.next().map(str::to_owned).ok_or(format!("`{operator}` needs a file")),
            attached => Ok(attached.to_owned()),
        };
        match word {
            "not" if command.words.is_empty() => command.must_fail = !command.must_fail,
            "2>&1" => command.errors = if command.output.is_some() { Errors::WithOutput } else { Errors::Pipe },
            _ if word == "||" || word == ";" || word.starts_with(">>") || word.starts_with(">&") => {
                return Err(format!("`{word}` is not supported"));
            }
            _ if word.starts_with("2>") => command.errors = Errors::File(file("2>")?),
            _ if word.starts_with('>') => command.output = Some(file(">")?),
            _ if word.starts_with('<') => command.input = Some(file("<")?),
            _ => command.words.push(word.to_owned()),
        }
    }
    if command.words.is_empty() { Err("a command is missing".into()) } else { Ok(command) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_joins_lines() {
        assert_eq!(run_lines("// RUN: a \\\r\n// RUN: b\n\n// RUN: c"), [(1, "a  b".into()), (4, "c".into())]);
    }

    #[test]
    fn a_path_with_spaces_stays_one_word() {
        let pipes = parse("not opt %s -x='%S 5%%' 2>&1 >%t | b && c", Path::new("my dir/a"), Path::new("t")).unwrap();
        let words = ["opt", "my dir/a", "-x=my dir 5%"].map(String::from).to_vec();
        let first = Command { words, must_fail: true, input: None, output: Some("t".into()), errors: Errors::Pipe };
        assert_eq!((&pipes[0][0], pipes[0].len(), pipes.len()), (&first, 2, 2));
    }
}
