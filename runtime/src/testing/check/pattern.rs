//! The pattern of one check: text with `{{regex}}`, `[[NAME:regex]]` and `[[NAME]]`.

use std::collections::BTreeMap;
use std::ops::Range;

use regex_lite::{Regex, escape};

pub(super) type Variables = BTreeMap<String, String>;

/// The variable of a group of a regex, and whether the group defines it.
type Group<'a> = (&'a str, bool);

pub(super) struct Pattern(Vec<Part>);

enum Part {
    Regex(String),
    Definition(String, String),
    Use(String),
}

impl Pattern {
    pub(super) fn literal(text: &str) -> Self {
        Self(vec![Part::Regex(escape(text))])
    }

    /// Reads the pattern on line number `line`.
    pub(super) fn parse(mut text: &str, line: u32) -> Result<Self, String> {
        let mut parts = Vec::new();
        while let Some(next) = text.chars().next() {
            let (part, length) = if let Some(rest) = text.strip_prefix("{{") {
                let end = regex_end(rest).ok_or("found start of regex string with no end '}}'")?;
                (Part::Regex(checked(&rest[..end])?), end + 4)
            } else if let Some(rest) = text.strip_prefix("[[").filter(|rest| !rest.starts_with('[')) {
                let end = variable_end(rest).ok_or("found `[[` with no `]]`")?;
                (variable(&rest[..end], line)?, end + 4)
            } else {
                (Part::Regex(escape(&text[..next.len_utf8()])), next.len_utf8())
            };
            parts.push(part);
            text = &text[length..];
        }
        Ok(Self(parts))
    }

    /// This pattern as a whole line, with spaces around it if `is_padded`.
    pub(super) fn full_line(mut self, is_padded: bool) -> Self {
        let padding = if is_padded { " *" } else { "" };
        self.0.insert(0, Part::Regex(format!("^{padding}")));
        self.0.push(Part::Regex(format!("{padding}$")));
        self
    }

    pub(super) fn has_variables(&self) -> bool {
        self.0.iter().any(|part| !matches!(part, Part::Regex(_)))
    }

    /// The first match within `range` of `text`. It sets the variables that the pattern defines.
    pub(super) fn find(
        &self,
        text: &str,
        range: Range<usize>,
        variables: &mut Variables,
    ) -> Result<Option<Range<usize>>, String> {
        let (regex, groups) = self.compile(variables)?;
        let text = &text[range.clone()];
        let mut from = 0;
        while let Some(found) = regex.captures_at(text, from) {
            let whole = found.get(0).map_or(0..0, |whole| whole.range());
            let mut defined = Variables::new();
            let agrees = groups.iter().enumerate().all(|(index, &(name, is_definition))| {
                let value = &found[format!("g{index}").as_str()];
                if is_definition {
                    defined.insert(name.to_owned(), value.to_owned());
                }
                defined[name] == value
            });
            if agrees {
                variables.append(&mut defined);
                return Ok(Some(range.start + whole.start..range.start + whole.end));
            }
            let Some(skipped) = text[whole.start..].chars().next() else { break };
            from = whole.start + skipped.len_utf8();
        }
        Ok(None)
    }

    /// The regex and its groups.
    ///
    /// Regexes cannot refer back, so a variable that is used where it is defined is matched anew and then compared.
    fn compile(&self, variables: &Variables) -> Result<(Regex, Vec<Group<'_>>), String> {
        let (mut source, mut groups, mut own) = (String::from("(?m)"), Vec::new(), BTreeMap::new());
        for part in &self.0 {
            match part {
                Part::Regex(regex) => source += regex,
                Part::Use(name) if !own.contains_key(name) => {
                    source += &escape(variables.get(name).ok_or_else(|| format!("undefined variable: {name}"))?);
                }
                Part::Definition(name, _) | Part::Use(name) => {
                    if let Part::Definition(_, regex) = part {
                        own.insert(name, regex);
                    }
                    source += &format!("(?<g{}>{})", groups.len(), own[name]);
                    groups.push((name.as_str(), matches!(part, Part::Definition(..))));
                }
            }
        }
        Ok((Regex::new(&source).map_err(|why| format!("invalid regex: {why}"))?, groups))
    }
}

