//! The text of pass options: `name=value` pairs, where quotes and brackets keep a value together.

/// The position of the first character outside quotes and brackets that `stop` accepts, or the end of `text`.
pub(super) fn find_outside(text: &str, stop: impl Fn(char) -> bool) -> Result<usize, String> {
    let mut closers = Vec::new();
    for (position, next) in text.char_indices() {
        match (closers.last(), next) {
            (None, _) if stop(next) => return Ok(position),
            (Some(&closer), _) if closer == next => {
                closers.pop();
            }
            (Some('"' | '\''), _) => {}
            (_, '"' | '\'') => closers.push(next),
            (_, '{') => closers.push('}'),
            (_, '(') => closers.push(')'),
            (_, '[') => closers.push(']'),
            _ => {}
        }
    }
    match closers.last() {
        Some(closer) => Err(format!("missing closing '{closer}' while processing pass options")),
        None => Ok(text.len()),
    }
}

/// The names and values in `a=1 b c={x y}`.
pub(super) fn assignments(text: &str) -> Result<Vec<(&str, &str)>, String> {
    let mut found = Vec::new();
    let mut rest = unquoted(text).trim_start();
    while !rest.is_empty() {
        let (assignment, after) = rest.split_at(find_outside(rest, char::is_whitespace)?);
        let (name, value) = assignment.split_once('=').unwrap_or((assignment, ""));
        found.push((name, unquoted(value)));
        rest = after.trim_start();
    }
    Ok(found)
}

/// The parts of `a,b,{c,d}`.
pub(super) fn items(mut text: &str) -> Result<Vec<&str>, String> {
    let mut found = Vec::new();
    while !text.is_empty() {
        let (item, after) = text.split_at(find_outside(text, |next| next == ',')?);
        found.push(item);
        text = after.strip_prefix(',').unwrap_or(after);
    }
    Ok(found)
}

/// `text` without the quotes or braces around the whole of it.
pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    for (open, close) in [('"', '"'), ('\'', '\''), ('{', '}')] {
        let Some(inner) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) else { continue };
        let is_one_group =
            if open == close { !inner.contains(close) } else { find_outside(inner, |c| c == close) == Ok(inner.len()) };
        if is_one_group {
            return inner;
        }
    }
    text
}

/// `text`, in braces if it holds white space or one of `separators`.
pub(super) fn quoted(text: &str, separators: &str) -> String {
    if text.contains(|next: char| next.is_whitespace() || separators.contains(next)) {
        format!("{{{text}}}")
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_brackets_keep_a_value_together() {
        let found = assignments(r#" a=1  b c="x y" d={p{q=1 r=2},s} e=f(g, h) i="#).unwrap();
        assert_eq!(found, [("a", "1"), ("b", ""), ("c", "x y"), ("d", "p{q=1 r=2},s"), ("e", "f(g, h)"), ("i", "")]);
    }

    #[test]
    fn two_groups_are_not_one() {
        assert_eq!(unquoted("{a},{b}"), "{a},{b}");
        assert_eq!(items("{a,b},'c,d'").unwrap(), ["{a,b}", "'c,d'"]);
    }

    #[test]
    fn an_open_quote_is_an_error() {
        assert_eq!(assignments("a='b").unwrap_err(), "missing closing ''' while processing pass options");
    }
}
