//! Removing the values that liveness shows to be dead.
//!
//! Liveness runs on a graph that follows only the flows from which a value can be removed, and takes every edge to be
//! executable. Values that must stay or go together, such as a loop's carried value and its result, are tied by more
//! links. So all users of a dead value go with it, and nothing needs to stand in for it.

use opdef::attributes::ArrayAttr;
use opdef::ir::Use;
use opdef::pass::Statistic;
use opdef::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Follow, Graph, Link, Point, Role};
use crate::solver::Reach;
use crate::{Live, Liveness, backward};

/// Removes the ops, block arguments, loop-carried values, and parameters and results of private functions that have
/// no part in what the program does.
#[derive(Debug, Pass)]
#[pass(name = "remove-dead-values")]
pub struct RemoveDeadValues {
    /// Dead ops erased.
    erased: Statistic,
}

impl Run for RemoveDeadValues {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let removal = Removal::new(ir, root)?;
        let (dead, kept) = removal.partition_nodes(ir);
        for &node in &kept {
            removal.stop_passing(ir, node);
        }
        ir.erase_ops(&dead)?;
        for &node in &kept {
            removal.stop_receiving(ir, node)?;
        }
        self.erased.add(dead.len());
        Ok(())
    }
}

/// Makes the receivers of one operand live together, and likewise the results of all calls to one function.
fn tie_receivers(graph: &mut Graph) {
    let mut first_receivers = FxHashMap::default();
    for index in 0..graph.links.len() {
        let link = graph.links[index];
        let Some(operand) = link.operand else {
            graph.links.push(Link { source: link.target, target: link.source, ..link });
            continue;
        };
        let first = *first_receivers.entry(operand).or_insert(link.target);
        if first != link.target {
            graph.links.push(Link { source: first, operand: None, ..link });
            graph.links.push(Link { source: link.target, target: first, operand: None, ..link });
        }
    }
}

struct Removal {
    graph: Graph,
    /// By cell.
    is_live: Vec<bool>,
    dead_operands: FxHashSet<Use>,
}

impl Removal {
    fn new(ir: &Ir, root: Op) -> Result<Self> {
        let mut graph = Graph::new(ir, root, Follow::Removable);
        tie_receivers(&mut graph);
        // Only what arrives along links can be removed.
        let produced = (0..graph.nodes.len()).flat_map(|node| &graph.produced[node]);
        let exposed = graph.functions.values().filter(|function| function.is_exposed);
        let returned = exposed.flat_map(|function| function.results.clone());
        let is_argument = |&cell: &usize| graph.values[cell].is_some_and(|value| value.defining_op(ir).is_none());
        let fixed = produced.copied().chain(graph.unknown.iter().copied().filter(is_argument)).chain(returned);
        let seeds = fixed.map(|cell| (cell, Live(true)));

        let cells = backward::solve(ir, &graph, &Reach::new(&graph, true), &Liveness, seeds)?;
        let is_live: Vec<bool> = cells.iter().map(|cell| cell.fact == Some(Live(true))).collect();
        let dead_operands =
            graph.links.iter().filter(|link| !is_live[link.target]).filter_map(|link| link.operand).collect();
        Ok(Self { graph, is_live, dead_operands })
    }

    fn is_dead(&self, value: Value) -> bool {
        self.graph.cell(value).is_some_and(|cell| !self.is_live[cell])
    }

    /// The outermost dead ops, and the nodes outside those.
    fn partition_nodes(&self, ir: &Ir) -> (Vec<Op>, Vec<usize>) {
        let mut dead = Vec::new();
        let mut kept = Vec::new();
        let mut node = 0;
        while let Some(current) = self.graph.nodes.get(node) {
            if let Point::Op(op, _) = current.point
                && op.results(ir).iter().all(|&result| self.is_dead(result))
                && op.is_dead_if_unused(ir)
            {
                dead.push(op);
                node = current.next();
            } else {
                kept.push(node);
                node += 1;
            }
        }
        (dead, kept)
    }

