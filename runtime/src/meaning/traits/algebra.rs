//! Traits that state laws of an op, which passes may rely on.

use super::SameOperandsAndResultType;
use crate::OpTrait;
use crate::definition::{Condition, Kind, Rule};

const ONE_RESULT: Rule = Rule::new(
    Condition::All(&[Condition::AtLeast(Kind::Result, 1), Condition::AtMost(Kind::Result, 1)]),
    "needs exactly one result; give the op one or remove the trait",
);
const KEEPS_TYPE: Rule = Rule::new(
    Condition::Trait(SameOperandsAndResultType::ID),
    "needs a result that can stand for an operand; add the trait `SameOperandsAndResultType`",
);

/// The order of the operands does not matter.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [Rule::new(
    Condition::AtLeast(Kind::Operand, 2),
    "needs at least two operands to swap; add one or remove the trait",
)])]
pub struct Commutative;

/// `op(op(x))` is `op(x)`, or with two operands, `op(x, x)` is `x`.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [
    Rule::new(
        Condition::All(&[Condition::AtLeast(Kind::Operand, 1), Condition::AtMost(Kind::Operand, 2)]),
        "needs one or two operands; change the fields or remove the trait",
    ),
    ONE_RESULT,
    KEEPS_TYPE,
])]
pub struct Idempotent;

/// `op(op(x))` is `x`.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [
    Rule::new(
        Condition::All(&[Condition::AtLeast(Kind::Operand, 1), Condition::AtMost(Kind::Operand, 1)]),
        "needs exactly one operand; give the op one or remove the trait",
    ),
    ONE_RESULT,
    KEEPS_TYPE,
])]
pub struct Involution;

/// The op still works if the layouts of its memrefs are replaced by the identity.
#[derive(Debug, OpTrait)]
pub struct MemRefsNormalizable;
