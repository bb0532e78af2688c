//! Two sample [normal forms](NormalForm), which show how a crate adds attributes to the `transform` dialect.

#![forbid(unsafe_code)]

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use opdef::prelude::*;
use opdef_transform::{Failure, NormalForm, Outcome, Transform};

/// Adds the sample forms to `transform`.
#[derive(Debug, Dialect)]
#[dialect(extends = Transform, attrs = [CountingForm, SingleBlockForm], setup = |context| _ = context.extension_mut::<Counts>())]
pub struct SampleForms;

/// `#transform.test_single_block_normal_form<nested true>`: every region of the op has exactly one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Attribute)]
#[attr_def(mnemonic = "test_single_block_normal_form", format = "`<` `nested` $nested `>`", interfaces = [NormalForm])]
pub struct SingleBlockForm {
    /// Whether that goes for the ops inside it too.
    pub nested: bool,
}

impl NormalForm for SingleBlockForm {
    fn check_op(&self, ir: &Ir, root: Op) -> Outcome {
        let mut ops = root.walk(ir).take(if self.nested { usize::MAX } else { 1 });
        let Some(op) = ops.find(|op| op.regions(ir).iter().any(|region| region.single_block(ir).is_none())) else {
            return Ok(());
        };
        let message = "normal form test_single_block_normal_form requires payload operations to have a single region";
        Err(Failure::Silenceable(Diagnostic::error(op.location(ir), message)))
    }
}

/// `#transform.test_counting_normal_form`: always holds, and counts its checks of each op in the attribute
/// `test.counting_normal_form_count`, which is written once the passes have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Attribute)]
#[attr_def(mnemonic = "test_counting_normal_form", interfaces = [NormalForm])]
pub struct CountingForm;

impl NormalForm for CountingForm {
    fn check_op(&self, ir: &Ir, op: Op) -> Outcome {
        *Counts::of(ir.context()).entry(op).or_default() += 1;
        Ok(())
    }
}

/// How often each op was checked. A check cannot change the IR, so the numbers wait here.
#[derive(Default)]
struct Counts(Mutex<HashMap<Op, i64>>);

impl Counts {
    fn of(context: &Context) -> MutexGuard<'_, HashMap<Op, i64>> {
        let counts: &Self = context.extension().expect("the context has `SampleForms`");
        counts.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Adds the checks by [`CountingForm`] to the attribute `test.counting_normal_form_count` of each op in `root`.
///
/// # Panics
///
/// If the context lacks [`SampleForms`].
pub fn write_counts(ir: &mut Ir, root: Op) {
    const COUNT: &str = "test.counting_normal_form_count";
    let mut counts = Counts::of(ir.context());
    if counts.is_empty() {
        return;
    }
    let checked: Vec<(Op, i64)> = root.walk(ir).filter_map(|op| counts.remove_entry(&op)).collect();
    drop(counts);
    for (op, checks) in checked {
        let earlier = op.attr(ir, COUNT).and_then(Attribute::as_i64).unwrap_or(0);
        ir.set_attr(op, COUNT, Attribute::integer(Type::I64, earlier.wrapping_add(checks)));
    }
}
