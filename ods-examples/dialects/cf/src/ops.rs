//! Assertions, and branches with one or two successors.

use opdef::prelude::*;

/// Stops the program with a message unless a condition holds.
///
/// ```mlir
/// func.func @check(%in_bounds: i1) {
///   cf.assert %in_bounds, "the index is out of bounds"
///   return
/// }
/// ```
#[op(traits = [MemWrite], format = "$arg `,` $msg attr-dict")]
pub struct AssertOp {
    /// What must be true.
    arg: Operand<I1>,
    /// What to report if it is not.
    msg: Attr<StrAttr>,
}

/// `^block`, or `^block(%a, %b : i32, f32)`.
#[derive(Debug, Directive)]
#[directive(format = "$dest (`(` $operands^ `:` $types `)`)?")]
pub struct Edge {
    dest: Block,
    operands: Vec<OperandName>,
    types: Vec<Type>,
}

/// Goes on with another block.
///
/// ```mlir
/// func.func @forward(%x: i32) -> i32 {
///   cf.br ^exit(%x : i32)
/// ^exit(%result: i32):
///   return %result : i32
/// }
/// ```
#[op(
    name = "br",
    traits = [Pure, Terminator],
    interfaces = [Branch],
    format = "custom<Edge>($dest, $dest_operands, type($dest_operands)) attr-dict"
)]
pub struct BranchOp {
    /// Where to go.
    dest: Successor,
    /// The arguments of that block.
    dest_operands: Variadic<Operand<AnyType>>,
}

impl Branch for BranchOp {}

/// Goes on with one of two blocks. They may be the same block, with other arguments.
///
/// ```mlir
/// func.func @choose(%first: i1, %a: f32, %b: f32) -> f32 {
///   cf.cond_br %first weights([9, 1]), ^exit(%a : f32), ^exit(%b : f32)
/// ^exit(%chosen: f32):
///   return %chosen : f32
/// }
/// ```
#[op(
    name = "cond_br",
    traits = [AttrSizedOperandSegments, Pure, Terminator],
    interfaces = [Branch, WeightedBranch],
    format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`
              custom<Edge>($true_dest, $true_operands, type($true_operands)) `,`
              custom<Edge>($false_dest, $false_operands, type($false_operands)) attr-dict"
)]
pub struct CondBranchOp {
    /// What decides.
    condition: Operand<I1>,
    /// Where to go if the condition holds.
    true_dest: Successor,
    /// The arguments of that block.
    true_operands: Variadic<Operand<AnyType>>,
    /// Where to go if it does not.
    false_dest: Successor,
    /// The arguments of that block.
    false_operands: Variadic<Operand<AnyType>>,
    /// How likely each way is, compared with the other.
    branch_weights: Option<Attr<DenseI32ArrayAttr>>,
}

impl Branch for CondBranchOp {
    fn taken_successor(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Block> {
        let holds: bool = constants.first().copied()??.cast()?;
        Some(if holds { self.true_dest(ir) } else { self.false_dest(ir) })
    }
}

impl WeightedBranch for CondBranchOp {}
