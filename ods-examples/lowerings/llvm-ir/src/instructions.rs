//! Chooses the instruction for an op, and writes those that only compute.

use opdef::prelude::*;
use opdef::types::VectorType;
use opdef_llvm::constraints::Floats;
use opdef_llvm::layout::bit_size;
use opdef_llvm::{FCmpPredicate, FastMath, ICmpPredicate, Overflow, PointerType, ShuffleVectorOp};

use crate::body::Body;
use crate::refusal;
use crate::text::{list, when};

impl Body<'_, '_> {
    /// What follows the name of the result, or `None` if the op is a hint that is dropped.
    pub(crate) fn instruction(&mut self, op: Op) -> Result<Option<String>> {
        let ir = self.ir;
        let name = op.name(ir).mnemonic();
        let operands = op.operands(ir);
        let flags = flags(ir, op);
        Ok(Some(match name {
            "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "and" | "or" | "xor" | "shl" | "lshr" | "ashr"
            | "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => {
                format!("{name}{flags} {}, {}", self.typed(operands[0])?, self.value(operands[1]))
            }
            "icmp" | "fcmp" => {
                format!("{name}{flags} {} {}, {}", predicate(ir, op), self.typed(operands[0])?, self.value(operands[1]))
            }
            "fneg" | "freeze" | "select" | "extractelement" | "insertelement" => {
                format!("{name}{flags} {}", self.typed_list(operands)?)
            }
            "trunc" | "zext" | "sext" | "fptrunc" | "fpext" | "fptoui" | "fptosi" | "uitofp" | "sitofp" | "ptrtoint"
            | "inttoptr" | "bitcast" | "addrspacecast" => {
                check_cast(ir, op)?;
                let result = op.results(ir)[0];
                // LLVM has no cast from a type to itself but `bitcast`.
                let head = if operands[0].ty(ir) == result.ty(ir) { "bitcast".to_owned() } else { format!("{name}{flags}") };
                format!("{head} {} to {}", self.typed(operands[0])?, self.ty(result)?)
            }
            "extractvalue" | "insertvalue" => {
                let position = op.attr(ir, "position").and_then(DenseI64ArrayAttr::read).unwrap_or_default();
                if position.is_empty() || position.iter().any(|&index| u32::try_from(index).is_err()) {
                    return Err(refusal(format_args!("the position {position:?}")));
                }
                format!("{name} {}, {}", self.typed_list(operands)?, list(position, |index| Ok(index.to_string()))?)
            }
            "shufflevector" if let Some(shuffle) = op.cast::<ShuffleVectorOp>(ir) => {
                format!("{name} {}, {}", self.typed_list(operands)?, mask(ir, shuffle)?)
            }
            "va_arg" => format!("{name} {}, {}", self.typed(operands[0])?, self.ty(op.results(ir)[0])?),
            "blocktag" => return Ok(None),
            "call" | "call_intrinsic" | "inline_asm" => self.call(op)?,
            _ if let Some(intrinsic) = name.strip_prefix("intr.") => return self.intrinsic(op, intrinsic),
            _ if op.has_trait::<Terminator>(ir) || name == "landingpad" => self.control(op)?,
            _ => self.access(op)?,
        }))
    }
}

/// What an op promises or permits, each after a space.
pub(crate) fn flags(ir: &Ir, op: Op) -> String {
    let mut text = String::new();
    for (name, value) in op.name(ir).property_names().iter().zip(op.properties(ir)) {
        let Some(value) = *value else { continue };
        match name.as_str() {
            "isExact" => text += " exact",
            "isDisjoint" => text += " disjoint",
            "nonNeg" => text += " nneg",
            "overflowFlags" => {
                text.extend(Overflow::read(value).unwrap_or_default().iter().flat_map(|flag| [" ", flag.keyword()]));
            }
            "fastmathFlags" if takes_fastmath(ir, op) => {
                text.extend(FastMath::read(value).unwrap_or_default().iter().flat_map(|flag| [" ", flag.keyword()]));
            }
            _ => {}
        }
    }
    text
}

/// LLVM allows such flags on a call or a `select` only if that gives floats.
fn takes_fastmath(ir: &Ir, op: Op) -> bool {
    op.name(ir).mnemonic() == "fcmp" || op.result_types(ir).any(|ty| Floats::DEF.accepts(ty))
}

fn predicate(ir: &Ir, op: Op) -> &'static str {
    let attr = op.attr(ir, "predicate");
    let keyword = match op.name(ir).mnemonic() {
        "icmp" => attr.and_then(ICmpPredicate::read).map(Enum::keyword),
        _ => attr.and_then(FCmpPredicate::read).map(Enum::keyword),
    };
    keyword.unwrap_or_default().trim_start_matches('_')
}

/// Refuses a cast that the dialect lets through and LLVM does not. Any other op passes.
pub(crate) fn check_cast(ir: &Ir, op: Op) -> Result<()> {
    let (&[from], &[to]) = (op.operands(ir), op.results(ir)) else { return Ok(()) };
    let (from, to) = (from.ty(ir), to.ty(ir));
    let width = |ty: Type| bit_size(ty.element_type_or_self());
    let lanes = |ty: Type| ty.cast::<VectorType>().map(|vector| (vector.shape(), vector.is_scalable()));
    let is_valid = match op.name(ir).mnemonic() {
        "bitcast" => from.element_type_or_self().is::<PointerType>() || bit_size(from) == bit_size(to),
        "trunc" | "fptrunc" => lanes(from) == lanes(to) && (from == to || width(from) > width(to)),
        "fpext" => lanes(from) == lanes(to) && (from == to || width(from) < width(to)),
        "fptoui" | "fptosi" | "uitofp" | "sitofp" | "ptrtoint" | "inttoptr" | "addrspacecast" => lanes(from) == lanes(to),
        _ => true,
    };
    if is_valid { Ok(()) } else { Err(refusal(format_args!("'{}' from '{from}' to '{to}'", op.name(ir)))) }
}

fn mask(ir: &Ir, shuffle: ShuffleVectorOp) -> Result<String> {
    let input = shuffle.v1_type(ir);
    let mask = shuffle.mask(ir);
    let ty = format!("<{}{} x i32>", when(input.is_scalable(), "vscale x "), mask.len());
    if input.is_scalable() {
        return Ok(format!("{ty} zeroinitializer"));
    }
    let entries = list(mask, |&index| match i64::from(index) {
        -1 => Ok("i32 poison".to_owned()),
        index @ 0.. if index / 2 < input.shape()[0] => Ok(format!("i32 {index}")),
        _ => Err(refusal(format_args!("the index {index} of a shuffle"))),
    })?;
    Ok(format!("{ty} <{entries}>"))
}
