//! The text of types. Inside one of this dialect's types, another drops its `!llvm.`.

use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};
use opdef::types::TypeKind;

use super::{ArrayType, FuncType, TargetExtType};
use crate::Llvm;

pub(super) fn parse_nested(p: &mut Parser<'_>) -> Result<Type> {
    if let Some(ty) = p.optional_ty()? {
        return Ok(ty);
    }
    let start = p.location();
    let mnemonic = p.keyword()?;
    let Some(def) = Llvm::DEF.types.iter().find(|def| def.mnemonic == mnemonic) else {
        return Err(p.error_at(start, format_args!("unknown LLVM type: {mnemonic}")));
    };
    Ok(Type::parametric(def, &p.parameters(def, None)?))
}

pub(super) fn print_nested(p: &mut Printer, ty: Type) -> &mut Printer {
    match ty.kind() {
        TypeKind::Parametric { def, params } if def.dialect == Llvm::NAME => {
            p.text(def.mnemonic);
            opdef::stack::grow(|| (def.print)(p, params));
            p
        }
        _ => p.ty(ty),
    }
}

pub(super) fn parse_array(p: &mut Parser<'_>) -> Result<ArrayType> {
    p.expect("<")?;
    let len = p.integer()?;
    p.expect("x")?;
    let element = parse_nested(p)?;
    p.expect(">")?;
    Ok(ArrayType { element, len })
}

pub(super) fn print_array(ty: &ArrayType, p: &mut Printer) {
    print_nested(p.text("<").integer(ty.len).text(" x "), ty.element).text(">");
}

pub(super) fn parse_func(p: &mut Parser<'_>) -> Result<FuncType> {
    p.expect("<")?;
    let mut ty = FuncType { result: parse_nested(p)?, inputs: Vec::new(), is_variadic: false };
    p.expect("(")?;
    let mut has_more = !p.at(")");
    while has_more {
        ty.is_variadic = p.eat("...");
        if ty.is_variadic {
            break;
        }
        ty.inputs.push(parse_nested(p)?);
        has_more = p.eat(",");
    }
    p.expect(")")?;
    p.expect(">")?;
    Ok(ty)
}

pub(super) fn print_func(ty: &FuncType, p: &mut Printer) {
    print_nested(p.text("<"), ty.result).text(" (").list(ty.inputs.iter().copied(), print_nested);
    if ty.is_variadic {
        p.text(if ty.inputs.is_empty() { "..." } else { ", ..." });
    }
    p.text(")>");
}

pub(super) fn parse_target(p: &mut Parser<'_>) -> Result<TargetExtType> {
    p.expect("<")?;
    let mut ty = TargetExtType { name: p.string()?, types: Vec::new(), integers: Vec::new() };
    while p.eat(",") {
        match p.optional_integer()? {
            Some(integer) => ty.integers.push(integer),
            None if ty.integers.is_empty() => ty.types.push(parse_nested(p)?),
            None => return Err(p.error("failed to parse parameter list for target extension type")),
        }
    }
    p.expect(">")?;
    Ok(ty)
}

pub(super) fn print_target(ty: &TargetExtType, p: &mut Printer) {
    p.text("<").string(ty.name);
    for &parameter in &ty.types {
        p.text(", ").ty(parameter);
    }
    for &integer in &ty.integers {
        p.text(", ").integer(integer);
    }
    p.text(">");
}
