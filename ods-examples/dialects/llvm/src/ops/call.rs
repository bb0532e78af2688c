//! Calling a function, by its name or through a pointer.

use opdef::attributes::ArrayAttr;
use opdef::prelude::*;

use super::call_syntax::{Bundles, Operands, Site, add_bundles, parse_vararg, verify_bundles};
use super::keywords::{keyword_or, print_unless};
use super::memory::Access;
use crate::constraints::{AccessGroups, AliasScopes, LlvmType, TbaaTags};
use crate::types::is;
use crate::{CConv, FastMath, FuncOp, FuncType, IFuncOp, MemoryEffectsAttr, PointerType, TailCallKind};

/// Calls a function. A call to one that takes any number of arguments also spells the function's type.
///
/// ```mlir
/// llvm.func @printf(!llvm.ptr, ...) -> i32
///
/// llvm.func @show(%format: !llvm.ptr, %next: !llvm.ptr) {
///   %x = llvm.call %next() : !llvm.ptr, () -> f64
///   llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
///   llvm.return
/// }
/// ```
#[op(extends = Access, traits = [AttrSizedOperandSegments], interfaces = [Call, SymbolUser])]
pub struct CallOp {
    /// The type of the callee, if that is variadic.
    var_callee_type: Option<Attr<TypeAttrOf<FuncType>>>,
    /// The function. Without it, the first operand points to the function.
    callee: Option<Attr<FlatSymbolRefAttr>>,
    /// That pointer, if any, and then the arguments.
    callee_operands: Variadic<Operand<LlvmType>>,
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    #[name = "CConv"]
    #[default = CConv::C]
    cconv: Attr<CConv>,
    #[name = "TailCallKind"]
    #[default = TailCallKind::None]
    tail_call_kind: Attr<TailCallKind>,
    memory_effects: Option<Attr<MemoryEffectsAttr>>,
    convergent: Flag,
    no_unwind: Flag,
    will_return: Flag,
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
    no_inline: Flag,
    always_inline: Flag,
    inline_hint: Flag,
    result: Option<OpResult<LlvmType>>,
}

impl CallOp {
    /// Describes a call to the function `callee`.
    pub fn direct(callee: impl Into<Str>, arguments: &[Value]) -> CallOpDraft {
        Self::build(arguments, &[] as &[&[Value]]).callee(FlatSymbolRefAttr::new(callee))
    }

    /// Describes a call to the function that `callee` points to.
    pub fn indirect(callee: Value, arguments: &[Value]) -> CallOpDraft {
        Self::build([&[callee], arguments].concat(), &[] as &[&[Value]])
    }
}

impl Call for CallOp {
    fn call_arguments<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        split_callee(self.callee(ir), self.callee_operands(ir)).1
    }
}

/// The pointer to the callee, unless that has a name, and the arguments.
pub(super) fn split_callee(name: Option<Str>, operands: &[Value]) -> (Option<Value>, &[Value]) {
    match (name, operands) {
        (None, [pointer, arguments @ ..]) => (Some(*pointer), arguments),
        _ => (None, operands),
    }
}

