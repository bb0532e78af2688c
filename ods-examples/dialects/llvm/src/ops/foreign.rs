//! Ways to reach what the dialect has no op for: assembly, and intrinsics by name.

use opdef::attributes::ArrayAttr;
use opdef::prelude::*;

use super::call_syntax::{Bundles, Operands, Site, add_bundles, verify_bundles};
use crate::constraints::LlvmType;
use crate::{AsmDialect, FastMath, TailCallKind};

/// Runs a piece of assembly.
///
/// ```mlir
/// %x = llvm.mlir.constant(1 : i32) : i32
/// %y = llvm.inline_asm "bswap $0", "=r,0" %x : (i32) -> i32
/// ```
#[op(
    interfaces = [MemoryEffects],
    format = "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
              (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)?
              (`operand_attrs` `=` $operand_attrs^)? attr-dict
              $asm_string `,` $constraints operands `:` functional-type(operands, results)"
)]
pub struct InlineAsmOp {
    arguments: Variadic<Operand<LlvmType>>,
    asm_string: Attr<StrAttr>,
    /// Where the results and the operands must be, and what else it overwrites.
    constraints: Attr<StrAttr>,
    /// Whether it does more than the constraints say.
    has_side_effects: Flag,
    /// Whether the stack must be aligned as for a call.
    is_align_stack: Flag,
    #[default = TailCallKind::None]
    tail_call_kind: Attr<TailCallKind>,
    asm_dialect: Option<Attr<AsmDialect>>,
    /// A dictionary for each operand, whose `elementtype` says what it points to.
    operand_attrs: Option<Attr<ArrayAttr>>,
    res: Option<OpResult<LlvmType>>,
}

impl MemoryEffects for InlineAsmOp {
    fn list_effects(&self, ir: &Ir) -> Vec<Effect> {
        // A star marks an operand that is reached through memory.
        let constraints = self.constraints(ir);
        if self.has_side_effects(ir) || constraints.contains('*') || constraints.contains("~{memory}") {
            return vec![Effect::write(), Effect::read()];
        }
        Vec::new()
    }
}

impl Verify for InlineAsmOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.tail_call_kind(ir) == TailCallKind::MustTail {
            return Err(self.error(ir, "tail call kind 'musttail' is not supported by this operation"));
        }
        Ok(())
    }
}

/// Calls an intrinsic by its name, which may leave out the types that it is overloaded on.
///
/// ```mlir
/// %cycles = llvm.call_intrinsic "llvm.readcyclecounter"() : () -> i64
/// ```
#[op(traits = [AttrSizedOperandSegments])]
pub struct CallIntrinsicOp {
    intrin: Attr<StrAttr>,
    args: Variadic<Operand<LlvmType>>,
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    /// Lists of values that go with the call and are no arguments.
    #[segments = op_bundle_sizes]
    op_bundle_operands: Variadic<Variadic<Operand<LlvmType>>>,
    op_bundle_sizes: Attr<DenseI32ArrayAttr>,
    /// What each of those lists is for.
    op_bundle_tags: Option<Attr<ArrayAttr>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of the result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    result: Option<OpResult<LlvmType>>,
}

impl Verify for CallIntrinsicOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if !self.intrin(ir).starts_with("llvm.") {
            return Err(self.error(ir, "intrinsic name must start with 'llvm.'"));
        }
        verify_bundles(ir, *self, self.op_bundle_sizes(ir).len())
    }
}

impl Syntax for CallIntrinsicOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        state.set_attr("intrin", <StrAttr as AttrConstraint>::DEF.parse(p, "intrin")?);
        let operands = Operands::parse_arguments(p, None)?;
        let bundles = <Bundles as Directive>::parse(p)?;
        let attrs = p.optional_dictionary()?.unwrap_or_default();
        let segments = [operands.parse_signature(p, state)?, add_bundles(p, state, bundles)?];
        state.set_operand_segments(segments);
        p.add_new_attrs(state, attrs)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        let site = Site { op: *self, pointer: None, arguments: self.args(ir), bundles: self.op_bundle_operands(ir) };
        site.print_head(p, Some(self.intrin_attr(ir)));
        site.print_tail(p);
    }
}
