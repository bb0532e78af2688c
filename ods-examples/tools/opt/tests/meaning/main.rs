//! Checks by machine that the passes keep the meaning of programs.
//!
//! `cargo test` runs a quick share. All of it runs with
//! `OPDEF_MEANING=full cargo test --release --test meaning`, and `OPDEF_SEED=N` draws other programs.

mod affine;
mod arith;
mod check;
mod control;
mod coverage;
mod expand;
mod math;
mod memref;
mod middle;
mod tensor;
mod writer;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use opdef::Context;
use opdef_interpret::{Check, Report};

/// The dialects, passes and meanings of the tool.
static CONTEXT: LazyLock<Arc<Context>> = LazyLock::new(|| {
    let mut context = opdef_opt::driver().into_context();
    // The mapping of an `scf.forall` is made of `#gpu` attributes.
    context.allow_unregistered_dialects(true);
    Arc::new(context)
});

/// `quick` under plain `cargo test`, and `full` when all is asked for.
fn share<T>(quick: T, full: T) -> T {
    match std::env::var("OPDEF_MEANING").as_deref() {
        Ok("full") => full,
        Ok(other) => panic!("OPDEF_MEANING is `full` or unset, not `{other}`"),
        Err(_) => quick,
    }
}

/// The seeds of the programs to generate: `quick` or `full` of them.
fn seeds(quick: u64, full: u64) -> Range<u64> {
    let first = std::env::var("OPDEF_SEED").map_or(0, |seed| seed.parse().expect("OPDEF_SEED is a number"));
    first..first + share(quick, full)
}

/// Checks `passes` on `text`, and shows the text if they change its meaning.
#[track_caller]
fn assert_kept(check: Check, text: &str, passes: &str) -> Report {
    match check.run_on_text(Arc::clone(&CONTEXT), text, passes) {
        Ok(report) => report,
        Err(error) => panic!("{text}\nunder `{passes}`:\n{error}"),
    }
}
