//! Turns a summary and a description into a doc comment.
//!
//! The Markdown is brought into a plain form in which rustdoc and clippy find no fault. Every block of code gets a
//! language other than Rust, lists are one level deep, and what would be read as HTML or a link to an item is escaped.

use std::iter::Peekable;

/// How much deeper than the text around it a block of code without a fence is indented.
const CODE_INDENT: usize = 4;

/// The lines of a doc comment, each indented by `indent`.
pub(crate) fn comment(indent: &str, summary: &str, description: &str) -> String {
    let mut lines = markdown(&sentence(summary));
    lines.push(String::new());
    lines.extend(markdown(description));
    let text = lines.join("\n");
    let comment_line = |line: &str| format!("{}\n", format!("{indent}/// {line}").trim_end());
    text.trim_matches('\n').lines().map(comment_line).collect()
}

/// A summary in one line, with a capital and a full stop.
fn sentence(summary: &str) -> String {
    let mut text = summary.split_whitespace().collect::<Vec<_>>().join(" ");
    let starts_with_word =
        text.split(' ').next().is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase() || c == '-'));
    if starts_with_word && let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(|c: char| c.is_alphanumeric() || c == ')' || c == '`') {
        text.push('.');
    }
    text
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn markdown(text: &str) -> Vec<String> {
    let is_direction_mark = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace('\t', "    ").replace(|c: char| c != '\n' && c.is_control() || is_direction_mark(c), "");
    let margin = text.lines().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    // A description that starts right after its opening bracket has a first line without the margin.
    let mut depth = if text.starts_with('\n') { margin } else { usize::MAX };
    let mut output: Vec<String> = Vec::new();
    let mut item_width = 0;
    let mut lines = text.lines().map(str::trim_end).peekable();
    while let Some(&line) = lines.peek() {
        let follows_blank = output.last().is_none_or(String::is_empty);
        if fence(line).is_some() {
            output.extend(fenced_block(&mut lines));
            item_width = 0;
            continue;
        }
        if follows_blank && indentation(line) >= depth.saturating_add(CODE_INDENT) {
            let is_code = |line: &&str| line.is_empty() || indentation(line) >= depth + CODE_INDENT;
            let code: Vec<_> = std::iter::from_fn(|| lines.next_if(|it| is_code(it) && fence(it).is_none())).collect();
            output.extend(code_block("text", &code));
            output.push(String::new());
            continue;
        }
        lines.next();
        let content = line.trim_start();
        if content.is_empty() {
            output.extend((!follows_blank).then(String::new));
            item_width = 0;
        } else if let Some((marker, rest)) = list_item(content) {
            output.extend((item_width == 0 && !follows_blank).then(String::new));
            output.push(format!("{marker} {}", inline(rest)));
            item_width = marker.len() + 1;
            depth = indentation(line) + item_width;
        } else {
            output.push(" ".repeat(item_width) + &inline(content));
            if follows_blank && !output[..output.len() - 1].is_empty() {
                depth = indentation(line);
            }
        }
    }
    output
}

/// The marker and the text of a line that starts an item of a list.
fn list_item(line: &str) -> Option<(&str, &str)> {
    let (marker, rest) = line.split_once(' ').unwrap_or((line, ""));
    let number = marker.strip_suffix(['.', ')']).filter(|digits| (1..10).contains(&digits.len()));
    let is_marker =
        matches!(marker, "-" | "*" | "+") || number.is_some_and(|it| it.bytes().all(|c| c.is_ascii_digit()));
    is_marker.then_some((marker, rest.trim_start()))
}

/// The backticks or tildes with which `line` opens or closes a block of code, and what follows them.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let sign = line.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
    let (signs, info) = line.split_at(line.len() - line.trim_start_matches(sign).len());
    (signs.len() >= 3 && !info.contains('`')).then_some((signs, info.trim()))
}

