//! Reading libraries from files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use opdef::prelude::*;

use crate::attr_names::WITH_NAMED_SEQUENCE;
use crate::merge_symbols;

/// Reads libraries of named sequences, for `transform-interpreter` to merge into its scripts.
#[derive(Debug, Pass)]
#[pass(name = "transform-preload-library")]
#[non_exhaustive]
pub struct PreloadLibrary {
    /// The files, and folders whose `.mlir` files are read in the order of their names.
    pub transform_library_paths: Vec<PathBuf>,
}

/// The module that holds all libraries read so far. It is a top-level op of the same `Ir`.
#[derive(Default)]
struct Library(Option<Op>);

pub(crate) fn preloaded(ir: &Ir) -> Option<Op> {
    ir.extension::<Library>()?.0
}

impl Run for PreloadLibrary {
    fn run(&self, ir: &mut Ir, anchor: Op) -> Result<()> {
        if anchor.parent(ir).is_some() {
            return Err(anchor.error(ir, "is nested in another op, but libraries are preloaded at the top level"));
        }
        let library = match preloaded(ir) {
            Some(library) => library,
            None => ir.parse(format!("module attributes {{{WITH_NAMED_SEQUENCE}}} {{}}"), "<shared library module>")?,
        };
        ir.extension_mut::<Library>().0 = Some(library);
        for path in &self.transform_library_paths {
            files(path)?.iter().try_for_each(|file| load(ir, library, file))?;
        }
        Ok(())
    }
}

fn error_in(path: &Path, message: String) -> Diagnostic {
    Diagnostic::error(Location::file(path.display().to_string().into(), 0, 0), message)
}

fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    if !path.is_dir() {
        return Err(error_in(path, format!("'{}' is neither a file nor a directory", path.display())));
    }
    let listing: io::Result<Vec<PathBuf>> =
        fs::read_dir(path).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut files =
        listing.map_err(|why| error_in(path, format!("error while opening files in '{}': {why}", path.display())))?;
    files.retain(|file| file.is_file() && file.extension().is_some_and(|extension| extension == "mlir"));
    files.sort();
    Ok(files)
}

fn load(ir: &mut Ir, library: Op, file: &Path) -> Result<()> {
    let text = fs::read(file).map_err(|why| error_in(file, format!("failed to open transform file: {why}")))?;
    let module = ir.parse(text, file.display().to_string())?;
    module.verify(ir)?;
    merge_symbols(ir, library, module).map_err(|error| {
        error.followed_by(Diagnostic::error(module.location(ir), "failed to merge symbols into shared library module"))
    })?;
    ir.erase_op(module)
}
