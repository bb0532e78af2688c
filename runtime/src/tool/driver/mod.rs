//! The command line: a tool like `mlir-opt` for any set of dialects.

mod command;
mod console;
mod dumps;
mod failure;
mod frontend;
mod input;
mod output;
mod reproducer;
mod response_files;
mod round_trip;
mod session;
mod settings;
mod split;
mod streams;
mod timing;

use std::ffi::OsString;
use std::fmt;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::pass::{Instrument, Pass, Pipeline};
use crate::{Context, Diagnostic, Dialect, Ir, Op, Result, reference, stack};
pub use command::with_two_dashes;
use console::Console;
use failure::Failure;
use frontend::Frontend;
pub use frontend::SourceText;
use session::{Session, Teardown};
use settings::Settings;
use streams::{StandardInput, StandardOutput};

/// A tool like `mlir-opt`: it reads IR, verifies it, runs passes and prints the result.
///
/// It knows the builtin dialect, the passes of this crate, and whatever is added to it.
///
/// ```no_run
/// use opdef::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(name = "demo")]
/// struct Demo;
///
/// fn main() -> std::process::ExitCode {
///     opdef::Driver::new().dialect(Demo).run()
/// }
/// ```
#[must_use = "a driver does nothing until it is run"]
pub struct Driver {
    context: Context,
    version: &'static str,
    flags: Vec<ExtraFlag>,
    frontends: Vec<Frontend>,
    finishers: Vec<Finisher>,
}

/// A flag that another crate has added.
struct ExtraFlag {
    name: &'static str,
    value_name: &'static str,
    help: &'static str,
    action: Action,
}

#[expect(clippy::type_complexity, reason = "an alias would only hide the signatures")]
enum Action {
    Load(Box<dyn Fn(&mut Context, &str) -> Result<()>>),
    Print(Box<dyn Fn(&Context, &str, &mut Vec<Diagnostic>) -> Result<String>>),
    Run(Box<RunPipeline>),
    Export(Box<Export>),
}

type Finisher = fn(&mut Ir, Op);
type Export = dyn Fn(&Ir, Op) -> Result<Vec<u8>>;
type RunPipeline = dyn Fn(&mut Ir, Op, &Pipeline, &dyn Instrument) -> Result<()>;

impl Driver {
    /// A driver with no dialect but the builtin one.
    pub fn new() -> Self {
        Self {
            context: Context::new(),
            version: concat!("(opdef ", env!("CARGO_PKG_VERSION"), ")"),
            flags: Vec::new(),
            frontends: Vec::new(),
            finishers: Vec::new(),
        }
        .print_flag("gen-dialect-doc", "DIALECT", "Print a dialect's reference as Markdown", |context, name, _| {
            reference::dialect_markdown(context, name)
        })
        .print_flag("gen-dialect-json", "DIALECT", "Print a dialect's reference as JSON", |context, name, _| {
            reference::dialect_json(context, name)
        })
        .print_flag("gen-pass-doc", "", "Print the reference of the passes as Markdown", |context, _, _| {
            Ok(reference::passes_markdown(context))
        })
        .print_flag("gen-pass-json", "", "Print the reference of the passes as JSON", |context, _, _| {
            Ok(reference::passes_json(context))
        })
    }

    /// Adds a dialect, with those that it depends on.
    pub fn dialect(self, dialect: impl Dialect) -> Self {
        self.setup(|context| _ = context.register(dialect))
    }

    /// Adds a pass, and a flag of its name that runs it.
    pub fn pass<P: Pass>(self) -> Self {
        self.setup(|context| _ = context.register_pass::<P>())
    }

