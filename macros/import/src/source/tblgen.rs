//! Finds and runs `llvm-tblgen`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::records::Records;
use crate::error::{Error, Result};

const PROGRAM: &str = "llvm-tblgen";
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The records of a `.td` or `.json` file. The files that were read are added to `inputs`.
pub(crate) fn load(
    file: &Path,
    includes: &[PathBuf],
    program: Option<&Path>,
    inputs: &mut Vec<PathBuf>,
) -> Result<Records> {
    let bytes = fs::read(file).map_err(|error| Error::at(file, error))?;
    let text = String::from_utf8_lossy(&bytes);
    inputs.push(file.into());
    if file.extension().is_some_and(|extension| extension == "json") {
        return Records::parse(text.trim_start_matches(BYTE_ORDER_MARK)).map_err(|error| Error::at(file, error));
    }
    if text.starts_with(BYTE_ORDER_MARK) {
        return Err(Error::at(file, "TableGen does not read a byte-order mark; save the file without one"));
    }
    let program = program.map_or_else(find_program, |given| Ok(given.into()))?;
    let json = dump(&program, file, includes, inputs)?;
    Records::parse(&json).map_err(|error| Error::at(file, error))
}

/// The newest `llvm-tblgen` or `llvm-tblgen-N` on the `PATH`. An older one cannot read the files of a newer MLIR.
fn find_program() -> Result<PathBuf> {
    let version = |path: &Path| {
        let name = path.file_name()?.to_str()?.strip_suffix(env::consts::EXE_SUFFIX)?;
        match name.strip_prefix(PROGRAM)? {
            "" => Some(major_version(path).unwrap_or(0)),
            suffix => suffix.strip_prefix('-')?.parse().ok(),
        }
    };
    let folders = env::var_os("PATH").unwrap_or_default();
    let entries = env::split_paths(&folders).filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let programs = entries.map(|entry| entry.path()).filter_map(|path| Some((version(&path)?, path)));
    let newest = programs.filter(|(_, path)| path.is_file()).min_by_key(|&(version, _)| std::cmp::Reverse(version));
    newest.map(|(_, path)| path).ok_or_else(|| {
        Error(format!(
            "`{PROGRAM}` is not on the PATH; install LLVM (on Debian, `llvm-22`), name the program with `--tblgen`, or \
             pass a `.json` file from `{PROGRAM} --dump-json`"
        ))
    })
}

fn major_version(program: &Path) -> Option<u32> {
    let output = Command::new(program).arg("--version").output().ok()?;
    String::from_utf8_lossy(&output.stdout).split_once("LLVM version ")?.1.split('.').next()?.parse().ok()
}

/// The `include` folder of the installation that `program` belongs to.
fn installed_includes(program: &Path) -> Option<PathBuf> {
    let folder = program.canonicalize().ok()?.parent()?.parent()?.join("include");
    folder.join("mlir").is_dir().then_some(folder)
}

fn dump(program: &Path, file: &Path, includes: &[PathBuf], inputs: &mut Vec<PathBuf>) -> Result<String> {
    let scratch = tempfile::tempdir().map_err(|error| Error::at(&env::temp_dir(), error))?;
    let json = scratch.path().join("records.json");
    let dependencies = scratch.path().join("records.d");
    let mut command = Command::new(program);
    command.arg("--dump-json").arg("-o").arg(&json).arg("-d").arg(&dependencies);
    let own_folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).map(Path::to_owned);
    for folder in includes.iter().cloned().chain(own_folder).chain(installed_includes(program)) {
        command.arg("-I").arg(folder);
    }
    let output = command.arg("--").arg(file).output().map_err(|error| Error::at(program, error))?;
    if !output.status.success() {
        let messages = String::from_utf8_lossy(&output.stderr);
        let advice = if messages.to_lowercase().contains("could not find include file") {
            "\nPass the folder that has the file with `-I`. MLIR's own files come with its headers (on Debian, \
             `libmlir-22-dev`)."
        } else {
            ""
        };
        return Err(Error::at(file, format_args!("`{PROGRAM}` failed:\n{}{advice}", messages.trim_end())));
    }
    let read = |path: &Path| fs::read_to_string(path).map_err(|error| Error::at(path, error));
    let rule = read(&dependencies)?;
    let included = rule.split_once(".json:").map_or("", |(_, files)| files);
    inputs.extend(included.split_whitespace().map(PathBuf::from));
    read(&json)
}
