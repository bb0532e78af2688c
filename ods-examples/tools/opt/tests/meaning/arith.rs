//! Small expressions of `arith` ops: all of them in the full check, and a seeded sample in the quick one.

mod expression;
mod operators;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use opdef::Ir;
use opdef::ir::{Cause, Rewrite};
use opdef::num::FloatKind;
use opdef::pass::Pipeline;
use opdef_interpret::Check;

use self::expression::{Choices, Operator, function};
use self::operators::{ALL_FAST_MATH, float_casts, float_ops, integer_casts, integer_ops, wrapping_ops};
use crate::{CONTEXT, assert_kept, seeds, share};

/// How many functions go into one module.
const BATCH: usize = 100;

/// Checks every expression of up to `size` operators, or `quick` of them.
fn check_all(operators: &[Operator], size: usize, quick: u64) {
    match share(Some(quick), None) {
        Some(quick) => check_sample(operators, size, quick, quick),
        None => check(Choices::all(|choices| function(operators, size, choices))),
    }
}

/// Checks `quick` or `full` seeded expressions of up to `size` operators.
fn check_sample(operators: &[Operator], size: usize, quick: u64, full: u64) {
    check(seeds(quick, full).map(|seed| function(operators, size, &mut Choices::seeded(seed))));
}

fn check(mut functions: impl Iterator<Item = String>) {
    // Three arguments of 4 bits get every input in the full check, and so does an 8-bit float.
    let check = Check::new().exhaustive_up_to(share(100, 5_000)).samples(share(24, 200));
    let mut compared = 0;
    loop {
        let batch: Vec<_> = functions.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            break;
        }
        // Running a function costs far more than finding that nothing rewrites it.
        let rewritten = rewritten(&batch).into_iter().map(|position| &batch[position]);
        let report = assert_kept(check, &module(rewritten), "canonicalize,cse");
        compared += report.verdicts().iter().filter(|verdict| verdict.compared > 0).count();
    }
    assert!(compared >= 20, "only {compared} functions were rewritten and compared");
}

/// The functions, one on each line.
fn module<'a>(functions: impl Iterator<Item = &'a String>) -> String {
    functions.enumerate().map(|(position, function)| format!("func.func @f{position}{function}\n")).collect()
}

/// The positions of the functions in which `-canonicalize` rewrites an op.
fn rewritten(functions: &[String]) -> BTreeSet<usize> {
    let mut ir = Ir::new(Arc::clone(&CONTEXT));
    let root = ir.parse(module(functions.iter()), "batch").unwrap();
    let pipeline = Pipeline::parse("builtin.module(canonicalize)", ir.context()).unwrap();
    let positions = Arc::new(Mutex::new(BTreeSet::new()));
    let found = Arc::clone(&positions);
    let watcher = move |ir: &Ir, Rewrite { root, cause, .. }| {
        if let Some((_, line, _)) = root.location(ir).file_position().filter(|_| cause != Cause::Pass) {
            found.lock().unwrap().insert(line as usize - 1);
        }
    };
    ir.watch_rewrites(watcher, |ir| pipeline.run(ir, root)).unwrap();
    std::mem::take(&mut positions.lock().unwrap())
}

fn small_integers() -> Vec<Operator> {
    let ops = (1..=4).flat_map(|width| integer_ops(&format!("i{width}")));
    ops.chain(integer_casts(&[1, 2, 3, 4])).collect()
}

#[test]
fn pairs_of_integer_ops() {
    check_all(&small_integers(), 2, 1_000);
}

/// These keep flags while they merge constants, and are too rare among all pairs for a sample.
#[test]
fn pairs_of_wrapping_ops() {
    check_all(&wrapping_ops("i3"), 2, 1_500);
}

#[test]
fn chains_of_integer_casts() {
    check_all(&integer_casts(&[1, 2, 3, 4, 64, 65]), 3, 300);
}

#[test]
fn larger_integer_expressions() {
    check_sample(&small_integers(), 5, 200, 300_000);
}

#[test]
fn wide_integers() {
    let ops = ["i32", "i64", "i65", "index"].into_iter().flat_map(integer_ops);
    check_sample(&ops.chain(integer_casts(&[1, 32, 64, 65])).collect::<Vec<_>>(), 3, 200, 100_000);
}

#[test]
fn pairs_of_float_ops() {
    check_all(&float_ops(FloatKind::F8E5M2, &["none", "nnan,nsz"]), 2, 200);
}

#[test]
fn float_ops_in_every_format() {
    let ops: Vec<_> = FloatKind::ALL.iter().flat_map(|&format| float_ops(format, ALL_FAST_MATH)).collect();
    check_sample(&ops, 3, 200, 200_000);
}

#[test]
fn pairs_of_float_casts() {
    check_all(&float_casts(&[1, 2, 3, 4, 5, 8, 12, 25, 64]), 2, 400);
}

#[test]
fn comparisons_of_converted_integers() {
    let conversions = float_casts(&[1, 2, 3, 4, 5, 8, 17]).into_iter().filter(|cast| cast.text.contains("itofp"));
    let ops = FloatKind::ALL.iter().flat_map(|&format| float_ops(format, &["none"]));
    let comparisons = ops.filter(|op| op.text.contains("cmpf"));
    check_all(&conversions.chain(comparisons).collect::<Vec<_>>(), 2, 600);
}
