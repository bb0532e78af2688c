//! Calls that may unwind, and the code that handles that.

use opdef::attributes::ArrayAttr;
use opdef::prelude::*;

use super::call::{split_callee, verify_variadic};
use super::call_syntax::{Bundles, Operands, Site, add_bundles, parse_vararg, verify_bundles};
use super::keywords::{attr_dict, keyword_or, print_unless};
use super::switch::{parse_edge, print_edge};
use crate::constraints::LlvmType;
use crate::types::is;
use crate::{AddressOfOp, ArrayType, BitcastOp, CConv, FuncOp, FuncType, ZeroOp};

/// Calls a function, and goes on with one block if it returns and with another if it unwinds.
///
/// ```mlir
/// llvm.func @risky() -> i32
/// llvm.func @__gxx_personality_v0(...) -> i32
///
/// llvm.func @guarded() -> i32 attributes {personality = @__gxx_personality_v0} {
///   %x = llvm.invoke @risky() to ^done unwind ^failed : () -> i32
/// ^done:
///   llvm.return %x : i32
/// ^failed:
///   %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
///   llvm.resume %exception : !llvm.struct<(ptr, i32)>
/// }
/// ```
#[op(traits = [AttrSizedOperandSegments, Terminator], interfaces = [Branch, Call, WeightedBranch])]
pub struct InvokeOp {
    /// The type of the callee, if that is variadic.
    var_callee_type: Option<Attr<TypeAttrOf<FuncType>>>,
    /// The function. Without it, the first operand points to the function.
    callee: Option<Attr<FlatSymbolRefAttr>>,
    /// That pointer, if any, and then the arguments.
    callee_operands: Variadic<Operand<LlvmType>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of the result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    #[name = "normalDest"]
    normal_dest: Successor,
    #[name = "normalDestOperands"]
    normal_operands: Variadic<Operand<LlvmType>>,
    /// A block that starts with `llvm.landingpad`.
    #[name = "unwindDest"]
    unwind_dest: Successor,
    #[name = "unwindDestOperands"]
    unwind_operands: Variadic<Operand<LlvmType>>,
    /// How likely each way is, compared with the other.
    branch_weights: Option<Attr<DenseI32ArrayAttr>>,
    #[name = "CConv"]
    #[default = CConv::C]
    cconv: Attr<CConv>,
    /// Lists of values that go with the call and are no arguments.
    #[segments = op_bundle_sizes]
    op_bundle_operands: Variadic<Variadic<Operand<LlvmType>>>,
    op_bundle_sizes: Attr<DenseI32ArrayAttr>,
    /// What each of those lists is for.
    op_bundle_tags: Option<Attr<ArrayAttr>>,
    result: Option<OpResult<LlvmType>>,
}

impl Branch for InvokeOp {
    fn for_each_forwarded(&self, ir: &Ir, visit: &mut dyn FnMut(std::ops::Range<usize>)) {
        let start = self.callee_operands(ir).len();
        let middle = start + self.normal_operands(ir).len();
        visit(start..middle);
        visit(middle..middle + self.unwind_operands(ir).len());
    }

    fn set_forwarded(&self, ir: &mut Ir, lists: &[Vec<Value>]) {
        let [normal, unwind] = lists else { panic!("an 'llvm.invoke' has two successors") };
        self.set_normal_operands(ir, normal);
        self.set_unwind_operands(ir, unwind);
    }
}

impl Call for InvokeOp {
    fn call_arguments<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        split_callee(self.callee(ir), self.callee_operands(ir)).1
    }
}

impl WeightedBranch for InvokeOp {}

impl Verify for InvokeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_variadic(ir, *self, self.var_callee_type(ir), self.call_arguments(ir))?;
        let Some(first) = self.unwind_dest(ir).first_op(ir) else {
            return Err(self.plain_error(ir, "must have at least one operation in unwind destination"));
        };
        if !first.is::<LandingpadOp>(ir) {
            let message = "first operation in unwind destination should be a llvm.landingpad operation";
            return Err(self.plain_error(ir, message));
        }
        if self.callee(ir).is_none() && self.callee_operands(ir).is_empty() {
            return Err(self.error(ir, "must have either a `callee` attribute or at least an operand"));
        }
        verify_bundles(ir, *self, self.op_bundle_sizes(ir).len())
    }
}

