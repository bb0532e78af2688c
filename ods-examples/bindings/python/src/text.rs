//! Parsing, verifying and printing.

use opdef::syntax::{ParseOptions, Parser, PrintOptions};
use opdef::{Diagnostic, Ir, Op, Str, Value};
use opdef_bytecode::VERSION;
use pyo3::prelude::*;

use crate::context::Context;
use crate::error::{self, Error, Result};
use crate::node::{Node, Tree};
use crate::term::Term;
use crate::work;

/// Reads and verifies one op, or with `is_module` any ops in a module.
#[pyfunction]
fn parse(context: &Bound<'_, Context>, source: &[u8], file: &str, is_module: bool) -> Result<Node> {
    let tree = Tree::new(context.py(), context.as_unbound());
    work::writing(context.py(), &tree.context, |ir| {
        let op = ir.parse_with(source, file, ParseOptions::new().implicit_module(is_module))?;
        let node = tree.adopt(op);
        error::verify(ir, op)?;
        Ok(node)
    })
}

/// Reads a type, or else an attribute.
#[pyfunction]
fn parse_term(context: &Bound<'_, Context>, source: &str, is_type: bool) -> Result<Term> {
    context.get().read(context.py(), |ir| {
        let mut parser = Parser::new(ir.context(), source.as_bytes(), Str::EMPTY);
        let term = if is_type { parser.ty()?.into() } else { parser.attribute()?.into() };
        if !parser.at_end() {
            return Err(Diagnostic::error(parser.location(), "found trailing characters").into());
        }
        Ok(term)
    })
}

#[pyfunction]
fn verify(py: Python<'_>, op: Node) -> Result<()> {
    work::reading(py, &op.tree().context, |ir| error::verify(ir, op.op(ir)?))
}

/// `flags` ask for the generic form, locations, local scope, no verification and no regions.
#[pyfunction]
#[pyo3(signature = (op, flags=[false; 5], most_elements=None, longest_resource=None))]
fn print_op(
    py: Python<'_>,
    op: Node,
    flags: [bool; 5],
    most_elements: Option<u64>,
    longest_resource: Option<u64>,
) -> Result<String> {
    let [generic, debug_info, local_scope, assume_verified, skip_regions] = flags;
    let options = PrintOptions::new()
        .generic(generic)
        .debug_info(debug_info)
        .local_scope(local_scope)
        .assume_verified(assume_verified)
        .skip_regions(skip_regions)
        .elide_elements_above(most_elements)
        .elide_resources_above(longest_resource);
    work::reading(py, &op.tree().context, |ir| Ok(op.op(ir)?.display(ir).with(options).to_string()))
}

#[pyfunction]
fn write_bytecode(py: Python<'_>, op: Node, version: Option<i64>) -> Result<Vec<u8>> {
    if let Some(version) = version.filter(|&version| u64::try_from(version) != Ok(VERSION)) {
        return Err(Error::value(format!("Unable to honor desired bytecode version {version}")));
    }
    work::reading(py, &op.tree().context, |ir| Ok(opdef_bytecode::write(ir, op.op(ir)?)?))
}

fn owner(ir: &Ir, node: &Node) -> Result<Op> {
    node.entity(ir)?.owner(ir).ok_or_else(|| Error::value("no operation holds this"))
}

#[pyfunction]
fn print_block(py: Python<'_>, block: Node) -> Result<String> {
    work::reading(py, &block.tree().context, |ir| Ok(owner(ir, &block)?.display(ir).block(block.block(ir)?)))
}

/// The names of the values in the isolated op around an op or a value.
#[pyclass(frozen, module = "opdef._native")]
struct Names(Box<dyn Fn(Value) -> String + Send + Sync>);

#[pymethods]
impl Names {
    #[new]
    fn new(py: Python<'_>, anchor: Node) -> Result<Self> {
        work::reading(py, &anchor.tree().context, |ir| {
            let mut op = owner(ir, &anchor)?;
            // The results of an isolated op are named outside it.
            if anchor.value(ir).is_ok_and(|value| value.defining_op(ir).is_some()) {
                op = op.parent(ir).unwrap_or(op);
            }
            Ok(Self(Box::new(op.display(ir).value_names())))
        })
    }

    fn get(&self, py: Python<'_>, value: Node) -> Result<String> {
        value.read(py, |ir| Ok(self.0(value.value(ir)?)))
    }
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, parse, parse_term, verify, print_op, write_bytecode, print_block);
    module.add_class::<Names>()
}
