//! Libraries of named sequences.

mod calls;
mod merge;
mod preload;

pub use self::merge::merge_symbols;
pub use self::preload::PreloadLibrary;

pub(crate) use self::calls::verify_calls;
pub(crate) use self::preload::preloaded;
