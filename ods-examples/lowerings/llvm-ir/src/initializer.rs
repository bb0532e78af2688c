//! Turns the region of a global into one constant.
//!
//! LLVM has constant expressions for addresses, but not for most arithmetic or for aggregates, so those are evaluated
//! here. Aggregates are shared, and changed in place by their last user, so that a chain of insertions takes linear time.

use std::collections::BTreeMap;
use std::rc::Rc;

use opdef::attributes::ArrayAttr;
use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_llvm::{ConstantOp, ExtractValueOp, GEPOp, InsertElementOp, InsertValueOp, PoisonAttr, UndefAttr, ZeroAttr};
use rustc_hash::FxHashMap;

use crate::constants::{integer, member_count};
use crate::instructions::{check_cast, flags};
use crate::memory::address_computation;
use crate::module::{Exporter, check_foreign_attrs};
use crate::refusal;

/// An expression repeats its operands in full, so its text could double with each op.
const MAX_EXPRESSION: usize = 1 << 16;

#[derive(Clone)]
enum Constant {
    Attr(Attribute),
    Integer(ApInt),
    Expression(Rc<str>),
    /// An aggregate, of which some members have been replaced.
    Patched(Rc<Patched>),
}

#[derive(Clone)]
struct Patched {
    base: Attribute,
    members: BTreeMap<u64, Constant>,
}

/// The member at `index` of the aggregate that `attr` stands for, if it lists its members or they are all alike.
fn attr_member(attr: Attribute, index: u64, ty: Type) -> Option<Attribute> {
    if attr.is::<ZeroAttr>() || attr.is::<UndefAttr>() || attr.is::<PoisonAttr>() {
        return Some(attr);
    }
    match attr.cast::<DenseElementsAttr>() {
        Some(elements) if elements.is_splat() && member_count(ty).is_some() => Some(attr),
        Some(elements) if ty.is_int_or_float() => elements.get(index),
        Some(_) => None,
        None => attr.cast::<ArrayAttr>()?.elements().get(usize::try_from(index).ok()?).copied(),
    }
}

impl Constant {
    fn new(attr: Attribute, ty: Type) -> Self {
        match (attr.cast::<IntegerAttr>(), ty.int_width()) {
            (Some(value), Some(width)) => Self::Integer(ConstantOp::fit(value, width)),
            (_, Some(width)) if attr.is::<ZeroAttr>() => Self::Integer(ApInt::zero(width)),
            _ => Self::Attr(attr),
        }
    }

    /// The member at `index`, whose type is `ty`.
    fn member(&self, index: u64, ty: Type) -> Option<Self> {
        let base = match self {
            Self::Patched(patched) if let Some(member) = patched.members.get(&index) => return Some(member.clone()),
            Self::Patched(patched) => patched.base,
            Self::Attr(attr) => *attr,
            Self::Integer(_) | Self::Expression(_) => return None,
        };
        Some(Self::new(attr_member(base, index, ty)?, ty))
    }

    /// This constant of type `ty`, with `value` at `position`.
    fn insert(self, ty: Type, position: &[i64], value: Self) -> Option<Self> {
        let Some((&index, rest)) = position.split_first() else { return Some(value) };
        let index = u64::try_from(index).ok()?;
        let inner = opdef_llvm::member_type(ty, index).unwrap_or(ty.element_type_or_self());
        let mut patched = match self {
            Self::Patched(patched) => patched,
            Self::Attr(base) => Rc::new(Patched { base, members: BTreeMap::new() }),
            Self::Integer(_) | Self::Expression(_) => return None,
        };
        let Patched { base, members } = Rc::make_mut(&mut patched);
        let old = members.remove(&index).or_else(|| Some(Self::new(attr_member(*base, index, inner)?, inner)))?;
        members.insert(index, opdef::stack::grow(|| old.insert(inner, rest, value))?);
        Some(Self::Patched(patched))
    }
}

