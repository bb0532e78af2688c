//! The command line of `FileCheck`.

use std::ffi::OsString;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::tool::driver::with_two_dashes;

pub(super) struct Options {
    pub(super) check_file: String,
    pub(super) input_file: Option<String>,
    pub(super) prefixes: Vec<String>,
    /// Whether no flag names a prefix.
    pub(super) has_default_prefix: bool,
    pub(super) comment_prefixes: Vec<String>,
    pub(super) implicit_nots: Vec<String>,
    /// What follows each `-D`.
    pub(super) definitions: Vec<String>,
    pub(super) keeps_spaces: bool,
    pub(super) matches_full_lines: bool,
    pub(super) ignores_case: bool,
    pub(super) scopes_variables: bool,
    pub(super) allows_empty: bool,
    pub(super) allows_unused_prefixes: bool,
    pub(super) allows_overlap: bool,
}

impl Options {
    pub(super) fn parse(words: &[String]) -> Result<Self, String> {
        if words.iter().any(|word| word == "-D") {
            return Err("`-D` takes its value without a space, as in `-DNAME=VALUE`".into());
        }
        let matches = command().try_get_matches_from(arguments(words)).map_err(|error| error.to_string())?;
        let flag = |name| matches.get_one(name).copied().unwrap_or(false);
        let prefixes = [values(&matches, "check-prefix"), values(&matches, "check-prefixes")].concat();
        let options = Self {
            check_file: values(&matches, "checks").concat(),
            input_file: values(&matches, "input-file").pop().filter(|path| path != "-"),
            has_default_prefix: prefixes.is_empty(),
            prefixes: if prefixes.is_empty() { vec!["CHECK".into()] } else { prefixes },
            comment_prefixes: values(&matches, "comment-prefixes"),
            implicit_nots: values(&matches, "implicit-check-not"),
            definitions: values(&matches, "define"),
            keeps_spaces: flag("strict-whitespace"),
            matches_full_lines: flag("match-full-lines"),
            ignores_case: flag("ignore-case"),
            scopes_variables: flag("enable-var-scope"),
            allows_empty: flag("allow-empty"),
            allows_unused_prefixes: flag("allow-unused-prefixes"),
            allows_overlap: flag("allow-deprecated-dag-overlap"),
        };
        options.check_prefixes()?;
        Ok(options)
    }

    fn check_prefixes(&self) -> Result<(), String> {
        let all: Vec<&String> = self.prefixes.iter().chain(&self.comment_prefixes).collect();
        for (index, prefix) in all.iter().enumerate() {
            if prefix.is_empty() || !prefix.chars().all(is_in_prefix) {
                return Err(format!("the prefix '{prefix}' must be made of letters, digits, `-` and `_`"));
            }
            if all[..index].contains(prefix) {
                return Err(format!("the prefix '{prefix}' occurs twice among the check and comment prefixes"));
            }
        }
        Ok(())
    }
}

pub(super) fn is_in_prefix(next: char) -> bool {
    next.is_ascii_alphanumeric() || next == '-' || next == '_'
}

fn values(matches: &ArgMatches, name: &str) -> Vec<String> {
    matches.get_many::<String>(name).into_iter().flatten().cloned().collect()
}

/// The words as `clap` reads them. `-DNAME=VALUE` is a short flag, and keeps its one dash.
fn arguments(words: &[String]) -> Vec<OsString> {
    let long = with_two_dashes(words.iter().map(Into::into).collect());
    words.iter().zip(long).map(|(word, long)| if word.starts_with("-D") { word.into() } else { long }).collect()
}

fn command() -> Command {
    let list = |name| Arg::new(name).long(name).action(ArgAction::Append);
    let switch = |name| {
        let optional = Arg::new(name).long(name).num_args(0..=1).require_equals(true);
        optional.default_missing_value("true").value_parser(BoolishValueParser::new())
    };
    let switches = [
        "strict-whitespace",
        "match-full-lines",
        "ignore-case",
        "enable-var-scope",
        "allow-empty",
        "allow-unused-prefixes",
        "allow-deprecated-dag-overlap",
    ];
    // These shape LLVM's report and never its verdict, so they need no effect.
    let reporting = [
        list("dump-input").value_parser(["always", "fail", "never"]),
        list("dump-input-filter").value_parser(["all", "annotation-full", "annotation", "error"]),
        list("dump-input-context").value_parser(value_parser!(u32)),
        switch("v").short('v'),
        switch("vv"),
        switch("color"),
    ];
    Command::new("FileCheck")
        .args_override_self(true)
        .arg(Arg::new("checks").required(true))
        .arg(Arg::new("define").short('D').action(ArgAction::Append))
        .args(["input-file", "implicit-check-not", "check-prefix"].map(list))
        .arg(list("check-prefixes").value_delimiter(','))
        .arg(list("comment-prefixes").value_delimiter(',').default_values(["COM", "RUN"]))
        .args(switches.map(switch))
        .args(reporting)
}
