//! Ops that forward a value: casts and selections.

use crate::{Ir, Op, Result, Type, Value, interface};

/// An op that gives its first operand another type, with no side effect.
#[interface(verify = verify_cast)]
pub trait CastLike {
    /// Whether the op can turn a value of type `from` into one of type `to`. The verifier asks.
    fn can_cast(&self, from: Type, to: Type) -> bool;
}

fn verify_cast(ir: &Ir, op: Op) -> Result<()> {
    let Some(cast) = op.cast::<dyn CastLike>(ir) else { return Ok(()) };
    match (op.operands(ir), op.results(ir)) {
        (_, []) => Err(op.error(ir, "expected at least one result for cast operation")),
        ([from, ..], [to]) if cast.can_cast(from.ty(ir), to.ty(ir)) => Ok(()),
        (from, to) => {
            let from = describe(ir, from);
            let to = describe(ir, to);
            Err(op.error(ir, format_args!("operand type{from} and result type{to} are cast incompatible")))
        }
    }
}

fn describe(ir: &Ir, values: &[Value]) -> String {
    let types = crate::meaning::verify::quoted(ir.types_of(values));
    match values.len() {
        0 => "s []".into(),
        1 => format!(" {types}"),
        _ => format!("s {types}"),
    }
}

/// An op that picks one of two values by a condition, element by element if the condition is shaped.
#[interface]
pub trait SelectLike {
    /// The condition, the value if it holds, and the value if not. By default the first three operands.
    fn choice(&self, ir: &Ir) -> [Value; 3] {
        self.as_op().operands(ir).first_chunk().copied().unwrap_or([Value::PLACEHOLDER; 3])
    }
}
