//! Calls, returns and the addresses of functions.

use std::collections::HashMap;

use opdef::prelude::*;
use opdef::types::UnrankedMemRefType;
use opdef_func::{CallIndirectOp, CallOp, ConstantOp, ReturnOp};
use opdef_llvm::{self as llvm, CConv};

use super::signature::{Signature, packed_type};
use crate::build::{aggregate, member};
use crate::memref::Unranked;
use crate::types::add_typed;

pub(super) fn add(patterns: &mut Patterns) {
    add_typed(patterns, |op: ConstantOp, rw| rw.replace(op, llvm::AddressOfOp::build(op.value(rw))));
    add_typed(patterns, lower_return);
    add_typed(patterns, |op: CallOp, rw| {
        let callee = op.callee(rw);
        let no_inline = op.no_inline(rw);
        lower_call(*op, 0, rw, |arguments| llvm::CallOp::direct(callee, arguments).no_inline(no_inline))
    });
    add_typed(patterns, |op: CallIndirectOp, rw| {
        let callee = rw.converted(op.callee(rw));
        lower_call(*op, 1, rw, |arguments| llvm::CallOp::indirect(callee, arguments))
    });
}

/// Lowers a call whose arguments start at the operand `first`.
fn lower_call(op: Op, first: usize, rw: &mut Rewriter<'_>, call: impl Fn(&[Value]) -> llvm::CallOpDraft) -> Option<()> {
    let operands = op.operands(rw)[first..].to_vec();
    let inputs: Vec<Type> = rw.types_of(&operands).collect();
    let outputs: Vec<Type> = op.result_types(rw).collect();
    let signature = Signature::new(&inputs, &outputs, rw.type_converter()?)?;
    let mut arguments = Vec::new();
    for (parameter, operand) in signature.parameters.iter().zip(operands) {
        let value = rw.converted(operand);
        parameter.take_apart(rw, value, &mut arguments);
    }

    let call = call(&arguments)
        .arg_attrs_attr(signature.argument_attrs(rw, op))
        .res_attrs_attr(signature.result_attrs(rw, op));
    let Some(returned) = rw.create(call.returning(signature.returned())).result(rw) else { return rw.erase(op) };
    let mut results = Vec::new();
    for ((&ty, original), index) in signature.results.iter().zip(&outputs).zip(0..) {
        let mut result = if outputs.len() == 1 { returned } else { member(rw, returned, &[index], ty) };
        if original.is::<UnrankedMemRefType>() {
            result = Unranked::unpack(rw, result).move_to_stack(rw).pack(rw);
        }
        results.push(result);
    }
    rw.replace(op, results)
}

fn lower_return(op: ReturnOp, rw: &mut Rewriter<'_>) -> Option<()> {
    op.parent(rw)?.cast::<llvm::FuncOp>(rw)?;
    let mut results = rw.converted_operands(op);
    for (index, result) in results.iter_mut().enumerate() {
        if Op::operands(*op, rw)[index].ty(rw).is::<UnrankedMemRefType>() {
            *result = Unranked::unpack(rw, *result).copy_to_heap(rw).pack(rw);
        }
    }
    let packed = match results[..] {
        [only] => Some(only),
        _ => packed_type(&rw.types_of(&results).collect::<Vec<_>>()).map(|ty| aggregate(rw, ty, &results)),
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
