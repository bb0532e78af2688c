//! Transform ops that are written in Python, and running a script.
//!
//! The hook of such an op takes the op, a question, and for `apply` what each operand stands for.

use opdef::symbols::SymbolTables;
use opdef::{Ir, Op};
use opdef_transform::{Entity, Failure, Outcome, State, TransformOp};
use pyo3::prelude::*;

use crate::define::Hooked;
use crate::error::Result;
use crate::node::{self, Node};
use crate::store::Lent;
use crate::term::Term;
use crate::work::{self, Job};

/// One thing that a handle stands for.
#[derive(FromPyObject, IntoPyObject)]
enum Item {
    Payload(Node),
    Param(Term),
}

impl Item {
    fn new(job: &Job, ir: &Ir, entity: Entity) -> Result<Self> {
        match entity {
            Entity::Op(op) => job.context().node(ir, op).map(Self::Payload),
            Entity::Value(value) => job.context().node(ir, value).map(Self::Payload),
            Entity::Param(attr) => Ok(Self::Param(attr.into())),
        }
    }

    fn entity(&self, ir: &Ir) -> Result<Entity> {
        match self {
            Self::Param(term) => term.attr().map(Entity::Param),
            Self::Payload(node) if let node::Entity::Op(op) = node.entity(ir)? => Ok(Entity::Op(op)),
            Self::Payload(node) => node.value(ir).map(Entity::Value),
        }
    }
}

/// Whether the op has failed, and if so whether that can be silenced, and what each result stands for.
type Applied = (Option<bool>, Vec<Vec<Item>>);

fn apply(hooked: &Hooked, ir: &mut Ir, state: &mut State) -> Option<Outcome> {
    let &Hooked { op, key } = hooked;
    let job = Job::current()?;
    let lists = state.lists(ir, op.operands(ir)).into_iter();
    let lists = lists.map(|list| list.into_iter().map(|entity| Item::new(&job, ir, entity)).collect());
    let operands: Vec<Vec<Item>> = job.check(lists.collect::<Result<_>>())?;
    let (failure, results): Applied = job
        .call_on(Lent::Exclusive(ir), op, |py, node| job.hook(py, key)?.call1((node, "apply", operands))?.extract())?;
    let results = results.iter().map(|list| list.iter().map(|item| item.entity(ir)).collect());
    state.set_results(ir, op, job.check(results.collect::<Result<_>>())?);
    Some(match failure {
        None => Ok(()),
        Some(true) => Err(Failure::silenceable(format_args!("'{}' failed", op.name(ir)))),
        Some(false) => Err(Failure::definite(format_args!("'{}' failed", op.name(ir)))),
    })
}

/// The positions of the operands that `op` consumes.
fn consumed(ir: &Ir, op: Op, key: usize) -> Option<Vec<usize>> {
    let job = Job::current()?;
    job.call_on(Lent::Shared(ir), op, |py, node| job.hook(py, key)?.call1((node, "consumed"))?.extract())
}

impl TransformOp for Hooked {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        apply(self, ir, state).unwrap_or_else(|| Err(Failure::definite("the transform raised an exception")))
    }

    fn consumes(&self, ir: &Ir, operand: usize, _: &mut SymbolTables) -> bool {
        consumed(ir, self.op, self.key).is_none_or(|all| all.contains(&operand))
    }
}

#[pyfunction]
fn run_transform(py: Python<'_>, script: Node, payload: Node) -> Result<()> {
    work::writing(py, &script.tree().context, |ir| {
        let (script, payload) = (script.op(ir)?, payload.op(ir)?);
        script.ancestors(ir).last().unwrap_or(script).verify(ir)?;
        Ok(opdef_transform::run_script(ir, script, payload, Vec::new())?)
    })
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, run_transform);
    Ok(())
}
