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
    pub(super) checks_round_trip: bool,
    pub(super) print: PrintOptions,
    pipeline_text: Option<String>,
    pass_flags: Vec<(&'static str, String)>,
    /// Where to save a reproducer if the passes fail.
    pub(super) reproducer: Option<PathBuf>,
    pub(super) runs_reproducer: bool,
    pub(super) dumps: DumpSettings,
    verifies_each: bool,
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
    pub(super) fn new(matches: &ArgMatches, context: &Context) -> Self {
        let on = |name| is_on(matches, name);
        let text = |name| matches.get_one::<String>(name).map(String::as_str);
        let path = |name| matches.get_one::<PathBuf>(name).filter(|path| path.as_os_str() != "-").cloned();
        let size = |name| matches.get_one::<u64>(name).copied();
        let dumps = dump_settings(matches);
        let mut print = PrintOptions::new()
            .generic(on("mlir-print-op-generic"))
            .local_scope(on("mlir-print-local-scope"))
            .debug_info(on("mlir-print-debuginfo"))
            .skip_regions(on("mlir-print-skip-regions"))
            .elide_elements_above(size("mlir-elide-elementsattrs-if-larger"))
            .elide_resources_above(size("mlir-elide-resource-strings-if-larger"));
        if let Some(&most) = matches.get_one::<i64>("mlir-print-elementsattrs-with-hex-if-larger") {
            print = print.hex_elements_above(most.try_into().ok());
        }
        Self {
            input: path("input"),
            output: path("output"),
            input_marker: text("split-input-file").unwrap_or_default().to_owned(),
            output_marker: text("output-split-marker").unwrap_or(DEFAULT_MARKER).to_owned(),
            adds_module: !on("no-implicit-module"),
            checks_diagnostics: text("verify-diagnostics")
                .map(|level| if level == "all" { Strictness::All } else { Strictness::OnlyExpected }),
            checks_round_trip: on("verify-roundtrip"),
            print,
            pipeline_text: text("pass-pipeline").map(str::to_owned),
            pass_flags: pass_flags(matches, context),
            reproducer: matches.get_one::<PathBuf>("mlir-pass-pipeline-crash-reproducer").cloned(),
            runs_reproducer: on("run-reproducer"),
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

    /// The pipeline of `-pass-pipeline`, or else the `saved` one followed by the flags of single passes.
    pub(super) fn pipeline(&self, context: &Context, saved: Option<&str>) -> Result<Pipeline> {
        if self.pipeline_text.is_some() && !self.pass_flags.is_empty() {
            let message = "'-pass-pipeline' option can't be used with individual pass options";
            return Err(Diagnostic::error(Location::UNKNOWN, message));
        }
        let mut pipeline = match self.pipeline_text.as_deref().or(saved) {
            Some(text) => Pipeline::parse(text, context)?,
            None if self.adds_module => Pipeline::on(ModuleOp::NAME),
            None => Pipeline::new(),
        };
        for (name, options) in &self.pass_flags {
            pipeline.add_named(name, options, context)?;
        }
        pipeline.verify_each(self.verifies_each);
        Ok(pipeline)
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

/// The flags of single passes, with their options, in the order given.
fn pass_flags(matches: &ArgMatches, context: &Context) -> Vec<(&'static str, String)> {
    let mut flags = Vec::new();
    for name in context.passes().map(|pass| pass.name()) {
        let options = matches.get_many::<String>(name).into_iter().flatten();
        flags.extend(matches.indices_of(name).into_iter().flatten().zip(options).map(|(at, text)| (at, name, text)));
    }
    flags.sort_unstable();
    flags.into_iter().map(|(_, name, options)| (name, options.clone())).collect()
}
