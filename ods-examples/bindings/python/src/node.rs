//! Python's handles to ops, values, blocks and regions.
//!
//! - All handles to one entity share an [`Anchor`]. A move across an isolated op gives the entity another handle in the
//!   runtime, and updates the anchor.
//! - An anchor keeps its [`Tree`] alive: the top-level op that the entity is in. The last one to go erases that op.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

use opdef::builtin::ModuleOp;
use opdef::ir::Definition;
use opdef::{Block, InsertPoint, Ir, Location, Op, Region, Value, stack};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::store::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entity {
    Op(Op),
    Value(Value),
    Block(Block),
    Region(Region),
}

macro_rules! entity_kinds {
    ($($kind:ident, $getter:ident, $noun:literal;)*) => {$(
        impl From<$kind> for Entity {
            fn from(handle: $kind) -> Self {
                Self::$kind(handle)
            }
        }

        impl Node {
            pub(crate) fn $getter(&self, ir: &Ir) -> Result<$kind> {
                match self.entity(ir)? {
                    Entity::$kind(handle) => Ok(handle),
                    _ => Err(PyTypeError::new_err(concat!("expected ", $noun)).into()),
                }
            }
        }
    )*};
}

entity_kinds! {
    Op, op, "an operation";
    Value, value, "a value";
    Block, block, "a block";
    Region, region, "a region";
}

impl Entity {
    /// The op that is this entity, defines it or holds it.
    pub(crate) fn owner(self, ir: &Ir) -> Option<Op> {
        match self {
            Self::Op(op) => Some(op),
            Self::Value(value) => value.defining_op(ir).or_else(|| value.block(ir)?.parent(ir)),
            Self::Block(block) => block.parent(ir),
            Self::Region(region) => region.parent(ir),
        }
    }

    pub(crate) fn is_erased(self, ir: &Ir) -> bool {
        match self {
            Self::Op(op) => op.is_erased(ir),
            Self::Block(block) => block.is_erased(ir),
            Self::Region(region) => region.parent(ir).is_none_or(|op| op.is_erased(ir)),
            Self::Value(value) => match value.definition(ir) {
                Definition::Result(op, _) => op.is_erased(ir),
                Definition::Argument(block, _) => block.is_erased(ir),
                Definition::Outside => true,
            },
        }
    }

    fn invalidated(self) -> Error {
        let noun = match self {
            Self::Op(_) => "operation",
            Self::Value(_) => "value",
            Self::Block(_) => "block",
            Self::Region(_) => "region",
        };
        Error::runtime(format!("the {noun} has been invalidated"))
    }
}

/// A top-level op, for as long as Python has a handle to anything in it.
pub(crate) struct Tree {
    pub(crate) context: Py<Context>,
    /// The op, after the module whose unit it lives in, if it has none of its own.
    roots: Mutex<Vec<Op>>,
    /// The stand-ins in the tree that have a link.
    pub(crate) stand_ins: Mutex<Vec<Entity>>,
    /// If the op was made detached, the trees whose values it uses. They are all older, so there is no cycle.
    sources: Mutex<Option<Vec<Arc<Tree>>>>,
    serial: u64,
}

impl Tree {
    pub(crate) fn new(py: Python<'_>, context: &Py<Context>) -> Arc<Self> {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self {
            context: context.clone_ref(py),
            roots: Mutex::default(),
            stand_ins: Mutex::default(),
            sources: Mutex::default(),
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
        })
    }

    pub(crate) fn context(&self) -> &Context {
        self.context.get()
    }

    /// Takes over an op that is in no block.
    pub(crate) fn adopt(self: &Arc<Self>, op: Op) -> Node {
        lock(&self.roots).push(op);
        lock(&self.context().registry).trees.insert(op, Arc::downgrade(self));
        self.node(op)
    }

    /// Takes over the op that `make` puts at a point, and detaches it.
    ///
    /// The op is made in a module that nobody sees, because memory comes back only with an isolated op.
    pub(crate) fn grow(
        self: &Arc<Self>,
        ir: &mut Ir,
        make: impl FnOnce(&mut Ir, InsertPoint) -> Result<Op>,
    ) -> Result<Node> {
        *lock(&self.sources) = Some(Vec::new());
        let holder = ModuleOp::create(ir, Location::UNKNOWN);
        self.adopt(*holder);
        let op = make(ir, InsertPoint::End(holder.body_block(ir)))?;
        Ok(self.adopt(ir.move_op(op, InsertPoint::Detached)?))
    }

    /// Lets a detached op keep the definitions of its operands alive.
    pub(crate) fn keep(&self, source: Arc<Self>) {
        if let Some(sources) = lock(&self.sources).as_mut().filter(|_| source.serial < self.serial) {
            sources.push(source);
        }
    }

    /// The handle to an entity in this tree.
    pub(crate) fn node(self: &Arc<Self>, entity: impl Into<Entity>) -> Node {
        let entity = entity.into();
        let mut registry = lock(&self.context().registry);
        let known = registry.anchors.entry(entity).or_default();
        Node(known.upgrade().unwrap_or_else(|| {
            let place = Mutex::new((entity, Arc::clone(self)));
            let anchor = Arc::new(Anchor { place, hash: FxBuildHasher.hash_one(entity) });
            *known = Arc::downgrade(&anchor);
            anchor
        }))
    }

    /// Points the handles to `old` at `new`, which is in this tree.
    pub(crate) fn redirect(self: &Arc<Self>, old: Entity, new: Entity) {
        let registry = &self.context().registry;
        let anchor = lock(registry).anchors.remove(&old).and_then(|anchor| anchor.upgrade());
        let Some(anchor) = anchor else { return };
        lock(registry).anchors.insert(new, Arc::downgrade(&anchor));
        // The old tree may end with this, so it is dropped outside the lock.
        let _old_place = std::mem::replace(&mut *lock(&anchor.place), (new, Arc::clone(self)));
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        let context = self.context.get();
        let roots = std::mem::take(&mut *lock(&self.roots));
        for root in &roots {
            lock(&context.registry).trees.remove(root);
        }
        for &stand_in in lock(&self.stand_ins).iter() {
            lock(&context.links).remove(stand_in);
        }
        context.store.discard(roots.into_iter().rev());
        // The chain of sources is as long as a program of detached ops.
        let sources = lock(&self.sources).take();
        stack::grow(|| drop(sources));
    }
}

