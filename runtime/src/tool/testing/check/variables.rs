//! The variables of a file of checks: their declarations while it is read, and their values while it is matched.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;

use super::number::Format;

/// The names that the checks so far have given a kind.
#[derive(Default)]
pub(super) struct Declarations {
    strings: BTreeSet<String>,
    numbers: BTreeMap<String, Format>,
    /// The numeric variables that the current pattern is the first to define.
    fresh: Vec<String>,
}

impl Declarations {
    pub(super) fn start_pattern(&mut self) {
        self.fresh.clear();
    }

    pub(super) fn define_string(&mut self, name: &str) -> Result<(), String> {
        if self.numbers.contains_key(name) {
            return Err(format!("numeric variable with name '{name}' already exists"));
        }
        self.strings.insert(name.to_owned());
        Ok(())
    }

    pub(super) fn define_number(&mut self, name: &str, format: Format) -> Result<(), String> {
        if self.strings.contains(name) {
            return Err(format!("string variable with name '{name}' already exists"));
        }
        match self.numbers.insert(name.to_owned(), format) {
            Some(earlier) if earlier != format => return Err(format!("'{name}' had another format before")),
            Some(_) => {}
            None => self.fresh.push(name.to_owned()),
        }
        Ok(())
    }

    /// The format of a numeric variable that an expression reads.
    pub(super) fn use_number(&mut self, name: &str) -> Result<Format, String> {
        if self.fresh.iter().any(|fresh| fresh == name) {
            return Err(format!("numeric variable '{name}' defined earlier in the same CHECK directive"));
        }
        Ok(*self.numbers.entry(name.to_owned()).or_default())
    }
}

#[derive(Clone, Default)]
pub(super) struct Values {
    pub(super) strings: BTreeMap<String, Vec<u8>>,
    pub(super) numbers: BTreeMap<String, BigInt>,
}

impl Values {
    /// Forgets the variables whose names do not start with `$`.
    pub(super) fn end_scope(&mut self) {
        self.strings.retain(|name, _| name.starts_with('$'));
        self.numbers.retain(|name, _| name.starts_with('$'));
    }
}

pub(super) fn undefined(name: &str) -> String {
    format!("undefined variable: {name}")
}

/// The name that `text` starts with, and the rest.
pub(super) fn split_name(text: &str) -> Option<(&str, &str)> {
    let bare = text.strip_prefix('$').unwrap_or(text);
    if !bare.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        return None;
    }
    let rest = bare.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_');
    Some(text.split_at(text.len() - rest.len()))
}

/// `text`, if all of it is a name.
pub(super) fn whole_name(text: &str) -> Result<&str, String> {
    match split_name(text) {
        Some((name, "")) => Ok(name),
        _ => Err(format!("invalid variable name `{text}`; to match two brackets, write `{{{{\\[\\[}}}}`")),
    }
}
