//! The meanings of the `ub` dialect.

use opdef::Ir;
use opdef_interpret::{Fault, Flow, Machine, Meanings, Outcome};
use opdef_ub::{PoisonAttr, PoisonOp, UnreachableOp};

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(poison).add(|_: UnreachableOp, _, _| Err(Fault::undefined("control reaches it")));
}

fn poison(op: PoisonOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if !op.value(ir).is::<PoisonAttr>() {
        return Err(Fault::unsupported("its attribute does not say which parts are poison"));
    }
    machine.poison(op.result_type(ir)).map(Flow::from)
}
