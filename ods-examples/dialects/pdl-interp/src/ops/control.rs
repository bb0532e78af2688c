//! Functions, loops, and the ends of a match.

use opdef::prelude::*;
use opdef_pdl::{AnyHandle, OperationType};

use super::{AnyRange, range_of};

/// The matcher, which is given an op to try, or a rewriter, which is given what a match has found.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Symbol, IsolatedFromAbove], interfaces = [FunctionLike])]
pub struct FuncOp {
    /// The name.
    sym_name: Attr<SymbolNameAttr>,
    /// The types of the handles that it is given.
    function_type: Attr<TypeAttrOf<FunctionType>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of each result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    /// The steps.
    body: Region<MinSizedRegion<1>>,
}

impl Callable for FuncOp {}
impl FunctionLike for FuncOp {}

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        p.function(state)
    }

    fn print(self, _: &Ir, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}

/// Ends the matcher or a rewriter.
///
/// ```mlir
/// pdl_interp.func @example() {
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure, Terminator], format = "attr-dict")]
pub struct FinalizeOp {}

/// Goes on in another block.
///
/// ```mlir
/// pdl_interp.func @example() {
///   pdl_interp.branch ^end
/// ^end:
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure, Terminator], format = "$dest attr-dict")]
pub struct BranchOp {
    /// The block.
    dest: Successor,
}

/// Runs its region for each element of a range.
///
/// ```mlir
/// pdl_interp.func @example(%ops: !pdl.range<operation>) {
///   pdl_interp.foreach %op : !pdl.operation in %ops {
///     pdl_interp.continue
///   } -> ^end
/// ^end:
///   pdl_interp.finalize
/// }
/// ```
#[op(name = "foreach", traits = [Terminator])]
pub struct ForEachOp {
    /// The range.
    values: Operand<AnyRange>,
    /// The steps. Their first block receives the element.
    #[name = "region"]
    body: Region,
    /// Where to go after the last element.
    dest: Successor,
}

impl Syntax for ForEachOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let element = p.typed_argument()?;
        if !p.eat("in") {
            return Err(p.error("expected 'in' after loop variable"));
        }
        let values = p.operand()?;
        let range = range_of(element.ty).ok_or_else(|| p.error("expected a loop variable that is a single handle"))?;
        state.add_operands([p.resolve(values, range)?]).add_region(p.region(&[element])?);
        p.attr_dict(state)?;
        p.expect("->")?;
        state.add_successors([p.successor()?]);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        let element = self.body(ir).arguments(ir);
        p.text(" ").values(element).text(" : ").types_of(element).text(" in ").value(self.values(ir)).text(" ");
        p.region(self.body(ir), RegionStyle::BODY).attr_dict(*self, &[]).text(" -> ").successor(self.dest(ir));
    }
}

impl Verify for ForEachOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        match self.body(ir).arguments(ir) {
            [element] if range_of(element.ty(ir)) == Some(self.values(ir).ty(ir)) => Ok(()),
            [_] => Err(self.error(ir, "operand must be a range of loop variable type")),
            _ => Err(self.error(ir, "requires exactly one argument")),
        }
    }
}

/// Goes on with the next element of the loop around it.
///
/// ```mlir
/// pdl_interp.func @example(%ops: !pdl.range<operation>) {
///   pdl_interp.foreach %op : !pdl.operation in %ops {
///     pdl_interp.continue
///   } -> ^end
/// ^end:
///   pdl_interp.finalize
/// }
/// ```
#[op(traits = [Pure, HasParent<ForEachOp>, Terminator], format = "attr-dict")]
pub struct ContinueOp {}

/// Notes that a pattern has matched, and goes on to look for others.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.record_match @rewriters::@drop(%op : !pdl.operation) : benefit(1), loc([%op]) -> ^end
/// ^end:
///   pdl_interp.finalize
/// }
/// ```
#[op(
    traits = [AttrSizedOperandSegments, Terminator],
    format = "$rewriter (`(` $inputs^ `:` type($inputs) `)`)? `:` `benefit` `(` $benefit `)` `,`
        (`generatedOps` `(` $generatedOps^ `)` `,`)? `loc` `(` `[` $matched_ops `]` `)`
        (`,` `root` `(` $rootKind^ `)`)? attr-dict `->` $dest",
)]
pub struct RecordMatchOp {
    /// What the rewriter is given.
    inputs: Variadic<Operand<AnyHandle>>,
    /// The ops whose locations are fused for new ops.
    matched_ops: Variadic<Operand<OperationType>>,
    /// The function that rewrites the match.
    rewriter: Attr<SymbolRefAttr>,
    /// The name of the pattern's root, if it has one.
    #[name = "rootKind"]
    root_kind: Option<Attr<StrAttr>>,
    /// The names of the ops that the rewriter may create.
    #[name = "generatedOps"]
    generated_ops: Option<Attr<StrArrayAttr>>,
    /// Of two matches, the one with the higher benefit is rewritten.
    benefit: Attr<ConfinedAttr<I16Attr, IntNonNegative>>,
    /// Where to go on.
    dest: Successor,
}
