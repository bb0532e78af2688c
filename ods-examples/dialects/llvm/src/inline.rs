//! What may be inlined.

use opdef::prelude::*;

use crate::{BlockTagOp, BrOp, CallOp, FuncOp, Linkage, Llvm, NoAliasScopeDeclOp, TailCallKind, VaStartOp};

/// Argument attributes under which the callee gets memory of its own, and not what the caller points to.
const COPIES: [&str; 3] = ["llvm.byval", "llvm.inalloca", "llvm.preallocated"];

/// Function attributes of LLVM IR that rule inlining out.
const FORBIDDING: [&str; 5] = ["noduplicate", "presplitcoroutine", "returns_twice", "strictfp", "noinline"];

impl Inliner for Llvm {
    fn allows_call(&self, ir: &Ir, call: Op, callee: Op) -> bool {
        let (Some(call), Some(callee)) = (call.cast::<CallOp>(ir), callee.cast::<FuncOp>(ir)) else { return false };
        let ty = callee.function_type(ir);
        let copies = |index| COPIES.iter().any(|name| callee.argument_attrs(ir, index).contains(name));
        let forbids = |attr: &Attribute| attr.as_str().is_some_and(|name| FORBIDDING.contains(&name.as_str()));
        // The linker may pick another body for these.
        let is_replaceable = matches!(callee.linkage(ir), Linkage::Weak | Linkage::Linkonce);

        !(call.no_inline(ir)
            || callee.no_inline(ir)
            || is_replaceable
            || ty.is_variadic
            || !call.op_bundle_sizes(ir).is_empty()
            || callee.personality(ir).is_some()
            || (0..ty.inputs.len()).any(copies)
            || callee.passthrough(ir).is_some_and(|attrs| attrs.iter().any(forbids)))
    }

    fn allows_op(&self, ir: &Ir, op: Op, _: &Inlining<'_>) -> bool {
        // A scope holds within one call. Two copies of it would make promises about each other.
        let has_scopes = op.is::<NoAliasScopeDeclOp>(ir) || op.attr(ir, "alias_scopes").is_some();
        // A tail call promises not to touch its caller's frame, which would be another one.
        let is_tail_call = op
            .cast::<CallOp>(ir)
            .is_some_and(|call| matches!(call.tail_call_kind(ir), TailCallKind::Tail | TailCallKind::MustTail));
        !(has_scopes || is_tail_call || op.is::<BlockTagOp>(ir) || op.is::<VaStartOp>(ir))
    }

    fn branch_op(&self, _: &Ir) -> Option<OpName> {
        Some(BrOp::NAME)
    }
}
