//! The meaning of `builtin.unrealized_conversion_cast`.

use opdef::builtin::UnrealizedConversionCastOp;
use opdef::{Attribute, Ir, Type};
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(cast);
}

/// All that is known of such a cast is that the way back undoes it. So a cast of one value to an opaque type
/// wraps the value with its old type, and a cast back to that type unwraps it.
fn cast(op: UnrealizedConversionCastOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if op.operand_types(ir).eq(op.result_types(ir)) {
        return Ok(Flow::Results(machine.get_all(op.inputs(ir))?));
    }
    let unknown = || Fault::unsupported("it does not say how the types correspond");
    let (&[input], &[output]) = (op.inputs(ir), op.outputs(ir)) else { return Err(unknown()) };
    let from = input.ty(ir);
    let to = output.ty(ir);
    match machine.get(input)? {
        Datum::Tuple(wrapped) if is_opaque(from) && wrapped.first() == Some(&tag(to)) => {
            Ok(Flow::Results(wrapped[1..].to_vec()))
        }
        datum if is_opaque(to) && !is_opaque(from) => Ok(Datum::Tuple([tag(from), datum].into()).into()),
        _ => Err(unknown()),
    }
}

/// Whether no op with a meaning here looks into the values of `ty`.
fn is_opaque(ty: Type) -> bool {
    use opdef::types::TypeKind::{None, Opaque, Parametric, Tuple};
    matches!(ty.kind(), None | Tuple(_) | Opaque { .. } | Parametric { .. })
}

fn tag(ty: Type) -> Datum {
    Datum::Attribute(Attribute::from(ty))
}
