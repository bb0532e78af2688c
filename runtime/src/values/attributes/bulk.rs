//! The store of bulk data: the elements of large constants, and the blobs of resources.
//!
//! An attribute is `Copy` and lives for ever, so it has only the [number](BulkId) of its data. The store refers to
//! the data weakly, and these keep it alive:
//!
//! - the [`Holdings`] of each `Ir` that has stored the attribute, and each [`Hold`];
//! - a running [scope](collect), for what is made in it;
//! - a *ticket*, for what is made outside every scope. The first `Ir` or `Hold` to take the attribute
//!   [claims](Claim) the ticket. Without it, another thread could free equal data between the making and the storing.
//!
//! A number never comes to mean other data. Making the same elements again gives the same number, and revives them.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{Attribute, Blob, Element};

const FREED: &str = "the data of this attribute was freed with the last `Ir` that held it; \
                     to use it for longer, keep it in an `opdef::attributes::Hold`";

/// Names one piece of bulk data, even after it is freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BulkId(u32);

/// The place for the data, which for a resource comes later than its uses.
type Data = OnceLock<Arc<Blob>>;

struct Entry {
    /// Of the elements, by which they are recognized once they are freed. A resource has none.
    digest: [u64; 2],
    data: Weak<Data>,
}

/// Unlike that of `std`, this needs no allocation, which a leak checker would report for a thread that C has started.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ThreadId(u64);

impl ThreadId {
    fn current() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        thread_local!(static OWN: u64 = NEXT.fetch_add(1, Ordering::Relaxed));
        Self(OWN.with(|&own| own))
    }
}

/// The makings of one piece of data that nobody has claimed.
struct Tickets {
    data: Arc<Data>,
    counts: FxHashMap<ThreadId, usize>,
}

#[derive(Default)]
struct Store {
    entries: Vec<Entry>,
    by_digest: HashTable<BulkId>,
    tickets: FxHashMap<BulkId, Tickets>,
}

fn store() -> MutexGuard<'static, Store> {
    static STORE: LazyLock<Mutex<Store>> = LazyLock::new(Mutex::default);
    STORE.lock().unwrap_or_else(PoisonError::into_inner)
}

thread_local! {
    /// What has been made in the innermost scope of this thread.
    static SCOPE: RefCell<Option<Holdings>> = const { RefCell::new(None) };
}

impl BulkId {
    /// The number of the elements `bytes`.
    pub(super) fn of_elements(bytes: Vec<u8>) -> Self {
        static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));
        let digest = xxh3_128_with_seed(&bytes, *SEED);
        let digest = [digest as u64, (digest >> 64) as u64];

        let mut store = store();
        let id = store.find(digest, &bytes).unwrap_or_else(|| store.add_elements(digest));
        let data = store.revive(id);
        data.get_or_init(|| Arc::new(Blob { alignment: 1, bytes }));
        store.keep_fresh(id, data);
        id
    }

    /// A new number, whose data is yet to be [provided](Self::provide).
    pub(super) fn reserve() -> Self {
        let mut store = store();
        let id = store.add([0; 2]);
        let data = store.revive(id);
        store.keep_fresh(id, data);
        id
    }

    /// Sets the data, unless there is some already.
    pub(super) fn provide(self, blob: Blob) {
        self.data().get_or_init(|| Arc::new(blob));
    }

    /// The data, if it has been provided.
    pub(super) fn read(self) -> Option<Arc<Blob>> {
        self.data().get().cloned()
    }

    fn data(self) -> Arc<Data> {
        let data = store().entry(self).data.upgrade();
        data.expect(FREED)
    }
}

impl Store {
    fn entry(&self, id: BulkId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    fn find(&self, digest: [u64; 2], bytes: &[u8]) -> Option<BulkId> {
        let has_bytes = |data: Arc<Data>| data.get().is_some_and(|blob| blob.bytes == bytes);
        let matches = |entry: &Entry| entry.digest == digest && entry.data.upgrade().is_none_or(has_bytes);
        self.by_digest.find(digest[0], |&id| matches(self.entry(id))).copied()
    }

    fn add(&mut self, digest: [u64; 2]) -> BulkId {
        let id = u32::try_from(self.entries.len()).expect("a process makes fewer than 2^32 large constants");
        self.entries.push(Entry { digest, data: Weak::new() });
        BulkId(id)
    }

    fn add_elements(&mut self, digest: [u64; 2]) -> BulkId {
        let id = self.add(digest);
        self.by_digest.insert_unique(digest[0], id, |id| self.entries[id.0 as usize].digest[0]);
        id
    }

    /// The place of the data, which is new and empty if the data was freed.
    fn revive(&mut self, id: BulkId) -> Arc<Data> {
        let entry = &mut self.entries[id.0 as usize];
        let data = entry.data.upgrade().unwrap_or_default();
        entry.data = Arc::downgrade(&data);
        data
    }

    /// Keeps what has just been made alive until it is stored.
    fn keep_fresh(&mut self, id: BulkId, data: Arc<Data>) {
        SCOPE.with_borrow_mut(|scope| {
            if let Some(scope) = scope {
                scope.0.insert(id, data);
                return;
            }
            let tickets = self.tickets.entry(id).or_insert_with(|| Tickets { data, counts: FxHashMap::default() });
            *tickets.counts.entry(ThreadId::current()).or_default() += 1;
        });
    }

    /// The data, for one who is about to hold it.
    fn take(&mut self, id: BulkId, claim: Claim) -> Option<Arc<Data>> {
        let data = self.entry(id).data.upgrade()?;
        if claim == Claim::Ticket {
            self.claim_ticket(id);
        }
        Some(data)
    }

    fn claim_ticket(&mut self, id: BulkId) {
        let Some(tickets) = self.tickets.get_mut(&id) else { return };
        let own = ThreadId::current();
        // If the tickets and the claimant are the only holders, the attribute was handed over by the thread that
        // made it. Otherwise it may have been read from an `Ir`, and that thread still needs its ticket.
        let is_handed_over = Arc::strong_count(&tickets.data) == 2;
        let maker = match tickets.counts.keys().next() {
            Some(&other) if is_handed_over && !tickets.counts.contains_key(&own) => other,
            _ => own,
        };
        let Some(count) = tickets.counts.get_mut(&maker) else { return };
        *count -= 1;
        tickets.counts.retain(|_, count| *count > 0);
        if tickets.counts.is_empty() {
            self.tickets.remove(&id);
        }
    }
}

/// Whether holding an attribute ends the life that it had as a fresh one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    /// It does, unless a scope is running: a parser or a pass may meet the same elements by chance.
    Ticket,
    /// It does not, as the attribute is copied from another holder.
    Nothing,
}