    /// Makes the tool read a language of your own: `read` turns each file called `*.extension` into a top-level op,
    /// which is then treated like parsed IR. Other files, and the standard input, are still MLIR.
    pub fn frontend(
        mut self,
        extension: &'static str,
        read: impl Fn(&mut Ir, SourceText<'_>) -> Result<Op> + 'static,
    ) -> Self {
        self.frontends.push(Frontend { extension, read: Box::new(read) });
        self
    }

    /// The position of the frontend that reads the file at `path`, if one does.
    pub(crate) fn frontend_for(&self, path: &Path) -> Option<usize> {
        self.frontends.iter().position(|frontend| path.extension().is_some_and(|it| it == frontend.extension))
    }

    /// Changes the context in any other way, such as by attaching an interface to an op.
    pub fn setup(mut self, change: impl FnOnce(&mut Context)) -> Self {
        change(&mut self.context);
        self
    }

    /// Calls `finish` on the top-level op once the passes have run, before it is printed.
    pub fn after_passes(mut self, finish: fn(&mut Ir, Op)) -> Self {
        self.finishers.push(finish);
        self
    }

    /// Sets what `-version` prints after the name of the tool.
    pub fn version(self, version: &'static str) -> Self {
        Self { version, ..self }
    }

    /// Adds the flag `-name=VALUE`, which changes the context before the input is read. It may be given many times.
    pub fn load_flag(
        mut self,
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        load: impl Fn(&mut Context, &str) -> Result<()> + 'static,
    ) -> Self {
        self.flags.push(ExtraFlag { name, value_name, help, action: Action::Load(Box::new(load)) });
        self
    }

    /// Adds the flag `-name[=VALUE]`, which prints something in place of reading any input. It acts after the flags
    /// that load, gets an empty value if none is given, and may add warnings to the list.
    pub fn print_flag(
        mut self,
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        print: impl Fn(&Context, &str, &mut Vec<Diagnostic>) -> Result<String> + 'static,
    ) -> Self {
        self.flags.push(ExtraFlag { name, value_name, help, action: Action::Print(Box::new(print)) });
        self
    }

    /// Adds the switch `-name`, under which `run` takes the place of [`Pipeline::run_with`], to do more around it.
    /// Two such switches cannot be given together.
    pub fn run_flag(
        mut self,
        name: &'static str,
        help: &'static str,
        run: impl Fn(&mut Ir, Op, &Pipeline, &dyn Instrument) -> Result<()> + 'static,
    ) -> Self {
        self.flags.push(ExtraFlag { name, value_name: "", help, action: Action::Run(Box::new(run)) });
        self
    }

    /// Adds the switch `-name`, under which the output is what `export` makes of the top-level op once the passes have
    /// run, in place of MLIR. The op is verified. Two such switches cannot be given together.
    pub fn export_flag(
        mut self,
        name: &'static str,
        help: &'static str,
        export: impl Fn(&Ir, Op) -> Result<Vec<u8>> + 'static,
    ) -> Self {
        self.flags.push(ExtraFlag { name, value_name: "", help, action: Action::Export(Box::new(export)) });
        self
    }

    /// The context with all that was added, for use without a command line.
    pub fn into_context(self) -> Context {
        self.context
    }

    /// Runs the tool on the arguments and streams of the process. Return the result from `main`: to end sooner, this
    /// does not free the IR.
    pub fn run(self) -> ExitCode {
        let mut output = StandardOutput;
        let mut errors = io::stderr();
        let console = Console::new(&mut output, &mut errors);
        self.execute(std::env::args_os().collect(), &mut StandardInput, &console, Teardown::Skip)
    }

    /// Runs the tool on the given streams. The first of `arguments` is the name of the tool.
    ///
    /// ```
    /// use std::process::ExitCode;
    ///
    /// let (mut output, mut errors) = (Vec::new(), Vec::new());
    /// let status = opdef::Driver::new().run_with(["opt", "-cse"], &b"module @m {}"[..], &mut output, &mut errors);
    /// assert_eq!(status, ExitCode::SUCCESS);
    /// assert_eq!(output, b"module @m {\n}\n\n");
    /// ```
    pub fn run_with(
        self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        mut input: impl Read,
        mut output: impl Write + Send,
        mut errors: impl Write + Send,
    ) -> ExitCode {
        let console = Console::new(&mut output, &mut errors);
        self.execute(arguments.into_iter().map(Into::into).collect(), &mut input, &console, Teardown::Free)
    }

    fn execute(
        self,
        arguments: Vec<OsString>,
        input: &mut dyn Read,
        console: &Console,
        teardown: Teardown,
    ) -> ExitCode {
        let result = stack::with_ample_room(|| self.try_execute(arguments, input, console, teardown));
        match result.and(console.flush()) {
            Ok(()) => ExitCode::SUCCESS,
            Err(failure) => failure.report(console),
        }
    }

    fn try_execute(
        mut self,
        arguments: Vec<OsString>,
        input: &mut dyn Read,
        console: &Console,
        teardown: Teardown,
    ) -> Result<(), Failure> {
        let matches = command::parse(&self, response_files::expand(arguments)?)?;
        let settings = Settings::new(&matches, &self.context);
        settings.configure(&mut self.context);

        let values = |flag: &ExtraFlag| matches.get_many::<String>(flag.name).into_iter().flatten();
        for flag in &self.flags {
            if let Action::Load(load) = &flag.action {
                values(flag).try_for_each(|value| load(&mut self.context, value))?;
            }
        }
        let mut answers = settings.listings(&self.context);
        for flag in &self.flags {
            if let Action::Print(print) = &flag.action {
                for value in values(flag) {
                    let mut warnings = Vec::new();
                    answers.push(print(&self.context, value, &mut warnings)?);
                    warnings.iter().for_each(|warning| console.report(warning, None));
                }
            }
        }
        if !answers.is_empty() {
            let mut output = output::Output::open(settings.output.as_deref(), console)?;
            output.write(answers.concat().into_bytes())?;
            return output.commit(teardown);
        }

        let pipeline = settings.pipeline(&self.context, None)?;
        let frontend = settings.input.as_deref().and_then(|path| self.frontend_for(path));
        let frontend = frontend.map(|index| &self.frontends[index]);
        let mut session = Session::new(self.context, &settings, frontend, pipeline, console, teardown);
        session.run_pipeline = self.flags.iter().find_map(|flag| match &flag.action {
            Action::Run(run) if settings::is_on(&matches, flag.name) => Some(&**run),
            _ => None,
        });
        session.export = self.flags.iter().find_map(|flag| match &flag.action {
            Action::Export(export) if settings::is_on(&matches, flag.name) => Some(&**export),
            _ => None,
        });
        session.finishers = &self.finishers;
        session.run(input)
    }
}

impl Default for Driver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver").field("context", &self.context).finish_non_exhaustive()
    }
}
