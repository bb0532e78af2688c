//! Folders and canonicalization patterns.

mod control;
mod linearize;
mod maps;
mod merge_indices;
