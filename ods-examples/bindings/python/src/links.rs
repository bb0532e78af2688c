//! Uses that cross an isolated op.
//!
//! The runtime puts a stand-in where such a use would be. Python makes them in passing, as when it creates a detached op
//! and inserts it later. So each stand-in is linked to what it stands for, reads see through it, and a move that brings
//! both ends together restores the use.

use std::sync::Arc;

use opdef::Ir;
use opdef::ir::Use;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Context;
use crate::error::Result;
use crate::node::{Entity, Node, Tree};
use crate::store::lock;

#[derive(Default)]
pub(crate) struct Links {
    targets: FxHashMap<Entity, Entity>,
    stand_ins: FxHashMap<Entity, FxHashSet<Entity>>,
}

impl Links {
    pub(crate) fn remove(&mut self, stand_in: Entity) {
        let Some(target) = self.targets.remove(&stand_in) else { return };
        let Some(others) = self.stand_ins.get_mut(&target) else { return };
        others.remove(&stand_in);
        if others.is_empty() {
            self.stand_ins.remove(&target);
        }
    }
}

fn direct_uses(ir: &Ir, entity: Entity) -> Vec<Use> {
    match entity {
        Entity::Value(value) => value.uses(ir).collect(),
        Entity::Block(block) => block.uses(ir).collect(),
        Entity::Op(_) | Entity::Region(_) => Vec::new(),
    }
}

/// What `usage` refers to, given that it is of the same kind as `like`.
fn used(ir: &Ir, usage: Use, like: Entity) -> Entity {
    match like {
        Entity::Block(_) => usage.op.successors(ir)[usage.index].into(),
        _ => usage.op.operands(ir)[usage.index].into(),
    }
}

impl Context {
    /// What an operand or a successor stands for.
    pub(crate) fn resolve(&self, entity: impl Into<Entity>) -> Entity {
        let entity = entity.into();
        lock(&self.links).targets.get(&entity).copied().unwrap_or(entity)
    }

    /// The uses of a value or a block, with those of its stand-ins.
    pub(crate) fn uses(&self, ir: &Ir, entity: Entity) -> Vec<Use> {
        let stand_ins = lock(&self.links).stand_ins.get(&entity).cloned().unwrap_or_default();
        std::iter::once(entity).chain(stand_ins).flat_map(|entity| direct_uses(ir, entity)).collect()
    }

    /// Makes an operand or a successor refer to `target`.
    pub(crate) fn connect(&self, ir: &mut Ir, usage: Use, target: Entity) {
        match target {
            Entity::Value(value) => ir.set_operand(usage.op, usage.index, value),
            Entity::Block(block) => ir.set_successor(usage.op, usage.index, block),
            Entity::Op(_) | Entity::Region(_) => return,
        }
        self.link(ir, usage, target);
    }

    /// Links the stand-in that the runtime has put for `target`, if it has put one.
    pub(crate) fn link(&self, ir: &Ir, usage: Use, target: Entity) {
        let stand_in = used(ir, usage, target);
        if stand_in == target {
            return;
        }
        let Some(tree) = self.tree_of(ir, usage.op.into()) else { return };
        lock(&tree.stand_ins).push(stand_in);
        if let Some(source) = self.tree_of(ir, target) {
            tree.keep(source);
        }
        let mut links = lock(&self.links);
        links.targets.insert(stand_in, target);
        links.stand_ins.entry(target).or_default().insert(stand_in);
    }

    /// Makes the uses of `old` that `select` accepts refer to `new`.
    pub(crate) fn replace_uses(&self, ir: &mut Ir, old: Entity, new: Entity, select: impl Fn(Use) -> bool) {
        for usage in self.uses(ir, old).into_iter().filter(|&usage| select(usage)) {
            self.connect(ir, usage, new);
        }
    }
}

impl Tree {
    /// The handle to what an operand or a successor in this tree stands for.
    pub(crate) fn used_node(self: &Arc<Self>, ir: &Ir, used: impl Into<Entity>) -> Result<Node> {
        let used = used.into();
        match self.context().resolve(used) {
            target if target == used => Ok(self.node(used)),
            target => self.context().node(ir, target),
        }
    }
}
