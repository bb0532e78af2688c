//! Moving and copying ops and blocks, so that handles and uses follow them.

use std::sync::Arc;

use opdef::ir::{Mapping, Use};
use opdef::traits::{IsolatedFromAbove, Terminator};
use opdef::{Block, InsertPoint, Ir, Op};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::node::{Entity, Node, Tree};

/// Where an insertion point puts an op: before the op that is its node, or at the end of the block.
pub(crate) fn insert_point(ir: &Ir, node: &Node) -> Result<InsertPoint> {
    // The place of an erased op is still known, so a pattern can insert there after it has replaced its root.
    if let Entity::Op(op) = node.last_known(ir)? {
        let point = InsertPoint::Before(op);
        if point.block(ir).is_some_and(|block| !block.is_erased(ir)) {
            return Ok(point);
        }
        node.op(ir)?;
        return Err(Error::value("the operation is in no block"));
    }
    let block = node.block(ir)?;
    if block.last_op(ir).is_some_and(|op| op.has_trait::<Terminator>(ir)) {
        let message = "Cannot insert operation at the end of a block that already has a terminator. Did you mean to \
                       use 'InsertionPoint.at_block_terminator(block)' versus 'InsertionPoint(block)'?";
        return Err(PyIndexError::new_err(message).into());
    }
    Ok(InsertPoint::End(block))
}

/// The op that decides which unit `block` is in.
fn unit_owner(ir: &Ir, block: Block) -> Option<Op> {
    let mut op = block.parent(ir)?;
    while let Some(parent) = op.parent(ir).filter(|_| !op.has_trait::<IsolatedFromAbove>(ir)) {
        op = parent;
    }
    Some(op)
}

/// All that `root` defines, in an order that is the same for a copy.
fn entities(ir: &Ir, root: Op) -> Vec<Entity> {
    let mut all = Vec::new();
    for op in root.walk(ir) {
        all.push(op.into());
        all.extend(op.results(ir).iter().copied().map(Entity::Value));
        for &region in op.regions(ir) {
            all.push(region.into());
            for block in region.blocks(ir) {
                all.push(block.into());
                all.extend(block.arguments(ir).iter().copied().map(Entity::Value));
            }
        }
    }
    all
}

/// Copies `op` into `tree`, with its linked uses. Returns the copy, and the copy of each entity in it.
fn copy(ir: &mut Ir, op: Op, point: InsertPoint, tree: &Tree) -> (Op, Vec<(Entity, Entity)>) {
    let context = tree.context();
    // The copy may go into the original.
    let originals = entities(ir, op);
    let root = ir.clone_op(op, point, &mut Mapping::default());
    let pairs: Vec<_> = originals.into_iter().zip(entities(ir, root)).collect();
    let copies: FxHashMap<Entity, Entity> = pairs.iter().copied().collect();
    for &pair in &pairs {
        let (Entity::Op(old), Entity::Op(new)) = pair else { continue };
        let edges = |op: Op| {
            let operands = op.operands(ir).iter().copied().map(Entity::Value).enumerate();
            operands.chain(op.successors(ir).iter().copied().map(Entity::Block).enumerate())
        };
        for ((index, original), (_, current)) in edges(old).zip(edges(new)).collect::<Vec<_>>() {
            let target = context.resolve(original);
            let target = copies.get(&target).copied().unwrap_or(target);
            if target != current {
                context.connect(ir, Use { op: new, index }, target);
            }
        }
    }
    (root, pairs)
}

/// Moves `op` to another unit, as a copy that takes over its uses and handles.
fn transplant(ir: &mut Ir, op: Op, point: InsertPoint, tree: &Arc<Tree>) -> Result<Op> {
    // A nested pass may have no right to erase the op. This write is refused then, before there is a copy.
    ir.set_location(op, op.location(ir));
    let (root, pairs) = copy(ir, op, point, tree);
    for &(old, new) in &pairs {
        tree.context().replace_uses(ir, old, new, |_| true);
    }
    ir.erase_op(op)?;
    for (old, new) in pairs {
        tree.redirect(old, new);
    }
    Ok(root)
}

/// Moves `op` to a point in `tree`.
pub(crate) fn relocate(ir: &mut Ir, op: Op, point: InsertPoint, tree: &Arc<Tree>) -> Result<Op> {
    let block = point.block(ir).ok_or_else(|| Error::value("the other operation is in no block"))?;
    if block.parent(ir).is_some_and(|parent| op.contains(ir, parent)) {
        return Err(Error::value("an operation cannot be moved into itself"));
    }
    if op.block(ir).is_some_and(|own| unit_owner(ir, own) == unit_owner(ir, block)) {
        return Ok(ir.move_op(op, point)?);
    }
    transplant(ir, op, point, tree)
}

/// Moves `op` before, after or to the end of `target`, or to where the insertion point `target` puts ops.
#[pyfunction]
fn move_op(py: Python<'_>, op: Node, target: Node, how: &str) -> Result<()> {
    op.write(py, |ir| {
        let point = match how {
            "before" => InsertPoint::Before(target.op(ir)?),
            "after" => InsertPoint::After(target.op(ir)?),
            "end" => InsertPoint::End(target.block(ir)?),
            _ => insert_point(ir, &target)?,
        };
        relocate(ir, op.op(ir)?, point, &target.tree()).map(drop)
    })
}

#[pyfunction]
fn detach(py: Python<'_>, op: Node) -> Result<()> {
    let tree = Tree::new(py, &op.tree().context);
    op.write(py, |ir| tree.grow(ir, |ir, point| transplant(ir, op.op(ir)?, point, &tree)).map(drop))
}

#[pyfunction]
fn clone(py: Python<'_>, op: Node, ip: Option<Node>) -> Result<Node> {
    op.write(py, |ir| {
        let original = op.op(ir)?;
        if let Some(ip) = ip {
            let tree = ip.tree();
            return Ok(tree.node(copy(ir, original, insert_point(ir, &ip)?, &tree).0));
        }
        let tree = Tree::new(py, &op.tree().context);
        tree.grow(ir, |ir, point| Ok(copy(ir, original, point, &tree).0))
    })
}

/// Moves `block` to the end of `region`.
#[pyfunction]
fn move_block(py: Python<'_>, block: Node, region: Node) -> Result<()> {
    block.write(py, |ir| {
        let tree = region.tree();
        let old = block.block(ir)?;
        let region = region.region(ir)?;
        if region.parent(ir).is_some_and(|op| old.ancestor_of(ir, op).is_some()) {
            return Err(Error::value("a block cannot be moved into itself"));
        }
        // What is left to refuse is a move to another unit.
        if ir.move_block(old, region, None).is_ok() {
            return Ok(());
        }
        let new = ir.append_block(region, []);
        let mut pairs = vec![(Entity::Block(old), Entity::Block(new))];
        for argument in old.arguments(ir).to_vec() {
            pairs.push((argument.into(), ir.add_argument(new, argument.ty(ir), argument.location(ir)).into()));
        }
        while let Some(op) = old.first_op(ir) {
            transplant(ir, op, InsertPoint::End(new), &tree)?;
        }
        for (old, new) in pairs {
            tree.context().replace_uses(ir, old, new, |_| true);
            tree.redirect(old, new);
        }
        Ok(ir.erase_block(old)?)
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, move_op, detach, clone, move_block);
    Ok(())
}
