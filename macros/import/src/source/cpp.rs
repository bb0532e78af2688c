//! Brings the small pieces of C++ in a `.td` file into one spelling, so that the common ones can be recognised.

/// `code` without spaces, MLIR's and LLVM's namespaces, and casts. `$_self` becomes `$`.
pub(crate) fn normalize(code: &str) -> String {
    let mut text = String::with_capacity(code.len());
    let mut rest = code;
    while let Some(next) = rest.chars().next() {
        let starts_name = !code[..code.len() - rest.len()].ends_with(is_in_name);
        let namespace = ["::", "mlir::", "llvm::"].into_iter().find_map(|prefix| rest.strip_prefix(prefix));
        match namespace {
            Some(after) if starts_name => rest = after,
            _ => {
                text.extend(Some(next).filter(|next| !next.is_whitespace()));
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    without_casts(text.replace("$_self", "$"))
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Replaces each `cast<T>(x)` and `static_cast<T>(x)` with `x`, and removes each `.cast<T>()`.
fn without_casts(mut text: String) -> String {
    let mut end = text.len();
    while let Some(found) = text[..end].rfind("cast<") {
        let before = &text[..found];
        let start = before.strip_suffix("static_").or(before.strip_suffix('.')).unwrap_or(before).len();
        end = start;
        let is_other_function = !before.ends_with('.') && text[..start].ends_with(is_in_name);
        if !is_other_function
            && let Some(open) = text[found..].find(">(").map(|offset| found + offset + 1)
            && let Some(length) = group_length(&text[open..])
        {
            let operand = text[open + 1..open + length - 1].to_owned();
            text.replace_range(start..open + length, &operand);
        }
    }
    text
}

/// Each character that is outside all brackets and is not one itself, or that closes the outermost, with its offset.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    text.char_indices().filter(move |&(_, c)| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}

/// The length of the bracketed group that `text` starts with.
fn group_length(text: &str) -> Option<usize> {
    outermost(text).next().filter(|&(offset, _)| offset > 0).map(|(offset, _)| offset + 1)
}

/// The pieces of `text` between the `separator`s that are outside all brackets.
pub(crate) fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (offset, _) in outermost(text) {
        if offset >= start && text[offset..].starts_with(separator) {
            pieces.push(&text[start..offset]);
            start = offset + separator.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// What is inside the parentheses around all of `text`.
pub(crate) fn parenthesized(text: &str) -> Option<&str> {
    if group_length(text) == Some(text.len()) { between(text, "(", ")") } else { None }
}

/// What stands between a prefix and a suffix.
pub(crate) fn between<'a>(text: &'a str, prefix: &str, suffix: &str) -> Option<&'a str> {
    text.strip_prefix(prefix)?.strip_suffix(suffix)
}

/// The value of a decimal or hexadecimal literal.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None if digits.len() > 1 && digits.starts_with('0') => i64::from_str_radix(digits, 8).ok(),
        None => digits.parse().ok(),
    }
}

/// The values of integer literals with commas between.
pub(crate) fn integers(text: &str) -> Option<Vec<i64>> {
    text.split_terminator(',').map(integer).collect()
}

/// The contents of a string literal without escapes. `code` is not normalized, since spaces count.
pub(crate) fn string(code: &str) -> Option<&str> {
    between(code.trim(), "\"", "\"").filter(|contents| !contents.contains(['"', '\\']))
}

/// The last part of a qualified name.
pub(crate) fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_expression_agree() {
        for code in [
            "::llvm::cast<::mlir::ShapedType>($_self).getRank() == 2",
            "mlir::cast<ShapedType>(cast<Type>( $_self ))\n.getRank()==static_cast<int64_t>(2)",
            "$_self.cast<::mlir::ShapedType>().getRank() == 2",
        ] {
            assert_eq!(normalize(code), "$.getRank()==2");
        }
    }

    #[test]
    fn other_names_are_left_alone() {
        assert_eq!(normalize("dyn_cast<::my::xllvm::T>($_self)"), "dyn_cast<my::xllvm::T>($)");
    }

    #[test]
    fn only_outer_separators_split() {
        assert_eq!(split("f(a&&b)&&[]{c&&d}&&e", "&&"), ["f(a&&b)", "[]{c&&d}", "e"]);
        assert_eq!(parenthesized("(a)&&(b)"), None);
    }
}
