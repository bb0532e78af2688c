//! What is wrong with a format.

use std::fmt;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A mistake in a format. The message quotes the offending piece and says how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl Error {
    /// `$name` is not among the `known` fields or parameters.
    pub(crate) fn unknown_variable<'a>(name: &str, noun: &str, known: impl Iterator<Item = &'a str> + Clone) -> Self {
        let advice = nearest(name, known.clone()).map(|near| format!("did you mean `${near}`?")).unwrap_or_else(|| {
            let known: Vec<_> = known.map(|name| format!("`${name}`")).collect();
            if known.is_empty() { "declare it first".into() } else { format!("use one of {}", known.join(", ")) }
        });
        Self(format!("`${name}` names no {noun}; {advice}"))
    }

    pub(crate) fn stray_constant(text: &str) -> Self {
        Self(format!("the constant {text} can only be an argument of a custom directive; put a keyword in backticks"))
    }

    /// `name` is not among the `known` directives, though it may be one of the `variables` without its `$`.
    pub(crate) fn unknown_directive<'a>(
        name: &str,
        known: &[&str],
        mut variables: impl Iterator<Item = &'a str>,
    ) -> Self {
        let advice = if variables.any(|variable| variable == name) {
            format!("did you mean `${name}`?")
        } else if let Some(near) = nearest(name, known.iter().copied()) {
            format!("did you mean `{near}`?")
        } else {
            "put a keyword in backticks, and `$` before a variable".into()
        };
        Self(format!("`{name}` is not a directive; {advice}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::Error(format!($($message)*))) };
}
pub(crate) use bail;

/// The candidate that `name` is most likely a misspelling of, if any is close. The first wins a tie.
///
/// ```
/// assert_eq!(opdef_format::nearest("fromat", ["name", "format"]), Some("format"));
/// assert_eq!(opdef_format::nearest("colour", ["name", "format"]), None);
/// ```
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    let tolerance = length.div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
