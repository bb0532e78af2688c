//! The flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use opdef::Type;
use opdef_interpret::Limits;

const RESULTS: [(&str, Option<Type>); 4] =
    [("f32", Some(Type::F32)), ("i32", Some(Type::I32)), ("i64", Some(Type::I64)), ("void", None)];

pub(crate) struct Options {
    /// `None` is the standard input.
    pub(crate) input: Option<PathBuf>,
    pub(crate) entry: String,
    /// What the entry point returns, if anything.
    pub(crate) result: Option<Type>,
    pub(crate) limits: Limits,
}

impl Options {
    pub(crate) fn parse(arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        let matches = command().try_get_matches_from(opdef::with_two_dashes(arguments))?;
        let text = |name| matches.get_one::<String>(name).cloned().unwrap_or_default();
        let result = text("entry-point-result");
        let defaults = Limits::default();
        Ok(Self {
            input: matches.get_one::<PathBuf>("input").filter(|path| path.as_os_str() != "-").cloned(),
            entry: text("e"),
            result: RESULTS.iter().find(|(name, _)| *name == result).and_then(|&(_, ty)| ty),
            limits: Limits {
                steps: matches.get_one("max-steps").copied().unwrap_or(defaults.steps),
                depth: matches.get_one("max-depth").copied().unwrap_or(defaults.depth),
                memory: matches.get_one("max-memory").copied().unwrap_or(defaults.memory),
            },
        })
    }
}

fn command() -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name);
    let limit =
        |name, what: &str, default: u64| flag(name).value_name("N").help(format!("{what} [default: {default}]"));
    let Limits { steps, depth, memory } = Limits::default();
    Command::new("opdef-run")
        .about("Runs a function of an MLIR file and prints its result. Flags take one dash or two.")
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .args([
            Arg::new("input")
                .value_name("FILE")
                .help("The input; `-` or none is the standard input")
                .value_parser(value_parser!(PathBuf)),
            flag("interpret").action(ArgAction::SetTrue).required(true).help("Use the reference interpreter"),
            flag("e").short('e').value_name("NAME").default_value("main").help("The function to run"),
            flag("entry-point-result")
                .value_name("TYPE")
                .value_parser(RESULTS.map(|(name, _)| name))
                .default_value("f32")
                .help("What that function returns"),
            limit("max-steps", "The most ops to run", steps).value_parser(value_parser!(u64)),
            limit("max-depth", "How deeply calls and regions may nest", depth as u64)
                .value_parser(value_parser!(usize)),
            limit("max-memory", "The most scalars to hold at once", memory).value_parser(value_parser!(u64)),
        ])
}
