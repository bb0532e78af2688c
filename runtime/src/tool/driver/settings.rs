//! What the flags ask for.

use std::path::PathBuf;

use clap::ArgMatches;

use super::dumps::{DumpSettings, Selection};
use super::split::DEFAULT_MARKER;
use crate::builtin::ModuleOp;
use crate::definition::TypedOp;
use crate::pass::Pipeline;
use crate::syntax::PrintOptions;
use crate::tool::report::Strictness;
use crate::{Context, Diagnostic, Location, Result};

pub(super) struct Settings {
    /// `None` is the standard input.
    pub(super) input: Option<PathBuf>,
    /// `None` is the standard output.
    pub(super) output: Option<PathBuf>,
    /// Empty if the input is not to be split.
    pub(super) input_marker: String,
    pub(super) output_marker: String,
    pub(super) adds_module: bool,
    pub(super) checks_diagnostics: Option<Strictness>,
    pub(super) print: PrintOptions,
    pub(super) dumps: DumpSettings,
    pub(super) verifies_each: bool,
    pub(super) shows_op_on_diagnostic: bool,
    pub(super) shows_pipeline: bool,
    pub(super) shows_timing: bool,
    pub(super) shows_statistics: bool,
    shows_dialects: bool,
    shows_passes: bool,
    allows_unregistered: bool,
    uses_threads: bool,
}

pub(super) fn is_on(matches: &ArgMatches, name: &str) -> bool {
    matches.get_one(name) == Some(&true)
}

impl Settings {
    pub(super) fn new(matches: &ArgMatches) -> Self {
        let on = |name| is_on(matches, name);
        let text = |name| matches.get_one::<String>(name).map(String::as_str);
        let path = |name| matches.get_one::<PathBuf>(name).filter(|path| path.as_os_str() != "-").cloned();
        let dumps = dump_settings(matches);
        Self {
            input: path("input"),
            output: path("output"),
            input_marker: text("split-input-file").unwrap_or_default().to_owned(),
            output_marker: text("output-split-marker").unwrap_or(DEFAULT_MARKER).to_owned(),
            adds_module: !on("no-implicit-module"),
            checks_diagnostics: text("verify-diagnostics")
                .map(|level| if level == "all" { Strictness::All } else { Strictness::OnlyExpected }),
            print: PrintOptions::new()
                .generic(on("mlir-print-op-generic"))
                .local_scope(on("mlir-print-local-scope"))
                .debug_info(on("mlir-print-debuginfo")),
            verifies_each: on("verify-each"),
            shows_op_on_diagnostic: on("mlir-print-op-on-diagnostic"),
            shows_pipeline: on("dump-pass-pipeline"),
            shows_timing: on("mlir-timing"),
            shows_statistics: on("mlir-pass-statistics"),
            shows_dialects: on("show-dialects"),
            shows_passes: on("list-passes"),
            allows_unregistered: on("allow-unregistered-dialect"),
            uses_threads: !on("mlir-disable-threading") && !dumps.shows_module,
            dumps,
        }
    }

    /// Flags only loosen or restrict: without them, the context keeps what the author of the tool has set.
    pub(super) fn configure(&self, context: &mut Context) {
        if self.allows_unregistered {
            context.allow_unregistered_dialects(true);
        }
        if !self.uses_threads {
            context.enable_threading(false);
        }
    }

    /// The lists that the user has asked for.
    pub(super) fn listings(&self, context: &Context) -> Vec<String> {
        let dialects = self.shows_dialects.then(|| {
            let names: Vec<&str> = context.dialects().collect();
            format!("Available Dialects: {}\n", names.join(","))
        });
        let passes = self.shows_passes.then(|| {
            let width = context.passes().map(|pass| pass.name().len()).max().unwrap_or(0);
            context.passes().map(|pass| format!("{:width$}  {}\n", pass.name(), pass.summary())).collect()
        });
        dialects.into_iter().chain(passes).collect()
    }
}

fn dump_settings(matches: &ArgMatches) -> DumpSettings {
    let on = |name| is_on(matches, name);
    let selection = |list, is_all| match matches.get_many::<String>(list) {
        _ if is_all => Selection::All,
        names => Selection::Named(names.into_iter().flatten().cloned().collect()),
    };
    let only_after_change = on("mlir-print-ir-after-change");
    let only_after_failure = on("mlir-print-ir-after-failure");
    let implies_all = (only_after_change || only_after_failure) && !matches.contains_id("mlir-print-ir-after");
    DumpSettings {
        before: selection("mlir-print-ir-before", on("mlir-print-ir-before-all")),
        after: selection("mlir-print-ir-after", on("mlir-print-ir-after-all") || implies_all),
        only_after_change,
        only_after_failure,
        shows_module: on("mlir-print-ir-module-scope"),
    }
}

/// The pipeline of `-pass-pipeline`, or of the flags of single passes.
pub(super) fn pipeline(matches: &ArgMatches, context: &Context) -> Result<Pipeline> {
    let mut flags = Vec::new();
    // A pass that a flag has loaded has no flag of its own.
    for name in context.passes().map(|pass| pass.name()) {
        if let Ok(Some(options)) = matches.try_get_many::<String>(name) {
            flags
                .extend(matches.indices_of(name).into_iter().flatten().zip(options).map(|(at, text)| (at, name, text)));
        }
    }
    flags.sort_unstable();

    let mut pipeline = match matches.get_one::<String>("pass-pipeline") {
        Some(text) if flags.is_empty() => Pipeline::parse(text, context)?,
        Some(_) => {
            let message = "'-pass-pipeline' option can't be used with individual pass options";
            return Err(Diagnostic::error(Location::UNKNOWN, message));
        }
        None if is_on(matches, "no-implicit-module") => Pipeline::new(),
        None => Pipeline::on(ModuleOp::NAME),
    };
    for (_, name, options) in flags {
        pipeline.add_named(name, options, context)?;
    }
    pipeline.verify_each(is_on(matches, "verify-each"));
    Ok(pipeline)
}