impl Syntax for CallOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        state.set_attr("CConv", keyword_or(p, CConv::C));
        state.set_attr("TailCallKind", keyword_or(p, TailCallKind::None));
        let operands = Operands::parse(p, state)?;
        parse_vararg(p, state)?;
        let bundles = <Bundles as Directive>::parse(p)?;
        let attrs = p.optional_dictionary()?.unwrap_or_default();
        let segments = [operands.parse_signature(p, state)?, add_bundles(p, state, bundles)?];
        state.set_operand_segments(segments);
        p.add_new_attrs(state, attrs)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        print_unless(p, self.cconv(ir), CConv::C);
        print_unless(p, self.tail_call_kind(ir), TailCallKind::None);
        let (pointer, arguments) = split_callee(self.callee(ir), self.callee_operands(ir));
        let site = Site { op: *self, pointer, arguments, bundles: self.op_bundle_operands(ir) };
        site.print_head(p, self.callee_attr(ir));
        site.print_tail(p);
    }
}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_bundles(ir, *self, self.op_bundle_sizes(ir).len())
    }
}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        verify_variadic(ir, **self, self.var_callee_type(ir), self.call_arguments(ir))?;
        let Some(name) = self.callee(ir) else {
            return match self.callee_operands(ir).first().map(|pointer| pointer.ty(ir)) {
                None => Err(self.error(ir, "must have either a `callee` attribute or at least an operand")),
                Some(ty) if is::<PointerType>(ty) => Ok(()),
                Some(_) => Err(self.error(ir, "indirect call expects a pointer as callee: <<NULL TYPE>>")),
            };
        };
        let Some(callee) = symbols.resolve(ir, **self, FlatSymbolRefAttr::new(name)) else {
            return Err(self.error(ir, format_args!("'{name}' does not reference a symbol in the current scope")));
        };
        let ty = if let Some(function) = callee.cast::<FuncOp>(ir) {
            self.verify_debug_location(ir, function)?;
            function.function_type(ir)
        } else if let Some(ifunc) = callee.cast::<IFuncOp>(ir) {
            let ty = ifunc.i_func_type(ir);
            ty.cast().ok_or_else(|| self.error(ir, format_args!("callee does not have a functional type: '{ty}'")))?
        } else {
            return Err(self.error(ir, format_args!("'{name}' does not reference a valid LLVM function or IFunc")));
        };
        self.check_against(ir, &ty).map_err(|message| self.error(ir, message))
    }
}

impl CallOp {
    /// LLVM needs to know where a call stands to describe the code that it inlines there.
    fn verify_debug_location(self, ir: &Ir, callee: FuncOp) -> Result<()> {
        let has_subprogram = |function: FuncOp| function.subprogram(ir).is_some();
        let needs_location = !callee.is_external(ir) && has_subprogram(callee);
        if self.location(ir).is_unknown() && needs_location && self.enclosing::<FuncOp>(ir).is_some_and(has_subprogram)
        {
            let message =
                "inlinable function call in a function with a DISubprogram location must have a debug location";
            return Err(self.plain_error(ir, message));
        }
        Ok(())
    }

    fn check_against(self, ir: &Ir, callee: &FuncType) -> Result<(), String> {
        let arguments = self.call_arguments(ir);
        let (found, needed) = (arguments.len(), callee.inputs.len());
        if callee.is_variadic && self.var_callee_type_attr(ir).is_none() {
            return Err("missing var_callee_type attribute for vararg call".into());
        }
        if !callee.is_variadic && found != needed {
            return Err(format!("incorrect number of operands ({found}) for callee (expecting: {needed})"));
        }
        if found < needed {
            return Err(format!(
                "incorrect number of operands ({found}) for varargs callee (expecting at least: {needed})"
            ));
        }
        for (index, (found, &needed)) in ir.types_of(arguments).zip(&callee.inputs).enumerate() {
            if found != needed {
                return Err(format!("operand type mismatch for operand {index}: '{found}' != '{needed}'"));
            }
        }
        match (self.result_type(ir), callee.returned()) {
            (None, Some(_)) => Err("expected function call to produce a value".into()),
            (Some(_), None) => Err("calling function with void result must not produce values".into()),
            (Some(found), Some(needed)) if found != needed => {
                Err(format!("result type mismatch: '{found}' != '{needed}'"))
            }
            _ => Ok(()),
        }
    }
}

/// Checks a call against the type of the variadic callee that it spells.
pub(super) fn verify_variadic(ir: &Ir, op: Op, callee: Option<FuncType>, arguments: &[Value]) -> Result<()> {
    let Some(callee) = callee else { return Ok(()) };
    if !callee.is_variadic {
        return Err(op.error(ir, "expected var_callee_type to be a variadic function type"));
    }
    if callee.inputs.len() > arguments.len() {
        return Err(
            op.error(ir, format_args!("expected var_callee_type to have at most {} parameters", arguments.len()))
        );
    }
    if let Some((needed, found)) = callee.inputs.iter().zip(ir.types_of(arguments)).find(|&(&a, b)| a != b) {
        return Err(op.error(ir, format_args!("var_callee_type parameter type mismatch: '{needed}' != '{found}'")));
    }
    match op.result_types(ir).next() {
        None if callee.returned().is_some() => Err(op.error(ir, "expected var_callee_type to return void")),
        Some(found) if found != callee.result => {
            Err(op.error(ir, format_args!("var_callee_type return type mismatch: '{}' != '{found}'", callee.result)))
        }
        _ => Ok(()),
    }
}
