//! What can take the place of an op.

use smallvec::{SmallVec, smallvec};

use super::{Rewriter, Root};
use crate::ir::Draft;
use crate::{Attribute, Op, Value};

pub(super) type Values = SmallVec<[Value; 2]>;

/// What [`Rewriter::replace`] takes:
///
/// - a value, or an array, a `Vec` or a slice of values;
/// - an op, for its results;
/// - a draft, `SomeOp::build(..)`, which is created. If its result types are neither given nor implied, they are
///   those of the op that it replaces;
/// - an [`struct@Attribute`], which the replaced op's dialect turns into a constant.
///
/// `Kind` only tells these apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot replace an op",
    note = "give a value, a list of values, an op, `SomeOp::build(..)` or an `Attribute`"
)]
pub trait Replacement<Kind> {
    #[doc(hidden)]
    fn into_values(self, rewriter: &mut Rewriter<'_>, old: Op) -> Option<Values>;
}

#[diagnostic::do_not_recommend]
impl Replacement<Value> for Value {
    fn into_values(self, _: &mut Rewriter<'_>, _: Op) -> Option<Values> {
        Some(smallvec![self])
    }
}

#[diagnostic::do_not_recommend]
impl<L: AsRef<[Value]>> Replacement<&[Value]> for L {
    fn into_values(self, _: &mut Rewriter<'_>, _: Op) -> Option<Values> {
        Some(self.as_ref().into())
    }
}

#[diagnostic::do_not_recommend]
impl<R: Root> Replacement<Op> for R {
    fn into_values(self, rewriter: &mut Rewriter<'_>, _: Op) -> Option<Values> {
        Some(self.into_op().results(rewriter).into())
    }
}

#[diagnostic::do_not_recommend]
impl<D: Draft> Replacement<()> for D {
    fn into_values(self, rewriter: &mut Rewriter<'_>, old: Op) -> Option<Values> {
        let mut state = self.into_state();
        if state.infers_results && !state.name().infers_result_types() {
            state.infers_results = false;
            for index in 0..old.results(rewriter).len() {
                state.result_types.extend(rewriter.type_parts(old.results(rewriter)[index].ty(rewriter)));
            }
        }
        Some(rewriter.create_from(state).results(rewriter).into())
    }
}

#[diagnostic::do_not_recommend]
impl Replacement<Attribute> for Attribute {
    fn into_values(self, rewriter: &mut Rewriter<'_>, old: Op) -> Option<Values> {
        let ty = old.result_types(rewriter).next().map(|ty| rewriter.convert_type(ty));
        match ty.and_then(|ty| rewriter.constant_for(old, self, ty)) {
            Some(constant) => Some(smallvec![constant]),
            None => {
                let reason = format_args!("cannot be replaced by {self}, for which its dialect has no constant");
                rewriter.fail(old.error(rewriter, reason))
            }
        }
    }
}
