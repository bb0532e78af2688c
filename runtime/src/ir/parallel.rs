//! Working on isolated ops side by side, on one thread or on many.
//!
//! This is a fork and a join. At the fork, each op's units move out of the table into a job, so no two jobs share
//! mutable state. At the join, the jobs are checked back in, in the order of their ops, so the IR, the journal and the
//! messages do not depend on the schedule. A panic is resumed only after every unit is back.

use std::cmp::Reverse;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::lease::{Anchor, Lease};
use super::table::Moved;
use super::unit::Unit;
use super::{Change, Ir, Message, Op, UnitId};
use crate::attributes::bulk;

/// With fewer ops than this, starting threads costs more than it saves.
const MIN_PARALLEL_OPS: usize = 2000;

/// The work on one op, with the units that it may change.
struct Job<R> {
    /// The position of the op among those of the fork.
    index: usize,
    anchor: Anchor,
    body: UnitId,
    units: Vec<Moved>,
    /// What a worker thread has to report.
    journal: Option<Vec<Change>>,
    revisions: u64,
    messages: Vec<Message>,
    outcome: Option<std::thread::Result<R>>,
}

impl<R> Job<R> {
    fn size(&self) -> usize {
        self.units.iter().filter_map(|(_, unit)| unit.as_ref()).map(|unit| unit.ops.len()).sum()
    }
}

/// The order in which to start `jobs`. One long job at the end would leave the other threads idle. The rest keep their
/// order, which is that of their memory.
fn outsized_first<R>(jobs: &mut [Job<R>]) -> impl Iterator<Item = &mut Job<R>> {
    let usual = 4 * jobs.iter().map(Job::size).sum::<usize>() / jobs.len();
    let mut order: Vec<_> = jobs.iter_mut().collect();
    order.sort_by_cached_key(|job| Reverse(job.size().max(usual)));
    order.into_iter()
}

impl Ir {
    /// Whether work on the insides of `ops` should be spread over threads.
    pub(crate) fn is_worth_threads(&self, ops: &[Op]) -> bool {
        let size = |unit: UnitId| self.unit(unit).ops.len() + 16 * self.unit(unit).children.len();
        self.may_use_threads(ops.len())
            && ops.iter().filter_map(|&op| self.own_unit(op)).map(size).sum::<usize>() >= MIN_PARALLEL_OPS
    }

    fn may_use_threads(&self, jobs: usize) -> bool {
        jobs > 1 && self.shared.is_none() && !self.is_watched() && self.context.is_threading_enabled()
    }

    /// Runs `work` on each of `ops`, in parallel if all are isolated from above. None may hold another.
    ///
    /// `work` may change the attributes of its op and anything inside it, and may read everything but the
    /// insides of the other ops. It sees their attributes as they were at the start. Results, diagnostics and changes
    /// come out in the order of `ops`.
    ///
    /// # Panics
    ///
    /// If `work` goes beyond that, however few the ops and the threads are. In a pass, the pass fails instead.
    pub fn for_each_isolated<R: Send>(&mut self, ops: &[Op], work: impl Fn(&mut Ir, Op) -> R + Sync) -> Vec<R> {
        self.fork_and_join(ops, |ir| ir.is_worth_threads(ops), |ir, index| work(ir, ops[index]))
    }

    /// Like [`Ir::for_each_isolated`], for a reader that fills the empty regions of ops. Each op comes with a guess at
    /// how many ops it will hold, and `fill` gets its position in the list.
    ///
    /// # Panics
    ///
    /// As [`Ir::for_each_isolated`] does.
    pub fn fill_isolated<R: Send>(&mut self, ops: &[(Op, usize)], fill: impl Fn(&mut Ir, usize) -> R + Sync) -> Vec<R> {
        let (ops, sizes): (Vec<Op>, Vec<usize>) = ops.iter().copied().unzip();
        let is_parallel = |ir: &Ir| ir.may_use_threads(ops.len()) && sizes.iter().sum::<usize>() >= MIN_PARALLEL_OPS;
        self.fork_and_join(&ops, is_parallel, |ir, index| {
            let Some(body) = ir.own_unit(ops[index]) else { return fill(ir, index) };
            ir.lend_room(body);
            ir.reserve_in(body, sizes[index]);
            // Each op holds the bulk data that it is given, so the scope only keeps the reader from claiming tickets.
            let (result, _) = bulk::collect(|| fill(ir, index));
            ir.trim(body);
            result
        })
    }

