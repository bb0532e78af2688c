//! What the handles of the API stand for.
//!
//! A handle is no address, but a slot of one process-wide table with the generation of that slot. So a handle that is
//! null, stale or of another kind is always recognised, and a handle can follow an op that a move has copied.
//!
//! - An [`Owned`] handle stands for an object that C creates and destroys.
//! - A [`Member`] stands for a runtime value in a context, which has one handle for each. So equal values have equal
//!   handles, and a type knows its context, as in MLIR.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use opdef::affine::{AffineExpr, AffineMap, IntegerSet};
use opdef::ir::Use;
use opdef::parametric::ParametricDef;
use opdef::{Attribute, Block, Location, Op, OpName, Region, Str, Type, Value};

use crate::boundary::{Const, Mut};
use crate::context::Context;

const _: () = assert!(usize::BITS == 64, "a handle needs 64 bits");

/// A call that is ended for misuse may hold a lock. What that guards stays usable.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A runtime value that C can have a handle to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Op(Op),
    Value(Value),
    Block(Block),
    Region(Region),
    Use(Use),
    Type(Type),
    Attribute(Attribute),
    Location(Location),
    AffineExpr(AffineExpr),
    AffineMap(AffineMap),
    IntegerSet(IntegerSet),
    Dialect(Str),
    OpDefinition(OpName),
    TypeDefinition(&'static ParametricDef),
    AttrDefinition(&'static ParametricDef),
}

#[derive(Clone)]
pub(crate) enum Entry {
    Object(Arc<dyn Any + Send + Sync>),
    Member(Context, Item),
}

struct Slot {
    /// Starts at 1, so that no handle is null.
    generation: u32,
    entry: Option<Entry>,
}

pub(crate) struct Table {
    slots: Vec<Slot>,
    vacant: Vec<u32>,
}

/// An entry must not be dropped under this lock, as that may call C.
pub(crate) fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> = Mutex::new(Table { slots: Vec::new(), vacant: Vec::new() });
    lock(&TABLE)
}

impl Table {
    pub(crate) fn insert(&mut self, entry: Entry) -> usize {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 1, entry: None });
            u32::try_from(self.slots.len() - 1).expect("a process has fewer than 2^32 handles at a time")
        });
        let slot = &mut self.slots[index as usize];
        slot.entry = Some(entry);
        (slot.generation as usize) << 32 | index as usize
    }

    fn slot(&mut self, bits: usize) -> Option<&mut Slot> {
        self.slots.get_mut(bits as u32 as usize).filter(|slot| slot.generation as usize == bits >> 32)
    }

    pub(crate) fn get(&mut self, bits: usize) -> Option<Entry> {
        self.slot(bits)?.entry.clone()
    }

    /// Makes a live handle stand for something else.
    pub(crate) fn replace(&mut self, bits: usize, entry: Entry) -> Option<Entry> {
        self.slot(bits)?.entry.replace(entry)
    }

    pub(crate) fn remove(&mut self, bits: usize) -> Option<Entry> {
        let slot = self.slot(bits)?;
        let entry = slot.entry.take()?;
        // A slot whose generations are used up is retired.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            self.vacant.push(bits as u32);
        }
        Some(entry)
    }
}

/// A struct of one pointer. `handles!` implements this.
pub(crate) trait Handle: Copy + Default {
    const NAME: &str;

    fn from_bits(bits: usize) -> Self;

    fn bits(self) -> usize;

    fn is_null(self) -> bool {
        self.bits() == 0
    }

    fn non_null(self) -> Option<Self> {
        if self.is_null() { None } else { Some(self) }
    }

    /// The handle of another name for the same thing, as a module's is for its op.
    fn cast<H: Handle>(self) -> H {
        H::from_bits(self.bits())
    }

    #[cold]
    fn reject(self) -> ! {
        let fault = if self.is_null() { "is null" } else { "stands for nothing, or for something that is gone" };
        misuse!("an {} {fault}", Self::NAME)
    }
}

/// A handle to an object that is not part of a context.
pub(crate) trait Owned: Handle {
    type Object: Any + Send + Sync;

