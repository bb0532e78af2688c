//! Reading ops, values, blocks and regions.

use opdef::effects::{ConditionallySpeculatable, EffectKind, EffectTarget, Speculatability};
use opdef::ir::Definition;
use opdef::prelude::{AlwaysSpeculatable, RecursivelySpeculatable};
use opdef::{Attribute, Ir};
use pyo3::prelude::*;

use crate::define::EffectRecord;
use crate::error::{Error, Result};
use crate::node::{Entity, Node};
use crate::term::Term;
use crate::work;

#[pyfunction]
fn name(py: Python<'_>, op: Node) -> Result<&'static str> {
    op.read(py, |ir| Ok(op.op(ir)?.name(ir).as_str()))
}

#[pyfunction]
fn is_erased(py: Python<'_>, node: Node) -> Result<bool> {
    node.read(py, |ir| Ok(node.last_known(ir)?.is_erased(ir)))
}

/// The location of an op or a value.
#[pyfunction]
fn location(py: Python<'_>, node: Node) -> Result<Term> {
    node.read(py, |ir| match node.entity(ir)? {
        Entity::Value(value) => Ok(value.location(ir).into()),
        _ => Ok(node.op(ir)?.location(ir).into()),
    })
}

/// The entity directly around `node`. That of a value is its op or its block.
#[pyfunction]
fn parent(py: Python<'_>, node: Node) -> Result<Option<Node>> {
    node.read(py, |ir| {
        let parent = match node.entity(ir)? {
            Entity::Op(op) => op.block(ir).map(Entity::Block),
            Entity::Block(block) => block.region(ir).map(Entity::Region),
            Entity::Region(region) => region.parent(ir).map(Entity::Op),
            Entity::Value(value) => value.defining_op(ir).map(Entity::Op).or(value.block(ir).map(Entity::Block)),
        };
        Ok(parent.map(|parent| node.tree().node(parent)))
    })
}

/// The op after an op, or the block after a block.
#[pyfunction]
fn following(py: Python<'_>, node: Node) -> Result<Option<Node>> {
    node.read(py, |ir| {
        let next = match node.entity(ir)? {
            Entity::Block(block) => block.next(ir).map(Entity::Block),
            _ => node.op(ir)?.next(ir).map(Entity::Op),
        };
        Ok(next.map(|next| node.tree().node(next)))
    })
}

#[pyfunction]
fn is_before(py: Python<'_>, op: Node, other: Node) -> Result<bool> {
    op.read(py, |ir| {
        let (op, other) = (op.op(ir)?, other.op(ir)?);
        if op.block(ir).is_none() || op.block(ir) != other.block(ir) {
            return Err(Error::value("the operations are not in the same block"));
        }
        Ok(op.is_before(ir, other))
    })
}

/// Lends `read` the list of `node` that is called `list`.
fn with_list<T>(
    ir: &Ir,
    node: &Node,
    list: &str,
    read: impl FnOnce(&mut dyn Iterator<Item = Entity>) -> T,
) -> Result<T> {
    Ok(match list {
        "operands" => read(&mut node.op(ir)?.operands(ir).iter().copied().map(Entity::Value)),
        "results" => read(&mut node.op(ir)?.results(ir).iter().copied().map(Entity::Value)),
        "regions" => read(&mut node.op(ir)?.regions(ir).iter().copied().map(Entity::Region)),
        "successors" => read(&mut node.op(ir)?.successors(ir).iter().copied().map(Entity::Block)),
        "blocks" => read(&mut node.region(ir)?.blocks(ir).map(Entity::Block)),
        "arguments" => read(&mut node.block(ir)?.arguments(ir).iter().copied().map(Entity::Value)),
        "operations" => read(&mut node.block(ir)?.ops(ir).map(Entity::Op)),
        "operations backwards" => {
            read(&mut std::iter::successors(node.block(ir)?.last_op(ir), |op| op.previous(ir)).map(Entity::Op))
        }
        _ => return Err(Error::value(format!("there is no list '{list}'"))),
    })
}

#[pyfunction]
fn count(py: Python<'_>, node: Node, list: &str) -> Result<usize> {
    node.read(py, |ir| {
        with_list(ir, &node, list, |items| match items.size_hint() {
            (least, Some(most)) if least == most => least,
            _ => items.count(),
        })
    })
}

#[pyfunction]
fn item(py: Python<'_>, node: Node, list: &str, index: usize) -> Result<Option<Node>> {
    node.read(py, |ir| {
        let item = with_list(ir, &node, list, |items| items.nth(index))?;
        item.map(|item| node.tree().used_node(ir, item)).transpose()
    })
}

#[pyfunction]
fn items(py: Python<'_>, node: Node, list: &str) -> Result<Vec<Node>> {
    node.read(py, |ir| {
        let tree = node.tree();
        with_list(ir, &node, list, |items| items.map(|item| tree.used_node(ir, item)).collect())?
    })
}

/// Where a field of the op's definition lies in the list of its kind.
#[pyfunction]
fn field_range(py: Python<'_>, op: Node, field: &str) -> Result<(usize, usize)> {
    op.read(py, |ir| {
        let op = op.op(ir)?;
        let index = op.name(ir).field_index(field);
        let range = op.field_range(ir, index.ok_or_else(|| op.error(ir, format_args!("has no field '{field}'")))?);
        Ok((range.start, range.end))
    })
}

#[pyfunction]
fn attribute(py: Python<'_>, op: Node, name: &str) -> Result<Option<Term>> {
    op.read(py, |ir| Ok(op.op(ir)?.attr(ir, name).map(Term::from)))
}

#[pyfunction]
fn attributes(py: Python<'_>, op: Node) -> Result<Vec<(&'static str, Term)>> {
    op.read(py, |ir| {
        let entries = op.op(ir)?.attrs(ir).entries();
        Ok(entries.iter().map(|&(name, value)| (name.as_str(), value.into())).collect())
    })
}

#[pyfunction]
fn value_type(py: Python<'_>, value: Node) -> Result<Term> {
    value.read(py, |ir| Ok(value.value(ir)?.ty(ir).into()))
}

/// Whether a value is a result, and its position among the results or the arguments.
#[pyfunction]
fn value_position(py: Python<'_>, value: Node) -> Result<(bool, usize)> {
    value.read(py, |ir| match value.value(ir)?.definition(ir) {
        Definition::Result(_, index) => Ok((true, index)),
        Definition::Argument(_, index) => Ok((false, index)),
        Definition::Outside => Err(Error::runtime("the value has no definition")),
    })
}

/// The ops that refer to a value or a block, each with the position of the operand or successor.
#[pyfunction]
fn uses(py: Python<'_>, node: Node) -> Result<Vec<(Node, usize)>> {
    node.read(py, |ir| {
        let tree = node.tree();
        let uses = tree.context().uses(ir, node.entity(ir)?).into_iter();
        Ok(uses.filter_map(|usage| Some((tree.context().node(ir, usage.op).ok()?, usage.index))).collect())
    })
}

/// The effects of an op, if they are known.
#[pyfunction]
fn effects(py: Python<'_>, op: Node) -> Result<Option<Vec<EffectRecord>>> {
    let tree = op.tree();
    work::reading(py, &tree.context, |ir| {
        let Some(effects) = op.op(ir)?.effects(ir) else { return Ok(None) };
        let mut records = Vec::new();
        for effect in effects {
            let kind = match effect.kind {
                EffectKind::Allocate => "Allocate",
                EffectKind::Free => "Free",
                EffectKind::Read => "Read",
                EffectKind::Write => "Write",
            };
            let symbol = match effect.target {
                Some(EffectTarget::Symbol(symbol)) => Some(Attribute::from(symbol).into()),
                _ => None,
            };
            let value = effect.value().map(|value| tree.context().node(ir, tree.context().resolve(value)));
            let parameters = effect.parameters.map(Term::from);
            let resource = effect.resource.name().to_owned();
            records.push((kind.into(), value.transpose()?, symbol, parameters, effect.stage, effect.is_full, resource));
        }
        Ok(Some(records))
    })
}

/// The answer of an op that has one.
#[pyfunction]
fn speculatability(py: Python<'_>, op: Node) -> Result<Option<&'static str>> {
    work::reading(py, &op.tree().context, |ir| {
        let op = op.op(ir)?;
        let has_trait = op.has_trait::<AlwaysSpeculatable>(ir) || op.has_trait::<RecursivelySpeculatable>(ir);
        if !has_trait && !op.is::<dyn ConditionallySpeculatable>(ir) {
            return Ok(None);
        }
        Ok(Some(match op.speculatability(ir) {
            Speculatability::NotSpeculatable => "NotSpeculatable",
            Speculatability::Speculatable => "Speculatable",
            Speculatability::RecursivelySpeculatable => "RecursivelySpeculatable",
        }))
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, name, is_erased, location, parent, following, is_before, count, item, items, field_range);
    crate::export!(module, attribute, attributes, value_type, value_position, uses, effects, speculatability);
    Ok(())
}
