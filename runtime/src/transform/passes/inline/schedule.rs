//! Which calls are inlined, and in what order.
//!
//! The strongly connected components of the call graph are visited bottom-up, so a callee is optimized before it is
//! copied. Long chains of callables with one use each are the exception: they are inlined top-down. Within a component,
//! a worklist holds the call worklist, and the calls in each inlined body join it. The invariants are:
//!
//! - The call graph is computed once. The use counts and the sizes of cycle members are kept up to date instead.
//! - Inlining the last use of a discardable callee counts as a move, and is charged to no budget.
//! - Every other inlining is recorded in a history. No call is inlined if it came from a copy of its own callee, so
//!   recursion terminates.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cycles::{Cycles, count_ops};
use super::uses::CallableUses;
use super::{Inline, Pipelines};
use crate::analysis::Repetition;
use crate::inline::{CallGraph, Plan, callers_to_keep, repeats_in_frame};
use crate::interfaces::{Call, Callee};
use crate::pass::Pipeline;
use crate::passes::nesting::has_room_for;
use crate::traits::IsolatedFromAbove;
use crate::{Diagnostic, Ir, Op, Region, Result};

/// Working up a chain of callables that are each called once copies the innermost body at every step. Above this
/// height the chain is inlined from its top instead, which copies each body once. So is a longer cycle.
const MAX_CHAIN: usize = 32;

/// How many copies may lie inside one another before a call into a cycle stays.
const MAX_UNROLLING: usize = 32;

/// A call that is yet to be considered.
#[derive(Clone, Copy)]
struct Site {
    call: Op,
    caller: Op,
    /// The inlining that brought the call here, as an index of the history.
    origin: Option<usize>,
    /// Whether the call may run again, in a loop or by recursion, before the stack that it runs on is released.
    repeats: bool,
}

/// Each callee that was copied, with the [origin](Site::origin) of its call.
type History = Vec<(Op, Option<usize>)>;

