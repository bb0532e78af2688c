//! A bound on how far recursion is unrolled.
//!
//! Each copy of a callable on a cycle brings new calls to that cycle, so the copies would multiply with every path
//! through it. They share a budget in proportion to the input.
//!
//! A cycle here is a strongly connected component of the call graph, with each symbol reference as a further edge, that
//! has several members or a self-edge.

use rustc_hash::FxHashMap;

use crate::analysis::strong_components;
use crate::inline::CallGraph;
use crate::{Ir, Op};

/// How many ops each reference from outside adds to the budget of a cycle.
const OPS_PER_ENTRY: usize = 8;

/// How many ops all cycles together may copy beyond their budgets, so that a small program is not held back.
const SPARE_OPS: usize = 100;

pub(super) struct Cycles {
    members: FxHashMap<Op, Member>,
    /// For each cycle, how many more ops may be copied from its members. It starts at their size.
    budgets: Vec<usize>,
    spare: usize,
}

struct Member {
    cycle: usize,
    /// In ops. It is kept up to date so that refusing a call costs no walk.
    size: usize,
}

impl Cycles {
    /// `references` are pairs of a callable and a symbol that it names. They count as calls, since folding can turn
    /// them into calls.
    pub(super) fn new(ir: &Ir, graph: &CallGraph, references: &[(Op, Op)]) -> Self {
        let callables: Vec<Op> = graph.callables().collect();
        let targets = targets(graph, references);
        let mut cycles = Self { members: FxHashMap::default(), budgets: Vec::new(), spare: SPARE_OPS };
        let mut cycle_of = vec![None; callables.len()];
        let components = strong_components(targets.len(), 0..targets.len(), |index| targets[index].iter().copied());
        for members in &components {
            let is_cycle = members.len() > 1 || targets[members[0]].contains(&members[0]);
            if !is_cycle {
                continue;
            }
            let cycle = cycles.add(ir, members.iter().map(|&index| callables[index]));
            for &index in members {
                cycle_of[index] = Some(cycle);
            }
        }
        for (own, targets) in cycle_of.iter().zip(&targets) {
            for &target in targets {
                if let Some(cycle) = cycle_of[target]
                    && Some(cycle) != *own
                {
                    cycles.budgets[cycle] += OPS_PER_ENTRY;
                }
            }
        }
        cycles
    }

    fn add(&mut self, ir: &Ir, members: impl Iterator<Item = Op>) -> usize {
        let cycle = self.budgets.len();
        let mut budget = 0;
        for callable in members {
            let size = count_ops(ir, callable);
            budget += size;
            self.members.insert(callable, Member { cycle, size });
        }
        self.budgets.push(budget);
        cycle
    }

    /// Whether `callable` is on a cycle.
    pub(super) fn contains(&self, callable: Op) -> bool {
        self.members.contains_key(&callable)
    }

    /// Whether a copy of `callee` is within the budget.
    pub(super) fn may_copy(&self, callee: Op) -> bool {
        self.members.get(&callee).is_none_or(|member| member.size <= self.budgets[member.cycle] + self.spare)
    }

    /// Pays for a copy that [`may_copy`](Self::may_copy) allowed.
    pub(super) fn note_copy(&mut self, callee: Op) {
        let Some(&Member { cycle, size }) = self.members.get(&callee) else { return };
        let covered = size.min(self.budgets[cycle]);
        self.budgets[cycle] -= covered;
        self.spare -= size - covered;
    }

    pub(super) fn note_growth(&mut self, caller: Op, ops: usize) {
        self.members.entry(caller).and_modify(|member| member.size += ops);
    }

    /// Counts afresh the ops of `callable`.
    pub(super) fn recount(&mut self, ir: &Ir, callable: Op) {
        self.members.entry(callable).and_modify(|member| member.size = count_ops(ir, callable));
    }
}

/// For each callable, those that it may call, by their positions in `graph`.
fn targets(graph: &CallGraph, references: &[(Op, Op)]) -> Vec<Vec<usize>> {
    let mut targets = vec![Vec::new(); graph.callables().count()];
    for &(user, target) in references {
        if let Some((user, target)) = graph.position(user).zip(graph.position(target)) {
            targets[user].push(target);
        }
    }
    // A call may also name its callee by a value.
    for (caller, named) in graph.callables().zip(&mut targets) {
        named.sort_unstable();
        let callees = graph.callees(caller).filter_map(|callee| graph.position(callee));
        let unnamed: Vec<usize> = callees.filter(|callee| named.binary_search(callee).is_err()).collect();
        named.extend(unnamed);
    }
    targets
}

/// How many ops are inside `callable`.
pub(super) fn count_ops(ir: &Ir, callable: Op) -> usize {
    callable.walk(ir).count() - 1
}
