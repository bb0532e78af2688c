//! No rewrite goes untested: each canonicalization pattern and folder fires in `tests/mlir/meaning`, on code whose
//! meaning is checked.

use opdef::rewrite::{ConstantLike, Patterns};
use opdef_interpret::{Check, Meanings, Report};

use crate::{CONTEXT, assert_kept};

fn reports() -> Vec<Report> {
    let files = std::fs::read_dir("tests/mlir/meaning").unwrap().map(|entry| entry.unwrap().path());
    let check = |file| {
        let report = assert_kept(Check::new(), &std::fs::read_to_string(&file).unwrap(), "canonicalize");
        report.require_all().unwrap_or_else(|gaps| panic!("{file:?}:\n{gaps}"))
    };
    files.filter(|file| file.is_file()).map(check).collect()
}

#[test]
fn every_pattern_and_folder_fires_under_the_check() {
    let reports = reports();
    let mut untested = Vec::new();
    for (label, root) in Patterns::canonical(&CONTEXT).labels() {
        if !reports.iter().any(|report| report.has_checked_pattern(label, root)) {
            untested.push(format!("the pattern '{label}' on {}", root.map_or("any op", |root| root.as_str())));
        }
    }
    // The folder of a constant only tells its value, and rewrites nothing.
    for name in CONTEXT.ops().filter(|name| name.has_folder() && !name.has_trait::<ConstantLike>()) {
        if !reports.iter().any(|report| report.has_checked_folder(name)) {
            untested.push(format!("the folder of {name}"));
        }
    }
    assert!(untested.is_empty(), "these never fire in tests/mlir/meaning:\n{}", untested.join("\n"));
}

#[test]
fn every_op_that_computes_has_a_meaning() {
    let dialects = ["affine", "arith", "cf", "func", "index", "math", "memref", "scf", "tensor", "ub"];
    // These define symbols, and control never reaches them.
    let definitions = ["func.func", "memref.global"];
    let computing = CONTEXT.ops().filter(|op| dialects.contains(&op.dialect()) && !definitions.contains(&op.as_str()));
    let lacking: Vec<_> = computing.filter(|&op| !Meanings::cover(&CONTEXT, op)).collect();
    assert!(lacking.is_empty(), "these have no meaning: {lacking:?}");
}
