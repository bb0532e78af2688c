//! The last stage: the files.

pub(crate) mod package;

use std::fs;
use std::path::Path;

use crate::error::{Error, Result};
use crate::lower::Module;
use crate::rust::{self, names};

/// The first line of each file that the next import replaces.
const HEADER: &str =
    "// Written by opdef-import. The next import replaces this file, so put your own code in another.\n";

/// The source of one file with all the modules. A single dialect needs no module around it.
pub(crate) fn single_file(modules: &[Module]) -> String {
    let mut crates: Vec<_> = modules.iter().flat_map(|it| &it.standard_dependencies).map(|it| package_of(it)).collect();
    crates.sort();
    crates.dedup();
    let needs = if crates.is_empty() { String::new() } else { format!("// It needs {}.\n", rust::join(crates)) };
    if let [only] = modules {
        return format!("{HEADER}{needs}\n{}", only.code);
    }
    let wrap =
        |module: &Module| format!("\npub mod {} {{\n{}}}\n", names::raw(&module.name), rust::indented(&module.code));
    format!("{HEADER}{needs}{}", modules.iter().map(wrap).collect::<String>())
}

fn package_of(path: &str) -> String {
    path.split("::").next().unwrap_or(path).replace('_', "-")
}

/// Writes a file unless it holds `text` already, so that Cargo does not build it again.
pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    if path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).and_then(|()| fs::write(path, text)).map_err(|error| Error::at(path, error))
}
