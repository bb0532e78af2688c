//! Turns the TableGen files of an MLIR dialect into opdef's Rust definitions.

#![forbid(unsafe_code)]

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use opdef_import::{Import, Opdef};

fn command() -> Command {
    let path =
        |id: &'static str, value: &'static str| Arg::new(id).value_name(value).value_parser(value_parser!(PathBuf));
    let flag = |id: &'static str, value: &'static str| path(id, value).long(id);
    Command::new("opdef-import")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Turns the TableGen files of an MLIR dialect into opdef's Rust definitions")
        .arg(path("files", "FILE").required(true).num_args(1..).help("A .td file, or the .json that llvm-tblgen dumps"))
        .arg(path("include", "DIR").short('I').action(ArgAction::Append).help("Where to look for included files"))
        .arg(path("output", "FILE").short('o').help("Write the definitions to one Rust file"))
        .arg(flag("crate", "DIR").help("Write or update a package with the dialects and a tool"))
        .group(ArgGroup::new("target").args(["output", "crate"]).required(true))
        .arg(
            Arg::new("dialect")
                .long("dialect")
                .value_name("NAME")
                .action(ArgAction::Append)
                .help("Import this dialect [default: each that has ops]"),
        )
        .arg(
            Arg::new("opdef")
                .long("opdef")
                .value_name("PATH_OR_GIT_URL")
                .conflicts_with("output")
                .help("Where a new package takes opdef from [default: the registry]"),
        )
        .arg(
            flag("written", "FILE")
                .action(ArgAction::Append)
                .conflicts_with("crate")
                .help("A Rust file with hand-written parts, which the output then uses"),
        )
        .arg(
            flag("report", "FILE")
                .help("Where to list the stand-ins [default: DIR/report.txt, or the standard output]"),
        )
        .arg(flag("tblgen", "PROGRAM").help("The llvm-tblgen to run [default: the newest on the PATH]"))
}

fn import(arguments: &ArgMatches) -> Import {
    let paths = |id| arguments.get_many::<PathBuf>(id).into_iter().flatten();
    let import = paths("files").fold(Import::new(), Import::file);
    let import = paths("include").fold(import, Import::include);
    let import = paths("written").fold(import, Import::written);
    let import = paths("tblgen").fold(import, Import::tblgen);
    arguments.get_many::<String>("dialect").into_iter().flatten().fold(import, Import::dialect)
}

fn run(arguments: &ArgMatches) -> Result<(), Box<dyn Error>> {
    let path = |id| arguments.get_one::<PathBuf>(id);
    let opdef = match arguments.get_one::<String>("opdef") {
        Some(url) if url.contains("://") => Opdef::Git(url.clone()),
        Some(folder) => Opdef::Path(folder.into()),
        None => Opdef::Registry,
    };
    let report = match (path("crate"), path("output")) {
        (Some(folder), _) => import(arguments).write_crate(folder, &opdef)?,
        (None, file) => import(arguments).write_file(file.ok_or("pass `-o` or `--crate`")?)?,
    };
    let counts = format!("ops: {}, stand-ins: {}", report.op_count, report.findings.len());
    let summary = format!("Imported {} ({counts})", report.dialects.join(", "));
    let in_crate = path("crate").map(|folder| folder.join("report.txt"));
    match path("report").or(in_crate.as_ref()) {
        Some(file) => {
            write_report(file, &report.to_string())?;
            writeln!(io::stderr(), "{summary}; see {}", file.display())?;
        }
        None => {
            write!(io::stdout(), "{report}")?;
            writeln!(io::stderr(), "{summary}")?;
        }
    }
    Ok(())
}

fn write_report(file: &Path, text: &str) -> Result<(), String> {
    std::fs::write(file, text).map_err(|error| format!("{}: {error}", file.display()))
}

fn main() -> ExitCode {
    match run(&command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
