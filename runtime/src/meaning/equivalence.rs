//! Whether two ops compute the same thing in the same way.
//!
//! Equivalence is structural. Regions are compared in two walks: the first builds a mapping between the values and
//! blocks that they define, and the second compares uses through it. Equivalent ops must hash alike, so the hash leaves
//! out the values that are defined inside, and ignores the order of a commutative op's operands.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

use crate::ir::Mapping;
use crate::traits::Commutative;
use crate::{Block, Ir, Op, Value};

impl Op {
    /// Whether the two ops have the same name, attributes, result types and operands, and regions that match op
    /// for op. Locations do not count, nor does the order of a commutative op's operands.
    ///
    /// This says nothing of effects: two equivalent allocations still give two buffers.
    pub fn is_equivalent(self, ir: &Ir, other: impl Into<Op>) -> bool {
        let other = other.into();
        if self.regions(ir).is_empty() {
            return same_heads(ir, self, other) && same_references(ir, self, other, &Mapping::default());
        }
        // Definitions are paired up first, as a use may come before its definition.
        let pairs = || self.walk(ir).zip(other.walk(ir));
        let mut mapping = Mapping::default();
        pairs().all(|(left, right)| same_heads(ir, left, right) && pair_blocks(ir, left, right, &mut mapping))
            && pairs().all(|(left, right)| same_references(ir, left, right, &mapping))
    }

    /// A hash that [equivalent](Self::is_equivalent) ops share. It differs from run to run.
    pub fn equivalence_hash(self, ir: &Ir) -> u64 {
        let mut hasher = FxHasher::default();
        hash_op(ir, self, &mut hasher, |_| true);
        if !self.regions(ir).is_empty() {
            let inner: FxHashSet<Block> = self.walk(ir).skip(1).filter_map(|op| op.block(ir)).collect();
            for op in self.walk(ir).skip(1) {
                hash_op(ir, op, &mut hasher, |value| value.block(ir).is_none_or(|block| !inner.contains(&block)));
            }
        }
        hasher.finish()
    }
}

/// Hashes an op without its regions, and with only the operands that `counts`.
fn hash_op(ir: &Ir, op: Op, hasher: &mut FxHasher, counts: impl Fn(Value) -> bool) {
    let view = op.view(ir);
    (view.name(), view.properties(), view.discardable_attrs()).hash(hasher);
    view.results().iter().for_each(|&result| view.type_of(result).hash(hasher));
    let operands = view.operands().iter().filter(|&&operand| counts(operand));
    if view.name().has_trait::<Commutative>() {
        // Squaring keeps `a + d` apart from `b + c` where the handles are evenly spaced.
        let hashes = operands.map(|operand| FxBuildHasher.hash_one(operand));
        hasher.write_u64(hashes.fold(0, |sum, hash| sum.wrapping_add(hash.wrapping_mul(hash | 1))));
    } else {
        operands.for_each(|operand| operand.hash(hasher));
    }
}

/// Compares all that refers to no other part of the IR.
fn same_heads(ir: &Ir, left: Op, right: Op) -> bool {
    left.name(ir) == right.name(ir)
        && left.properties(ir) == right.properties(ir)
        && left.discardable_attrs(ir) == right.discardable_attrs(ir)
        && left.regions(ir).len() == right.regions(ir).len()
        && left.result_types(ir).eq(right.result_types(ir))
}

/// Maps the blocks directly in `left`, and the values that they define, to those in `right`, if their shapes agree.
fn pair_blocks(ir: &Ir, left: Op, right: Op, mapping: &mut Mapping) -> bool {
    for (left, right) in left.regions(ir).iter().zip(right.regions(ir)) {
        if left.blocks(ir).count() != right.blocks(ir).count() {
            return false;
        }
        for (left, right) in left.blocks(ir).zip(right.blocks(ir)) {
            if !left.argument_types(ir).eq(right.argument_types(ir)) || left.ops(ir).count() != right.ops(ir).count() {
                return false;
            }
            mapping.map_block(left, right);
            mapping.map_all(left.arguments(ir), right.arguments(ir));
            for (left, right) in left.ops(ir).zip(right.ops(ir)) {
                mapping.map_all(left.results(ir), right.results(ir));
            }
        }
    }
    true
}

/// Compares operands and successors.
fn same_references(ir: &Ir, left: Op, right: Op, mapping: &Mapping) -> bool {
    let successors = left.successors(ir).iter().map(|&block| mapping.block(block));
    let ours = left.operands(ir).iter().map(|&value| mapping.value(value));
    let theirs = right.operands(ir);
    successors.eq(right.successors(ir).iter().copied())
        && (ours.clone().eq(theirs.iter().copied())
            || left.has_trait::<Commutative>(ir) && is_permutation(ours, theirs))
}

fn is_permutation(ours: impl Iterator<Item = Value>, theirs: &[Value]) -> bool {
    if let &[first, second] = theirs {
        return ours.eq([second, first]);
    }
    let mut surplus = FxHashMap::<Value, isize>::default();
    for value in ours {
        *surplus.entry(value).or_default() += 1;
    }
    for &value in theirs {
        *surplus.entry(value).or_default() -= 1;
    }
    surplus.values().all(|&count| count == 0)
}