/// Bulk data that is kept alive.
#[derive(Clone, Default)]
pub(crate) struct Holdings(FxHashMap<BulkId, Arc<Data>>);

impl Holdings {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Holds the data in `attr`, at any depth.
    ///
    /// # Panics
    ///
    /// If some of it has been freed.
    #[cold]
    pub(crate) fn hold(&mut self, attr: Attribute, claim: Claim) {
        let claim = if SCOPE.with_borrow(Option::is_some) { Claim::Nothing } else { claim };
        let mut worklist = vec![attr];
        let mut seen = FxHashSet::default();
        while let Some(attr) = worklist.pop() {
            if let Some(id) = attr.kind().bulk_id() {
                let data = store().take(id, claim);
                self.0.insert(id, data.expect(FREED));
            }
            attr.kind().for_each_child(|child| match child {
                Element::Attribute(child) if child.summary().has_bulk && seen.insert(child) => worklist.push(child),
                _ => {}
            });
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Hands all that is held to the running scope, as if it had been made there.
    pub(crate) fn pass_to_scope(self) {
        SCOPE.with_borrow_mut(|scope| scope.as_mut().expect("a scope is running").merge(self));
    }
}

/// Runs `work` as a *scope*, and returns the bulk data that this thread made in it.
pub(crate) fn collect<R>(work: impl FnOnce() -> R) -> (R, Holdings) {
    /// Brings back the outer scope, also if the work panics.
    struct Outer(Option<Holdings>);

    impl Drop for Outer {
        fn drop(&mut self) {
            SCOPE.set(self.0.take());
        }
    }

    let _outer = Outer(SCOPE.replace(Some(Holdings::default())));
    let result = work();
    (result, SCOPE.take().unwrap_or_default())
}

/// Keeps the data in `attr` for the life of the process, for a type, location or definition that is never freed.
pub(crate) fn pin(attr: Attribute) {
    static PINNED: LazyLock<Mutex<Holdings>> = LazyLock::new(Mutex::default);
    if attr.summary().has_bulk {
        PINNED.lock().unwrap_or_else(PoisonError::into_inner).hold(attr, Claim::Nothing);
    }
}

/// An attribute whose data stays readable for as long as this value lives.
///
/// The elements of a large constant, and the blob of a resource, are freed with the last [`Ir`](crate::Ir) that held
/// them. A `Hold` is for the attribute that must outlive it.
///
/// ```
/// use opdef::attributes::{DenseElementsAttr, Hold};
/// use opdef::builtin::ModuleOp;
/// use opdef::{Context, Ir, Location, Type};
///
/// let squares: Vec<i64> = (0..1000).map(|n| n * n).collect();
/// let table = Hold::new(DenseElementsAttr::from_i64s(Type::I64, &squares).unwrap());
/// for _request in 0..2 {
///     let mut ir = Ir::new(Context::new());
///     let module = ModuleOp::create(&mut ir, Location::UNKNOWN);
///     ir.set_attr(module, "app.table", table.get());
/// }
/// assert!(table.get().values::<i64>().unwrap().eq(squares));
/// ```
#[derive(Clone)]
pub struct Hold<A = Attribute> {
    attr: A,
    _holdings: Holdings,
}

impl<A: Copy + Into<Attribute>> Hold<A> {
    /// Holds `attr`, and whatever is nested in it.
    ///
    /// # Panics
    ///
    /// If its data has been freed already.
    pub fn new(attr: A) -> Self {
        let mut holdings = Holdings::default();
        if attr.into().summary().has_bulk {
            holdings.hold(attr.into(), Claim::Ticket);
        }
        Self { attr, _holdings: holdings }
    }

    /// The attribute.
    pub fn get(&self) -> A {
        self.attr
    }
}

impl<A: std::fmt::Debug> std::fmt::Debug for Hold<A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Hold").field(&self.attr).finish()
    }
}
