//! Decides which calls Cranelift inlines.
//!
//! A callee is taken as it was translated, so no function waits for another. Its own calls are then looked at in turn,
//! and a budget for each caller ends a recursion.

use std::borrow::Cow;

use cranelift_codegen::inline::{Inline, InlineCommand};
use cranelift_codegen::ir::{ArgumentPurpose, FuncRef, Function, Inst, Opcode, Value};
use cranelift_codegen::{CodegenResult, Context};
use rustc_hash::FxHashMap;

use super::graph::size;
use crate::symbols::Target;

/// The most instructions in a callee.
const MAX_CALLEE: usize = 200;
/// The most instructions that one caller gains.
const BUDGET: usize = 1000;
/// The most bytes that a callee adds to its caller's frame.
const MAX_FRAME: u32 = 256;
/// How many times a function is inlined into itself.
const MAX_RECURSIONS: usize = 3;

/// The functions that may be inlined, with their sizes.
pub(crate) struct Bodies<'a>(FxHashMap<Target, (&'a Function, usize)>);

impl<'a> Bodies<'a> {
    /// Keeps those of `functions` that are small and take their arguments plainly.
    pub(crate) fn new(functions: impl Iterator<Item = (Target, &'a Function)>) -> Self {
        let mut bodies = FxHashMap::default();
        for (target, func) in functions {
            let is_plain = func.signature.params.iter().all(|param| param.purpose == ArgumentPurpose::Normal);
            let frame = func.sized_stack_slots.values().fold(0u32, |sum, slot| sum.saturating_add(slot.size));
            let size = size(func);
            if is_plain && frame <= MAX_FRAME && size <= MAX_CALLEE {
                bodies.insert(target, (func, size));
            }
        }
        Self(bodies)
    }
}

pub(super) fn inline(context: &mut Context, bodies: &Bodies<'_>) -> CodegenResult<()> {
    context.inline(Inliner { bodies, budget: BUDGET, recursions: 0 }).map(drop)
}

struct Inliner<'a> {
    bodies: &'a Bodies<'a>,
    budget: usize,
    recursions: usize,
}

impl Inline for Inliner<'_> {
    fn inline(&mut self, caller: &Function, _: Inst, _: Opcode, callee: FuncRef, _: &[Value]) -> InlineCommand<'_> {
        let callee = &caller.dfg.ext_funcs[callee];
        let body = Target::named(caller, &callee.name).and_then(|target| self.bodies.0.get(&target));
        let Some(&(body, size)) = body else { return InlineCommand::KeepCall };
        let is_recursive = body.name == caller.name;
        if size > self.budget
            || body.signature != caller.dfg.signatures[callee.signature]
            || (is_recursive && self.recursions == MAX_RECURSIONS)
        {
            return InlineCommand::KeepCall;
        }
        self.budget -= size;
        self.recursions += usize::from(is_recursive);
        InlineCommand::Inline { callee: Cow::Borrowed(body), visit_callee: true }
    }
}
