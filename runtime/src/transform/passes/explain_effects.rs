//! Telling a user why an op is kept, or stays in its loop.

use rustc_hash::FxHashSet;

use crate::effects::{
    AlwaysSpeculatable, ConditionallySpeculatable, DefaultResource, Effect, EffectKind, EffectTarget, NeverDead,
    Resource, Speculatability, invariant_ops, varying_input,
};
use crate::interfaces::LoopLike;
use crate::ir::Definition;
use crate::pass::{Pass, Run};
use crate::traits::{Terminator, may_mismatch_shapes};
use crate::{Diagnostic, Ir, Location, Op, Result, Value};

/// Reports each op's effects and speculatability as a remark, with why it is not erased or hoisted.
#[derive(Debug, Pass)]
#[pass(name = "explain-effects")]
pub struct ExplainEffects {}

impl Run for ExplainEffects {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        for remark in explain_effects(ir, root) {
            ir.emit(remark);
        }
        Ok(())
    }
}

/// The remarks of [`ExplainEffects`]: one for each op inside `root`, in order.
///
/// An op whose results are unused gets a note on whether it can be erased, and an op directly in a loop gets one on
/// whether it can be hoisted. A note points at the cause.
pub fn explain_effects(ir: &Ir, root: impl Into<Op>) -> Vec<Diagnostic> {
    let root = root.into();
    let mut bodies = FxHashSet::default();
    let mut invariant = FxHashSet::default();
    let mut remarks = Vec::new();
    for op in root.walk(ir) {
        for &body in op.cast::<dyn LoopLike>(ir).map_or(&[][..], |loop_op| loop_op.bodies(ir)) {
            bodies.insert(body);
            invariant.extend(invariant_ops(ir, body, |ir, op| op.is_pure(ir)));
        }
        if op == root {
            continue;
        }
        let summary = format!("'{}' {}; {}", op.name(ir), effects(ir, op), speculatability(ir, op));
        let is_terminator = op.has_trait::<Terminator>(ir);
        let is_in_loop = op.parent_region(ir).is_some_and(|region| bodies.contains(&region));
        let mut remark = Diagnostic::remark(op.location(ir), summary);
        if !is_terminator && op.is_unused(ir) {
            let (location, text) = erasure(ir, op);
            remark = remark.note(location, text);
        }
        if !is_terminator && is_in_loop {
            let (location, text) = hoisting(ir, op, &invariant);
            remark = remark.note(location, text);
        }
        remarks.push(remark);
    }
    remarks
}

fn effects(ir: &Ir, op: Op) -> String {
    let Some(own) = op.own_effects(ir) else {
        let reason = if op.name(ir).is_registered() { "its definition declares none" } else { "it is not registered" };
        return format!("has unknown effects, as {reason}");
    };
    let mut clauses: Vec<String> = own.iter().map(|effect| describe(ir, op, effect)).collect();
    let mut nested_kinds = std::collections::BTreeSet::new();
    for nested in op.effect_sources(ir).skip(1) {
        match nested.own_effects(ir) {
            Some(effects) => nested_kinds.extend(effects.iter().map(|effect| effect.kind)),
            None => return format!("has unknown effects, as it holds '{}'", nested.name(ir)),
        }
    }
    clauses.extend(nested_kinds.into_iter().map(|kind| format!("{} in its regions", verb(kind))));
    if clauses.is_empty() { "has no effects".into() } else { clauses.join(", ") }
}

fn verb(kind: EffectKind) -> &'static str {
    match kind {
        EffectKind::Allocate => "allocates",
        EffectKind::Free => "frees",
        EffectKind::Read => "reads",
        EffectKind::Write => "writes",
    }
}

fn describe(ir: &Ir, op: Op, effect: &Effect) -> String {
    let target = match effect.target {
        Some(EffectTarget::Value(value)) => role(ir, op, value),
        Some(EffectTarget::Symbol(symbol)) => symbol.to_string(),
        None if effect.resource == DefaultResource::DEF => "memory".into(),
        None => "state".into(),
    };
    let mut text = format!("{} {}{target}", verb(effect.kind), if effect.is_full { "all of " } else { "" });
    if effect.resource != DefaultResource::DEF {
        text += &format!(" in {}", effect.resource);
    }
    if effect.stage != 0 {
        text += &format!(" at stage {}", effect.stage);
    }
    text
}

fn role(ir: &Ir, op: Op, value: Value) -> String {
    match (op.operands(ir).iter().position(|&operand| operand == value), value.definition(ir)) {
        (Some(index), _) => format!("operand #{index}"),
        (None, Definition::Result(owner, index)) if owner == op => format!("result #{index}"),
        (None, Definition::Argument(_, index)) => format!("block argument #{index}"),
        (None, _) => "another op's result".into(),
    }
}

fn speculatability(ir: &Ir, op: Op) -> String {
    let text = match (op.speculatability(ir), op.speculation_obstacle(ir)) {
        (Speculatability::Speculatable, _) if op.has_trait::<AlwaysSpeculatable>(ir) => "is always speculatable",
        (Speculatability::Speculatable, _) => "is speculatable with these operands",
        (Speculatability::RecursivelySpeculatable, None) => "is speculatable, as every op in it is",
        (Speculatability::RecursivelySpeculatable, Some(nested)) => {
            return format!("is not speculatable, as it holds '{}'", nested.name(ir));
        }
        _ if may_mismatch_shapes(ir, op) => "is not speculatable, as the shapes of its tensors may differ",
        _ if op.is::<dyn ConditionallySpeculatable>(ir) => {
            "is not speculatable, as it may trap or never end with these operands"
        }
        _ => "is not speculatable, as no definition says that it is",
    };
    text.into()
}

/// A place to point at, and what to say there.
type Note = (Location, String);

/// Says of `cause`, which is `op` or inside it, that it `does` something.
fn blame(ir: &Ir, verdict: &str, op: Op, cause: Op, does: &str) -> Note {
    let subject = if cause == op { "it".into() } else { format!("the '{}' in it", cause.name(ir)) };
    (cause.location(ir), format!("{verdict}: {subject} {does}"))
}

fn erasure(ir: &Ir, op: Op) -> Note {
    const VERDICT: &str = "not erased";
    match op.erasure_obstacle(ir) {
        _ if op.is_symbol(ir) => blame(ir, VERDICT, op, op, "is a symbol, which only -symbol-dce erases"),
        Some(cause) if cause.has_trait::<NeverDead>(ir) => blame(ir, VERDICT, op, cause, "never counts as dead"),
        Some(cause) => blame(ir, VERDICT, op, cause, &effects(ir, cause)),
        None => (op.location(ir), "can be erased: nothing uses it and none of its effects lasts".into()),
    }
}

fn hoisting(ir: &Ir, op: Op, invariant: &FxHashSet<Op>) -> Note {
    const VERDICT: &str = "not hoisted";
    let has_effects = |source: &Op| source.own_effects(ir).is_none_or(|effects| !effects.is_empty());
    if invariant.contains(&op) {
        (op.location(ir), "can be hoisted: it is pure and the same in every iteration".into())
    } else if let Some(cause) = op.effect_sources(ir).find(has_effects) {
        blame(ir, VERDICT, op, cause, &effects(ir, cause))
    } else if let Some(cause) = op.speculation_obstacle(ir) {
        blame(ir, VERDICT, op, cause, "is not speculatable, and the loop might not run it")
    } else if let Some(value) = varying_input(ir, op, invariant) {
        (value.location(ir), format!("{VERDICT}: it uses this value, which stays in the loop"))
    } else {
        blame(ir, VERDICT, op, op, "cannot leave its region")
    }
}
