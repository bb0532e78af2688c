//! Traits that say where an op may stand.

use std::marker::PhantomData;

use crate::definition::{Arg, Condition, OpArg, OpShape, Rule, TraitDef};
use crate::{Ir, Op, OpTrait, Result};

const CAN_BE_PARENTS: Rule =
    Rule::new(Condition::ArgOpsHaveRegions, "names an op that has no region, and so is never a parent; name another");

/// The op stands directly in one of the ops that the trait names.
#[derive(Debug, OpTrait)]
#[op_trait(
    args = [A::ARG, B::ARG, C::ARG, D::ARG, E::ARG, F::ARG, G::ARG, H::ARG],
    rules = [CAN_BE_PARENTS],
    structural,
    verify = |ir, op| verify_is_one_of(ir, op, Self::DEF),
)]
#[expect(clippy::type_complexity, reason = "one parameter for each op")]
pub struct HasParent<
    A: OpArg,
    B: OpArg = (),
    C: OpArg = (),
    D: OpArg = (),
    E: OpArg = (),
    F: OpArg = (),
    G: OpArg = (),
    H: OpArg = (),
>(PhantomData<(A, B, C, D, E, F, G, H)>);

/// The op does not stand directly in any of the ops that the trait names. It may have no parent at all.
#[derive(Debug, OpTrait)]
#[op_trait(
    args = [A::ARG, B::ARG, C::ARG, D::ARG, E::ARG, F::ARG, G::ARG, H::ARG],
    rules = [
        CAN_BE_PARENTS,
        Rule::new(
            Condition::NoArgSharedWith(HasParent::<()>::ID),
            "forbids a parent that `HasParent` allows; remove that op from one of them",
        ),
    ],
    structural,
    verify = |ir, op| verify_is_none_of(ir, op, Self::DEF),
)]
#[expect(clippy::type_complexity, reason = "one parameter for each op")]
pub struct HasParentNotOf<
    A: OpArg,
    B: OpArg = (),
    C: OpArg = (),
    D: OpArg = (),
    E: OpArg = (),
    F: OpArg = (),
    G: OpArg = (),
    H: OpArg = (),
>(PhantomData<(A, B, C, D, E, F, G, H)>);

fn names_parent(ir: &Ir, op: Op, def: &TraitDef) -> bool {
    op.parent(ir).is_some_and(|parent| def.args().filter_map(Arg::op).any(|shape| shape.is(parent.name(ir))))
}

/// `'a'`, or `several` and then `'a, b'`.
fn list(def: &TraitDef, several: &str) -> String {
    let names: Vec<String> = def.args().filter_map(Arg::op).map(OpShape::to_string).collect();
    format!("{}'{}'", if names.len() == 1 { "" } else { several }, names.join(", "))
}

pub(crate) fn verify_is_one_of(ir: &Ir, op: Op, def: &TraitDef) -> Result<()> {
    if names_parent(ir, op, def) {
        return Ok(());
    }
    Err(op.error(ir, format_args!("expects parent op {}", list(def, "to be one of "))))
}

pub(crate) fn verify_is_none_of(ir: &Ir, op: Op, def: &TraitDef) -> Result<()> {
    if names_parent(ir, op, def) {
        return Err(op.error(ir, format_args!("expects parent op to not be {}", list(def, "one of "))));
    }
    Ok(())
}
