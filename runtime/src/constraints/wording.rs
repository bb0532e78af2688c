//! How a constraint is described in diagnostics.

/// The source of a constraint's summary.
#[derive(Clone, Copy)]
pub(super) enum Wording {
    /// Composed from the summaries of its parts.
    Composed,
    Text(&'static str),
    Computed(&'static (dyn Fn() -> String + Sync)),
}

impl Wording {
    pub(super) fn or_else(self, compose: impl FnOnce() -> String) -> String {
        match self {
            Self::Composed => compose(),
            Self::Text(text) => text.to_owned(),
            Self::Computed(compute) => compute(),
        }
    }
}

/// The items that are not empty, with `separator` between them.
pub(super) fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string());
    items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(separator)
}

/// `==` for constants.
pub(crate) const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}

/// `Iterator::any` over a slice, for constants.
macro_rules! any {
    ($item:ident in $slice:expr => $test:expr) => {{
        let mut rest: &[_] = $slice;
        loop {
            let [$item, tail @ ..] = rest else { break false };
            if $test {
                break true;
            }
            rest = tail;
        }
    }};
}
pub(super) use any;
