//! Strings, results, type identifiers and thread pools.

use std::ffi::{c_char, c_void};
use std::fmt::Display;
use std::hash::BuildHasher;
use std::io::Write;
use std::sync::{LazyLock, Mutex};

use opdef::Str;
use rustc_hash::FxBuildHasher;

use crate::prelude::*;

handles! {
    /// Threads that several contexts can share.
    MlirLlvmThreadPool("void");
    /// Identifies a kind of op, type, attribute, trait, interface or pass.
    MlirTypeID("const void", mlirTypeIDIsNull);
    /// Makes identifiers that last as long as it does.
    MlirTypeIDAllocator("void");
}

structure! {
    /// Success, or failure if the value is zero.
    MlirLogicalResult {
        value: i8,
    }
}

callbacks! {
    /// Receives a piece of text, which is valid only during the call.
    MlirStringCallback(text: MlirStringRef, user_data: UserData);
    /// Sets up or releases the user data of other callbacks. It may be null.
    OpdefUserDataCallback(user_data: UserData);
}

owned! {
    MlirLlvmThreadPool => LazyLock<rayon::ThreadPool>;
    MlirTypeIDAllocator => Mutex<Vec<Box<[u64]>>>;
}

impl MlirLogicalResult {
    pub(crate) fn is_success(self) -> bool {
        self.value != 0
    }
}

impl From<bool> for MlirLogicalResult {
    fn from(is_success: bool) -> Self {
        Self { value: is_success.into() }
    }
}

impl MlirTypeID {
    /// The identifier of something that lives as long as the process.
    pub(crate) fn of<T>(unique: &'static T) -> Self {
        Self(std::ptr::from_ref(unique).addr())
    }

    /// The identifier of a kind that only its name tells from others.
    pub(crate) fn named(name: &str) -> Self {
        Self::of(&Str::new(name).bytes()[0])
    }
}

/// User data whose owner is told when the library is done with it.
pub(crate) struct Resource {
    pub(crate) data: UserData,
    release: OpdefUserDataCallback,
}

impl Resource {
    pub(crate) fn new(data: UserData, construct: OpdefUserDataCallback, release: OpdefUserDataCallback) -> Self {
        if let Some(construct) = construct {
            construct(data);
        }
        Self { data, release }
    }
}

impl Drop for Resource {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            release(self.data);
        }
    }
}

/// Hands text to C. No lock may be held.
pub(crate) fn send(text: impl Display, callback: MlirStringCallback, user_data: UserData) {
    required(callback)(MlirStringRef::to(text.to_string().as_bytes()), user_data);
}

/// Writes a line to the standard error, if that is open.
pub(crate) fn dump(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

pub(crate) fn hash(handle: impl Handle) -> usize {
    FxBuildHasher.hash_one(handle.bits()) as usize
}

/// Declares the functions that every kind of uniqued value has.
macro_rules! uniqued {
    ($handle:ty: $context:ident, $equal:ident, $print:ident $(, $dump:ident)?) => {
        export! {
            fn $context(value: $handle) -> MlirContext { value.context().handle }
            fn $equal(lhs: $handle, rhs: $handle) -> bool { lhs == rhs }
            fn $print(value: $handle, callback: MlirStringCallback, user_data: UserData) {
                send(value.get(), callback, user_data);
            }
            $(
                /// Prints to the standard error.
                fn $dump(value: $handle) { dump(value.get()) }
            )?
        }
    };
}

export!(
    /// Refers to the bytes before the first zero, and does not copy them.
    fn mlirStringRefCreateFromCString(text: Const<c_char>) -> MlirStringRef {
        text.until_zero()
    }

    fn mlirStringRefEqual(lhs: MlirStringRef, rhs: MlirStringRef) -> bool {
        lhs.bytes() == rhs.bytes()
    }

    /// The threads start when they are first needed.
    fn mlirLlvmThreadPoolCreate() -> MlirLlvmThreadPool {
        MlirLlvmThreadPool::new(LazyLock::new(|| {
            rayon::ThreadPoolBuilder::new().build().unwrap_or_else(|error| misuse!("{error}"))
        }))
    }

    fn mlirLlvmThreadPoolDestroy(pool: MlirLlvmThreadPool) {
        pool.destroy()
    }

    /// The identifier that an address stands for.
    fn mlirTypeIDCreate(address: Const<c_void>) -> MlirTypeID {
        MlirTypeID(address.address())
    }

    fn mlirTypeIDEqual(lhs: MlirTypeID, rhs: MlirTypeID) -> bool {
        lhs == rhs
    }

    fn mlirTypeIDHashValue(id: MlirTypeID) -> usize {
        hash(id)
    }

    fn mlirTypeIDAllocatorCreate() -> MlirTypeIDAllocator {
        MlirTypeIDAllocator::new(Mutex::default())
    }

    fn mlirTypeIDAllocatorDestroy(allocator: MlirTypeIDAllocator) {
        allocator.destroy()
    }

    fn mlirTypeIDAllocatorAllocateTypeID(allocator: MlirTypeIDAllocator) -> MlirTypeID {
        let block = Box::new([0]);
        let id = MlirTypeID(block.as_ptr().addr());
        lock(&allocator.object()).push(block);
        id
    }
);
