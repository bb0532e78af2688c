//! The twin of a function that suits C: `_mlir_ciface_NAME`.
//!
//! It takes each memref as the address of its descriptor. If it has a struct to return, it stores that through a
//! pointer that comes before the other arguments. The twin of a definition calls it. A declaration gets a body that
//! calls its twin, which is defined elsewhere.

use opdef::prelude::*;
use opdef_llvm::{self as llvm, FuncType, Linkage, StructType};

use super::EMIT_C_INTERFACE;
use super::signature::{Parameter, Signature};
use crate::build::{alloca, load, spill};
use crate::types::pointer;

pub(super) fn add(ir: &mut Ir, function: llvm::FuncOp, signature: &Signature) {
    let stored = signature.returned().filter(|ty| ty.is::<StructType>());
    let passed = |parameter: &Parameter| if parameter.is_spread() { pointer(0) } else { parameter.ty };
    let inputs: Vec<Type> =
        stored.map(|_| pointer(0)).into_iter().chain(signature.parameters.iter().map(passed)).collect();
    let ty = FuncType::new(&inputs, signature.returned().filter(|_| stored.is_none()));

    let name = Str::new([b"_mlir_ciface_", function.sym_name(ir).bytes()].concat());
    let draft = llvm::FuncOp::build(name, ty)
        .arg_attrs_attr(argument_attrs(ir, function, signature, stored.is_some()))
        .res_attrs_attr(function.res_attrs_attr(ir))
        .with_attr(EMIT_C_INTERFACE, Attribute::unit());
    let location = function.location(ir);
    let b = &mut Builder::new(ir, InsertPoint::after(function), location);
    let twin = b.create(draft);
    if function.body(b).is_empty(b) {
        b.set_attr(function, "linkage", Linkage::store(Linkage::Private));
        forward_to_twin(b, function, twin, signature, stored);
    } else {
        forward_from_twin(b, function, twin, signature, stored);
    }
}

/// Those of `function`, with one entry for all the fields of a memref.
fn argument_attrs(ir: &Ir, function: llvm::FuncOp, signature: &Signature, stores_result: bool) -> Option<Attribute> {
    let spread = function.arg_attrs_attr(ir)?.cast::<ArrayAttr>()?.elements();
    let mut attrs = Vec::from_iter(stores_result.then(|| Dictionary::empty().into()));
    let mut position = 0;
    for parameter in &signature.parameters {
        attrs.push(*spread.get(position)?);
        position += parameter.part_types().len();
    }
    Some(Attribute::array(&attrs))
}

/// Calls `callee` in the way that it asks for.
fn call(b: &mut Builder<'_>, callee: llvm::FuncOp, arguments: &[Value]) -> Option<Value> {
    let call = llvm::CallOp::direct(callee.sym_name(b), arguments).cconv(callee.cconv(b));
    b.create(call.returning(callee.function_type(b).returned())).result(b)
}

fn forward_from_twin(
    b: &mut Builder<'_>,
    function: llvm::FuncOp,
    twin: llvm::FuncOp,
    signature: &Signature,
    stored: Option<Type>,
) {
    let (entry, mut b) = b.fill(twin.body(b), twin.function_type(b).inputs);
    let mut given = entry.arguments(&b).to_vec();
    let place = stored.map(|_| given.remove(0));
    let mut arguments = Vec::new();
    for (parameter, argument) in signature.parameters.iter().zip(given) {
        let value = if parameter.is_spread() { load(&mut b, argument, parameter.ty) } else { argument };
        parameter.take_apart(&mut b, value, &mut arguments);
    }
    let mut result = call(&mut b, function, &arguments);
    if let Some(place) = place
        && let Some(result) = result.take()
    {
        b.create(llvm::StoreOp::build(result, place));
    }
    super::calls::create_return(&mut b, result);
}

fn forward_to_twin(
    b: &mut Builder<'_>,
    function: llvm::FuncOp,
    twin: llvm::FuncOp,
    signature: &Signature,
    stored: Option<Type>,
) {
    let (entry, mut b) = b.fill(function.body(b), function.function_type(b).inputs);
    let mut parts = entry.arguments(&b).to_vec().into_iter();
    let mut arguments = Vec::from_iter(stored.map(|ty| alloca(&mut b, ty, 1)));
    for parameter in &signature.parameters {
        let own: Vec<Value> = parts.by_ref().take(parameter.part_types().len()).collect();
        let value = parameter.put_together(&mut b, &own);
        arguments.push(if parameter.is_spread() { spill(&mut b, value) } else { value });
    }
    let mut result = call(&mut b, twin, &arguments);
    if let Some(ty) = stored {
        result = Some(load(&mut b, arguments[0], ty));
    }
    super::calls::create_return(&mut b, result);
}
