//! Finds the functions that may run long enough to repay their optimisation.
//!
//! Every count here is an upper bound, and infinite where none is known: for a loop without constant bounds, a
//! recursion, or a function whose address is taken. So a function that is left out is certain to be cold.

use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Function, InstructionData};
use cranelift_codegen::loop_analysis::{Loop, LoopAnalysis};
use rustc_hash::{FxHashMap, FxHashSet};

use super::counted::Counter;
use super::graph::{Edge, Edges};
use crate::symbols::Target;

/// Optimising an instruction takes about as long as running it several thousand times.
const HOT_RUNS: f64 = 2000.0;

/// How often things happen in one call of a function.
pub(crate) struct Profile {
    /// The mean number of times that an instruction runs.
    runs: f64,
    calls: Vec<(Target, f64)>,
}

impl Profile {
    pub(crate) fn of(func: &Function) -> Self {
        let cfg = ControlFlowGraph::with_function(func);
        let tree = DominatorTree::with_function(func, &cfg);
        let mut loops = LoopAnalysis::new();
        loops.compute(func, &cfg, &tree);
        let edges = Edges::new(func);

        let mut iterations = SecondaryMap::<Loop, f64>::new();
        let mut is_visited = SecondaryMap::new();
        let mut is_irreducible = false;
        let mut profile = Self { runs: 0.0, calls: Vec::new() };
        let mut size = 0.0;
        for &block in tree.cfg_rpo() {
            is_visited[block] = true;
            let mut successors = Edge::leaving(func, block).map(|edge| edge.target(func));
            is_irreducible |= successors.any(|next| is_visited[next] && !tree.block_dominates(next, block));
            if let Some(inner) = loops.is_loop_header(block) {
                let counter = Counter::at(func, &edges, block);
                let counter = counter.filter(|counter| !loops.is_in_loop(counter.exit.target(func), inner));
                let trips = counter.and_then(|counter| counter.trip_count(func));
                let outer = loops.loop_parent(inner).map_or(1.0, |outer| iterations[outer]);
                iterations[inner] = outer * trips.map_or(f64::INFINITY, |trips| trips.max(1) as f64);
            }
            let runs = loops.innermost_loop(block).map_or(1.0, |inner| iterations[inner]);
            for inst in func.layout.block_insts(block) {
                size += 1.0;
                profile.runs += runs;
                let (name, runs) = match func.dfg.insts[inst] {
                    InstructionData::Call { func_ref, .. } => (&func.dfg.ext_funcs[func_ref].name, runs),
                    InstructionData::UnaryGlobalValue { global_value, .. } => {
                        (func.global_values[global_value].symbol_name(), f64::INFINITY)
                    }
                    _ => continue,
                };
                profile.calls.extend(Target::named(func, name).map(|target| (target, runs)));
            }
        }
        profile.runs /= size;
        if is_irreducible {
            profile.runs = f64::INFINITY;
            profile.calls.iter_mut().for_each(|(_, runs)| *runs = f64::INFINITY);
        }
        profile
    }
}

/// `roots` says how often functions are called from outside.
pub(crate) fn hot_functions(profiles: &FxHashMap<Target, &Profile>, roots: &[(Target, f64)]) -> FxHashSet<Target> {
    let mut calls = FxHashMap::<Target, f64>::default();
    for &(root, count) in roots {
        *calls.entry(root).or_default() += count;
    }
    let mut callers_left = FxHashMap::<Target, usize>::default();
    for &(callee, _) in profiles.values().flat_map(|profile| &profile.calls) {
        *callers_left.entry(callee).or_default() += 1;
    }

    // A topological order never reaches a recursive function, or what it calls, so those stay hot.
    let mut hot: FxHashSet<Target> = profiles.keys().copied().collect();
    let mut ready: Vec<Target> = profiles.keys().copied().filter(|target| !callers_left.contains_key(target)).collect();
    while let Some(target) = ready.pop() {
        let Some(profile) = profiles.get(&target) else { continue };
        let count = calls.get(&target).copied().unwrap_or(1.0);
        if count * profile.runs < HOT_RUNS {
            hot.remove(&target);
        }
        for &(callee, runs) in &profile.calls {
            *calls.entry(callee).or_default() += count * runs;
            let left = callers_left.entry(callee).or_default();
            *left -= 1;
            if *left == 0 {
                ready.push(callee);
            }
        }
    }
    hot
}
