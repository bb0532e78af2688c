//! What may be inlined into affine loops and conditions.

use opdef::prelude::*;
use opdef::rewrite::ConstantLike;

use crate::validity::{Role, Scope};
use crate::{Affine, AppliesMap, ApplyOp, PrefetchOp, has_affine_body};

impl Inliner for Affine {
    /// The callee's values stop being valid symbols, so only ops that can do without that may come.
    fn allows_destination(&self, ir: &Ir, inlining: &Inlining) -> bool {
        let scope = Scope::around(ir, inlining.call);
        let keeps_role = |(value, role): (Value, Role)| match inlining.argument_for(ir, value) {
            Some(argument) => scope.allows(argument, role),
            None => {
                value.defining_op(ir).is_some_and(|op| op.has_trait::<ConstantLike>(ir) || op.is::<dyn ShapedDim>(ir))
            }
        };
        let may_come = |op: Op| match op.cast::<dyn AppliesMap>(ir).map(|op| op.value_map(ir)) {
            Some(applied) if op.is::<ApplyOp>(ir) => {
                let mut arguments = applied.symbols().iter().filter_map(|&symbol| inlining.argument_for(ir, symbol));
                !arguments.any(|argument| scope.is_only_dim(argument))
            }
            _ if op.is_effect_free(ir) => !op.has_trait::<RecursiveMemoryEffects>(ir),
            Some(access) => !op.is::<PrefetchOp>(ir) && Role::assign(access.map, &access.operands).all(keeps_role),
            None => false,
        };
        inlining.source.single_block(ir).is_some_and(|block| block.ops(ir).all(may_come))
    }

    fn allows_op(&self, ir: &Ir, _: Op, inlining: &Inlining) -> bool {
        inlining.destination.parent(ir).is_some_and(|op| op.has_trait::<AffineScope>(ir) || has_affine_body(ir, op))
    }
}
