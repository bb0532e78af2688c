//! Runs `.mlir` test files under `cargo test`, with no need for `lit`, `FileCheck` or MLIR.
//!
//! A test file says how to run it, and what to expect, as it does in MLIR's own tests:
//!
//! ```mlir
//! // RUN: demo-opt %s -cse | FileCheck %s
//!
//! // CHECK: module @empty {
//! // CHECK-NEXT: }
//! module @empty {}
//! ```
//!
//! One Rust test then runs a whole folder:
//!
//! ```no_run
//! #[test]
//! fn mlir_files() {
//!     opdef::testing::Suite::new("demo-opt", opdef::Driver::new).check_folder("tests/mlir");
//! }
//! ```

mod check;
mod examples;
mod script;
mod shell;
mod words;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use rayon::prelude::*;

pub use self::examples::check_examples;
use crate::{Diagnostic, Driver, Location, Result};

/// Runs test files against a driver, in this process.
pub struct Suite {
    tool: &'static str,
    driver: Box<dyn Fn() -> Driver + Sync>,
}

impl Suite {
    /// A suite in whose `RUN` lines the word `tool` starts a driver that `driver` makes.
    pub fn new(tool: &'static str, driver: impl Fn() -> Driver + Sync + 'static) -> Self {
        Self { tool, driver: Box::new(driver) }
    }

    /// Runs every `.mlir` file in `folder`, and every file that a [frontend](Driver::frontend) reads, at any depth, but
    /// for those in folders called `Inputs`.
    ///
    /// If the environment variable `OPDEF_FILTER` is set, only the files whose path contains its value are run.
    ///
    /// # Panics
    ///
    /// If a file fails, with a report on each one that does, or if there is no file to run.
    #[track_caller]
    pub fn check_folder(&self, folder: impl AsRef<Path>) {
        let folder = folder.as_ref();
        let mut files = test_files(folder, &(self.driver)())
            .unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
        let filter = std::env::var("OPDEF_FILTER").unwrap_or_default();
        files.retain(|file| file.to_string_lossy().contains(&filter));
        files.sort();
        assert!(!files.is_empty(), "{} holds no .mlir file whose path contains {filter:?}", folder.display());

        let failure = |file: &PathBuf| match catch_unwind(AssertUnwindSafe(|| self.run_file(file))) {
            Ok(result) => result.err().map(|error| error.to_string()),
            Err(_) => Some(format!("{}: error: the tool panicked; its message is above", file.display())),
        };
        let failures: Vec<String> = files.par_iter().filter_map(failure).collect();
        assert!(failures.is_empty(), "{} of {} files failed\n\n{}", failures.len(), files.len(), failures.join("\n\n"));
    }

    /// Runs the `RUN` lines of one file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, has no `RUN` line or uses a feature that only `lit` has, or at the first line that fails.
    pub fn run_file(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        let at = |line| Location::file(file.display().to_string().into(), line, 1);
        let unreadable = |error: io::Error| Diagnostic::error(at(1), format!("cannot run the file: {error}"));
        let text = fs::read(file).map_err(unreadable)?;
        let scratch = tempfile::tempdir().map_err(unreadable)?;
        let lines = script::run_lines(&String::from_utf8_lossy(&text))
            .map_err(|(number, why)| Diagnostic::error(at(number), why))?;
        if lines.is_empty() {
            return Err(Diagnostic::error(at(1), "the file has no RUN line; if it is no test, put it in `Inputs`"));
        }
        for (number, line) in lines {
            script::parse(&line, file, &scratch.path().join("scratch"))
                .and_then(|pipes| pipes.iter().try_for_each(|commands| shell::run_pipe(self, commands)))
                .map_err(|why| Diagnostic::error(at(number), format!("RUN: {line}\n{}", why.trim_end())))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Suite").field("tool", &self.tool).finish_non_exhaustive()
    }
}

fn test_files(folder: &Path, driver: &Driver) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("Inputs") {
            files.extend(test_files(&path, driver)?);
        } else if path.extension().is_some_and(|extension| extension == "mlir") || driver.frontend_for(&path).is_some()
        {
            files.push(path);
        }
    }
    Ok(files)
}
