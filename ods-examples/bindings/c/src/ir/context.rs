//! Contexts, and the dialects in them.

use std::collections::BTreeSet;
use std::ffi::c_uint;
use std::sync::{Mutex, OnceLock};

use opdef::{Op, Str};

use crate::dialects::{DIALECTS, Dialect};
use crate::prelude::*;
use crate::support::MlirLlvmThreadPool;

handles! {
    /// A set of dialects to give to contexts.
    MlirDialectRegistry("void", mlirDialectRegistryIsNull);
    /// One of the library's dialects. The headers under `Dialect` have a function for each.
    MlirDialectHandle("const void");
}

owned! {
    MlirDialectRegistry => Mutex<BTreeSet<MlirDialectHandle>>;
}

impl MlirDialectHandle {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (1..=DIALECTS.len()).map(Self)
    }

    pub(crate) fn dialect(self) -> &'static Dialect {
        DIALECTS.get(self.0.wrapping_sub(1)).unwrap_or_else(|| self.reject())
    }
}

impl Context {
    pub(crate) fn register(&self, handle: MlirDialectHandle) {
        let Dialect { name, register } = *handle.dialect();
        if !self.read(|ir| ir.context().has_dialect(name)) {
            self.configure(register);
        }
        lock(&self.settings).registered.insert(name.into());
    }

    fn register_all(&self, registry: MlirDialectRegistry) {
        let handles = lock(&registry.object()).clone();
        handles.into_iter().for_each(|handle| self.register(handle));
    }

    /// The dialect called `name`, or null if the context does not have it.
    pub(crate) fn load(&self, name: Str) -> MlirDialect {
        if !self.read(|ir| ir.context().has_dialect(&name)) {
            return MlirDialect::default();
        }
        let mut settings = lock(&self.settings);
        settings.registered.insert(name);
        settings.loaded.insert(name);
        self.wrap(name)
    }
}

impl View<'_> {
    /// Counts the dialects of these ops as loaded.
    pub(super) fn note_dialects(&self, ops: impl Iterator<Item = Op>) {
        let names = ops.map(|op| op.name(self)).filter(|name| name.is_registered());
        let dialects: BTreeSet<&str> = names.map(|name| name.dialect()).collect();
        lock(&self.owner.settings).loaded.extend(dialects.into_iter().map(Str::new));
    }
}

export!(
    /// A context with only the builtin dialect, and with threads on.
    fn mlirContextCreate() -> MlirContext {
        Context::create(true).handle
    }

    fn mlirContextCreateWithThreading(has_threads: bool) -> MlirContext {
        Context::create(has_threads).handle
    }

    fn mlirContextCreateWithRegistry(registry: MlirDialectRegistry, has_threads: bool) -> MlirContext {
        let context = Context::create(has_threads);
        context.register_all(registry);
        context.handle
    }

    fn mlirContextEqual(lhs: MlirContext, rhs: MlirContext) -> bool {
        lhs == rhs
    }

    /// Also frees any IR that is left in the context.
    fn mlirContextDestroy(context: MlirContext) {
        if !context.is_null() {
            Context::destroy(&context.object());
        }
    }

    fn mlirContextSetAllowUnregisteredDialects(context: MlirContext, allow: bool) {
        context.object().configure(|inner| _ = inner.allow_unregistered_dialects(allow));
    }

    fn mlirContextGetAllowUnregisteredDialects(context: MlirContext) -> bool {
        context.object().read(|ir| ir.context().allows_unregistered_dialects())
    }

    fn mlirContextAppendDialectRegistry(context: MlirContext, registry: MlirDialectRegistry) {
        context.object().register_all(registry);
    }

    fn mlirContextGetNumRegisteredDialects(context: MlirContext) -> isize {
        lock(&context.object().settings).registered.len().cast_signed()
    }

    /// A registered dialect is ready for use. It counts as loaded once it is asked for, or one of its ops is made.
    fn mlirContextGetNumLoadedDialects(context: MlirContext) -> isize {
        lock(&context.object().settings).loaded.len().cast_signed()
    }

    /// Returns null if the dialect is not registered.
    fn mlirContextGetOrLoadDialect(context: MlirContext, name: MlirStringRef) -> MlirDialect {
        context.object().load(name.intern())
    }

    fn mlirContextLoadAllAvailableDialects(context: MlirContext) {
        let context = context.object();
        let mut settings = lock(&context.settings);
        let registered = settings.registered.clone();
        settings.loaded.extend(registered);
    }

    /// Whether a loaded dialect defines the op.
    fn mlirContextIsRegisteredOperation(context: MlirContext, name: MlirStringRef) -> bool {
        let context = context.object();
        let op = context.read(|ir| ir.context().find_op(&name.text()));
        op.is_some_and(|op| lock(&context.settings).loaded.contains(&Str::new(op.dialect())))
    }

    fn mlirContextEnableMultithreading(context: MlirContext, enable: bool) {
        context.object().set_threading(enable)
    }

    /// Turns threads on, and takes them from `pool` for as long as that exists.
    fn mlirContextSetThreadPool(context: MlirContext, pool: MlirLlvmThreadPool) {
        let context = context.object();
        pool.object();
        context.set_threading(true);
        lock(&context.settings).pool = pool;
    }

    /// A context without a pool of its own gets one, which it shares with the others that ask.
    fn mlirContextGetThreadPool(context: MlirContext) -> MlirLlvmThreadPool {
        static SHARED: OnceLock<MlirLlvmThreadPool> = OnceLock::new();
        let context = context.object();
        let mut settings = lock(&context.settings);
        if settings.pool.is_null() {
            settings.pool = *SHARED.get_or_init(|| crate::support::mlirLlvmThreadPoolCreate());
        }
        settings.pool
    }

    fn mlirContextGetNumThreads(context: MlirContext) -> c_uint {
        let context = context.object();
        if !context.read(|ir| ir.context().is_threading_enabled()) {
            return 1;
        }
        context.in_pool(rayon::current_num_threads) as c_uint
    }

    fn mlirDialectGetContext(dialect: MlirDialect) -> MlirContext {
        dialect.context().handle
    }

    fn mlirDialectEqual(lhs: MlirDialect, rhs: MlirDialect) -> bool {
        lhs == rhs
    }

    fn mlirDialectGetNamespace(dialect: MlirDialect) -> MlirStringRef {
        dialect.get().into()
    }

    fn mlirDialectHandleGetNamespace(handle: MlirDialectHandle) -> MlirStringRef {
        handle.dialect().name.into()
    }

    fn mlirDialectHandleInsertDialect(handle: MlirDialectHandle, registry: MlirDialectRegistry) {
        handle.dialect();
        lock(&registry.object()).insert(handle);
    }

    fn mlirDialectHandleRegisterDialect(handle: MlirDialectHandle, context: MlirContext) {
        context.object().register(handle);
    }

    fn mlirDialectHandleLoadDialect(handle: MlirDialectHandle, context: MlirContext) -> MlirDialect {
        let context = context.object();
        context.register(handle);
        context.load(handle.dialect().name.into())
    }

    fn mlirDialectRegistryCreate() -> MlirDialectRegistry {
        MlirDialectRegistry::new(Mutex::default())
    }

    fn mlirDialectRegistryDestroy(registry: MlirDialectRegistry) {
        registry.destroy()
    }
);