    /// Calls `work` with the position of each of `ops`.
    fn fork_and_join<R: Send>(
        &mut self,
        ops: &[Op],
        is_parallel: impl FnOnce(&Ir) -> bool,
        work: impl Fn(&mut Ir, usize) -> R + Sync,
    ) -> Vec<R> {
        let bodies: Option<Vec<UnitId>> = ops.iter().map(|&op| self.own_unit(op)).collect();
        // A watcher looks at the whole IR between rewrites.
        let bodies = match bodies {
            Some(bodies) if !self.is_watched() => bodies,
            _ => return (0..ops.len()).map(|index| work(self, index)).collect(),
        };
        for &body in &bodies {
            self.expect_writable(body);
        }
        let is_parallel = is_parallel(self);
        let mut jobs: Vec<Job<R>> =
            (0..ops.len()).map(|index| self.check_out(index, ops[index], bodies[index])).collect();
        if is_parallel {
            self.run_on_workers(&mut jobs, &work);
        } else {
            for job in &mut jobs {
                self.run_job(job, &work);
            }
        }
        let mut outcomes = Vec::with_capacity(jobs.len());
        for job in jobs {
            if let Some(outcome) = self.check_in(job) {
                outcomes.push(outcome);
            }
        }
        outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    }

    /// A store in which another thread can build the regions of isolated ops that will live in `parent`.
    pub(crate) fn scratch(&self, parent: UnitId) -> Ir {
        let mut scratch = self.empty_sibling();
        scratch.put_unit(Unit::new(parent));
        scratch
    }

    /// Takes over the units that were made in `scratch`. What was built in its `parent` itself is dropped.
    pub(crate) fn absorb(&mut self, mut scratch: Ir, parent: UnitId) {
        let children = std::mem::take(&mut scratch.unit_mut(parent).children);
        let mut units = Vec::with_capacity(children.len());
        for &child in &children {
            scratch.take_units(child, &mut units);
        }
        self.unit_mut(parent).children.extend(children);
        for unit in units {
            self.put_moved(unit);
        }
    }

    fn empty_sibling(&self) -> Ir {
        let mut sibling = Ir::without_units(Arc::clone(&self.context), self.first_id, Arc::clone(&self.next_id));
        sibling.catches_trespass = self.catches_trespass;
        sibling
    }

    fn check_out<R>(&mut self, index: usize, op: Op, body: UnitId) -> Job<R> {
        let anchor = self.new_anchor(op);
        if !self.unit(op.unit).has_lent_ops {
            self.unit_mut(op.unit).has_lent_ops = true;
        }
        let mut units = Vec::with_capacity(1);
        self.take_units(body, &mut units);
        Job { index, anchor, body, units, journal: None, revisions: 0, messages: Vec::new(), outcome: None }
    }

    fn run_on_workers<R: Send>(&mut self, jobs: &mut [Job<R>], work: &(impl Fn(&mut Ir, usize) -> R + Sync)) {
        let shared = Arc::new(std::mem::replace(self, self.empty_sibling()));
        let queue = Mutex::new(outsized_first(jobs));
        let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
            let mut worker = shared.empty_sibling();
            worker.shared = Some(Arc::clone(&shared));
            while let Some(job) = next_job() {
                worker.journal = shared.journal.as_ref().map(|_| Vec::new());
                worker.run_job(job, work);
                job.journal = worker.journal.take();
                job.revisions = std::mem::take(&mut worker.revision);
                job.messages = worker.take_messages();
            }
        });
        *self = Arc::into_inner(shared).expect("every worker has ended");
    }

    fn run_job<R>(&mut self, job: &mut Job<R>, work: &impl Fn(&mut Ir, usize) -> R) {
        let outer_extensions = std::mem::take(&mut self.extensions);
        self.leases.push(Lease { anchor: job.anchor.clone(), body: job.body, outer_extensions });
        for unit in job.units.drain(..) {
            self.put_moved(unit);
        }

        job.anchor.op.warm_up(self);

        // The units must go back even if the work panics.
        job.outcome = Some(catch_unwind(AssertUnwindSafe(|| work(self, job.index))));

        if self.shared.is_some() {
            self.trim(job.body);
        }
        self.take_units(job.body, &mut job.units);
        let lease = self.leases.pop().expect("leases end in the order of a stack");
        job.anchor = lease.anchor;
        self.extensions = lease.outer_extensions;
    }

    fn check_in<R>(&mut self, job: Job<R>) -> Option<std::thread::Result<R>> {
        for unit in job.units {
            self.put_moved(unit);
        }
        self.apply_anchor(job.anchor);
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
