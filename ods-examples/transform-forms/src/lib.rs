//! Two sample [normal forms](NormalForm), which show how a crate adds attributes to the `transform` dialect.

#![forbid(unsafe_code)]

use opdef::prelude::*;
use opdef_transform::{Failure, NormalForm, Outcome, Transform};

/// Adds the sample forms to `transform`.
#[derive(Debug, Dialect)]
#[dialect(extends = Transform, attrs = [CountingForm, SingleBlockForm])]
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

/// `#transform.test_counting_normal_form`: always holds, and counts its checks in an attribute of the op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Attribute)]
#[attr_def(mnemonic = "test_counting_normal_form", interfaces = [NormalForm])]
pub struct CountingForm;

impl NormalForm for CountingForm {
    fn check_op(&self, ir: &Ir, op: Op) -> Outcome {
        const COUNT: &str = "test.counting_normal_form_count";
        ir.defer(move |ir| {
            if !op.is_erased(ir) {
                let count = op.attr(ir, COUNT).and_then(Attribute::as_i64).unwrap_or(0);
                ir.set_attr(op, COUNT, Attribute::integer(Type::I64, count.wrapping_add(1)));
            }
        });
        Ok(())
    }
}
