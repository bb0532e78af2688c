//! Folders and canonicalization patterns.

mod control;
mod linearize;
mod maps;
mod merge_indices;

use opdef::prelude::*;

use crate::{DelinearizeIndexOp, Sizes};

/// Creates a delinearization, and returns its results.
fn delinearize(builder: &mut Builder, position: Value, sizes: &Sizes) -> Vec<Value> {
    DelinearizeIndexOp::create(builder, position, sizes).multi_index(builder).to_vec()
}
