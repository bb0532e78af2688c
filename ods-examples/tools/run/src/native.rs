//! Compiles the program, and runs it or writes it out.

#![allow(unsafe_code)]

use std::io::{self, Write};
use std::path::Path;

use opdef::{Ir, Op, Result};
use opdef_native::{Compiler, Datum};

use crate::options::Options;
use crate::{entry, failure, print};

pub(crate) fn run(ir: &mut Ir, module: Op, options: &Options) -> Result<()> {
    entry::find(ir, module, &options.entry, options.result)?;
    let mut compiler = Compiler::new().level(options.level).entry_point(&options.entry);
    for path in &options.libraries {
        // SAFETY: the user has asked for this library's code to run in this process, which does nothing else.
        compiler = unsafe { compiler.library(path) }?;
    }
    let program = compiler.compile(ir, module)?;
    // SAFETY: the user has asked for this program to run in this process, and answers for it as for any executable.
    let results = unsafe { program.function(&options.entry)?.call(&[]) }?;

    // As with `mlir-runner`, the result is written before what the program's output buffer still holds.
    match results[..] {
        [Datum::Int(value)] => print(&value.to_string())?,
        [Datum::Float(value)] => print(&entry::scientific(value))?,
        _ => {}
    }
    program.flush().map_err(|error| failure("write the output", &error))
}

pub(crate) fn emit_object(ir: &mut Ir, module: Op, options: &Options, path: &Path) -> Result<()> {
    let object = Compiler::new().level(options.level).compile_object(ir, module)?;
    write_whole(path, &object).map_err(|error| failure(&format!("write '{}'", path.display()), &error))
}

/// A regular file gets all of `bytes`, or stays as it was.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.as_os_str() == "-" {
        let mut output = io::stdout();
        return output.write_all(bytes).and_then(|()| output.flush());
    }
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let create = |draft: &Path| std::fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    draft.write_all(bytes)?;
    draft.persist(&path).map(drop).map_err(|error| error.error)
}
