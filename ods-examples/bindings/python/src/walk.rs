//! Walking the ops in an op. The IR is free while the visitor runs, so it may change anything.

use opdef::Op;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::error::Result;
use crate::node::Node;

enum Step {
    /// Adds the ops directly in the op to the worklist.
    Enter(Op),
    Visit(Op),
}

/// Calls `visitor` with an instance of `class` for each op. `answers` are those to advance, interrupt and skip.
///
/// An op that is erased before its turn is left out.
#[pyfunction]
fn walk<'py>(
    root: Node,
    class: &Bound<'py, PyType>,
    visitor: &Bound<'py, PyAny>,
    is_pre_order: bool,
    answers: [Bound<'py, PyAny>; 3],
) -> Result<()> {
    let py = class.py();
    let [advance, interrupt, skip] = answers;
    let tree = root.tree();
    let first = root.read(py, |ir| root.op(ir))?;
    let mut worklist = vec![if is_pre_order { Step::Visit(first) } else { Step::Enter(first) }];
    loop {
        let next = tree.context().read(py, |ir| {
            while let Some(step) = worklist.pop() {
                match step {
                    Step::Enter(op) | Step::Visit(op) if op.is_erased(ir) => {}
                    Step::Visit(op) => return Ok(Some(op)),
                    Step::Enter(op) => {
                        if !is_pre_order {
                            worklist.push(Step::Visit(op));
                        }
                        let start = worklist.len();
                        worklist.extend(op.children(ir).map(if is_pre_order { Step::Visit } else { Step::Enter }));
                        worklist[start..].reverse();
                    }
                }
            }
            Ok(None)
        })?;
        let Some(op) = next else { return Ok(()) };
        let operation = class.call0()?;
        operation.setattr(intern!(py, "_node"), tree.node(op))?;
        let answer = visitor.call1((operation,))?;
        if answer.is(&advance) || answer.is_none() {
            if is_pre_order {
                worklist.push(Step::Enter(op));
            }
        } else if answer.is(&interrupt) {
            return Ok(());
        } else if !answer.is(&skip) {
            return Err(PyTypeError::new_err(format!("expected a WalkResult, not {}", answer.repr()?)).into());
        }
    }
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, walk);
    Ok(())
}
