//! What an `MlirContext` stands for: one [`Ir`], the handles into it, and the callbacks that C has registered.

mod access;
mod editor;
mod links;
mod moving;
mod staging;
mod view;

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::{Arc, Mutex, RwLock, Weak};

use opdef::attributes::Hold;
use opdef::{Attribute, Ir, Str};
use rustc_hash::FxHashMap;

use self::access::Scope;
pub(crate) use self::access::{fail_callback, silent_failure};
pub(crate) use self::editor::Editor;
pub(crate) use self::view::{IrMember, View};
use crate::diagnostics::Handlers;
use crate::extensible::Hooks;
use crate::handle::{Entry, Item, Member, Owned, lock, table};
use crate::ir::MlirContext;
use crate::support::MlirLlvmThreadPool;

/// Handles to erased IR are dropped once there are this many handles, and then whenever their number has doubled.
const FIRST_SWEEP: usize = 1024;

#[derive(Clone)]
pub(crate) struct Context(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) handle: MlirContext,
    ir: RwLock<Ir>,
    members: Mutex<Members>,
    links: Mutex<links::Links>,
    staging: Mutex<staging::Staging>,
    pub(crate) settings: Mutex<Settings>,
    pub(crate) handlers: Mutex<Handlers>,
    pub(crate) hooks: Mutex<Hooks>,
    /// The raw form of the constants that C has asked it of, in words so that it is aligned.
    pub(crate) raw_data: Mutex<FxHashMap<Attribute, Box<[u64]>>>,
}

#[derive(Default)]
struct Members {
    handles: FxHashMap<Item, usize>,
    /// As in MLIR, an attribute that C has seen lives as long as its context.
    held: Vec<Hold>,
    /// The number of handles and links after the last sweep.
    survivors: usize,
}

#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) wants_threads: bool,
    /// Whether the runtime may call C. It then stays on the calling thread, so user data needs no locks.
    pub(crate) has_callbacks: bool,
    pub(crate) pool: MlirLlvmThreadPool,
    /// The runtime loads a dialect when it is registered, so these two only answer C's questions.
    pub(crate) registered: BTreeSet<Str>,
    pub(crate) loaded: BTreeSet<Str>,
    /// The dialects that were loaded from IRDL.
    pub(crate) extensible: BTreeSet<Str>,
    /// The name of each resource that C has made, with the last suffix that was put after it.
    pub(crate) resources: FxHashMap<Str, usize>,
    on_destroy: Vec<Box<dyn FnOnce() + Send>>,
}

/// Leads from the runtime's context back to ours.
#[derive(Default)]
struct Owner(Weak<Shared>);

owned! {
    MlirContext => Context;
}

impl Context {
    pub(crate) fn create(wants_threads: bool) -> Self {
        let builtin = BTreeSet::from([Str::new("builtin")]);
        let settings = Settings { wants_threads, registered: builtin.clone(), loaded: builtin, ..Settings::default() };
        // The context knows its handle, so the slot is taken first.
        let bits = table().insert(Entry::Object(Arc::new(())));
        let context = Self(Arc::new_cyclic(|this| {
            let mut inner = opdef::Context::new();
            opdef_bytecode::register(&mut inner);
            inner.enable_threading(wants_threads).extension_mut::<Owner>().0 = this.clone();
            Shared {
                handle: crate::handle::Handle::from_bits(bits),
                ir: RwLock::new(Ir::new(inner)),
                members: Mutex::default(),
                links: Mutex::default(),
                staging: Mutex::default(),
                settings: Mutex::new(settings),
                handlers: Mutex::default(),
                hooks: Mutex::default(),
                raw_data: Mutex::default(),
            }
        }));
        table().replace(bits, Entry::Object(Arc::new(context.clone())));
        context
    }

    /// The context whose IR the runtime has passed to a hook.
    pub(crate) fn of(ir: &Ir) -> Self {
        let owner = ir.context().extension::<Owner>().and_then(|owner| owner.0.upgrade());
        Self(owner.expect("hooks are attached only to the contexts of this library"))
    }

