//! Machine code in this process: loading it, entering it and freeing it.

#![allow(unsafe_code)]

use std::fmt;
use std::sync::{Arc, Mutex, Once, PoisonError};

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_jit::{ArenaMemoryProvider, JITBuilder, JITModule};
use cranelift_module::{FuncOrDataId, Linkage, default_libcall_names};
use libloading::Library;
use opdef::types::FunctionType;
use opdef::{Diagnostic, Location, Result, Str};
use rustc_hash::FxHashMap;

use super::{Datum, Host, Signature};
use crate::link::{Image, failure};
use crate::symbols::Target;

/// No supported system has larger pages.
const MAX_PAGE: usize = 1 << 16;

/// Generated code that calls one function with the words at its argument, and writes the results over them.
type Entry = unsafe extern "C" fn(*mut u128);

/// A compiled module. Dropping it frees its code and its globals.
///
/// Global constructors run before the first call. If they have run, global destructors run on drop.
pub struct Program {
    exports: FxHashMap<Str, Export>,
    location: Location,
    constructors: Vec<Entry>,
    destructors: Vec<Entry>,
    construction: Once,
    /// The lock is never taken. It lets threads share what only `drop` touches.
    memory: Mutex<Option<JITModule>>,
    _libraries: Vec<Arc<Library>>,
}

struct Export {
    location: Location,
    /// `None` if the function has a type that cannot be passed.
    callable: Option<(Entry, Signature)>,
}

impl Program {
    /// `exports` has the symbols to offer, and the signatures of those that have an entry in `image`.
    pub(crate) fn load(
        mut image: Image,
        isa: OwnedTargetIsa,
        host: &Host,
        exports: &[(u32, Option<Signature>)],
    ) -> Result<Self> {
        let location = image.symbols.module_location;
        let mut builder = JITBuilder::with_isa(isa, default_libcall_names());
        for import in image.imports() {
            let name = image.symbols.name(import).unwrap_or_default();
            let is_weak = image.symbols.linkage(import) == Linkage::Preemptible;
            let Some(address) = host.lookup(&name).or(is_weak.then_some(0)) else {
                let message = format_args!("symbol '{name}' is neither defined, built in nor in a library");
                return Err(Diagnostic::error(image.symbols.location(import), message));
            };
            builder.symbol(name, std::ptr::with_exposed_provenance(address));
        }
        // One reservation keeps all functions within reach of a direct call.
        let arena = ArenaMemoryProvider::new_with_size(image.size(MAX_PAGE));
        builder.memory_provider(Box::new(arena.map_err(|error| failure(location, &error))?));
        let mut module = JITModule::new(builder);
        let ids = image.define_in(&mut module)?;
        module.finalize_definitions().map_err(|error| failure(location, &error))?;

        let symbols = &image.symbols;
        let entry = |symbol: u32| {
            let FuncOrDataId::Func(id) = ids[&Target::Entry(symbol)] else { unreachable!("an entry is a function") };
            // SAFETY: the code of an entry has this signature.
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) }
        };
        let export = |&(symbol, signature): &(u32, Option<Signature>)| {
            let callable = signature.map(|signature| (entry(symbol), signature));
            (symbols[symbol].name, Export { location: symbols[symbol].location, callable })
        };
        Ok(Self {
            exports: exports.iter().map(export).collect(),
            location,
            constructors: symbols.constructors.iter().copied().map(entry).collect(),
            destructors: symbols.destructors.iter().copied().map(entry).collect(),
            construction: Once::new(),
            memory: Mutex::new(Some(module)),
            _libraries: host.libraries.clone(),
        })
    }

    /// The public function called `name`.
    pub fn function(&self, name: &str) -> Result<Function<'_>> {
        let Some(export) = self.exports.get(&Str::new(name)) else {
            return Err(Diagnostic::error(self.location, format_args!("no public function '{name}' has a body")));
        };
        let Some((entry, signature)) = export.callable else {
            let message = format_args!(
                "cannot call '{name}' from outside: it must take and return only numbers, pointers, memrefs and structs, by value"
            );
            return Err(Diagnostic::error(export.location, message));
        };
        Ok(Function { program: self, location: export.location, entry, signature })
    }

    /// Writes out what programs have printed. They print to C's `stdout`, which has its own buffer.
    pub fn flush(&self) -> std::io::Result<()> {
        crate::support::flush()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if self.construction.is_completed() {
            // SAFETY: there has been a call, whose caller vouched for the destructors too.
            unsafe { run_all(&self.destructors) };
        }
        if let Some(module) = self.memory.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            // SAFETY: each `Function` borrows the program, so none is running or left.
            unsafe { module.free_memory() };
        }
    }
}

/// # Safety
///
/// The functions take and return nothing, and are sound to run.
unsafe fn run_all(entries: &[Entry]) {
    for entry in entries {
        // SAFETY: an entry without arguments or results touches no word.
        unsafe { entry(std::ptr::null_mut()) };
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("functions", &self.exports.keys()).finish_non_exhaustive()
    }
}

/// A function of a [`Program`], whose arguments are checked at each call. See also [`typed`](Self::typed).
#[derive(Clone, Copy, Debug)]
pub struct Function<'p> {
    program: &'p Program,
    pub(super) location: Location,
    entry: Entry,
    pub(super) signature: Signature,
}

impl<'p> Function<'p> {
    /// What it takes and returns. A struct or an array is listed as its fields.
    ///
    /// A function that was already in the `llvm` dialect has the fields of a descriptor in place of a memref. It still
    /// accepts a [`Buffer`](crate::Buffer) there, of which only the rank can be checked.
    pub fn signature(&self) -> FunctionType {
        self.signature.0
    }

    /// Calls it, or fails if the arguments do not fit its signature.
    ///
    /// # Safety
    ///
    /// This runs the program as it is, with no sandbox. With these arguments, the function and the program's global
    /// constructors and destructors must have no undefined behaviour, such as an access out of bounds, a write to a
    /// shared slice or a data race. No address in the program may be used after it is dropped.
    pub unsafe fn call(&self, arguments: &[Datum<'_>]) -> Result<Vec<Datum<'p>>> {
        let mut words =
            self.signature.encode(arguments).map_err(|message| Diagnostic::error(self.location, message))?;
        // SAFETY: the caller vouches for the constructors.
        self.program.construction.call_once(|| unsafe { run_all(&self.program.constructors) });
        // SAFETY: there is a word for each argument and each result, the program lives, and the caller vouches for it.
        unsafe { (self.entry)(words.as_mut_ptr()) };
        Ok(self.signature.decode(&words))
    }
}