impl Syntax for InvokeOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        state.set_attr("CConv", keyword_or(p, CConv::C));
        let operands = Operands::parse(p, state)?;
        let normal = parse_way(p, state, "to")?;
        let unwind = parse_way(p, state, "unwind")?;
        parse_vararg(p, state)?;
        let bundles = <Bundles as Directive>::parse(p)?;
        let attrs = p.optional_dictionary()?.unwrap_or_default();

        let callee_operands = operands.parse_signature(p, state)?;
        state.add_operands(normal.iter().chain(&unwind).copied());
        let bundle_operands = add_bundles(p, state, bundles)?;
        state.set_operand_segments([callee_operands, normal.len(), unwind.len(), bundle_operands]);
        p.add_new_attrs(state, attrs)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        print_unless(p, self.cconv(ir), CConv::C);
        let (pointer, arguments) = split_callee(self.callee(ir), self.callee_operands(ir));
        let site = Site { op: *self, pointer, arguments, bundles: self.op_bundle_operands(ir) };
        site.print_head(p, self.callee_attr(ir));
        print_edge(p.text(" to "), self.normal_dest(ir), self.normal_operands(ir));
        print_edge(p.text(" unwind "), self.unwind_dest(ir), self.unwind_operands(ir));
        site.print_tail(p);
    }
}

/// Reads `keyword ^block(%a : i32)`, adds the successor, and returns its arguments.
fn parse_way(p: &mut OpParser<'_>, state: &mut OpState, keyword: &str) -> Result<Vec<Value>> {
    p.expect(keyword)?;
    let start = p.location();
    let (dest, names, types) = parse_edge(p)?;
    state.add_successors([dest]);
    Ok(p.resolve_all(&names, &types, start)?.into_vec())
}

/// Receives an exception.
#[op]
pub struct LandingpadOp {
    /// Whether it receives every exception, and not only those that a clause matches.
    cleanup: Flag,
    /// Constants: a pointer catches one type of exception, and an array catches all but the types in it.
    clauses: Variadic<Operand<LlvmType>>,
    res: OpResult<LlvmType>,
}

impl Verify for LandingpadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.enclosing::<FuncOp>(ir).is_some_and(|function| function.personality(ir).is_none()) {
            return Err(self.plain_error(ir, "llvm.landingpad needs to be in a function with a personality"));
        }
        if !self.cleanup(ir) && self.clauses(ir).is_empty() {
            let message = "landingpad instruction expects at least one clause or cleanup attribute";
            return Err(self.plain_error(ir, message));
        }
        for (index, &clause) in self.clauses(ir).iter().enumerate() {
            let is_address = |value: Value| value.defined_by::<AddressOfOp>(ir).is_some();
            if is::<ArrayType>(clause.ty(ir)) || is_address(clause) || clause.defined_by::<ZeroOp>(ir).is_some() {
                continue;
            }
            let Some(cast) = clause.defined_by::<BitcastOp>(ir) else {
                let message = format!("clause #{index} is not a known constant - null, addressof, bitcast");
                return Err(self.plain_error(ir, message));
            };
            if !is_address(cast.arg(ir)) {
                let note = "global addresses expected as operand to bitcast used in clauses for landingpad";
                return Err(self.plain_error(ir, "constant clauses expected").note(cast.location(ir), note));
            }
        }
        Ok(())
    }
}

impl Syntax for LandingpadOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        if p.eat("cleanup") {
            state.set_attr("cleanup", Attribute::unit());
        }
        while p.eat("(") {
            if !p.eat("filter") {
                p.expect("catch")?;
            }
            let name = p.operand()?;
            let ty = p.colon_type()?;
            state.add_operands([p.resolve(name, ty)?]);
            p.expect(")")?;
        }
        attr_dict(p, state)?;
        state.add_result_types([p.colon_type()?]);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        p.text(if self.cleanup(ir) { " cleanup " } else { " " });
        for &clause in self.clauses(ir) {
            let ty = clause.ty(ir);
            p.text(if is::<ArrayType>(ty) { "(filter " } else { "(catch " })
                .value(clause)
                .text(" : ")
                .ty(ty)
                .text(") ");
        }
        p.attr_dict(*self, &["cleanup"]).text(": ").ty(self.res_type(ir));
    }
}

/// Goes on unwinding, with what `llvm.landingpad` received.
#[op(traits = [Terminator], format = "$value attr-dict `:` type($value)")]
pub struct ResumeOp {
    value: Operand<LlvmType>,
}

/// Checks that all the exceptions in `function` have one type.
pub(super) fn verify_exception_types(ir: &Ir, function: FuncOp) -> Result<()> {
    let mut first = None;
    // Only the ends of blocks are looked at, which is where these ops can stand.
    for op in function.body(ir).blocks(ir).flat_map(|block| [block.first_op(ir), block.last_op(ir)]).flatten() {
        let (ty, complaint) = if let Some(pad) = op.cast::<LandingpadOp>(ir) {
            (pad.res_type(ir), "'llvm.landingpad' should have a consistent result type inside a function")
        } else if let Some(resume) = op.cast::<ResumeOp>(ir) {
            (resume.value_type(ir), "'llvm.resume' should have a consistent input type inside a function")
        } else {
            continue;
        };
        if *first.get_or_insert(ty) != ty {
            return Err(function.plain_error(ir, complaint));
        }
    }
    Ok(())
}
