//! Creating, changing and erasing ops and blocks.

use opdef::builtin::ModuleOp;
use opdef::ir::Use;
use opdef::{InsertPoint, Ir, OpState, Type, Value};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::moves::insert_point;
use crate::node::{Entity, Node, Tree};
use crate::term::Term;

/// A list or a tuple. Ops are made by the million, and this reads one faster than the protocol of sequences does.
struct Items<T>(Vec<T>);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Items<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let extract = |item: Bound<'py, PyAny>| item.extract().map_err(Into::into);
        let items = if let Ok(tuple) = object.cast_exact::<PyTuple>() {
            tuple.iter().map(extract).collect()
        } else if let Ok(list) = object.cast_exact::<PyList>() {
            list.iter().map(extract).collect()
        } else {
            object.extract::<Vec<T>>()
        };
        items.map(Self)
    }
}

/// Creates an op, which is detached if there is no `ip`. Without `results`, their types are inferred if they can be.
///
/// Returns the op, or with `gives_result` its only result.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "one for each part of an op, as a struct would cost Python an object")]
fn create(
    context: &Bound<'_, Context>,
    name: &str,
    operands: Items<Node>,
    results: Option<Items<Term>>,
    attributes: Items<(String, Term)>,
    successors: Items<Node>,
    regions: usize,
    location: Term,
    ip: Option<Node>,
    gives_result: bool,
) -> Result<Node> {
    const MAX_REGIONS: usize = 1 << 20;
    if regions > MAX_REGIONS {
        return Err(Error::value(format!("an operation has at most {MAX_REGIONS} regions")));
    }
    if name.is_empty() {
        return Err(Error::value("the name of an operation cannot be empty"));
    }
    let py = context.py();
    let make = |ir: &mut Ir, point: InsertPoint| {
        let known = ir.context().find_op(name);
        let mut state = OpState::new(known.unwrap_or_else(|| ir.context().op_name(name)), location.location()?);
        let values = operands.0.iter().map(|operand| operand.operand(ir)).collect::<Result<Vec<_>>>()?;
        let blocks = successors.0.iter().map(|block| block.block(ir)).collect::<Result<Vec<_>>>()?;
        state.add_operands(values.iter().copied()).add_successors(blocks.iter().copied()).add_empty_regions(regions);
        for (name, value) in &attributes.0 {
            state.set_attr(expect_name(name)?, value.attr()?);
        }
        match &results {
            Some(types) => state.add_result_types(Term::types(&types.0)?),
            None if state.name().infers_result_types() => state.infer_result_types(),
            None => return Err(Error::value(format!("the result types of '{name}' cannot be inferred; give them"))),
        };
        let op = ir.create_op(point, state);
        // The runtime gives `none` for what it fails to infer.
        if results.is_none()
            && op.result_types(ir).any(|ty| ty == Type::NONE)
            && let Err(error) = op.verify_shallow(ir)
        {
            ir.erase_op(op)?;
            return Err(Error::value(format!("Failed to infer result types of '{name}': {}", error.message())));
        }
        let values = values.into_iter().map(Entity::Value).enumerate();
        for (index, target) in values.chain(blocks.into_iter().map(Entity::Block).enumerate()) {
            context.get().link(ir, Use { op, index }, target);
        }
        Ok(op)
    };
    context.get().write(py, |ir| {
        let (tree, op) = if let Some(ip) = &ip {
            let point = insert_point(ir, ip)?;
            (ip.tree(), make(ir, point)?)
        } else {
            let tree = Tree::new(py, context.as_unbound());
            let op = tree.grow(ir, make)?.op(ir)?;
            (tree, op)
        };
        match op.results(ir) {
            &[result] if gives_result => Ok(tree.node(result)),
            _ if gives_result => Err(Error::value(format!("'{name}' must have one result"))),
            _ => Ok(tree.node(op)),
        }
    })
}

fn expect_name(name: &str) -> Result<&str> {
    if name.is_empty() { Err(Error::value("the name of an attribute cannot be empty")) } else { Ok(name) }
}

#[pyfunction]
fn create_module(context: &Bound<'_, Context>, location: Term) -> Result<Node> {
    let tree = Tree::new(context.py(), context.as_unbound());
    context.get().write(context.py(), |ir| Ok(tree.adopt(*ModuleOp::create(ir, location.location()?))))
}

