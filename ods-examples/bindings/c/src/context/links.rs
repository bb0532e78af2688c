//! Uses that cross from one unit to another.
//!
//! C builds from the inside out, so an op often uses a value that it will only later share an isolated op with. The
//! runtime puts a stand-in there. These tables remember what each stand-in stands for, so that C never sees one, and
//! so that a move can replace it with the real thing.

use opdef::ir::{Handle, Use};
use opdef::{Block, Ir, Op, Value};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Links {
    values: Table<Value>,
    blocks: Table<Block>,
}

impl Links {
    pub(super) fn len(&self) -> usize {
        self.values.targets.len() + self.blocks.targets.len()
    }

    pub(super) fn drop_unused(&mut self, ir: &Ir) {
        self.values.drop_unused(ir);
        self.blocks.drop_unused(ir);
    }
}

pub(crate) struct Table<T> {
    targets: FxHashMap<T, T>,
    /// Those of each target, oldest first.
    stand_ins: FxHashMap<T, Vec<T>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { targets: FxHashMap::default(), stand_ins: FxHashMap::default() }
    }
}

impl<T: Target> Table<T> {
    pub(super) fn add(&mut self, stand_in: T, target: T) {
        self.targets.insert(stand_in, target);
        self.stand_ins.entry(target).or_default().push(stand_in);
    }

    pub(super) fn resolve(&self, maybe_stand_in: T) -> T {
        self.targets.get(&maybe_stand_in).copied().unwrap_or(maybe_stand_in)
    }

    /// The stand-ins for `target` that are still used.
    pub(super) fn stand_ins(&mut self, ir: &Ir, target: T) -> Vec<T> {
        let Some(stand_ins) = self.stand_ins.get_mut(&target) else { return Vec::new() };
        stand_ins.retain(|stand_in| stand_in.is_used(ir));
        stand_ins.clone()
    }

    fn drop_unused(&mut self, ir: &Ir) {
        self.targets.retain(|stand_in, _| stand_in.is_used(ir));
        self.stand_ins.retain(|_, stand_ins| {
            stand_ins.retain(|stand_in| stand_in.is_used(ir));
            !stand_ins.is_empty()
        });
    }
}

/// What an op refers to: a value as an operand, or a block as a successor.
pub(crate) trait Target: Handle + 'static {
    fn table(links: &mut Links) -> &mut Table<Self>;

    fn of(op: Op, ir: &Ir) -> &[Self];

    fn set(self, ir: &mut Ir, usage: Use);

    fn direct_uses(self, ir: &Ir) -> impl Iterator<Item = Use>;

    fn is_used(self, ir: &Ir) -> bool {
        self.direct_uses(ir).next().is_some()
    }
}

macro_rules! targets {
    ($($target:ty: $table:ident, $list:ident, $set:ident;)*) => {$(
        impl Target for $target {
            fn table(links: &mut Links) -> &mut Table<Self> {
                &mut links.$table
            }

            fn of(op: Op, ir: &Ir) -> &[Self] {
                op.$list(ir)
            }

            fn set(self, ir: &mut Ir, usage: Use) {
                ir.$set(usage.op, usage.index, self);
            }

            fn direct_uses(self, ir: &Ir) -> impl Iterator<Item = Use> {
                self.uses(ir)
            }
        }
    )*};
}

targets! {
    Value: values, operands, set_operand;
    Block: blocks, successors, set_successor;
}
