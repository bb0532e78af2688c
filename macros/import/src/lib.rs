//! Turns the TableGen files of an MLIR dialect into opdef's Rust definitions.
//!
//! What the files say in C++ gets a safe stand-in, and a [`Finding`] that says what to write in its place. The manual
//! has a page on it, `docs/import.md`. The program `opdef-import` does the same from the command line.
//!
//! In a build script:
//!
//! ```no_run
//! fn main() -> Result<(), opdef_import::Error> {
//!     let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
//!     let import = opdef_import::Import::new().file("td/Ops.td").written("src/lib.rs");
//!     import.write_file(out.join("ops.rs"))?.rerun_if_changed();
//!     Ok(())
//! }
//! ```

#![forbid(unsafe_code)]
#![allow(clippy::needless_doctest_main, reason = "the example is a build script")]

mod error;
mod lower;
mod output;
mod report;
mod rust;
mod source;

use std::path::{Path, PathBuf};

pub use self::error::Error;
use self::error::Result;
use self::lower::{Module, Paths};
pub use self::output::package::Opdef;
use self::output::package::Package;
pub use self::report::{Finding, Report};
use self::source::catalog::{Catalog, STANDARD};
use self::source::tblgen;
use self::source::written::Written;

/// What to import.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Import {
    files: Vec<PathBuf>,
    includes: Vec<PathBuf>,
    dialects: Vec<String>,
    written: Vec<PathBuf>,
    tblgen: Option<PathBuf>,
}

impl Import {
    /// An import of no file yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a `.td` file, or a `.json` file that `llvm-tblgen --dump-json` wrote.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.files.push(path.into());
        self
    }

    /// Adds a folder to look for included files in. The file's own folder and LLVM's `include` come after these.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.includes.push(folder.into());
        self
    }

    /// Adds a dialect to import. Without any, each that has ops is imported, unless opdef has it.
    pub fn dialect(mut self, name: impl Into<String>) -> Self {
        self.dialects.push(name.into());
        self
    }

    /// Adds a Rust file with hand-written parts, for [`write_file`](Self::write_file).
    ///
    /// The generated code looks for its items in the module around its own. Among several dialects, the file belongs
    /// to the one that it or a folder above it is named after.
    pub fn written(mut self, path: impl Into<PathBuf>) -> Self {
        self.written.push(path.into());
        self
    }

    /// Names the `llvm-tblgen` to run. By default it is the newest one on the `PATH`.
    pub fn tblgen(mut self, program: impl Into<PathBuf>) -> Self {
        self.tblgen = Some(program.into());
        self
    }

    /// Writes the definitions to one file. Several dialects get a module each.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or written, `llvm-tblgen` is missing or fails, or there is nothing to import.
    pub fn write_file(&self, path: impl AsRef<Path>) -> Result<Report> {
        let path = path.as_ref();
        let is_output =
            |input: &&PathBuf| input.canonicalize().is_ok_and(|it| path.canonicalize().is_ok_and(|own| own == it));
        if let Some(input) = self.files.iter().chain(&self.written).find(is_output) {
            return Err(Error::at(input, "the output would replace this input; choose another file"));
        }
        let (modules, report) = self.run(None)?;
        output::write(path, &output::single_file(&modules))?;
        Ok(report)
    }

    /// Writes a package, named after `folder`, with the dialects and a tool that has them and the standard ones.
    ///
    /// In a package that an earlier import wrote, it replaces the generated files and uses the hand-written ones.
    ///
    /// # Errors
    ///
    /// As for [`write_file`](Self::write_file), and if the folder has a library that the importer did not write.
    pub fn write_crate(&self, folder: impl AsRef<Path>, opdef: &Opdef) -> Result<Report> {
        if let Some(file) = self.written.first() {
            return Err(Error::at(file, "a package keeps its hand-written parts in `src`; move them there"));
        }
        let package = Package::new(folder.as_ref())?;
        let (modules, report) = self.run(Some(&package))?;
        if let Some(name) = report.dialects.iter().find(|name| STANDARD.contains(&name.as_str())) {
            return Err(Error(format!("the tool has a dialect `{name}` already; write this one to a file of its own")));
        }
        package.write(&modules, opdef)?;
        Ok(report)
    }

    fn run(&self, package: Option<&Package<'_>>) -> Result<(Vec<Module>, Report)> {
        let mut inputs = Vec::new();
        let load = |file: &PathBuf| tblgen::load(file, &self.includes, self.tblgen.as_deref(), &mut inputs);
        let records = self.files.iter().map(load).collect::<Result<Vec<_>>>()?;
        let given = self.files.iter().filter_map(|file| Some(file.file_name()?.to_str()?.to_owned()));
        let catalog = Catalog::new(&records, &given.collect::<Vec<_>>(), &self.dialects)?;

        let names = Module::names(&catalog);
        let mut written = vec![Written::default(); names.len()];
        for (name, parts) in names.iter().zip(&mut written) {
            let files = match package {
                Some(package) => package.written_files(name)?,
                None => self.written_files(name, &names)?,
            };
            files.iter().try_for_each(|file| parts.read(file))?;
            inputs.extend(files);
        }
        let paths = match (package, names.len()) {
            (Some(_), _) => Paths { dialects: "crate", written: "super" },
            (None, 1) => Paths { dialects: "self", written: "super" },
            (None, _) => Paths { dialects: "super", written: "super::super" },
        };
        let modules = lower::lower(&catalog, written, paths)?;

        let mut findings: Vec<_> = modules.iter().flat_map(|module| module.findings.iter().cloned()).collect();
        findings.sort();
        findings.dedup();
        inputs.sort();
        inputs.dedup();
        let dialects = catalog.dialects.iter().map(|dialect| dialect.name.to_owned()).collect();
        let op_count = modules.iter().map(|module| module.ops.len()).sum();
        Ok((modules, Report { dialects, op_count, findings, inputs }))
    }

    /// The hand-written files that belong to the module called `name`, which is one of `all`.
    fn written_files(&self, name: &str, all: &[String]) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for file in &self.written {
            let mut stems = file.ancestors().filter_map(|path| path.file_stem()?.to_str());
            let owner = if all.len() == 1 { Some(name) } else { stems.find(|stem| all.iter().any(|it| it == stem)) };
            let advice = || format!("name the file after the dialect that it adds to: {}", all.join(", "));
            if owner.ok_or_else(|| Error::at(file, advice()))? == name {
                files.push(file.clone());
            }
        }
        Ok(files)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/import.md")]
mod page {}