/// The anchors and trees that are alive. Neither is dropped while this is locked.
#[derive(Default)]
pub(crate) struct Registry {
    anchors: FxHashMap<Entity, Weak<Anchor>>,
    trees: FxHashMap<Op, Weak<Tree>>,
}

impl Context {
    pub(crate) fn tree_of(&self, ir: &Ir, entity: Entity) -> Option<Arc<Tree>> {
        let owner = entity.owner(ir)?;
        let root = owner.ancestors(ir).last().unwrap_or(owner);
        lock(&self.registry).trees.get(&root)?.upgrade()
    }

    /// The handle to an entity in any tree.
    pub(crate) fn node(&self, ir: &Ir, entity: impl Into<Entity>) -> Result<Node> {
        let entity = entity.into();
        Ok(self.tree_of(ir, entity).ok_or_else(|| entity.invalidated())?.node(entity))
    }
}

struct Anchor {
    place: Mutex<(Entity, Arc<Tree>)>,
    /// That of the entity before any move, as a key's hash must not change.
    hash: u64,
}

impl Drop for Anchor {
    fn drop(&mut self) {
        let (entity, tree) = &*lock(&self.place);
        let anchors = &mut lock(&tree.context().registry).anchors;
        // Another thread may have made a new anchor for the entity by now.
        if let Some(other) = anchors.remove(entity).filter(|anchor| anchor.strong_count() > 0) {
            anchors.insert(*entity, other);
        }
    }
}

/// A handle. As an argument, any object that has one under `_node` will do.
#[pyclass(frozen, module = "opdef._native")]
#[derive(Clone)]
pub(crate) struct Node(Arc<Anchor>);

impl Node {
    pub(crate) fn tree(&self) -> Arc<Tree> {
        Arc::clone(&lock(&self.0.place).1)
    }

    /// The entity, which may be erased.
    pub(crate) fn last_known(&self, ir: &Ir) -> Result<Entity> {
        let (entity, tree) = &*lock(&self.0.place);
        if !tree.context().owns(ir) {
            return Err(Error::value("the IR belongs to a different context"));
        }
        Ok(*entity)
    }

    pub(crate) fn entity(&self, ir: &Ir) -> Result<Entity> {
        let entity = self.last_known(ir)?;
        if entity.is_erased(ir) { Err(entity.invalidated()) } else { Ok(entity) }
    }

    /// The value that this is, or the only result of this op.
    pub(crate) fn operand(&self, ir: &Ir) -> Result<Value> {
        let Entity::Op(op) = self.entity(ir)? else { return self.value(ir) };
        match op.results(ir) {
            &[result] => Ok(result),
            all => Err(Error::value(format!("'{}' has {} results, so it is not a value", op.name(ir), all.len()))),
        }
    }

    pub(crate) fn read<T>(&self, py: Python<'_>, read: impl FnOnce(&Ir) -> Result<T>) -> Result<T> {
        self.tree().context().read(py, read)
    }

    pub(crate) fn write<T>(&self, py: Python<'_>, write: impl FnOnce(&mut Ir) -> Result<T>) -> Result<T> {
        self.tree().context().write(py, write)
    }
}

#[pymethods]
impl Node {
    #[getter]
    fn context(&self, py: Python<'_>) -> Py<Context> {
        self.tree().context.clone_ref(py)
    }

    #[getter]
    fn is_operation(&self) -> bool {
        matches!(lock(&self.0.place).0, Entity::Op(_))
    }

    fn __eq__(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn __hash__(&self) -> u64 {
        self.0.hash
    }
}

impl<'py> FromPyObject<'_, 'py> for Node {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        unwrap(object, intern!(object.py(), "_node"), "an operation, a value, a block or a region")
    }
}

/// The `T` that `object` is, or has as its attribute `field`.
pub(crate) fn unwrap<T>(
    object: Borrowed<'_, '_, PyAny>,
    field: &Bound<'_, pyo3::types::PyString>,
    noun: &str,
) -> PyResult<T>
where
    T: pyo3::PyClass<Frozen = pyo3::pyclass::boolean_struct::True> + Clone + Sync,
{
    let get = |object: &Bound<'_, PyAny>| Some(object.cast_exact::<T>().ok()?.get().clone());
    match get(&object).or_else(|| get(&object.getattr(field).ok()?)) {
        Some(inner) => Ok(inner),
        None => Err(PyTypeError::new_err(format!("expected {noun}, not {}", object.get_type().name()?))),
    }
}
