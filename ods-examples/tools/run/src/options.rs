//! The flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use opdef::Type;
use opdef_interpret::Limits;
use opdef_native::Level;

const RESULTS: [(&str, Option<Type>); 4] =
    [("f32", Some(Type::F32)), ("i32", Some(Type::I32)), ("i64", Some(Type::I64)), ("void", None)];

const LEVELS: [(&str, Level); 4] =
    [("O0", Level::Quick), ("O1", Level::Balanced), ("O2", Level::Balanced), ("O3", Level::Best)];

pub(crate) enum Action {
    Run,
    Interpret(Limits),
    /// Write an object file there.
    EmitObject(PathBuf),
}

pub(crate) struct Options {
    /// `None` is the standard input.
    pub(crate) input: Option<PathBuf>,
    pub(crate) entry: String,
    /// What the entry point returns, if anything.
    pub(crate) result: Option<Type>,
    pub(crate) action: Action,
    pub(crate) level: Level,
    pub(crate) libraries: Vec<PathBuf>,
}

impl Options {
    pub(crate) fn parse(arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        let matches = command().try_get_matches_from(opdef::with_two_dashes(arguments))?;
        let text = |name| matches.get_one::<String>(name).cloned().unwrap_or_default();
        let result = text("entry-point-result");
        let given_levels = LEVELS.iter().filter(|(name, _)| matches.get_flag(name));
        let libraries = matches.get_many::<String>("shared-libs").into_iter().flatten();
        Ok(Self {
            input: matches.get_one::<PathBuf>("input").filter(|path| path.as_os_str() != "-").cloned(),
            entry: text("e"),
            result: RESULTS.iter().find(|(name, _)| *name == result).and_then(|&(_, ty)| ty),
            action: action(&matches),
            level: given_levels.map(|&(_, level)| level).next().unwrap_or_default(),
            libraries: libraries.filter(|path| !path.is_empty()).map(PathBuf::from).collect(),
        })
    }
}

fn action(matches: &ArgMatches) -> Action {
    if let Some(path) = matches.get_one::<PathBuf>("o") {
        return Action::EmitObject(path.clone());
    }
    if !matches.get_flag("interpret") {
        return Action::Run;
    }
    let defaults = Limits::default();
    Action::Interpret(Limits {
        steps: matches.get_one("max-steps").copied().unwrap_or(defaults.steps),
        depth: matches.get_one("max-depth").copied().unwrap_or(defaults.depth),
        memory: matches.get_one("max-memory").copied().unwrap_or(defaults.memory),
    })
}

fn command() -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name);
    let switch = |name, help: &'static str| flag(name).action(ArgAction::SetTrue).help(help);
    let level = |name, help| switch(name, help).group("level").conflicts_with("interpret");
    let limit = |name, what: &str, default: u64| {
        flag(name).value_name("N").requires("interpret").help(format!("With -interpret, {what} [default: {default}]"))
    };
    let Limits { steps, depth, memory } = Limits::default();
    Command::new("opdef-run")
        .about("Compiles and runs a function of an MLIR file, and prints its result. Flags take one dash or two.")
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .args([
            Arg::new("input")
                .value_name("FILE")
                .help("The input; `-` or none is the standard input")
                .value_parser(value_parser!(PathBuf)),
            flag("e").short('e').value_name("NAME").default_value("main").help("The function to run"),
            flag("entry-point-result")
                .value_name("TYPE")
                .value_parser(RESULTS.map(|(name, _)| name))
                .default_value("f32")
                .help("What that function returns"),
            flag("shared-libs")
                .value_name("FILES")
                .action(ArgAction::Append)
                .value_delimiter(',')
                .conflicts_with_all(["interpret", "emit-object"])
                .help("Libraries to take symbols from, with commas between"),
            level("O0", "Do not optimise"),
            level("O1", "The same as -O2"),
            level("O2", "Optimise the functions that may run for long; the default"),
            level("O3", "Optimise every function"),
            switch("emit-object", "Write an object file, and run nothing").requires("o").conflicts_with("interpret"),
            flag("o")
                .short('o')
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .requires("emit-object")
                .help("Where the object file goes"),
            switch("interpret", "Use the reference interpreter, which detects undefined behaviour"),
            limit("max-steps", "the most ops to run", steps).value_parser(value_parser!(u64)),
            limit("max-depth", "how deeply calls and regions may nest", depth as u64)
                .value_parser(value_parser!(usize)),
            limit("max-memory", "the most scalars to hold at once", memory).value_parser(value_parser!(u64)),
        ])
}
