//! The meanings of the `func` dialect.

use opdef::attributes::SymbolRefAttr;
use opdef::{Attribute, Ir};
use opdef_func::{CallIndirectOp, CallOp, ConstantOp, ReturnOp};
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(call).add(call_indirect).add(constant).add(crate::exit::<ReturnOp>);
}

fn call(op: CallOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let callee = machine.resolve(*op, SymbolRefAttr::new(op.callee(ir), &[]))?;
    let arguments = machine.get_all(op.operands(ir))?;
    machine.call(callee, arguments).map(Flow::Results)
}

fn call_indirect(op: CallIndirectOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let callee = match machine.get(op.callee(ir))? {
        Datum::Attribute(name) if let Some(name) = name.cast::<SymbolRefAttr>() => machine.resolve(*op, name)?,
        Datum::Poison => return Err(Fault::undefined("it calls poison")),
        other => return Err(Fault::unsupported(format_args!("{other} is not a function"))),
    };
    let arguments = machine.get_all(op.callee_operands(ir))?;
    machine.call(callee, arguments).map(Flow::Results)
}

fn constant(op: ConstantOp, ir: &Ir, _: &mut Machine<'_>) -> Outcome<Flow> {
    Ok(Datum::Attribute(Attribute::symbol_ref(op.value(ir))).into())
}
