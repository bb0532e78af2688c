//! Patterns that simplify the values which any [`RegionBranch`] op passes around.
//!
//! An *input* is a block argument or a result that receives such values.
//!
//! What can reach an input is found by a forward dataflow analysis. Its lattice is `Origins`, of height three, so a
//! worklist reaches the fixed point after at most two changes to each input.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Patterns, Rewriter};
use crate::definition::TypedOp;
use crate::interfaces::{Place, RegionBranch};
use crate::ir::{Definition, Use};
use crate::values::small_map::SmallMap;
use crate::{Ir, Op, Value};

impl Patterns {
    /// Adds patterns for `O` that bypass, merge and remove the block arguments and results through which it passes
    /// values. `O` must stay valid when one of those goes, together with the operands that feed it.
    pub fn add_region_branch<O: TypedOp + RegionBranch>(&mut self) -> &mut Self {
        self.add(bypass_inputs::<O>).add(merge_inputs::<O>).add(remove_inputs::<O>)
    }
}

/// Most ops pass only a few values around, and the patterns are tried on them again and again.
type Few<T> = SmallVec<[T; 4]>;

struct Input {
    value: Value,
    place: Place,
    sources: SmallVec<[Use; 2]>,
}

/// The inputs of an op, by place and then in order.
struct Flow {
    inputs: Few<Input>,
    positions: SmallMap<Value, usize>,
}

impl Flow {
    fn of(ir: &Ir, op: &dyn RegionBranch) -> Option<Self> {
        let mut flow = Self { inputs: Few::new(), positions: SmallMap::new() };
        op.for_each_edge(ir, &mut |edge| {
            for (index, &value) in edge.operands.zip(edge.inputs) {
                let position = flow.positions.get(&value).unwrap_or(flow.inputs.len());
                if position == flow.inputs.len() {
                    flow.positions.insert(value, position);
                    flow.inputs.push(Input { value, place: edge.target, sources: SmallVec::new() });
                }
                flow.inputs[position].sources.push(Use { op: edge.source, index });
            }
        });
        (!flow.inputs.is_empty()).then_some(flow)
    }

    /// The values, other than inputs, that can arrive in each input.
    fn origins(&self, ir: &Ir) -> Few<Origins> {
        let mut origins: Few<_> = self.inputs.iter().map(|_| Origins::None).collect();
        let mut dependents: Few<_> = self.inputs.iter().map(|_| SmallVec::<[usize; 2]>::new()).collect();
        let mut worklist = SmallVec::<[_; 8]>::new();
        for (position, input) in self.inputs.iter().enumerate() {
            for value in input.passed(ir) {
                match self.positions.get(&value) {
                    Some(earlier) => dependents[earlier].push(position),
                    None => worklist.push((position, Origins::One(value))),
                }
            }
        }
        while let Some((position, arriving)) = worklist.pop() {
            let known = origins[position];
            origins[position] = if known == Origins::None || known == arriving { arriving } else { Origins::Many };
            if origins[position] != known {
                worklist.extend(dependents[position].iter().map(|&next| (next, origins[position])));
            }
        }
        origins
    }

    /// The inputs that are unused, as are all others that share an operand with them.
    fn dead_inputs(&self, ir: &Ir) -> Vec<&Input> {
        let (mut live, mut dead): (Vec<_>, Vec<_>) = self.inputs.iter().partition(|input| !input.value.is_unused(ir));
        let mut needed = FxHashSet::<Use>::default();
        while !live.is_empty() && !dead.is_empty() {
            needed.extend(live.iter().flat_map(|input| &input.sources));
            (live, dead) =
                dead.into_iter().partition(|input| input.sources.iter().any(|source| needed.contains(source)));
        }
        dead
    }
}

impl Input {
    fn passed(&self, ir: &Ir) -> impl Iterator<Item = Value> {
        self.sources.iter().map(|source| source.op.operands(ir)[source.index])
    }
}

