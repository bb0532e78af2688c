//! MLIR's `cf` dialect: branches between the blocks of a region.

#![forbid(unsafe_code)]

mod canonicalize;
mod ops;
mod switch;

use opdef::prelude::*;
use opdef_arith::Arith;
use opdef_ub::Ub;

pub use crate::ops::{AssertOp, BranchOp, CondBranchOp, Edge};
pub use crate::switch::{Cases, SwitchOp};

/// Branches between the blocks of a region.
#[derive(Debug, Dialect)]
#[dialect(name = "cf", ops = [AssertOp, BranchOp, CondBranchOp, SwitchOp], interfaces = [Inliner], depends = [Arith, Ub])]
pub struct Cf;

impl Inliner for Cf {}
