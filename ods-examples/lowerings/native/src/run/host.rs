//! Finds the addresses of what a module declares and does not define.

#![allow(unsafe_code)]

use std::path::Path;
use std::sync::{Arc, OnceLock};

use libloading::Library;
use opdef::types::FunctionType;
use rustc_hash::FxHashMap;

use crate::{Compiler, support};

/// What the user has offered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Host {
    /// An address, with the type of the function there if that is known.
    pub(crate) symbols: FxHashMap<String, (usize, Option<FunctionType>)>,
    pub(crate) libraries: Vec<Arc<Library>>,
}

impl Host {
    pub(crate) fn lookup(&self, name: &str) -> Option<usize> {
        let offered = self.symbols.get(name).map(|&(address, _)| address);
        offered
            .or_else(|| self.libraries.iter().find_map(|library| address_in(library, name)))
            .or_else(|| support::lookup(name))
            .or_else(|| system_libraries().iter().find_map(|library| address_in(library, name)))
    }
}

impl Compiler {
    /// Loads a shared library, whose symbols then come before the built-in ones. It stays loaded while a program that
    /// was compiled with it lives.
    ///
    /// # Safety
    ///
    /// This runs the library's initialisers, and later its finalisers. They must be sound.
    pub unsafe fn library(mut self, path: impl AsRef<Path>) -> opdef::Result<Self> {
        let path = path.as_ref();
        // SAFETY: the caller vouches for the library.
        let library = unsafe { Library::new(path) }.map_err(|error| {
            let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            opdef::Diagnostic::error(
                opdef::Location::UNKNOWN,
                format_args!("cannot load '{}': {cause}", path.display()),
            )
        })?;
        self.host.libraries.push(Arc::new(library));
        Ok(self)
    }
}

fn address_in(library: &Library, name: &str) -> Option<usize> {
    // SAFETY: the symbol is taken as an address, which any symbol is, and nothing is read there.
    let symbol = unsafe { library.get::<*const u8>(name) }.ok()?;
    Some(symbol.expose_provenance())
}

/// This process, with its libc, and libm, which a Rust program need not have linked.
fn system_libraries() -> &'static [Library] {
    static LIBRARIES: OnceLock<Vec<Library>> = OnceLock::new();
    LIBRARIES.get_or_init(|| {
        let mut libraries = Vec::new();
        #[cfg(unix)]
        libraries.push(libloading::os::unix::Library::this().into());
        // SAFETY: the system's libm does nothing when it is loaded but choose among its implementations.
        libraries.extend(unsafe { Library::new("libm.so.6") });
        libraries
    })
}