/// Adds a block to `region`, before `next` or else at the end.
#[pyfunction]
fn create_block(py: Python<'_>, region: Node, next: Option<Node>, arguments: Vec<(Term, Term)>) -> Result<Node> {
    let arguments = arguments.iter().map(|(ty, location)| Ok((ty.ty()?, location.location()?)));
    let arguments = arguments.collect::<Result<Vec<_>>>()?;
    region.write(py, |ir| {
        let next = next.map(|next| next.block(ir)).transpose()?;
        let block = ir.insert_block(region.region(ir)?, next, []);
        for (ty, location) in arguments {
            ir.add_argument(block, ty, location);
        }
        Ok(region.tree().node(block))
    })
}

#[pyfunction]
fn add_argument(py: Python<'_>, block: Node, ty: Term, location: Term) -> Result<Node> {
    block.write(py, |ir| Ok(block.tree().node(ir.add_argument(block.block(ir)?, ty.ty()?, location.location()?))))
}

/// Erases an op or a block argument.
#[pyfunction]
fn erase(py: Python<'_>, node: Node) -> Result<()> {
    node.write(py, |ir| {
        let Entity::Value(argument) = node.entity(ir)? else { return Ok(ir.erase_op(node.op(ir)?)?) };
        let block = argument.block(ir).ok_or_else(|| Error::value("expected a block argument"))?;
        let position = block.arguments(ir).iter().position(|&other| other == argument);
        Ok(ir.erase_arguments(block, |index| Some(index) == position)?)
    })
}

/// Sets the operand of `op` at `index` to a value, or its successor to a block.
#[pyfunction]
fn set_edge(py: Python<'_>, op: Node, index: usize, target: Node) -> Result<()> {
    op.write(py, |ir| {
        let usage = Use { op: op.op(ir)?, index };
        let (target, count) = match target.entity(ir)? {
            Entity::Block(block) => (block.into(), usage.op.successors(ir).len()),
            _ => (target.operand(ir)?.into(), usage.op.operands(ir).len()),
        };
        if index >= count {
            return Err(PyIndexError::new_err("index out of range").into());
        }
        op.tree().context().connect(ir, usage, target);
        Ok(())
    })
}

#[pyfunction]
fn replace_uses(py: Python<'_>, old: Node, new: Node, exceptions: Vec<Node>) -> Result<()> {
    old.write(py, |ir| {
        let exceptions = exceptions.iter().map(|op| op.op(ir)).collect::<Result<Vec<_>>>()?;
        let (from, to) = (old.value(ir)?.into(), new.operand(ir)?.into());
        old.tree().context().replace_uses(ir, from, to, |usage| !exceptions.contains(&usage.op));
        Ok(())
    })
}

#[pyfunction]
fn replace_op(py: Python<'_>, op: Node, values: Vec<Node>) -> Result<()> {
    op.write(py, |ir| {
        let values = values.iter().map(|value| value.operand(ir)).collect::<Result<Vec<Value>>>()?;
        Ok(ir.replace_op(op.op(ir)?, &values)?)
    })
}

/// Sets an attribute, or without a `value` removes it.
#[pyfunction]
fn set_attribute(py: Python<'_>, op: Node, name: &str, value: Option<Term>) -> Result<()> {
    op.write(py, |ir| {
        match value {
            Some(value) => ir.set_attr(op.op(ir)?, expect_name(name)?, value.attr()?),
            None => _ = ir.remove_attr(op.op(ir)?, name),
        }
        Ok(())
    })
}

#[pyfunction]
fn set_location(py: Python<'_>, node: Node, location: Term) -> Result<()> {
    node.write(py, |ir| {
        match node.entity(ir)? {
            Entity::Value(argument) => ir.set_argument_location(argument, location.location()?),
            _ => ir.set_location(node.op(ir)?, location.location()?),
        }
        Ok(())
    })
}

#[pyfunction]
fn set_type(py: Python<'_>, value: Node, ty: Term) -> Result<()> {
    value.write(py, |ir| {
        ir.set_type(value.value(ir)?, ty.ty()?);
        Ok(())
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, create, create_module, create_block, add_argument, erase, set_edge, replace_uses);
    crate::export!(module, replace_op, set_attribute, set_location, set_type);
    Ok(())
}
