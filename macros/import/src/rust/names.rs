//! Rust identifiers for the names in `.td` files.

use std::collections::BTreeSet;

use heck::{ToSnakeCase, ToUpperCamelCase};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern final fn for \
    gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait try type typeof \
    unsafe unsized use virtual where while yield";
/// The words that `r#` does not free, or that a trait's parameter would take for a constant.
const UNUSABLE: [&str; 5] = ["crate", "false", "self", "super", "true"];

pub(crate) fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').chain(UNUSABLE).any(|keyword| keyword == word)
}

fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// The name of a type. One that is in camel case already stays as it is.
pub(crate) fn camel(name: &str) -> String {
    let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.contains(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric());
    let word = if is_camel { name.into() } else { ascii(name).to_upper_camel_case() };
    if word.starts_with(|c: char| c.is_ascii_uppercase()) && word != "Self" { word } else { format!("Of{word}") }
}

/// The name of a field or module, without any `r#`.
pub(crate) fn snake(name: &str) -> String {
    let word = ascii(name).to_snake_case();
    if UNUSABLE.contains(&word.as_str()) {
        return word + "_item";
    }
    if word.starts_with(|c: char| c.is_ascii_lowercase()) { word } else { format!("item{word}") }
}

/// `word` as source code spells it.
pub(crate) fn raw(word: &str) -> String {
    if is_keyword(word) { format!("r#{word}") } else { word.into() }
}

/// The names that are in use in one scope.
#[derive(Clone, Default)]
pub(crate) struct Scope(BTreeSet<String>);

impl Scope {
    pub(crate) fn of<'a>(reserved: impl IntoIterator<Item = &'a str>) -> Self {
        Self(reserved.into_iter().map(str::to_owned).collect())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Takes `wanted`, with a number after it if it is in use.
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        self.claim_with(wanted, |_| Vec::new())
    }

    /// Takes a name, and with it the others that a macro derives from it.
    pub(crate) fn claim_with(&mut self, wanted: &str, derived: impl Fn(&str) -> Vec<String>) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while self.has(&name) || derived(&name).iter().any(|other| self.has(other)) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        self.0.extend(derived(&name));
        self.0.insert(name.clone());
        name
    }
}