/// The lattice of the values that can reach an input, from bottom to top.
#[derive(Clone, Copy, PartialEq)]
enum Origins {
    None,
    One(Value),
    Many,
}

/// The values that can be inputs, by place. A look at them often shows that the flow need not be worked out.
fn receivers(ir: &Ir, op: Op) -> impl Iterator<Item = &[Value]> {
    op.regions(ir).iter().map(|region| region.arguments(ir)).chain([op.results(ir)])
}

/// Replaces the uses of the first value of each pair with the second. Returns `None` if there were no uses.
fn replace_each(ir: &mut Ir, pairs: Vec<(Value, Value)>) -> Option<()> {
    let before = ir.revision();
    for (old, new) in pairs {
        ir.replace_all_uses(old, new);
    }
    if ir.revision() == before {
        return None;
    }
    Some(())
}

/// Replaces an input with the only value that can reach it, if that value is defined outside the op.
fn bypass_inputs<O: TypedOp + RegionBranch>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let pairs = bypasses(rewriter, *op, &Flow::of(rewriter, &op)?);
    replace_each(rewriter, pairs)
}

fn bypasses(ir: &Ir, op: Op, flow: &Flow) -> Vec<(Value, Value)> {
    let is_outside = |value: Value| value.region(ir).and_then(|region| region.parent(ir)) != Some(op);
    let pairs = flow.inputs.iter().zip(flow.origins(ir)).filter_map(|(input, origins)| match origins {
        Origins::One(only) if is_outside(only) && only.ty(ir) == input.value.ty(ir) => Some((input.value, only)),
        _ => None,
    });
    pairs.collect()
}

/// Two inputs of one place that get the same value along every edge are the same.
fn merge_inputs<O: TypedOp + RegionBranch>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    if receivers(rewriter, *op).all(|values| values.len() < 2) {
        return None;
    }
    let pairs = duplicates(rewriter, &Flow::of(rewriter, &op)?);
    replace_each(rewriter, pairs)
}

fn duplicates(ir: &Ir, flow: &Flow) -> Vec<(Value, Value)> {
    let mut firsts = FxHashMap::default();
    let mut pairs = Vec::new();
    for input in &flow.inputs {
        let key = (input.place, input.value.ty(ir), input.passed(ir).collect::<SmallVec<[Value; 2]>>());
        let first = *firsts.entry(key).or_insert(input.value);
        if first != input.value {
            pairs.push((input.value, first));
        }
    }
    pairs
}

fn remove_inputs<O: TypedOp + RegionBranch>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    if !receivers(rewriter, *op).flatten().any(|value| value.is_unused(rewriter)) {
        return None;
    }
    remove_dead(rewriter, *op, &Flow::of(rewriter, &op)?)
}

fn remove_dead(rewriter: &mut Rewriter<'_>, op: Op, flow: &Flow) -> Option<()> {
    let dead = flow.dead_inputs(rewriter);
    if dead.is_empty() {
        return None;
    }
    let sources = || dead.iter().flat_map(|input| input.sources.iter().copied());
    let operands: FxHashSet<Use> = sources().collect();
    let mut edited = FxHashSet::default();
    for Use { op: user, .. } in sources() {
        if edited.insert(user) {
            rewriter.erase_operands(user, |index| operands.contains(&Use { op: user, index }));
        }
    }
    for group in dead.chunk_by(|a, b| a.place == b.place) {
        let position = |input: &&Input| match input.value.definition(rewriter) {
            Definition::Result(_, index) | Definition::Argument(_, index) => Some(index),
            Definition::Outside => None,
        };
        let positions: FxHashSet<usize> = group.iter().filter_map(position).collect();
        match group[0].place {
            Place::Parent => {
                rewriter.erase_results(op, |index| positions.contains(&index))?;
            }
            Place::Region(_) => {
                let block = group[0].value.block(rewriter)?;
                rewriter.erase_arguments(block, |index| positions.contains(&index))?;
            }
        }
    }
    Some(())
}