/// The position of the `}}` that ends a regex, which may itself end in a count such as `{2}`.
fn regex_end(text: &str) -> Option<usize> {
    let end = text.find("}}")?;
    let ends_in_count = text[..end]
        .rsplit_once('{')
        .is_some_and(|(_, count)| !count.is_empty() && count.chars().all(|next| next.is_ascii_digit() || next == ','));
    Some(end + usize::from(ends_in_count && text[end + 1..].starts_with("}}")))
}

/// The position of the `]]` that ends a variable, whose regex may hold brackets.
fn variable_end(text: &str) -> Option<usize> {
    let (mut depth, mut chars) = (0_usize, text.char_indices());
    while let Some((position, next)) = chars.next() {
        match next {
            ']' if depth == 0 && text[position..].starts_with("]]") => return Some(position),
            '\\' => _ = chars.next(),
            '[' => depth += 1,
            ']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

fn variable(text: &str, line: u32) -> Result<Part, String> {
    if let Some(offset) = text.trim_start_matches('#').strip_prefix("@LINE") {
        let offset = if offset.is_empty() { Ok(0) } else { offset.replace(' ', "").parse::<i32>() };
        let offset = offset.map_err(|why| format!("invalid offset after @LINE: {why}"))?;
        return Ok(Part::Regex((i64::from(line) + i64::from(offset)).to_string()));
    }
    let (name, regex) = text.split_once(':').map_or((text, None), |(name, regex)| (name, Some(regex)));
    let bare = name.strip_prefix('$').unwrap_or(name);
    if name.starts_with('#') {
        return Err("numeric variables are not supported".into());
    }
    if !bare.starts_with(|c: char| !c.is_ascii_digit()) || !bare.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return Err(format!("invalid variable name `{name}`; to match two brackets, write `{{{{\\[\\[}}}}`"));
    }
    Ok(match regex {
        Some(regex) => Part::Definition(name.to_owned(), checked(regex)?),
        None => Part::Use(name.to_owned()),
    })
}

/// A POSIX regex as a group in the syntax of `regex_lite`.
fn checked(regex: &str) -> Result<String, String> {
    let mut group = String::from("(?:");
    let mut rest = regex;
    while let Some(next) = rest.chars().next() {
        let length = match next {
            '\\' => rest.chars().take(2).map(char::len_utf8).sum(),
            '[' => class(rest, &mut group).ok_or("invalid regex: brackets ([ ]) not balanced")?,
            _ => next.len_utf8(),
        };
        let is_plain_brace = next == '{' && !rest[1..].starts_with(|c: char| c.is_ascii_digit());
        if next != '[' {
            group += if is_plain_brace { r"\{" } else { &rest[..length] };
        }
        rest = &rest[length..];
    }
    group.push(')');
    Regex::new(&group).map_err(|why| format!("invalid regex: {why}"))?;
    Ok(group)
}

/// Appends the class that `text` starts with, and returns its length. In POSIX, only `]`, `^` and `-` are special
/// in a class, and a negated one matches no line break.
fn class(text: &str, group: &mut String) -> Option<usize> {
    let (opening, mut rest) = text.strip_prefix("[^").map_or(("[", &text[1..]), |rest| (r"[^\n", rest));
    *group += opening;
    let mut is_first = true;
    while is_first || !rest.starts_with(']') {
        let next = rest.chars().next()?;
        let length = if rest.starts_with("[:") { rest.find(":]")? + 2 } else { next.len_utf8() };
        if length == 1 && ("[]\\&~".contains(next) || is_first && next == '-') {
            group.push('\\');
        }
        *group += &rest[..length];
        (rest, is_first) = (&rest[length..], false);
    }
    group.push(']');
    Some(text.len() - rest.len() + 1)
}