impl Exporter<'_> {
    /// The text of what `block` returns.
    pub(crate) fn initializer(&mut self, block: Block) -> Result<String> {
        let ir = self.ir;
        let mut known = FxHashMap::<Value, Constant>::default();
        for op in block.ops(ir) {
            let mut operands = Vec::new();
            for operand in op.operands(ir) {
                operands.extend(if operand.has_one_use(ir) { known.remove(operand) } else { known.get(operand).cloned() });
            }
            let locate = |error: Diagnostic| error.or_at(op.location(ir));
            check_foreign_attrs(ir, op).map_err(locate)?;
            if let (true, [returned]) = (op.has_trait::<Terminator>(ir), operands.as_slice()) {
                return self.spell(returned, op.operands(ir)[0].ty(ir)).map_err(locate);
            }
            let value = self.evaluate(op, operands).map_err(locate)?;
            let value = value.ok_or_else(|| locate(refusal(format_args!("this '{}' in an initializer", op.name(ir)))))?;
            known.insert(op.results(ir)[0], value);
        }
        Err(refusal("an initializer without a value"))
    }

    fn spell(&mut self, constant: &Constant, ty: Type) -> Result<String> {
        match constant {
            Constant::Attr(attr) => self.constant(*attr, ty),
            Constant::Integer(bits) => Ok(integer(bits)),
            Constant::Expression(text) => Ok(text.to_string()),
            Constant::Patched(_) => self.aggregate(ty, |this, index, member| {
                let value = constant.member(index, member);
                this.spell(&value.ok_or_else(|| refusal(format_args!("a changed constant of type '{ty}'")))?, member)
            }),
        }
    }

    /// The one result of `op`, unless it cannot be a constant.
    fn evaluate(&mut self, op: Op, mut operands: Vec<Constant>) -> Result<Option<Constant>> {
        let ir = self.ir;
        let (&[result], "llvm") = (op.results(ir), op.name(ir).dialect()) else { return Ok(None) };
        let ty = result.ty(ir);
        if let Some(attr) = op.constant(ir) {
            return Ok(Some(Constant::new(attr, ty)));
        }
        if let Some(insert) = op.cast::<InsertValueOp>(ir) {
            let value = operands.remove(1);
            return Ok(operands.remove(0).insert(ty, insert.position(ir), value));
        }
        if let (true, [_, _, Constant::Integer(index)]) = (op.is::<InsertElementOp>(ir), operands.as_slice()) {
            let Some(index) = index.to_u64().filter(|&index| Some(index) < member_count(ty)) else { return Ok(None) };
            let value = operands.remove(1);
            return Ok(operands.remove(0).insert(ty, &[index.cast_signed()], value));
        }
        if let Some(extract) = op.cast::<ExtractValueOp>(ir) {
            let start = (operands.remove(0), extract.container_type(ir));
            let found = extract.position(ir).iter().try_fold(start, |(constant, ty), &index| {
                let member = opdef_llvm::member_type(ty, index.cast_unsigned())?;
                Some((constant.member(index.cast_unsigned(), member)?, member))
            });
            return Ok(found.map(|(constant, _)| constant));
        }
        check_cast(ir, op)?;
        if let Some(bits) = ty.int_width().and_then(|width| fold(op.name(ir).mnemonic(), &operands, width)) {
            return Ok(Some(Constant::Integer(bits)));
        }
        self.expression(op, &operands, ty)
    }

    fn expression(&mut self, op: Op, operands: &[Constant], ty: Type) -> Result<Option<Constant>> {
        let ir = self.ir;
        let mut typed = Vec::new();
        for (operand, ty) in operands.iter().zip(op.operand_types(ir)) {
            typed.push(format!("{} {}", self.types.text(ty)?, self.spell(operand, ty)?));
        }
        let text = match op.name(ir).mnemonic() {
            name @ ("add" | "sub" | "xor") => format!("{name}{} ({})", flags(ir, op), typed.join(", ")),
            name @ ("trunc" | "ptrtoint" | "inttoptr" | "bitcast" | "addrspacecast") => {
                format!("{name} ({} to {})", typed[0], self.types.text(ty)?)
            }
            _ => {
                let Some(gep) = op.cast::<GEPOp>(ir) else { return Ok(None) };
                let (head, arguments) = address_computation(ir, gep, &self.types.text(gep.elem_type(ir))?, typed);
                format!("{head} ({arguments})")
            }
        };
        Ok((text.len() <= MAX_EXPRESSION).then(|| Constant::Expression(text.into())))
    }
}

/// The result of an op on integers. Where its flags would make that poison, any value will do.
fn fold(mnemonic: &str, operands: &[Constant], width: u32) -> Option<ApInt> {
    let (lhs, rhs) = match operands {
        [Constant::Integer(only)] => {
            return match mnemonic {
                "zext" => Some(only.zext(width)),
                "sext" => Some(only.sext(width)),
                "trunc" => Some(only.trunc(width)),
                _ => None,
            };
        }
        [Constant::Integer(lhs), Constant::Integer(rhs)] => (lhs, rhs),
        _ => return None,
    };
    let amount = rhs.to_u64().and_then(|amount| u32::try_from(amount).ok()).filter(|&amount| amount < width);
    Some(match mnemonic {
        "add" => lhs + rhs,
        "sub" => lhs - rhs,
        "mul" => lhs * rhs,
        "and" => lhs & rhs,
        "or" => lhs | rhs,
        "xor" => lhs ^ rhs,
        "shl" => lhs.shift_left(amount?),
        "lshr" => lhs.shift_right_unsigned(amount?),
        "ashr" => lhs.shift_right_signed(amount?),
        "udiv" => lhs.div_rem_unsigned(rhs)?.0,
        "urem" => lhs.div_rem_unsigned(rhs)?.1,
        "sdiv" => lhs.div_rem_signed(rhs)?.0,
        "srem" => lhs.div_rem_signed(rhs)?.1,
        _ => return None,
    })
}
