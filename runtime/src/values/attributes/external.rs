//! The entries of a file's `{-# ... #-}` section that belong to other tools.

use super::Blob;
use crate::Str;

/// A file's `external_resources`, which pass from input to output unread.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExternalResources {
    /// The entries of each owner, in the order of the text.
    pub(crate) groups: Vec<(Str, Vec<(Str, ResourceValue)>)>,
}

#[derive(Clone, Debug)]
pub(crate) enum ResourceValue {
    Bool(bool),
    String(Str),
    Blob(Blob),
}
