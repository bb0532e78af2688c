//! Reading `RUN` lines.

use std::path::Path;

use super::words::{self, Token};

/// The keywords with which `lit` skips a test, inverts it or rewrites its commands.
const LIT_KEYWORDS: [&str; 7] =
    ["REQUIRES:", "UNSUPPORTED:", "XFAIL:", "ALLOW_RETRIES:", "DEFINE:", "REDEFINE:", "END."];

/// How the other substitutions of `lit` go on after their `%`. Other text, as in `%arg0`, stays as it is.
const LIT_SUBSTITUTIONS: [&str; 6] = ["T", "/", ":", "{", "(line", "basename_t"];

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
///
/// An error has the number of its line.
pub(super) fn run_lines(text: &str) -> Result<Vec<(u32, String)>, (u32, String)> {
    let mut lines: Vec<(u32, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(keyword) = lit_keyword(line) {
            return Err((number, format!("`{keyword}` is not supported")));
        }
        let Some((_, rest)) = line.split_once("RUN:") else { continue };
        match lines.last_mut() {
            Some((_, open)) if open.ends_with('\\') => {
                open.pop();
                *open += &format!(" {}", rest.trim());
            }
            _ => lines.push((number, rest.trim().to_owned())),
        }
    }
    match lines.last() {
        Some((number, open)) if open.ends_with('\\') => Err((*number, "the last RUN line ends in `\\`".into())),
        _ => Ok(lines),
    }
}

/// The keyword that is the first word of a line, whatever marks its comment.
fn lit_keyword(line: &str) -> Option<&'static str> {
    let text = line.trim_start_matches(|next: char| !next.is_ascii_alphanumeric());
    LIT_KEYWORDS.into_iter().find(|keyword| text.starts_with(keyword))
}

/// The pipes that `&&` separates, each a list of commands.
pub(super) fn parse(line: &str, file: &Path, scratch: &Path) -> Result<Vec<Vec<Command>>, String> {
    let mut tokens = words::split(line)?;
    for token in &mut tokens {
        if let Token::Word(word) = token {
            *word = substitute(word, file, scratch)?;
        }
    }
    let is = |wanted: &'static str| move |token: &Token| matches!(token, Token::Operator(own) if own == wanted);
    tokens.split(is("&&")).map(|pipe| pipe.split(is("|")).map(command).collect()).collect()
}

fn substitute(word: &str, file: &Path, scratch: &Path) -> Result<String, String> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut text = String::new();
    let mut rest = word;
    while let Some((before, after)) = rest.split_once('%') {
        if is_lit_substitution(after) {
            return Err(format!("the substitution in `{word}` is not supported; for a percent sign, write `%%`"));
        }
        let (replacement, length) = match after.chars().next() {
            Some('s') => (file, 1),
            Some('S' | 'p') => (folder, 1),
            Some('t') => (scratch, 1),
            next => (Path::new("%"), usize::from(next == Some('%'))),
        };
        text += &format!("{before}{}", replacement.display());
        rest = &after[length..];
    }
    Ok(text + rest)
}

/// Whether `lit` would replace a `%` that `text` follows, and this runner cannot.
fn is_lit_substitution(text: &str) -> bool {
    let is_regex = text.starts_with("{{");
    text == "if" || !is_regex && LIT_SUBSTITUTIONS.iter().any(|start| text.starts_with(start))
}

fn command(tokens: &[Token]) -> Result<Command, String> {
    let mut command = Command::default();
    let mut tokens = tokens.iter();
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) if word == "not" && command.words.is_empty() => command.must_fail = !command.must_fail,
            Token::Word(word) => command.words.push(word.clone()),
            Token::Operator(operator) => command.redirect(operator, &mut tokens)?,
        }
    }
    match command.words.first() {
        None => Err("a command is missing".into()),
        Some(first) if first == "--crash" => Err("`not --crash` is not supported".into()),
        Some(_) => Ok(command),
    }
}

impl Command {
    fn redirect<'a>(&mut self, operator: &str, rest: &mut impl Iterator<Item = &'a Token>) -> Result<(), String> {
        let mut file = || match rest.next() {
            // These would be the streams of the whole test process.
            Some(Token::Word(path)) if path.starts_with("/dev/") && path != "/dev/null" => {
                Err(format!("`{operator} {path}` is not supported"))
            }
            Some(Token::Word(path)) => Ok(path.clone()),
            _ => Err(format!("`{operator}` needs a file")),
        };
        let keeps_errors = self.errors == Errors::Kept;
        match operator {
            "<" if self.input.is_none() => self.input = Some(file()?),
            ">" | "1>" if self.output.is_none() => self.output = Some(file()?),
            "2>" if keeps_errors => self.errors = Errors::File(file()?),
            "2>&1" if keeps_errors && self.output.is_some() => self.errors = Errors::WithOutput,
            "2>&1" if keeps_errors => self.errors = Errors::Pipe,
            "<" | ">" | "1>" | "2>" | "2>&1" => return Err(format!("`{operator}` redirects a stream a second time")),
            _ => return Err(format!("`{operator}` is not supported")),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Vec<Vec<Command>>, String> {
        parse(line, Path::new("my dir/a"), Path::new("t"))
    }

    #[test]
    fn a_backslash_joins_lines() {
        let lines = run_lines("// RUN: a\\\r\n// RUN:b\n\n// RUN: c");
        assert_eq!(lines, Ok(vec![(1, "a b".into()), (4, "c".into())]));
    }

    #[test]
    fn what_only_lit_knows_is_refused_at_its_line() {
        for line in ["// RUN: b \\", "// XFAIL: *", "# REQUIRES: asserts", "// DEFINE: %{a} = b", "// END."] {
            assert!(matches!(run_lines(&format!("// RUN: a\n{line}")), Err((2, _))), "{line}");
        }
    }

    #[test]
    fn a_path_with_spaces_stays_one_word() {
        let pipes = parsed("not opt %s -x='%S 5%%' 2>&1 >%t | b && c").unwrap();
        let words = ["opt", "my dir/a", "-x=my dir 5%"].map(String::from).to_vec();
        let first = Command { words, must_fail: true, input: None, output: Some("t".into()), errors: Errors::Pipe };
        assert_eq!((&pipes[0][0], pipes[0].len(), pipes.len()), (&first, 2, 2));
    }

    #[test]
    fn operators_need_no_spaces() {
        assert_eq!(parsed("a 2>&1|b<in>out&&c").unwrap(), parsed("a 2>&1 | b < in > out && c").unwrap());
    }

    #[test]
    fn quotes_make_plain_text() {
        let pipes = parsed(r##"a '|' ">b" \; '' "\"\d" "#" '*' -x=%{{.*}} %arg0"##).unwrap();
        assert_eq!(pipes[0][0].words, ["a", "|", ">b", ";", "", r#""\d"#, "#", "*", "-x=%{{.*}}", "%arg0"]);
    }

    #[test]
    fn the_rest_of_a_shell_is_refused() {
        let tails = "; b,;b,||b,& b,|& b,&> f,>> f,2>> f,>&2,3> f,<< f,> f > g,> /dev/stdout,>,| ,# | b,$X,`b`,$(b),*.mlir,\
                     'b,%T,%{x},%/s,%(line),%if x,&& not --crash b";
        for tail in tails.split(',') {
            assert!(parsed(&format!("a {tail}")).is_err(), "{tail}");
        }
    }
}
