//! Finding ops by what they are.

use opdef::prelude::*;

use crate::{Failure, OpHandle, Outcome, ReadsPayload, State, TransformOp};

/// Finds the ops that meet all the conditions, among one op and those inside it, inner ops first.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %loops = transform.structured.match interface{LoopLikeInterface} in %op : (!transform.any_op) -> !transform.any_op
///   %sums = transform.structured.match ops{["arith.addi"]} attributes {my.hot} filter_result_type = i32 in %op
///       : (!transform.any_op) -> !transform.any_op
/// }
/// ```
#[op(
    name = "structured.match",
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)?
        (`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)?
        `in` $target attr-dict `:` functional-type($target, results)"
)]
pub struct StructuredMatchOp {
    /// Exactly one op.
    target: Operand<OpHandle>,
    /// The names of which an op must have one.
    ops: Option<Attr<StrArrayAttr>>,
    /// An interface that it must have.
    interface: Option<Attr<MatchedInterface>>,
    /// Attributes that it must have.
    op_attrs: Option<Attr<DictionaryAttr>>,
    /// The type of its only result.
    filter_result_type: Option<Attr<TypeAttr>>,
    /// The type of each operand, or one type for all.
    filter_operand_types: Option<Attr<TypeArrayAttr>>,
    /// The ops found.
    result: OpResult<OpHandle>,
}

/// An interface that [`StructuredMatchOp`] can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(name = "MatchInterfaceEnum", summary = "An interface to match")]
#[non_exhaustive]
pub enum MatchedInterface {
    /// MLIR's structured ops. No op of opdef is one.
    #[keyword = "LinalgOp"]
    Linalg,
    /// MLIR's ops that can be tiled. No op of opdef is one.
    #[keyword = "TilingInterface"]
    Tiling,
    /// [`LoopLike`].
    #[keyword = "LoopLikeInterface"]
    LoopLike,
}

impl TransformOp for StructuredMatchOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let [root] = state.ops(ir, self.target(ir))[..] else {
            return Err(Failure::definite("requires exactly one target handle"));
        };
        let mut found = Vec::new();
        for op in root.walk_post_order(ir).filter(|&op| self.accepts(ir, op)) {
            if self.accepts_operands(ir, op)? {
                found.push(op);
            }
        }
        state.set(self.result(ir), found);
        Ok(())
    }
}

impl StructuredMatchOp {
    fn accepts(self, ir: &Ir, op: Op) -> bool {
        self.ops(ir).is_none_or(|names| names.iter().any(|name| name == op.name(ir).to_str()))
            && self.interface(ir).is_none_or(|it| it == MatchedInterface::LoopLike && op.is::<dyn LoopLike>(ir))
            && self.op_attrs(ir).into_iter().flatten().all(|(name, value)| op.attr(ir, &name) == Some(value))
            && self.filter_result_type(ir).is_none_or(|ty| op.result_types(ir).eq([ty]))
    }

    fn accepts_operands(self, ir: &Ir, op: Op) -> Outcome<bool> {
        match self.filter_operand_types(ir) {
            None => Ok(true),
            Some(types) if types.len() == 1 => Ok(op.operand_types(ir).all(|ty| Some(ty) == types.get(0))),
            Some(types) if types.len() == op.operands(ir).len() => Ok(op.operand_types(ir).eq(types)),
            Some(_) => Err(Failure::definite(
                "If filter_operand_types contains more than a type, then it must contain as much types as the number \
                of operands in the target ops",
            )),
        }
    }
}

/// Keeps the ops of one kind. It does not look inside them.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %calls = select "func.call" in %op : (!transform.any_op) -> !transform.any_op
/// }
/// ```
#[op(
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "$op_name `in` $target attr-dict `:` functional-type(operands, results)"
)]
pub struct SelectOp {
    /// The ops to choose from.
    target: Operand<OpHandle>,
    /// The name of those to keep.
    op_name: Attr<StrAttr>,
    /// The ops kept.
    result: OpResult<OpHandle>,
}

impl TransformOp for SelectOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let ops = state.ops(ir, self.target(ir));
        state.set(self.result(ir), ops.into_iter().filter(|op| op.name(ir).to_str() == self.op_name(ir)));
        Ok(())
    }
}
