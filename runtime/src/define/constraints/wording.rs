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
pub(crate) fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string());
    items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(separator)
}
