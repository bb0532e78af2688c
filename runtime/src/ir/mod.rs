//! The IR: ops, values, blocks and regions, and the [`Ir`] that stores them.
//!
//! Handles are small `Copy` values. Reading is `handle.method(ir)`, and writing is `ir.method(handle)`.

mod block;
mod builder;
mod capacity;
mod change;
mod clone;
mod create;
mod edges;
mod edit;
mod erase;
mod extensions;
mod handle;
mod messages;
mod op;
mod order;
mod parallel;
mod place;
mod pool;
mod region;
mod side_table;
mod state;
mod unit;
mod value;
mod walk;
mod watch;

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

pub use builder::{Builder, Draft, Known, OneResult, ResultsKnown, Typed};
pub use change::Change;
pub use clone::Mapping;
pub use handle::{Block, Handle, Op, Region, Value};
pub use messages::{Message, Stream};
pub use place::InsertPoint;
pub use side_table::SideTable;
pub use state::OpState;
pub use value::{Definition, Use};
pub use walk::{PostOrder, PreOrder};
pub use watch::{Cause, Rewrite};

pub(crate) use handle::UnitId;
pub(crate) use messages::Subject;

use crate::Context;
use crate::syntax::ExternalResources;
use parallel::Checkout;
use unit::Unit;

/// Stores IR: any number of top-level ops, and everything in them.
///
/// The regions of an op that is isolated from above get an arena of their own, a *unit*, which is what lets
/// passes run on functions in parallel. Slots are never reused, so a handle to something erased stays
/// recognisable and never comes to mean something else.
pub struct Ir {
    context: Arc<Context>,
    /// By unit id. A unit that is absent belongs to another thread.
    units: Vec<Option<Box<Unit>>>,
    unit_count: Arc<AtomicU32>,
    /// Present in the `Ir` that a worker thread sees.
    checkout: Option<Box<Checkout>>,
    journal: Option<Vec<Change>>,
    watcher: Option<watch::Watcher>,
    revision: u64,
    /// The `external_resources` of each file that was read, by its top op, to be printed with it again.
    pub(crate) external_resources: FxHashMap<Op, ExternalResources>,
    messages: Mutex<Vec<Message>>,
    extensions: extensions::Extensions,
}

impl Ir {
    /// An empty store for the dialects of `context`.
    pub fn new(context: impl Into<Arc<Context>>) -> Self {
        let mut ir = Self::without_units(context.into(), Arc::new(AtomicU32::new(UnitId::TOP.get() + 1)));
        ir.put_unit(UnitId::PLACEHOLDERS, Box::new(Unit::with_placeholders()));
        ir.put_unit(UnitId::TOP, Box::new(Unit::new(UnitId::TOP)));
        ir
    }

    fn without_units(context: Arc<Context>, unit_count: Arc<AtomicU32>) -> Self {
        let messages = Mutex::default();
        Self {
            context,
            units: Vec::new(),
            unit_count,
            checkout: None,
            journal: None,
            watcher: None,
            revision: 0,
            external_resources: FxHashMap::default(),
            messages,
            extensions: extensions::Extensions::default(),
        }
    }

    /// The dialects that this IR may use.
    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    /// Makes a unit for the regions of an isolated op that lives in `parent`.
    pub(crate) fn new_unit(&mut self, parent: UnitId) -> UnitId {
        let id = UnitId::new(self.unit_count.fetch_add(1, Ordering::Relaxed));
        self.unit_mut(parent).children.push(id);
        self.put_unit(id, Box::new(Unit::new(id)));
        id
    }

    fn put_unit(&mut self, id: UnitId, unit: Box<Unit>) {
        if self.units.len() <= id.index() {
            self.units.resize_with(id.index() + 1, || None);
        }
        self.units[id.index()] = Some(unit);
    }

    #[inline]
    fn unit(&self, id: UnitId) -> &Unit {
        match self.units.get(id.index()) {
            Some(Some(unit)) => unit,
            _ => self.shared_unit(id),
        }
    }

    #[cold]
    fn shared_unit(&self, id: UnitId) -> &Unit {
        let unit = self.checkout.as_ref().and_then(|checkout| checkout.shared.units.get(id.index())?.as_ref());
        unit.expect("the handle is from another `Ir`, or from the body of an op that another thread works on")
    }

    #[inline]
    fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        let unit = self.units.get_mut(id.index()).and_then(Option::as_mut);
        unit.expect("a pass may change only the op that it runs on, and what is inside that op")
    }
}

impl fmt::Debug for Ir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ops: usize = self.units.iter().flatten().map(|unit| unit.ops.len()).sum();
        f.debug_struct("Ir").field("ops_created", &ops).finish_non_exhaustive()
    }
}
