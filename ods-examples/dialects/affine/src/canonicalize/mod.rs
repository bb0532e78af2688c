//! Folders and canonicalization patterns.

mod control;
mod index;
mod maps;
mod merge_indices;
