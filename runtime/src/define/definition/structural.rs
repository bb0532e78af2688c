//! The traits that shape a definition and the IR itself.

use crate::OpTrait;
use crate::definition::{Condition, Kind, Rule};

/// The op ends its block.
#[derive(Debug, OpTrait)]
pub struct Terminator;

/// Nothing in the op's regions uses a value from outside. Passes can run on such ops in parallel.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION])]
pub struct IsolatedFromAbove;

/// The property `operandSegmentSizes` says how many operands each field has.
#[derive(Debug, OpTrait)]
#[op_trait(conflicts = [SameVariadicOperandSize])]
pub struct AttrSizedOperandSegments;

/// The property `resultSegmentSizes` says how many results each field has.
#[derive(Debug, OpTrait)]
#[op_trait(conflicts = [SameVariadicResultSize])]
pub struct AttrSizedResultSegments;

/// All optional and variadic operand fields have the same size.
#[derive(Debug, OpTrait)]
pub struct SameVariadicOperandSize;

/// All optional and variadic result fields have the same size.
#[derive(Debug, OpTrait)]
pub struct SameVariadicResultSize;

pub(crate) const NEEDS_REGION: Rule =
    Rule::new(Condition::AtLeast(Kind::Region, 1), "needs a region; add a `Region` field, or remove the trait");