pub(super) struct Schedule<'a> {
    options: &'a Inline,
    pipelines: &'a Pipelines,
    graph: CallGraph,
    uses: CallableUses,
    cycles: Cycles,
    dead: FxHashSet<Op>,
    /// The callables whose calls all stay.
    kept: FxHashSet<Op>,
    /// How many more ops may be added, or `None` once the limit was reached.
    allowance: Option<usize>,
    inlined: usize,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(ir: &Ir, root: Op, options: &'a Inline, pipelines: &'a Pipelines) -> Self {
        let graph = CallGraph::new(ir, root);
        let mut references = Vec::new();
        let uses = CallableUses::new(ir, root, &graph, |user, target| references.push((user, target)));
        let cycles = Cycles::new(ir, &graph, &references);
        let kept = callers_to_keep(ir, graph.callables());
        let allowance = Some(options.growth_limit);
        Self { options, pipelines, graph, uses, cycles, dead: FxHashSet::default(), kept, allowance, inlined: 0 }
    }

    pub(super) fn run(mut self, ir: &mut Ir) -> Result<usize> {
        // Nothing changes a callable before its turn, so the first run of the pipeline can be on all at once.
        let callables: Vec<Op> = self.graph.callables().collect();
        self.optimize(ir, &callables)?;

        let mut heights = FxHashMap::default();
        let mut postponed = Vec::new();
        for mut component in self.graph.components() {
            self.recount_optimized(ir, &component);
            if let [only] = component[..]
                && self.uses.count(ir, only) == Some(1)
                && !self.graph.calls(only, only)
            {
                let height = 1 + self.graph.callees(only).filter_map(|callee| heights.get(&callee)).max().unwrap_or(&0);
                heights.insert(only, height);
                if height > MAX_CHAIN {
                    postponed.push(only);
                    continue;
                }
            }
            if component.len() > MAX_CHAIN {
                component.reverse();
            }
            self.inline_into(ir, component)?;
        }
        for callable in postponed.into_iter().rev() {
            self.inline_into(ir, vec![callable])?;
        }

        for callable in callables {
            if self.dead.contains(&callable) && !callable.is_erased(ir) {
                ir.erase_op(callable)?;
            }
        }
        Ok(self.inlined)
    }

    fn pipeline_for(&self, ir: &Ir, callable: Op) -> Option<&'a Pipeline> {
        // A pipeline could erase a nested callable, which the graph still lists.
        if !callable.has_trait::<IsolatedFromAbove>(ir) || self.graph.holds_callables(callable) {
            return None;
        }
        self.pipelines.get(callable.name(ir))
    }

    fn optimize(&self, ir: &mut Ir, callables: &[Op]) -> Result<()> {
        let callables: Vec<Op> = callables.iter().copied().filter(|&op| self.pipeline_for(ir, op).is_some()).collect();
        let pipelines = self.pipelines;
        let run = |ir: &mut Ir, op: Op| pipelines.get(op.name(ir)).map_or(Ok(()), |pipeline| pipeline.run(ir, op));
        ir.for_each_isolated(&callables, run).into_iter().collect()
    }

    fn recount_optimized(&mut self, ir: &Ir, callables: &[Op]) {
        for &callable in callables {
            if self.pipeline_for(ir, callable).is_some() {
                self.uses.recount(ir, callable);
                self.cycles.recount(ir, callable);
            }
        }
    }

    /// Inlines into the members of one strongly connected component, in rounds.
    fn inline_into(&mut self, ir: &mut Ir, mut callers: Vec<Op>) -> Result<()> {
        let is_recursive = self.graph.is_cycle(&callers);
        for round in 1.. {
            let inlined_before = self.inlined;
            self.inline_once(ir, &callers, round, is_recursive)?;
            if self.inlined == inlined_before || round >= self.options.max_iterations {
                break;
            }
            callers.retain(|caller| !self.dead.contains(caller));
            self.optimize(ir, &callers)?;
            self.recount_optimized(ir, &callers);
        }
        for caller in callers {
            if let Some(body) = own_body(ir, caller) {
                ir.trim(body.unit);
            }
        }
        Ok(())
    }

    fn inline_once(&mut self, ir: &mut Ir, callers: &[Op], round: usize, is_recursive: bool) -> Result<()> {
        let mut worklist = VecDeque::new();
        let mut history = History::new();
        for &caller in callers {
            if self.uses.count(ir, caller) == Some(0) {
                self.dead.insert(caller);
            } else if !self.dead.contains(&caller) && !self.kept.contains(&caller) {
                let calls = self.calls_in(ir, caller);
                if round == 1 && !calls.is_empty() {
                    self.make_room_for_callees(ir, caller);
                }
                let mut repetition = Repetition::default();
                for call in calls.into_iter().rev() {
                    let repeats = is_recursive || repeats_in_frame(ir, call, &mut repetition);
                    worklist.push_back(Site { call, caller, origin: None, repeats });
                }
            }
        }
        // Going backwards through a block, each split moves only the ops up to the call after it.
        while let Some(site) = worklist.pop_front() {
            let Some(callee) = self.callee_to_inline(ir, site, &history) else { continue };
            let is_last_use = self.uses.count(ir, callee) == Some(1);
            if !is_last_use && !self.cycles.may_copy(callee) {
                continue;
            }
            callee.warm_up(ir);
            let Ok(plan) = Plan::new(ir, site.call, callee, site.repeats) else { continue };
            if !has_room_for(ir, plan.destination, plan.source.ops(ir)) {
                continue;
            }
            if !is_last_use && !self.charge_growth(ir, site.call, plan.size) {
                continue;
            }
            self.uses.note_inlining(ir, site.call, site.caller, callee);
            self.cycles.note_growth(site.caller, plan.size);
            let source = plan.source;
            let mut calls = Vec::new();
            plan.apply(ir, |ir, op| {
                if op.is::<dyn Call>(ir) {
                    calls.push(op);
                }
            })?;
            self.inlined += 1;
            let repeated = if calls.is_empty() { Vec::new() } else { repeated_calls(ir, source) };

            let mut origin = site.origin;
            if is_last_use {
                self.uses.forget(callee);
                self.dead.insert(callee);
                // Erasing the callee now makes room for the copies that follow.
                if callee.is_unused(ir) && !self.graph.holds_callables(callee) {
                    ir.erase_op(callee)?;
                }
            } else {
                self.cycles.note_copy(callee);
                origin = Some(history.len());
                history.push((callee, site.origin));
            }
            let site_of = |(call, repeats)| Site { call, origin, repeats: repeats || site.repeats, ..site };
            let new_sites = calls.into_iter().zip(repeated).map(site_of);
            // A long cycle is inlined depth-first, so that each body moves before anything is inlined into it.
            if is_last_use && callers.len() > MAX_CHAIN {
                for site in new_sites {
                    worklist.push_front(site);
                }
            } else {
                worklist.extend(new_sites.rev());
            }
        }
        Ok(())
    }

    fn make_room_for_callees(&self, ir: &mut Ir, caller: Op) {
        let Some(body) = own_body(ir, caller) else { return };
        let only_called_here = self.graph.callees(caller).filter(|&callee| self.uses.count(ir, callee) == Some(1));
        let ops = only_called_here.filter_map(|callee| own_body(ir, callee)).map(|it| ir.ops_made_beside(it)).sum();
        ir.lend_room(body.unit);
        ir.reserve_ops(body, ops);
    }

    /// The calls in `caller`, but not in a nested callable.
    fn calls_in(&self, ir: &Ir, caller: Op) -> Vec<Op> {
        let mut calls = Vec::new();
        caller.warm_up(ir);
        let mut walk = caller.walk(ir);
        walk.next();
        while let Some(op) = walk.next() {
            if op.is::<dyn Call>(ir) {
                calls.push(op);
                walk.skip_regions();
            } else if !op.regions(ir).is_empty() && self.graph.contains(op) {
                walk.skip_regions();
            }
        }
        calls
    }

    /// The callee of `site`, unless inlining it might not terminate or exceeds the threshold.
    fn callee_to_inline(&mut self, ir: &Ir, site: Site, history: &History) -> Option<Op> {
        let call = site.call.cast::<dyn Call>(ir)?;
        if self.dead.contains(&site.caller) {
            return None;
        }
        // The references in a callee from another symbol table would lose their meaning here.
        if matches!(call.called(ir), Callee::Symbol(reference) if !reference.nested().is_empty()) {
            return None;
        }
        let callee = call.resolve_callee(ir, &mut self.uses.symbols).filter(|&callee| self.graph.contains(callee))?;
        let mut origins = std::iter::successors(site.origin, |&index| history[index].1);
        if self.cycles.contains(callee) && origins.clone().nth(MAX_UNROLLING).is_some() {
            return None;
        }
        let is_recursive = self.graph.calls(callee, callee)
            || self.graph.calls(callee, site.caller)
            || origins.any(|index| history[index].0 == callee);
        if is_recursive {
            return None;
        }
        if let Some(limit) = self.options.inlining_threshold {
            let is_small = limit > 0 && 100 * count_ops(ir, callee) / count_ops(ir, site.caller).max(1) <= limit;
            if !is_small {
                return None;
            }
        }
        Some(callee)
    }

    /// Charges `ops` to the growth limit and returns whether they fit. Warns at the first call that does not fit.
    fn charge_growth(&mut self, ir: &Ir, call: Op, ops: usize) -> bool {
        let Some(allowance) = self.allowance else { return false };
        self.allowance = allowance.checked_sub(ops);
        if self.allowance.is_none() {
            let limit = self.options.growth_limit;
            let message = format_args!("this and later calls stay: inlining would add over {limit} ops (growth-limit)");
            ir.emit(Diagnostic::warning(call.location(ir), message));
        }
        self.allowance.is_some()
    }
}

/// The body of `callable`, if its ops are stored apart from those around it.
fn own_body(ir: &Ir, callable: Op) -> Option<Region> {
    let is_isolated = callable.has_trait::<IsolatedFromAbove>(ir) && !callable.is_erased(ir);
    callable.regions(ir).first().copied().filter(|_| is_isolated)
}

/// For each call in the body of a callee, whether it repeats there. The copies cannot tell that cheaply, since the
/// blocks of the caller change with each inlining.
fn repeated_calls(ir: &Ir, body: Region) -> Vec<bool> {
    let mut repetition = Repetition::default();
    let calls = body.walk(ir).filter(|op| op.is::<dyn Call>(ir));
    calls.map(|call| repeats_in_frame(ir, call, &mut repetition)).collect()
}