fn fenced_block<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str>>) -> Vec<String> {
    let (opening, language) = lines.next().and_then(fence).unwrap_or_default();
    let is_closing =
        |line: &str| fence(line).is_some_and(|(signs, info)| signs.starts_with(opening) && info.is_empty());
    let code: Vec<_> = lines.take_while(|line| !is_closing(line)).collect();
    code_block(if language == "mlir" { "mlir" } else { "text" }, &code)
}

fn code_block(language: &str, code: &[&str]) -> Vec<String> {
    let margin = code.iter().filter(|line| !line.is_empty()).map(|line| indentation(line)).min().unwrap_or(0);
    let text = code.iter().map(|line| line.get(margin..).unwrap_or_default()).collect::<Vec<_>>().join("\n");
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    vec![format!("{fence}{language}"), text.trim_matches('\n').into(), fence]
}

/// A line of prose. Code spans and links to web pages stay, and other markup that rustdoc acts on is escaped.
fn inline(line: &str) -> String {
    let mut output = String::new();
    let mut rest = line;
    // These would open a quotation, a block of code or a nested list.
    if let Some((marker, after)) = list_item(line) {
        let (digits, sign) = marker.split_at(marker.len() - 1);
        output = format!("{digits}\\{sign} ");
        rest = after;
    } else if line.starts_with('>') || line.starts_with("~~~") {
        output.push('\\');
    }
    while let Some(next) = rest.chars().next() {
        if let Some(length) = code_span(rest).or_else(|| web_link(rest)) {
            output += &rest[..length];
            rest = &rest[length..];
        } else if let Some(length) = address(rest) {
            output += &format!("<{}>", &rest[..length]);
            rest = &rest[length..];
        } else {
            output.extend(matches!(next, '[' | ']' | '<' | '`' | '\\').then_some('\\'));
            output.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    output
}

/// The length of the code span that `text` starts with.
fn code_span(text: &str) -> Option<usize> {
    let body = text.strip_prefix('`')?;
    let end = body.find('`').filter(|&end| end > 0)?;
    if body[end + 1..].starts_with('`') { None } else { Some(end + 2) }
}

/// The length of the `[label](http..)` or `<http..>` that `text` starts with.
fn web_link(text: &str) -> Option<usize> {
    if let Some(body) = text.strip_prefix('<') {
        return address(body).filter(|&length| body[length..].starts_with('>')).map(|length| length + 2);
    }
    let (label, target) = text.strip_prefix('[')?.split_once("](")?;
    let length = address(target).filter(|&length| target[length..].starts_with(')'))?;
    if label.contains(['[', ']', '<', '`', '\\']) { None } else { Some(label.len() + length + "[]()".len()) }
}

/// The length of the web address that `text` starts with.
fn address(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"))?;
    let body = rest.split(|c: char| c.is_whitespace() || "<>()[]`\"".contains(c)).next()?;
    Some(text.len() - rest.len() + body.trim_end_matches(['.', ',', ';', ':']).len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn docs(description: &str) -> String {
        comment("", "", description).replace("/// ", "").replace("///", "")
    }

    #[test]
    fn no_code_becomes_a_doctest() {
        assert_eq!(docs("\n  a\n  ```\n  b\n  ```\n"), "a\n```text\nb\n```\n");
        assert_eq!(docs("\n  a\n\n      b\n\n  c"), "a\n\n```text\nb\n```\n\nc\n");
        assert_eq!(docs("~~~rust\n```\nopen"), "````text\n```\nopen\n````\n");
        assert_eq!(docs("- ```\n> ```"), "- \\`\\`\\`\n  \\> \\`\\`\\`\n");
        assert_eq!(docs("- -     b"), "- \\- b\n");
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(docs("a[i] of vec<T>, `b[i]`"), "a\\[i\\] of vec\\<T>, `b[i]`\n");
        assert_eq!(docs("[x](https://a.b), https://c.d."), "[x](https://a.b), <https://c.d>.\n");
        assert_eq!(docs("a\r\n\tb \u{202e}ü"), "a\nb ü\n");
    }

    #[test]
    fn a_summary_becomes_a_sentence() {
        assert_eq!(comment("  ", "adds\n two", "More."), "  /// Adds two.\n  ///\n  /// More.\n");
    }
}
