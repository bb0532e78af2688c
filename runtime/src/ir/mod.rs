//! The IR: ops, values, blocks and regions, and the [`Ir`] that stores them.
//!
//! Handles are small `Copy` values. Reading is `handle.method(ir)`, and writing is `ir.method(handle)`.

mod block;
mod builder;
mod capacity;
mod change;
mod clone;
mod create;
pub(crate) mod drafting;
mod edges;
mod edit;
mod erase;
mod extensions;
mod fields;
mod handle;
mod holdings;
mod lease;
mod locations;
mod messages;
mod op;
mod order;
mod parallel;
mod place;
mod pool;
mod region;
mod side_table;
mod state;
mod table;
pub(crate) mod typed;
mod unit;
mod value;
mod view;
mod walk;
mod watch;

use std::fmt;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

pub use builder::{Builder, Draft, IntoOperand, Known, OneResult, ResultsKnown, Typed};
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

pub(crate) use change::Recorder;
pub(crate) use create::Straight;
pub(crate) use handle::UnitId;
pub(crate) use view::{OpView, SIGNATURE_WORDS, Spot};

use crate::attributes::ExternalResources;
use crate::{Context, Diagnostic, Location, Result};
use lease::Lease;
use unit::Unit;

/// Stores IR: any number of top-level ops, and everything in them.
///
/// The regions of an op that is isolated from above get an arena of their own, a *unit*, which is what lets
/// passes run on functions in parallel. Slots are never reused, so a handle to something erased stays
/// recognisable and never comes to mean something else. Using a handle of another `Ir` panics.
pub struct Ir {
    context: Arc<Context>,
    /// By unit id, counted from `first_id`. A unit that is absent is freed, or out of reach of the running work.
    units: Vec<Option<Box<Unit>>>,
    /// Which of those are freed.
    freed: Vec<bool>,
    /// The unit for ops that were created outside any block.
    first_id: UnitId,
    next_id: Arc<AtomicU32>,
    /// The isolated ops that are being worked on, innermost last.
    leases: Vec<Lease>,
    /// In the `Ir` that a worker thread sees, everything that no worker owns.
    shared: Option<Arc<Ir>>,
    catches_trespass: bool,
    journal: Option<Vec<Change>>,
    watcher: Option<watch::Watcher>,
    revision: u64,
    /// The `external_resources` of each file that was read, by its top op, to be printed with it again.
    external_resources: FxHashMap<Op, ExternalResources>,
    messages: Mutex<Vec<Message>>,
    extensions: extensions::Extensions,
    /// Empty pools with room in them, for the next unit that is filled.
    spare: Option<Box<Unit>>,
}

impl Ir {
    /// An empty store for the dialects of `context`.
    pub fn new(context: impl Into<Arc<Context>>) -> Self {
        let first_id = table::next_first_id();
        let mut ir = Self::without_units(context.into(), first_id, Arc::new(AtomicU32::new(first_id.get() + 1)));
        ir.put_unit(Unit::new(first_id));
        ir
    }

    fn without_units(context: Arc<Context>, first_id: UnitId, next_id: Arc<AtomicU32>) -> Self {
        Self {
            context,
            units: Vec::new(),
            freed: Vec::new(),
            first_id,
            next_id,
            leases: Vec::new(),
            shared: None,
            catches_trespass: false,
            journal: None,
            watcher: None,
            revision: 0,
            external_resources: FxHashMap::default(),
            messages: Mutex::default(),
            extensions: extensions::Extensions::default(),
            spare: None,
        }
    }

    /// The `external_resources` that are printed with the top-level op `top`. They start as those of its file.
    pub fn external_resources(&self, top: impl Into<Op>) -> &ExternalResources {
        static NONE: ExternalResources = ExternalResources { groups: Vec::new() };
        self.external_resources.get(&top.into()).unwrap_or(&NONE)
    }

    /// Like [`Ir::external_resources`], to change them.
    pub fn external_resources_mut(&mut self, top: impl Into<Op>) -> &mut ExternalResources {
        self.external_resources.entry(top.into()).or_default()
    }

    /// The dialects that this IR may use.
    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    /// The context, to load a dialect, attach a trait or an interface, or change a setting. The IR stays as it is, so an op
    /// that was made before its dialect was loaded stays unregistered.
    ///
    /// # Errors
    ///
    /// If the context has another owner, such as a second `Ir`, or if a pass is running.
    pub fn context_mut(&mut self) -> Result<&mut Context> {
        let refuse = |reason| Diagnostic::error(Location::UNKNOWN, format_args!("cannot change the context {reason}"));
        if self.catches_trespass || self.shared.is_some() || !self.leases.is_empty() {
            return Err(refuse("while a pass is running"));
        }
        Arc::get_mut(&mut self.context).ok_or_else(|| refuse("while it is shared"))
    }
}

impl fmt::Debug for Ir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ops: usize = self.units.iter().flatten().map(|unit| unit.ops.len()).sum();
        f.debug_struct("Ir").field("ops_created", &ops).finish_non_exhaustive()
    }
}
