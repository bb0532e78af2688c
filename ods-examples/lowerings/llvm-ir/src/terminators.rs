//! The instructions that pass control to another block, and the one that receives an exception.

use opdef::prelude::*;
use opdef_llvm::{ArrayType, BrOp, CondBrOp, IndirectBrOp, InvokeOp, LandingpadOp, ResumeOp, ReturnOp, SwitchOp, UnreachableOp};
use rustc_hash::FxHashSet;

use crate::body::Body;
use crate::refusal;
use crate::text::{list, when};

impl Body<'_, '_> {
    pub(crate) fn control(&mut self, op: Op) -> Result<String> {
        let ir = self.ir;
        let targets = self.targets.remove(&op).unwrap_or_default();
        let labels: Vec<_> = targets.iter().map(|target| format!("label %{target}")).collect();
        let text = if let Some(exit) = op.cast::<ReturnOp>(ir) {
            format!("ret {}", exit.arg(ir).map_or(Ok("void".to_owned()), |value| self.typed(value))?)
        } else if op.is::<BrOp>(ir) {
            format!("br {}", labels[0])
        } else if let Some(branch) = op.cast::<CondBrOp>(ir) {
            format!("br {}, {}", self.typed(branch.condition(ir))?, labels.join(", "))
        } else if let Some(switch) = op.cast::<SwitchOp>(ir) {
            self.switch(switch, &labels)?
        } else if let Some(branch) = op.cast::<IndirectBrOp>(ir) {
            format!("indirectbr {}, [{}]", self.typed(branch.addr(ir))?, labels.join(", "))
        } else if op.is::<InvokeOp>(ir) {
            format!("{} to {} unwind {}", self.call(op)?, labels[0], labels[1])
        } else if let Some(resume) = op.cast::<ResumeOp>(ir) {
            format!("resume {}", self.typed(resume.value(ir))?)
        } else if let Some(pad) = op.cast::<LandingpadOp>(ir) {
            self.landing_pad(pad)?
        } else if op.is::<UnreachableOp>(ir) {
            "unreachable".to_owned()
        } else {
            return Err(refusal(format_args!("'{}'", op.name(ir))));
        };

        let weights = op.cast::<dyn WeightedBranch>(ir).map_or(&[][..], |branch| branch.weights(ir));
        if weights.is_empty() {
            return Ok(text);
        }
        let weights = list(weights, |weight| Ok(format!("i32 {weight}")))?;
        Ok(format!("{text}, !prof !{}", self.module.metadata.tuple(&format!("!\"branch_weights\", {weights}"))))
    }

    fn switch(&mut self, switch: SwitchOp, labels: &[String]) -> Result<String> {
        let value = switch.value(self.ir);
        let mut text = format!("switch {}, {} [\n", self.typed(value)?, labels[0]);
        let mut seen = FxHashSet::default();
        for (case, label) in switch.case_values(self.ir).into_iter().flat_map(DenseElementsAttr::iter).zip(&labels[1..]) {
            let constant = self.module.constant(case, value.ty(self.ir))?;
            if !seen.insert(case) {
                return Err(refusal(format_args!("a switch with two cases for {constant}")));
            }
            text += &format!("    {} {constant}, {label}\n", self.ty(value)?);
        }
        Ok(text + "  ]")
    }

    fn landing_pad(&mut self, pad: LandingpadOp) -> Result<String> {
        let ir = self.ir;
        let mut text = format!("landingpad {}{}", self.ty(pad.res(ir))?, when(pad.cleanup(ir), " cleanup"));
        for &clause in pad.clauses(ir) {
            if clause.constant(ir).is_none() {
                return Err(refusal("a clause of a landing pad that is not one constant op"));
            }
            let kind = if clause.ty(ir).is::<ArrayType>() { "filter" } else { "catch" };
            text += &format!(" {kind} {}", self.typed(clause)?);
        }
        Ok(text)
    }
}
