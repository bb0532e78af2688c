//! From ops to some of their operands or results.

use opdef::prelude::*;
use rustc_hash::FxHashSet;

use crate::{AllowedInMatchers, Failure, OpHandle, Outcome, ReadsPayload, State, TransformOp, ValueHandle};

/// Picks values of each op by position.
#[op_family(
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "$target `[` custom<Positions>($raw_position_list, $is_inverted, $is_all) `]` attr-dict
        `:` functional-type(operands, results)"
)]
struct PickValues {
    /// The ops.
    target: Operand<OpHandle>,
    /// The positions. A negative one counts from the end.
    raw_position_list: Attr<DenseI64ArrayAttr>,
    /// Whether all other positions are meant.
    is_inverted: Flag,
    /// Whether all positions are meant.
    is_all: Flag,
    /// The values.
    result: OpResult<ValueHandle>,
}

/// Gives operands of each op. It fails silenceably if a position is out of range.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %last = get_operand %op[-1] : (!transform.any_op) -> !transform.any_value
///   %others = get_operand %op[except(-1)] : (!transform.any_op) -> !transform.any_value
/// }
/// ```
#[op(extends = PickValues, traits = [AllowedInMatchers])]
pub struct GetOperandOp {}

/// Gives results of each op. It fails silenceably if a position is out of range.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %swapped = get_result %op[1, 0] : (!transform.any_op) -> !transform.any_value
///   %each = get_result %op[all] : (!transform.any_op) -> !transform.any_value
/// }
/// ```
#[op(extends = PickValues)]
pub struct GetResultOp {}

macro_rules! pick_values {
    ($($op:ty: $values:ident),*) => {$(
        impl $op {
            fn positions(self, ir: &Ir) -> Positions<'static> {
                Positions { listed: self.raw_position_list(ir), is_inverted: self.is_inverted(ir), is_all: self.is_all(ir) }
            }
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                self.positions(ir).complaint().map_or(Ok(()), |complaint| Err(self.error(ir, complaint)))
            }
        }

        impl TransformOp for $op {
            fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
                let picked = self.positions(ir).pick_each(ir, state.ops(ir, self.target(ir)), Op::$values)?;
                state.set(self.result(ir), picked);
                Ok(())
            }
        }
    )*};
}

pick_values!(GetOperandOp: operands, GetResultOp: results);

/// `all`, `0, -1` or `except(0, -1)`.
struct Positions<'a> {
    listed: &'a [i64],
    is_inverted: bool,
    is_all: bool,
}

impl Positions<'_> {
    fn complaint(&self) -> Option<&'static str> {
        Some(match (self.is_all, self.listed.is_empty()) {
            (true, _) if self.is_inverted => "cannot request both 'all' and 'inverted' values in the list",
            (true, false) => "cannot both request 'all' and specific values in the list",
            (false, true) => "must request specific values in the list if 'all' is not specified",
            // Other repeats are found when the op runs, as they are in MLIR.
            _ if self.listed.windows(2).any(|pair| pair[0] == pair[1]) => "expected the listed values to be unique",
            _ => return None,
        })
    }

    fn pick_each(&self, ir: &Ir, ops: Vec<Op>, values_of: fn(Op, &Ir) -> &[Value]) -> Outcome<Vec<Value>> {
        let mut picked = Vec::new();
        for op in ops {
            let values = values_of(op, ir);
            let indices = self.indices(values.len()).map_err(|message| {
                Failure::silenceable(message)
                    .note(op.location(ir), "while considering positions of this payload operation")
            })?;
            picked.extend(indices.into_iter().map(|index| values[index]));
        }
        Ok(picked)
    }

    fn indices(&self, count: usize) -> Result<Vec<usize>, String> {
        let mut indices = Vec::new();
        let mut seen = FxHashSet::default();
        for &raw in self.listed {
            let position = if raw < 0 { raw + count as i64 } else { raw };
            let which = || format!("{position} (updated from {raw})");
            match usize::try_from(position) {
                Err(_) => return Err(format!("position underflow {}", which())),
                Ok(index) if index >= count => {
                    return Err(format!("position overflow {} for maximum {count}", which()));
                }
                Ok(index) if !seen.insert(index) => return Err(format!("repeated position {}", which())),
                Ok(index) => indices.push(index),
            }
        }
        Ok(if self.is_inverted || self.is_all { (0..count).filter(|it| !seen.contains(it)).collect() } else { indices })
    }
}

impl Directive for Positions<'_> {
    type Params = (DenseI64ArrayAttr, bool, bool);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        if p.eat("all") {
            return Ok((DenseI64ArrayAttr::new(&[]), false, true));
        }
        let is_inverted = p.eat("except");
        let listed = p.collect(if is_inverted { Delimiter::Paren } else { Delimiter::None }, |p| p.integer())?;
        Ok((DenseI64ArrayAttr::new(&listed), is_inverted, false))
    }

    fn print(p: &mut OpPrinter<'_>, (listed, is_inverted, is_all): Printed<'_, Self::Params>) {
        let (open, close) = if is_all {
            ("all", "")
        } else if is_inverted {
            ("except(", ")")
        } else {
            ("", "")
        };
        p.text(open).list(listed.values(), |p, &position| p.integer(position)).text(close);
    }
}
