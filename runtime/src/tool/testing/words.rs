//! Splitting a `RUN` line into words and operators, as a shell does.

use std::str::Chars;

const OPERATORS: &str = "|&;<>";

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    /// Without its quotes.
    Word(String),
    /// Such as `|` or `2>&1`. It need not be a valid one.
    Operator(String),
}

pub(super) fn split(line: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_ascii_start();
    while !rest.is_empty() {
        let (token, tail) = match operator_length(rest) {
            Some(length) => (Token::Operator(rest[..length].to_owned()), &rest[length..]),
            None => word(rest)?,
        };
        tokens.push(token);
        rest = tail.trim_ascii_start();
    }
    Ok(tokens)
}

fn operator_length(text: &str) -> Option<usize> {
    let is_digit = |next: char| next.is_ascii_digit();
    let after_stream = text.trim_start_matches(is_digit);
    let rest = if after_stream.starts_with(['<', '>']) {
        let after_arrows = after_stream.trim_start_matches(['<', '>']);
        after_arrows.strip_prefix('&').map_or(after_arrows, |target| target.trim_start_matches(is_digit))
    } else {
        text.trim_start_matches(['|', '&', ';'])
    };
    (rest.len() < text.len()).then(|| text.len() - rest.len())
}

/// The word that `text` starts with, and the rest.
fn word(text: &str) -> Result<(Token, &str), String> {
    let mut word = String::new();
    let mut unquoted = String::new();
    let mut chars = text.chars();
    while let Some(next) = next_if(&mut chars, |next| !next.is_ascii_whitespace() && !OPERATORS.contains(next)) {
        match next {
            '\'' | '"' => read_quoted(&mut chars, next, &mut word)?,
            '\\' => word.push(chars.next().ok_or("nothing follows a backslash")?),
            _ => {
                word.push(next);
                unquoted.push(next);
            }
        }
    }
    let (written, rest) = text.split_at(text.len() - chars.as_str().len());
    if let Some(feature) = shell_feature(written, &unquoted) {
        return Err(format!("`{written}` is {feature}, which is not supported; quote it if it is plain text"));
    }
    Ok((Token::Word(word), rest))
}

fn next_if(chars: &mut Chars<'_>, is_wanted: impl Fn(char) -> bool) -> Option<char> {
    if chars.as_str().starts_with(is_wanted) { chars.next() } else { None }
}

fn read_quoted(chars: &mut Chars<'_>, quote: char, word: &mut String) -> Result<(), String> {
    loop {
        match chars.next().ok_or("a quote is not closed")? {
            next if next == quote => return Ok(()),
            '\\' if quote == '"' => word.push(next_if(chars, |next| next == '"' || next == '\\').unwrap_or('\\')),
            next => word.push(next),
        }
    }
}

/// What a shell would make of a word, if not plain text.
fn shell_feature(written: &str, unquoted: &str) -> Option<&'static str> {
    // A flag or a regex matches no file, and `lit` then leaves it as it is.
    let may_name_files = !written.starts_with('-') && !written.contains("{{");
    if written.starts_with('#') {
        Some("a comment")
    } else if written.starts_with('$') || ["`", "$(", "${"].iter().any(|start| unquoted.contains(start)) {
        Some("an expansion")
    } else if may_name_files && unquoted.contains(['*', '?']) {
        Some("a wildcard")
    } else {
        None
    }
}
