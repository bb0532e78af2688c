//! The addresses of blocks, and branching to them.

use std::collections::HashSet;

use opdef::prelude::*;

use super::global::lookup_global;
use super::switch::{parse_edge, print_edge};
use crate::constraints::Pointer;
use crate::{BlockAddressAttr, BlockTagAttr, FuncOp};

/// Gives the block that holds it a tag, by which `llvm.blockaddress` finds it.
#[op(name = "blocktag", format = "$tag attr-dict")]
pub struct BlockTagOp {
    tag: Attr<BlockTagAttr>,
}

/// The address of a block, for `llvm.indirectbr`.
///
/// ```mlir
/// llvm.func @jump() {
///   %target = llvm.blockaddress <function = @jump, tag = <id = 0>> : !llvm.ptr
///   llvm.indirectbr %target : !llvm.ptr, [^exit]
/// ^exit:
///   llvm.blocktag <id = 0>
///   llvm.return
/// }
/// ```
#[op(
    name = "blockaddress",
    traits = [Pure, ConstantLike],
    interfaces = [SymbolUser],
    format = "$block_addr attr-dict `:` type($res)"
)]
pub struct BlockAddressOp {
    block_addr: Attr<BlockAddressAttr>,
    res: OpResult<Pointer>,
}

impl Fold for BlockAddressOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.block_addr_attr(ir).into())
    }
}

impl SymbolUser for BlockAddressOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let address = self.block_addr(ir);
        let function = lookup_global(ir, symbols, **self, address.function.leaf());
        let Some(function) = function.and_then(|op| op.cast::<FuncOp>(ir)) else {
            return Err(self.error(ir, "must reference a function defined by 'llvm.func'"));
        };
        if !tags(ir, function).any(|tag| tag.tag(ir) == address.tag) {
            return Err(self.error(ir, "expects an existing block label target in the referenced function"));
        }
        Ok(())
    }
}

fn tags(ir: &Ir, function: FuncOp) -> impl Iterator<Item = BlockTagOp> {
    function.body(ir).ops(ir).filter_map(|op| op.cast::<BlockTagOp>(ir))
}

/// Checks that no two blocks of `function` have the same tag.
pub(super) fn verify_tags(ir: &Ir, function: FuncOp) -> Result<()> {
    let mut seen = HashSet::new();
    match tags(ir, function).find(|tag| !seen.insert(tag.tag(ir).id)) {
        Some(tag) => {
            Err(tag.plain_error(ir, format_args!("duplicate block tag '{}' in the same function: ", tag.tag(ir).id)))
        }
        None => Ok(()),
    }
}

/// Goes on with the block at an address, which must be one of its successors.
#[op(
    name = "indirectbr",
    traits = [Pure, Terminator],
    interfaces = [Branch],
    format = "$addr `:` type($addr) `,` custom<Targets>($dests, $succOperands, type($succOperands)) attr-dict"
)]
pub struct IndirectBrOp {
    addr: Operand<Pointer>,
    dests: Variadic<Successor>,
    #[segments = indbr_operand_segments]
    #[name = "succOperands"]
    dest_operands: Variadic<Variadic<Operand<AnyType>>>,
    /// How many arguments each successor gets.
    indbr_operand_segments: Attr<DenseI32ArrayAttr>,
}

impl Branch for IndirectBrOp {}

impl Verify for IndirectBrOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.indbr_operand_segments(ir).len() != self.dests(ir).len() {
            return Err(self.error(ir, "expects number of operand lists to match number of successors"));
        }
        Ok(())
    }
}

/// `[^block(%a : i32), ^other]`
struct Targets;

impl Directive for Targets {
    type Params = (Vec<Block>, Vec<Vec<OperandName>>, Vec<Vec<Type>>);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        Ok(p.collect(Delimiter::Square, parse_edge)?.into_iter().collect())
    }

    fn print(p: &mut OpPrinter<'_>, (dests, operands, _): Printed<'_, Self::Params>) {
        p.text("[");
        for (index, (&dest, operands)) in dests.iter().zip(operands).enumerate() {
            print_edge(p.text(if index > 0 { "," } else { "" }).newline(), dest, operands);
        }
        if !dests.is_empty() {
            p.newline();
        }
        p.text("]");
    }
}