    fn new(object: Self::Object) -> Self {
        Self::from_bits(table().insert(Entry::Object(Arc::new(object))))
    }

    fn try_object(self) -> Option<Arc<Self::Object>> {
        let entry = table().get(self.bits());
        match entry? {
            Entry::Object(object) => object.downcast().ok(),
            Entry::Member(..) => None,
        }
    }

    fn object(self) -> Arc<Self::Object> {
        self.try_object().unwrap_or_else(|| self.reject())
    }

    /// Ends the handle, and returns its object.
    fn take(self) -> Arc<Self::Object> {
        let object = self.object();
        table().remove(self.bits());
        object
    }

    /// Like `free`, this accepts null.
    fn destroy(self) {
        if !self.is_null() {
            self.take();
        }
    }

    /// Calls `work` with a handle that ends afterwards.
    fn lend<R>(object: Self::Object, work: impl FnOnce(Self) -> R) -> R {
        let handle = Self::new(object);
        let result = work(handle);
        handle.destroy();
        result
    }
}

/// Implements [`Owned`].
macro_rules! owned {
    ($($handle:ty => $object:ty;)*) => {$(
        impl $crate::handle::Owned for $handle {
            type Object = $object;
        }
    )*};
}

/// A handle to a value of the runtime.
pub(crate) trait Member: Handle {
    type Target: Copy;

    fn to_item(target: Self::Target) -> Item;

    fn from_item(item: Item) -> Option<Self::Target>;

    fn try_open(self) -> Option<(Context, Self::Target)> {
        let entry = table().get(self.bits());
        match entry? {
            Entry::Member(context, item) => Some((context, Self::from_item(item)?)),
            Entry::Object(_) => None,
        }
    }

    fn open(self) -> (Context, Self::Target) {
        self.try_open().unwrap_or_else(|| self.reject())
    }

    fn get(self) -> Self::Target {
        self.open().1
    }

    /// The value, unless the handle is null.
    fn optional(self) -> Option<Self::Target> {
        self.non_null().map(Self::get)
    }

    fn context(self) -> Context {
        self.open().0
    }

    /// The handle of `target` in the same context.
    fn wrap<H: Member>(self, target: impl Into<H::Target>) -> H {
        self.context().wrap(target)
    }

    /// The handle of `target` in the same context, or null.
    fn wrap_optional<H: Member>(self, target: Option<H::Target>) -> H {
        self.context().wrap_optional(target)
    }
}

/// Implements [`Member`].
macro_rules! members {
    ($($handle:ty => $variant:ident($target:ty);)*) => {$(
        impl $crate::handle::Member for $handle {
            type Target = $target;

            fn to_item(target: $target) -> $crate::handle::Item {
                $crate::handle::Item::$variant(target)
            }

            fn from_item(item: $crate::handle::Item) -> Option<$target> {
                if let $crate::handle::Item::$variant(target) = item { Some(target) } else { None }
            }
        }
    )*};
}

impl<H: Member> Const<H> {
    /// What each of `length` handles stands for.
    pub(crate) fn targets(self, length: isize) -> Vec<H::Target> {
        self.slice(length).iter().map(|handle| handle.get()).collect()
    }
}

impl<H: Member> Mut<H> {
    /// What each of `length` handles stands for.
    pub(crate) fn targets(self, length: isize) -> Vec<H::Target> {
        self.to_vec(length).into_iter().map(H::get).collect()
    }
}

/// `position` as an index into `length` elements.
pub(crate) fn index(position: isize, length: usize) -> usize {
    match usize::try_from(position) {
        Ok(index) if index < length => index,
        _ => misuse!("position {position} is out of range: there are {length}"),
    }
}

/// The element at a position that C gave.
pub(crate) fn at<T: Copy>(items: &[T], position: isize) -> T {
    items[index(position, items.len())]
}

/// A length as C gets it.
pub(crate) fn count<T>(items: &[T]) -> isize {
    items.len().cast_signed()
}

/// A callback that must not be null.
pub(crate) fn required<F>(callback: Option<F>) -> F {
    callback.unwrap_or_else(|| misuse!("a callback is null"))
}