    /// Releases the user data of every callback, and ends every handle.
    pub(crate) fn destroy(&self) {
        require!(!self.is_in_use(), "a context cannot be destroyed by one of its own callbacks");
        let hooks = std::mem::take(&mut *lock(&self.hooks));
        drop(hooks);
        let handlers = std::mem::take(&mut *lock(&self.handlers));
        drop(handlers);
        let cleanups = std::mem::take(&mut lock(&self.settings).on_destroy);
        cleanups.into_iter().for_each(|cleanup| cleanup());
        self.handle.destroy();
        let members = std::mem::take(&mut *lock(&self.members));
        let mut table = table();
        for &bits in members.handles.values() {
            table.remove(bits);
        }
    }

    pub(crate) fn on_destroy(&self, cleanup: impl FnOnce() + Send + 'static) {
        lock(&self.settings).on_destroy.push(Box::new(cleanup));
    }

    /// The one handle of `target` in this context.
    pub(crate) fn wrap<H: Member>(&self, target: impl Into<H::Target>) -> H {
        let item = H::to_item(target.into());
        // Each making of a large constant must be claimed, even if it has a handle already.
        let hold = if let Item::Attribute(attr) = item { Some(Hold::new(attr)) } else { None };
        let Members { handles, held, .. } = &mut *lock(&self.members);
        H::from_bits(*handles.entry(item).or_insert_with(|| {
            held.extend(hold);
            table().insert(Entry::Member(self.clone(), item))
        }))
    }

    pub(crate) fn wrap_optional<H: Member>(&self, target: Option<H::Target>) -> H {
        target.map(|target| self.wrap(target)).unwrap_or_default()
    }

    /// Makes a handle that had no context the one of `target`.
    pub(crate) fn adopt<H: Member>(&self, handle: H, target: H::Target) {
        let item = H::to_item(target);
        lock(&self.members).handles.insert(item, handle.bits());
        table().replace(handle.bits(), Entry::Member(self.clone(), item));
    }

    /// Makes the handle of each original, if it has one, stand for its copy.
    fn redirect(&self, moves: impl Iterator<Item = (Item, Item)>) {
        #[expect(clippy::mutable_key_type, reason = "an `OpName` is hashed by its address")]
        let handles = &mut lock(&self.members).handles;
        for (original, copy) in moves {
            if let Some(bits) = handles.remove(&original) {
                handles.insert(copy, bits);
                table().replace(bits, Entry::Member(self.clone(), copy));
            }
        }
    }

    /// Drops the handles and links of erased IR, in amortised constant time. No pass may be running.
    fn sweep(&self, ir: &Ir) {
        let mut members = lock(&self.members);
        let mut links = lock(&self.links);
        if members.handles.len() + links.len() < FIRST_SWEEP.max(2 * members.survivors) {
            return;
        }
        let mut table = table();
        for (_, bits) in members.handles.extract_if(|&item, _| view::is_erased(ir, item)) {
            table.remove(bits);
        }
        links.drop_unused(ir);
        members.survivors = members.handles.len() + links.len();
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Changes the runtime's context, which a running pass does not allow.
    pub(crate) fn configure<R>(&self, change: impl FnOnce(&mut opdef::Context) -> R) -> R {
        self.write(|ir| match ir.context_mut() {
            Ok(inner) => change(inner),
            Err(error) => misuse!("{}", error.message()),
        })
    }

    pub(crate) fn set_threading(&self, wants_threads: bool) {
        let has_callbacks = lock(&self.settings).has_callbacks;
        if !has_callbacks {
            self.configure(|inner| _ = inner.enable_threading(wants_threads));
        }
        lock(&self.settings).wants_threads = wants_threads;
    }

    /// Must be called before the runtime is given anything that calls C.
    pub(crate) fn prepare_for_callbacks(&self) {
        let has_callbacks = lock(&self.settings).has_callbacks;
        if !has_callbacks {
            self.configure(|inner| _ = inner.enable_threading(false));
            lock(&self.settings).has_callbacks = true;
        }
    }

    /// Runs `work` in the thread pool that C has chosen, if any.
    pub(crate) fn in_pool<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        let settings = lock(&self.settings);
        let pool = settings.pool.try_object().filter(|_| settings.wants_threads && !settings.has_callbacks);
        drop(settings);
        match pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

impl Deref for Context {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
