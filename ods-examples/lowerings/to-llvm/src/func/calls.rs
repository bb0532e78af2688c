//! Calls, returns and the addresses of functions.

use std::collections::HashMap;
use std::sync::Arc;

use opdef::prelude::*;
use opdef::types::{FunctionType, UnrankedMemRefType};
use opdef_func::{CallIndirectOp, CallOp, ConstantOp, ReturnOp};
use opdef_llvm::{self as llvm, CConv};

use super::convention::{Convention, Conventions};
use super::signature::Signature;
use crate::build::{aggregate, member};
use crate::memref::Unranked;
use crate::types::add_typed;

pub(super) fn add(patterns: &mut Patterns, conventions: &Arc<Conventions>) {
    add_with(patterns, conventions, lower_constant);
    add_with(patterns, conventions, lower_direct_call);
    add_with(patterns, conventions, lower_indirect_call);
    add_with(patterns, conventions, lower_return);
}

fn add_with<O: TypedOp>(
    patterns: &mut Patterns,
    conventions: &Arc<Conventions>,
    lower: fn(O, &mut Rewriter<'_>, &Conventions) -> Option<()>,
) {
    let conventions = Arc::clone(conventions);
    add_typed(patterns, move |op: O, rw| lower(op, rw, &conventions));
}

fn lower_constant(op: ConstantOp, rw: &mut Rewriter<'_>, conventions: &Conventions) -> Option<()> {
    // An indirect call cannot know that its callee is an exception.
    if conventions.of(rw, *op, op.value(rw)) != conventions.default {
        return None;
    }
    let ty = op.result_type(rw).cast::<FunctionType>()?;
    Signature::new(ty.inputs(), ty.results(), conventions.default, rw.type_converter()?)?;
    rw.replace(op, llvm::AddressOfOp::build(op.value(rw)))
}

fn lower_direct_call(op: CallOp, rw: &mut Rewriter<'_>, conventions: &Conventions) -> Option<()> {
    let convention = conventions.of(rw, *op, op.callee(rw));
    lower_call(*op, 0, convention, rw, |rw, arguments| {
        llvm::CallOp::direct(op.callee(rw), arguments).no_inline(op.no_inline(rw))
    })
}

fn lower_indirect_call(op: CallIndirectOp, rw: &mut Rewriter<'_>, conventions: &Conventions) -> Option<()> {
    lower_call(*op, 1, conventions.default, rw, |rw, arguments| {
        llvm::CallOp::indirect(rw.converted(op.callee(rw)), arguments)
    })
}

/// Lowers a call whose arguments start at the operand `first`.
fn lower_call(
    op: Op,
    first: usize,
    convention: Convention,
    rw: &mut Rewriter<'_>,
    call: impl Fn(&mut Rewriter<'_>, &[Value]) -> llvm::CallOpDraft,
) -> Option<()> {
    let operands = op.operands(rw)[first..].to_vec();
    let inputs: Vec<Type> = rw.types_of(&operands).collect();
    let outputs: Vec<Type> = op.result_types(rw).collect();
    let signature = Signature::new(&inputs, &outputs, convention, rw.type_converter()?)?;
    let mut arguments = Vec::new();
    for (parameter, operand) in signature.parameters.iter().zip(operands) {
        let value = rw.converted(operand);
        parameter.take_apart(rw, value, &mut arguments);
    }

    let call = call(rw, &arguments)
        .arg_attrs_attr(signature.argument_attrs(rw, op))
        .res_attrs_attr(signature.result_attrs(rw, op));
    let Some(returned) = rw.create(call.returning(signature.returned())).result(rw) else { return rw.erase(op) };
    let mut results = Vec::new();
    for ((parameter, original), index) in signature.results.iter().zip(&outputs).zip(0..) {
        let part =
            if outputs.len() == 1 { returned } else { member(rw, returned, &[index], parameter.part_types()[0]) };
        let mut result = parameter.put_together(rw, &[part]);
        if original.is::<UnrankedMemRefType>() {
            result = Unranked::unpack(rw, result).move_to_stack(rw).pack(rw);
        }
        results.push(result);
    }
    rw.replace(op, results)
}

fn lower_return(op: ReturnOp, rw: &mut Rewriter<'_>, conventions: &Conventions) -> Option<()> {
    let function = op.parent(rw)?.cast::<llvm::FuncOp>(rw)?;
    let convention = conventions.of(rw, *function, function.sym_name(rw));
    let outputs: Vec<Type> = op.operand_types(rw).collect();
    let signature = Signature::new(&[], &outputs, convention, rw.type_converter()?)?;
    let mut parts = Vec::new();
    for ((mut result, parameter), original) in
        rw.converted_operands(op).into_iter().zip(&signature.results).zip(outputs)
    {
        if original.is::<UnrankedMemRefType>() {
            result = Unranked::unpack(rw, result).copy_to_heap(rw).pack(rw);
        }
        parameter.take_apart(rw, result, &mut parts);
    }
    let packed = match parts[..] {
        [only] => Some(only),
        _ => signature.returned().map(|ty| aggregate(rw, ty, &parts)),
    };
    create_return(rw, packed);
    rw.erase(op)
}

pub(super) fn create_return(b: &mut Builder<'_>, result: Option<Value>) {
    let draft = llvm::ReturnOp::build();
    b.create(if let Some(result) = result { draft.arg(result) } else { draft });
}

/// Makes the calls in `module` agree with those of its functions that are variadic or have a convention of their own.
pub(crate) fn adapt_calls(ir: &mut Ir, module: Op) {
    let functions = module.children(ir).filter_map(|op| op.cast::<llvm::FuncOp>(ir));
    let unusual = functions.filter(|function| function.function_type(ir).is_variadic || function.cconv(ir) != CConv::C);
    let unusual: HashMap<Str, llvm::FuncOp> = unusual.map(|function| (function.sym_name(ir), function)).collect();
    if unusual.is_empty() {
        return;
    }
    for call in module.walk(ir).filter_map(|op| op.cast::<llvm::CallOp>(ir)).collect::<Vec<_>>() {
        let Some(callee) = call.callee(ir).and_then(|name| unusual.get(&name)) else { continue };
        if call.nearest_symbol_table(ir) != Some(module) {
            continue;
        }
        call.set_cconv(ir, callee.cconv(ir));
        let ty = callee.function_type(ir);
        if ty.is_variadic {
            ir.set_attr(call, "var_callee_type", Type::from(ty));
        }
    }
}
