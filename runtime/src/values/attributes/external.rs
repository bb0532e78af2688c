//! The entries of a file's `{-# ... #-}` section that belong to other tools.

use super::Blob;
use crate::Str;

/// A file's `external_resources`, which pass from input to output unread. See
/// [`Ir::external_resources`](crate::Ir::external_resources).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExternalResources {
    /// The keys and values of each owner, in the order of the file.
    pub groups: Vec<(Str, Vec<(Str, ResourceValue)>)>,
}

/// The value of an external resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResourceValue {
    /// `true` or `false`
    Bool(bool),
    /// `"text"`
    String(Str),
    /// `"0x..."`
    Blob(Blob),
}
