//! The names of the dialect's discardable attributes.

/// Marks a symbol table that may hold named sequences.
pub(crate) const WITH_NAMED_SEQUENCE: &str = "transform.with_named_sequence";
/// Names an op that the interpreter may take as the root of the payload.
pub(crate) const TARGET_TAG: &str = "transform.target_tag";
/// Marks an argument of a named sequence whose handle is invalid afterwards.
pub(crate) const CONSUMED: &str = "transform.consumed";
/// Marks an argument of a named sequence whose handle stays valid.
pub(crate) const READONLY: &str = "transform.readonly";
/// Lets handles lose the ops that a transform replaces.
pub(crate) const SILENCE_TRACKING: &str = "transform.silence_tracking_failures";
