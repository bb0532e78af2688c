//! The flags, and their help.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::split::DEFAULT_MARKER;
use super::{Action, Driver};
use crate::pass::PassOption;

pub(super) fn parse(driver: &Driver, arguments: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    let name = arguments.first().map(PathBuf::from).and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
    Command::new(name.unwrap_or_default())
        .about("Reads MLIR, verifies it, runs passes on it and prints it. Flags take one dash or two.")
        .after_help("An argument @FILE stands for the arguments in that file.")
        .version(driver.version)
        .args_override_self(true)
        .args(files())
        .args(driver.flags.iter().map(|flag| match flag.action {
            Action::Load(_) => valued(flag.name, flag.value_name, flag.help).action(ArgAction::Append),
            Action::Print(_) => optionally_valued(flag.name, flag.value_name, "", flag.help),
            Action::Run(_) => switch(flag.name, flag.help).group("run-flags"),
            Action::Export(_) => switch(flag.name, flag.help).group("export-flags"),
        }))
        .next_help_heading("Input")
        .args(input())
        .next_help_heading("Printing")
        .args(printing())
        .next_help_heading("Running passes")
        .args(running())
        .next_help_heading("Looking inside")
        .args(inspecting(driver))
        .next_help_heading("Passes, which run in the order given")
        .args(passes(driver))
        .try_get_matches_from(with_two_dashes(arguments))
}

/// Turns `-cse` into `--cse`, so that a tool of your own can take flags as LLVM's do. The first of `arguments` is the
/// name of the tool. One letter stays a short flag, and nothing changes after `--`.
pub fn with_two_dashes(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        if let [b'-', first, second, ..] = argument.as_encoded_bytes()
            && first.is_ascii_alphabetic()
            && *second != b'='
        {
            *argument = ["-".as_ref(), argument.as_os_str()].into_iter().collect();
        }
    }
    arguments
}

fn valued(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

fn optionally_valued(name: &'static str, value_name: &'static str, implied: &'static str, help: &'static str) -> Arg {
    valued(name, value_name, help).num_args(0..=1).require_equals(true).default_missing_value(implied)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    optionally_valued(name, "BOOL", "true", help).value_parser(<bool as PassOption>::parse)
}

fn files() -> [Arg; 4] {
    let path = || value_parser!(PathBuf);
    [
        Arg::new("input").value_name("FILE").help("The input; `-` or none is the standard input").value_parser(path()),
        valued("output", "FILE", "The output; a failure leaves it as it was")
            .short('o')
            .alias("o")
            .value_parser(path()),
        switch("show-dialects", "List the dialects and exit"),
        switch("list-passes", "List the passes and exit"),
    ]
}

fn input() -> [Arg; 6] {
    [
        switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
        switch("no-implicit-module", "Expect one top-level op, and wrap no module around it"),
        optionally_valued("split-input-file", "MARKER", DEFAULT_MARKER, "Handle each part between `// -----` alone"),
        valued("output-split-marker", "MARKER", "The line between the outputs of the parts"),
        optionally_valued("verify-diagnostics", "LEVEL", "all", "Check diagnostics against `expected-*` comments")
            .value_parser(["all", "only-expected"]),
        switch("verify-roundtrip", "Check that the input reads back the same from generic text and from bytecode"),
    ]
}

fn printing() -> [Arg; 8] {
    let size = |name, help| valued(name, "N", help).value_parser(value_parser!(u64));
    [
        switch("mlir-print-op-generic", "Print every op in the generic form"),
        switch("mlir-print-local-scope", "Print attributes, types and locations in place, without aliases"),
        switch("mlir-print-debuginfo", "Print locations"),
        switch("mlir-print-skip-regions", "Print `{...}` for each region"),
        size("mlir-elide-elementsattrs-if-larger", "Leave out the data of constants with more than N elements"),
        size("mlir-elide-resource-strings-if-larger", "Leave out the resources whose text is longer than N bytes"),
        valued("mlir-print-elementsattrs-with-hex-if-larger", "N", "Print over N elements in hexadecimal; -1 is never")
            .value_parser(value_parser!(i64).range(-1..))
            .allow_negative_numbers(true),
        switch("mlir-print-op-on-diagnostic", "Show the op that a diagnostic is about").default_value("true"),
    ]
}

fn running() -> [Arg; 6] {
    [
        valued("pass-pipeline", "PIPELINE", "The passes to run, as in `builtin.module(func.func(cse))`").short('p'),
        switch("verify-each", "Verify the IR after each pass that changes it").default_value("true"),
        switch("mlir-disable-threading", "Use one thread"),
        switch("dump-pass-pipeline", "Print the pipeline, with every option, before it runs"),
        valued("mlir-pass-pipeline-crash-reproducer", "FILE", "If a pass fails or panics, save its input and pipeline")
            .value_parser(value_parser!(PathBuf)),
        switch("run-reproducer", "Run the pipeline that is saved in the input"),
    ]
}

fn inspecting(driver: &Driver) -> [Arg; 9] {
    let pass_list = |name, help| {
        let names = PossibleValuesParser::new(driver.context.passes().map(|pass| pass.name()));
        let list = valued(name, "PASS,..", help).value_delimiter(',').action(ArgAction::Append);
        list.value_parser(names).hide_possible_values(true)
    };
    [
        pass_list("mlir-print-ir-before", "Print the IR before these passes"),
        pass_list("mlir-print-ir-after", "Print the IR after these passes"),
        switch("mlir-print-ir-before-all", "Print the IR before each pass"),
        switch("mlir-print-ir-after-all", "Print the IR after each pass"),
        switch("mlir-print-ir-after-change", "Print the IR after a pass only if the pass changed it"),
        switch("mlir-print-ir-after-failure", "Print the IR after a pass only if the pass failed"),
        switch("mlir-print-ir-module-scope", "Print the whole module each time, and use one thread"),
        switch("mlir-timing", "Report the time of each pass"),
        switch("mlir-pass-statistics", "Report what each pass has counted"),
    ]
}

fn passes(driver: &Driver) -> impl Iterator<Item = Arg> {
    driver.context.passes().map(|pass| {
        let flag = optionally_valued(pass.name(), "OPTIONS", "", "").action(ArgAction::Append);
        flag.help(driver.context.pass_help(pass.name()).unwrap_or_default())
    })
}
