//! Lending isolated ops to worker threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::unit::Unit;
use super::{Change, Ir, Message, Op, UnitId};
use crate::{Attribute, Dictionary, Location};

/// With fewer ops than this, starting threads costs more than it saves.
const MIN_PARALLEL_OPS: usize = 2000;

/// What a worker has beside the units that it owns.
pub(super) struct Checkout {
    /// Everything that no worker owns.
    pub(super) shared: Arc<Ir>,
    anchor: Anchor,
}

/// A worker's copy of the op that it runs on. The op itself lives in a shared unit, so edits apply at the join.
#[derive(Clone)]
pub(super) struct Anchor {
    op: Op,
    pub(super) location: Location,
    pub(super) attributes: Dictionary,
    pub(super) properties: Vec<Option<Attribute>>,
}

/// The work on one op: what goes to a worker and comes back.
struct Job<R> {
    anchor: Anchor,
    #[expect(clippy::vec_box, reason = "the boxes go back into the table of units")]
    units: Vec<Box<Unit>>,
    journal: Option<Vec<Change>>,
    revisions: u64,
    messages: Vec<Message>,
    outcome: Option<std::thread::Result<R>>,
}

impl Ir {
    #[inline]
    pub(super) fn anchor(&self, op: Op) -> Option<&Anchor> {
        self.checkout.as_ref().map(|checkout| &checkout.anchor).filter(|anchor| anchor.op == op)
    }

    pub(super) fn anchor_mut(&mut self, op: Op) -> Option<&mut Anchor> {
        self.checkout.as_mut().map(|checkout| &mut checkout.anchor).filter(|anchor| anchor.op == op)
    }

    /// The unit of an isolated op's regions.
    pub(super) fn own_unit(&self, op: Op) -> Option<UnitId> {
        op.regions(self).first().map(|region| region.unit).filter(|&unit| unit != op.unit)
    }

    /// Whether work on the insides of `ops` should be spread over threads.
    pub(crate) fn is_worth_threads(&self, ops: &[Op]) -> bool {
        let size = |unit: UnitId| self.unit(unit).ops.len() + 16 * self.unit(unit).children.len();
        ops.len() > 1
            && self.checkout.is_none()
            && !self.is_watched()
            && self.context.is_threading_enabled()
            && ops.iter().filter_map(|&op| self.own_unit(op)).map(size).sum::<usize>() >= MIN_PARALLEL_OPS
    }

    /// Runs `work` on each of `ops`, in parallel if all are isolated from above. None may hold another.
    ///
    /// `work` may change the attributes of its op and anything inside it, and may read everything but the
    /// insides of the other ops. Results, diagnostics and changes come out in the order of `ops`.
    pub fn for_each_isolated<R: Send>(&mut self, ops: &[Op], work: impl Fn(&mut Ir, Op) -> R + Sync) -> Vec<R> {
        let units: Option<Vec<UnitId>> = ops.iter().map(|&op| self.own_unit(op)).collect();
        let Some(units) = units.filter(|_| self.is_worth_threads(ops)) else {
            return ops.iter().map(|&op| work(self, op)).collect();
        };
        let mut jobs: Vec<Job<R>> = ops.iter().zip(units).map(|(&op, unit)| self.check_out(op, unit)).collect();

        let shared = Arc::new(std::mem::replace(self, self.empty_twin()));
        let queue = Mutex::new(jobs.iter_mut());
        let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
            let mut worker = shared.empty_twin();
            while let Some(job) = next_job() {
                worker.run_job(&shared, job, &work);
            }
        });
        *self = Arc::into_inner(shared).expect("every worker has ended");

        let outcomes: Vec<_> = jobs.into_iter().filter_map(|job| self.check_in(job)).collect();
        outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    }

    /// A store in which another thread can build the regions of isolated ops that will live in `parent`.
    pub(crate) fn scratch(&self, parent: UnitId) -> Ir {
        let mut scratch = self.empty_twin();
        scratch.put_unit(UnitId::PLACEHOLDERS, Box::new(Unit::with_placeholders()));
        scratch.put_unit(parent, Box::new(Unit::new(parent)));
        scratch
    }

    /// Takes over the units that were made in `scratch`. What was built in its `parent` itself is dropped.
    pub(crate) fn absorb(&mut self, mut scratch: Ir, parent: UnitId) {
        let mut units = scratch.take_units(parent).into_iter();
        let children = units.next().map(|stand_in| stand_in.children).unwrap_or_default();
        self.unit_mut(parent).children.extend(children);
        units.for_each(|unit| self.put_unit(unit.id, unit));
    }

    fn empty_twin(&self) -> Ir {
        Ir::without_units(Arc::clone(&self.context), Arc::clone(&self.unit_count))
    }

    /// Removes a unit and all units nested in it.
    #[expect(clippy::vec_box, reason = "the boxes go back into the table of units")]
    fn take_units(&mut self, root: UnitId) -> Vec<Box<Unit>> {
        let (mut taken, mut pending) = (Vec::with_capacity(1), vec![root]);
        while let Some(id) = pending.pop() {
            let unit = self.units[id.index()].take().expect("the ops are distinct and none holds another");
            pending.extend(&unit.children);
            taken.push(unit);
        }
        taken
    }

    fn check_out<R>(&mut self, op: Op, unit: UnitId) -> Job<R> {
        let (location, attributes) = (op.location(self), op.discardable_attrs(self));
        Job {
            anchor: Anchor { op, location, attributes, properties: op.properties(self).to_vec() },
            units: self.take_units(unit),
            journal: self.journal.as_ref().map(|_| Vec::new()),
            revisions: 0,
            messages: Vec::new(),
            outcome: None,
        }
    }

    fn run_job<R>(&mut self, shared: &Arc<Ir>, job: &mut Job<R>, work: &impl Fn(&mut Ir, Op) -> R) {
        let root = job.units[0].id;
        for unit in job.units.drain(..) {
            self.put_unit(unit.id, unit);
        }
        self.checkout = Some(Box::new(Checkout { shared: Arc::clone(shared), anchor: job.anchor.clone() }));
        self.journal = job.journal.take();

        // The units must go back even if the work panics.
        job.outcome = Some(catch_unwind(AssertUnwindSafe(|| {
            let result = work(self, job.anchor.op);
            self.apply_deferred();
            result
        })));

        if let Some(checkout) = self.checkout.take() {
            job.anchor = checkout.anchor;
        }
        self.trim(root);
        job.units = self.take_units(root);
        job.journal = self.journal.take();
        job.revisions = std::mem::take(&mut self.revision);
        self.extensions.caches = Mutex::default();
        job.messages = self.take_messages();
    }

    fn check_in<R>(&mut self, job: Job<R>) -> Option<std::thread::Result<R>> {
        for unit in job.units {
            self.put_unit(unit.id, unit);
        }
        let Anchor { op, location, attributes, properties } = job.anchor;
        let unit = self.unit_mut(op.unit);
        let data = &mut unit.ops[op.at()];
        (data.location, data.attributes) = (location, attributes);
        unit.properties[data.properties as usize..][..properties.len()].copy_from_slice(&properties);

        if let (Some(journal), Some(changes)) = (&mut self.journal, job.journal) {
            journal.extend(changes);
        }
        self.revision += job.revisions;
        for message in job.messages {
            self.post(message);
        }
        job.outcome
    }
}
