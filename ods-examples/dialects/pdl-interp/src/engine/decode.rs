//! The instructions that follow from an op alone.

use opdef::prelude::*;
use opdef_pdl::RangeType;

use super::program::{Getter, Instruction, Item, Label, Probe, Register, Side};
use crate::ops::*;

fn natural(number: i32) -> usize {
    number.unsigned_abs() as usize
}

pub(super) fn types(types: ArrayOf<TypeAttr>) -> Item {
    Item::range(types.iter().map(Item::Type))
}

pub(super) fn getter(ir: &Ir, op: Op) -> Option<Getter> {
    let group = |side, index: Option<i32>| {
        let is_range = op.result_types(ir).any(Type::is::<RangeType>);
        Getter::Group { side, index: index.map(i32::unsigned_abs), is_range }
    };
    (op.cast::<GetAttributeOp>(ir).map(|op| Getter::Attribute(op.key(ir))))
        .or_else(|| op.cast::<GetOperandOp>(ir).map(|op| Getter::One(Side::Operands, natural(op.index(ir)))))
        .or_else(|| op.cast::<GetResultOp>(ir).map(|op| Getter::One(Side::Results, natural(op.index(ir)))))
        .or_else(|| op.cast::<GetOperandsOp>(ir).map(|op| group(Side::Operands, op.index(ir))))
        .or_else(|| op.cast::<GetResultsOp>(ir).map(|op| group(Side::Results, op.index(ir))))
        .or_else(|| op.cast::<ExtractOp>(ir).map(|op| Getter::Element(natural(op.index(ir)))))
        .or_else(|| op.is::<GetDefiningOpOp>(ir).then_some(Getter::DefiningOp))
        .or_else(|| op.is::<GetUsersOp>(ir).then_some(Getter::Users))
        .or_else(|| (op.is::<GetValueTypeOp>(ir) || op.is::<GetAttributeTypeOp>(ir)).then_some(Getter::Type))
}

/// The instruction of a terminator that needs no more than its operands and successors.
pub(super) fn branch(ir: &Ir, op: Op, operands: &[Register], targets: &[Label]) -> Option<Instruction> {
    let name = |name: Str| Item::Name(ir.context().op_name(name));
    let check = |probe, expected| Instruction::Check {
        subject: operands[0],
        probe,
        expected: Box::new(expected),
        yes: targets[0],
        no: targets[1],
    };
    let count = |side, count, at_least| match (Probe::Count(side), natural(count)) {
        (probe, count) if at_least => {
            Instruction::AtLeast { subject: operands[0], probe, count, yes: targets[0], no: targets[1] }
        }
        (probe, count) => check(probe, Item::Count(count)),
    };
    // Reversed, so that the first of two equal cases stays.
    let switch = |probe, cases: Vec<Item>| {
        let cases = Box::new(cases.into_iter().zip(targets[1..].iter().copied()).rev().collect());
        Instruction::Switch { subject: operands[0], probe, cases, otherwise: targets[0] }
    };
    let switch_count = |side, counts: DenseElementsAttr| {
        let count = |count: Attribute| {
            count.as_i64().and_then(|count| count.try_into().ok()).map_or(Item::Count(usize::MAX), Item::Count)
        };
        switch(Probe::Count(side), counts.iter().map(count).collect())
    };
    macro_rules! by_op {
        ($($kind:ident($name:pat) => $instruction:expr,)*) => {
            $(if let Some($name) = op.cast::<$kind>(ir) { Some($instruction) } else)* { None }
        };
    }
    by_op! {
        FinalizeOp(_) => Instruction::Finish,
        BranchOp(_) => Instruction::Jump(targets[0]),
        IsNotNullOp(_) => Instruction::Exists { subject: operands[0], yes: targets[0], no: targets[1] },
        AreEqualOp(_) => Instruction::Equal { one: operands[0], other: operands[1], yes: targets[0], no: targets[1] },
        CheckAttributeOp(op) => check(Probe::Itself, Item::Attribute(op.expected(ir))),
        CheckTypeOp(op) => check(Probe::Itself, Item::Type(op.expected(ir))),
        CheckTypesOp(op) => check(Probe::Itself, types(op.expected(ir))),
        CheckOperationNameOp(op) => check(Probe::Name, name(op.expected(ir))),
        CheckOperandCountOp(op) => count(Side::Operands, op.count(ir), op.at_least(ir)),
        CheckResultCountOp(op) => count(Side::Results, op.count(ir), op.at_least(ir)),
        SwitchAttributeOp(op) => switch(Probe::Itself, op.case_values(ir).iter().copied().map(Item::Attribute).collect()),
        SwitchTypeOp(op) => switch(Probe::Itself, op.case_values(ir).iter().map(Item::Type).collect()),
        SwitchTypesOp(op) => switch(Probe::Itself, op.case_values(ir).iter().map(types).collect()),
        SwitchOperationNameOp(op) => switch(Probe::Name, op.case_values(ir).iter().map(name).collect()),
        SwitchOperandCountOp(op) => switch_count(Side::Operands, op.case_values(ir)),
        SwitchResultCountOp(op) => switch_count(Side::Results, op.case_values(ir)),
    }
}
