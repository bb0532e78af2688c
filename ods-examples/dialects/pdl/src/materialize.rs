//! Making ordinary patterns of those that call helpers.

use opdef::inline::{CallGraph, check_inlining, inline_call};
use opdef::ir::Change;
use opdef::prelude::*;
use opdef::symbols::Visibility;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::PatternOp;

/// Helpers that each call the next twice would otherwise fill all memory.
const MAX_COPIED_OPS: usize = 1_000_000;

/// Inlines the helpers of `nonmaterializable` patterns, checks those patterns in full and clears their marker.
///
/// Private helpers that this leaves unused are erased.
#[derive(Debug, Pass)]
#[pass(name = "pdl-materialize")]
pub struct Materialize;

impl Run for Materialize {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        materialize(ir, root)
    }
}

/// Does the work of [`Materialize`] on the patterns inside `root`.
///
/// # Errors
///
/// If a pattern is invalid without its marker, as when a helper is recursive, external or has several blocks and so
/// stays a call. Also if inlining would copy more than a million ops.
pub fn materialize(ir: &mut Ir, root: Op) -> Result<()> {
    let patterns = root.walk(ir).filter_map(|op| op.cast::<PatternOp>(ir));
    let marked: Vec<PatternOp> = patterns.filter(|pattern| pattern.nonmaterializable(ir)).collect();
    if marked.is_empty() {
        return Ok(());
    }
    let graph = CallGraph::new(ir, root);
    let cycles = graph.components().into_iter().filter(|group| group.len() > 1 || graph.calls(group[0], group[0]));
    let mut helpers = Helpers { recursive: cycles.flatten().collect(), ..Helpers::default() };
    for pattern in marked {
        helpers.inline_into(ir, pattern)?;
        pattern.set_nonmaterializable(ir, false);
        pattern.verify(ir)?;
    }
    erase_unused(ir, root, helpers.inlined)
}

#[derive(Default)]
struct Helpers {
    symbols: SymbolTables,
    recursive: FxHashSet<Op>,
    inlined: FxHashSet<Op>,
    copied_ops: usize,
}

impl Helpers {
    fn inline_into(&mut self, ir: &mut Ir, pattern: PatternOp) -> Result<()> {
        let mut pending: Vec<Op> = pattern.walk(ir).collect();
        while let Some(op) = pending.pop() {
            let call = op.cast::<dyn Call>(ir).filter(|_| !op.is_erased(ir));
            let callee = call.and_then(|call| call.resolve_callee(ir, &mut self.symbols));
            let Some(helper) = callee.filter(|it| !self.recursive.contains(it) && check_inlining(ir, op, *it).is_ok())
            else {
                continue;
            };
            self.copied_ops += helper.walk(ir).count();
            if self.copied_ops > MAX_COPIED_OPS {
                return Err(
                    pattern.error(ir, format_args!("has helpers that grow past the limit of {MAX_COPIED_OPS} ops"))
                );
            }
            let (result, changes) = ir.record(|ir| inline_call(ir, op, helper));
            result?;
            pending
                .extend(changes.iter().filter_map(|it| if let Change::OpCreated(new) = it { Some(new) } else { None }));
            self.inlined.insert(helper);
        }
        Ok(())
    }
}

/// Erases the private ones of `helpers` that nothing else leads to. Any reference to their name counts.
fn erase_unused(ir: &mut Ir, root: Op, helpers: FxHashSet<Op>) -> Result<()> {
    let is_candidate = |op: Op| helpers.contains(&op) && op.visibility(ir) == Visibility::Private;
    let mut unused: FxHashMap<Str, Vec<Op>> = FxHashMap::default();
    let mut candidates = Vec::new();
    let mut live = Vec::new();
    let mut walk = root.walk(ir);
    while let Some(op) = walk.next() {
        match op.symbol_name(ir).filter(|_| op != root && is_candidate(op)) {
            Some(name) => {
                unused.entry(name).or_default().push(op);
                candidates.push((name, op));
                walk.skip_regions();
            }
            None => live.push(op),
        }
    }
    while let Some(op) = live.pop() {
        op.for_each_symbol_ref(ir, |reference| {
            live.extend(unused.remove(&reference.leaf()).into_iter().flatten().flat_map(|helper| helper.walk(ir)));
        });
    }
    candidates.into_iter().filter(|(name, _)| unused.contains_key(name)).try_for_each(|(_, helper)| ir.erase_op(helper))
}