    /// Removes the operands that go to dead values.
    fn stop_passing(&self, ir: &mut Ir, node: usize) {
        let Point::Op(op, role) = self.graph.nodes[node].point else { return };
        let is_dropped = |index| self.dead_operands.contains(&Use { op, index });
        let passes = role.receives_results() || op.has_trait::<Terminator>(ir);
        if !passes || !(0..op.operands(ir).len()).any(is_dropped) {
            return;
        }
        if role == Role::Call {
            let links = self.graph.edges_from[node].iter().flat_map(|&edge| self.graph.edges[edge].links.clone());
            retain_attrs(ir, op, "arg_attrs", links.map(|link| self.is_live[self.graph.links[link].target]));
        }
        ir.erase_operands(op, is_dropped);
    }

    /// Removes the dead arguments and results that `node` receives, which have no users left.
    fn stop_receiving(&self, ir: &mut Ir, node: usize) -> Result<()> {
        match self.graph.nodes[node].point {
            Point::Start(block) => {
                let is_dead: Vec<bool> = block.arguments(ir).iter().map(|&argument| self.is_dead(argument)).collect();
                ir.erase_arguments(block, |index| is_dead[index])
            }
            Point::Op(op, Role::Callable) => {
                self.shrink_signature(ir, op);
                Ok(())
            }
            Point::Resume(op) if self.receives_results(op) => self.erase_results(ir, op),
            _ => Ok(()),
        }
    }

    fn receives_results(&self, op: Op) -> bool {
        let point = self.graph.op_node(op).map(|node| self.graph.nodes[node].point);
        matches!(point, Some(Point::Op(_, role)) if role.receives_results())
    }

    fn shrink_signature(&self, ir: &mut Ir, op: Op) {
        let returns = &self.graph.functions[&op];
        let Some(function) = op.cast::<dyn FunctionLike>(ir).filter(|_| !returns.is_exposed) else { return };
        let keeps_input: Vec<bool> =
            op.regions(ir)[0].arguments(ir).iter().map(|&input| !self.is_dead(input)).collect();
        let keeps_result = &self.is_live[returns.results.clone()];
        if !keeps_input.contains(&false) && !keeps_result.contains(&false) {
            return;
        }
        let old = function.signature(ir);
        let inputs = retained(old.inputs(), keeps_input.iter().copied());
        let results = retained(old.results(), keeps_result.iter().copied());
        retain_attrs(ir, op, "arg_attrs", keeps_input.iter().copied());
        retain_attrs(ir, op, "res_attrs", keeps_result.iter().copied());
        function.set_signature(ir, FunctionType::new(&inputs, &results));
    }

    fn erase_results(&self, ir: &mut Ir, op: Op) -> Result<()> {
        let keeps: Vec<bool> = op.results(ir).iter().map(|&result| !self.is_dead(result)).collect();
        if !keeps.contains(&false) {
            return Ok(());
        }
        if op.is::<dyn Call>(ir) {
            retain_attrs(ir, op, "res_attrs", keeps.iter().copied());
        }
        let live = retained(op.results(ir), keeps.into_iter());
        let types: Vec<Type> = ir.types_of(&live).collect();
        let new = ir.rebuild_op(op, &types)?;
        for (index, old) in live.into_iter().enumerate() {
            ir.replace_all_uses(old, new.results(ir)[index]);
        }
        ir.erase_op(op)
    }
}

fn retained<T: Copy>(items: &[T], keeps: impl Iterator<Item = bool>) -> Vec<T> {
    items.iter().zip(keeps).filter(|&(_, keeps)| keeps).map(|(&item, _)| item).collect()
}

/// Keeps those entries of a list of argument or result attributes whose values stay.
fn retain_attrs(ir: &mut Ir, op: Op, list: &str, keeps: impl Iterator<Item = bool>) {
    if let Some(entries) = op.attr(ir, list).and_then(Attribute::cast::<ArrayAttr>) {
        ir.set_attr(op, list, Attribute::array(&retained(entries.elements(), keeps)));
    }
}
