//! One run of the tool over its input: parse, verify, run the passes and print.

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use super::dumps::Dumper;
use super::output::Output;
use super::reproducer::{Reproducer, Witness};
use super::split::{self, Chunk};
use super::timing::{Timing, statistics_report, timed};
use super::{Console, Export, Failure, Finisher, Frontend, RunPipeline, Settings, SourceText, input, round_trip};
use crate::ir::Stream;
use crate::pass::{Instrument, Pipeline};
use crate::syntax::{ParseOptions, is_bytecode};
use crate::tool::report::{Expectations, Source};
use crate::{Context, Diagnostic, Ir, Op, Result};

/// What becomes of the IR and its text once they are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Teardown {
    Free,
    /// The process is about to end.
    Skip,
}

impl Teardown {
    pub(super) fn dispose<T>(self, value: T) {
        if self == Self::Skip {
            std::mem::forget(value);
        }
    }
}

pub(super) struct Session<'a, 'c> {
    context: Arc<Context>,
    settings: &'a Settings,
    frontend: Option<&'a Frontend>,
    pipeline: Pipeline,
    /// What runs the pipeline, if a flag has taken that over.
    pub(super) run_pipeline: Option<&'a RunPipeline>,
    /// What makes the output, if a flag has taken that over.
    pub(super) export: Option<&'a Export>,
    pub(super) finishers: &'a [Finisher],
    console: &'a Console<'c>,
    teardown: Teardown,
    timing: Timing,
}

impl<'a, 'c> Session<'a, 'c> {
    pub(super) fn new(
        context: Context,
        settings: &'a Settings,
        frontend: Option<&'a Frontend>,
        pipeline: Pipeline,
        console: &'a Console<'c>,
        teardown: Teardown,
    ) -> Self {
        Self {
            context: Arc::new(context),
            settings,
            frontend,
            pipeline,
            run_pipeline: None,
            export: None,
            finishers: &[],
            console,
            teardown,
            timing: Timing::start(),
        }
    }

    pub(super) fn run(mut self, standard_input: &mut dyn Read) -> Result<(), Failure> {
        let Self { settings, console, .. } = self;
        let source = Arc::new(self.read(standard_input)?);
        console.set_input(Arc::clone(&source), settings.shows_op_on_diagnostic, settings.print);
        let mut output = Output::open(settings.output.as_deref(), console)?;
        if !settings.runs_reproducer {
            self.show_pipeline();
        }
        // In bytecode, a marker or an expected diagnostic can only be part of a string.
        let marker = if is_bytecode(source.text()) { "" } else { &settings.input_marker };
        for warning in split::near_misses(&source, marker) {
            console.report(&warning, None);
        }

        let chunks = split::chunks(source, marker);
        let last = chunks.len() - 1;
        let mut has_failed = false;
        for (index, chunk) in chunks.into_iter().enumerate() {
            if index > 0 {
                output.write(format!("{}\n", settings.output_marker).into_bytes())?;
            }
            let mut ir = Ir::new(Arc::clone(&self.context));
            has_failed |= !self.handle(&mut ir, chunk, &mut output)?;
            if index == last {
                self.teardown.dispose(ir);
            }
        }

        if settings.shows_statistics {
            console.write(Stream::Error, &statistics_report(&self.pipeline));
        }
        if settings.shows_timing {
            console.write(Stream::Error, &self.timing.report(&self.pipeline));
        }
        if has_failed { Err(Failure::Reported) } else { output.commit(self.teardown) }
    }

    fn show_pipeline(&self) {
        if self.settings.shows_pipeline {
            self.console.write(Stream::Error, &format!("{}\n", self.pipeline));
        }
    }

    fn read(&self, standard_input: &mut dyn Read) -> Result<Source, Failure> {
        let Some(path) = &self.settings.input else {
            let mut bytes = Vec::new();
            let result = standard_input.read_to_end(&mut bytes);
            result.map_err(|error| Failure::Io("read the standard input".into(), error))?;
            return Ok(Source::new("<stdin>".into(), bytes));
        };
        let name = path.display().to_string();
        let bytes = input::read(path, self.context.is_threading_enabled());
        let bytes = bytes.map_err(|error| Failure::Io(format!("open input file '{name}'"), error))?;
        Ok(Source::new(name.into(), bytes))
    }

    /// Handles one chunk, and says whether it went as it should.
    fn handle(&mut self, ir: &mut Ir, chunk: Chunk, output: &mut Output) -> Result<bool, Failure> {
        let Self { settings, console, .. } = *self;
        if let Some(strictness) = settings.checks_diagnostics {
            let text = if is_bytecode(chunk.text()) { &[] } else { chunk.text() };
            console.start_checking(Expectations::new(strictness, chunk.source.name, text, chunk.first_line));
        }
        let result = self.transform(ir, chunk).and_then(|op| Ok((op, self.export(ir, op)?)));
        console.deliver(ir);
        if let Err(error) = &result {
            console.report(error, Some(ir));
        }
        let is_success = if settings.checks_diagnostics.is_some() { console.finish_checking() } else { result.is_ok() };

        if let Ok((_, Some(exported))) = result {
            timed(&mut self.timing.output, || output.write(exported))?;
        } else if let Ok((op, None)) = result {
            let options = settings.print.assume_verified(self.pipeline.verifies || self.pipeline.is_empty());
            timed(&mut self.timing.output, || {
                let mut text = op.display(ir).with(options).render();
                text.push("\n");
                output.write(text)
            })?;
        }
        Ok(is_success)
    }

    /// The output in another language, if a flag asks for one.
    fn export(&mut self, ir: &Ir, op: Op) -> Result<Option<Vec<u8>>> {
        let Some(export) = self.export else { return Ok(None) };
        if !self.pipeline.verifies && !self.pipeline.is_empty() {
            timed(&mut self.timing.verifier, || op.verify(ir))?;
        }
        timed(&mut self.timing.output, || export(ir, op)).map(Some)
    }

    fn transform(&mut self, ir: &mut Ir, chunk: Chunk) -> Result<Op> {
        let Self { settings, console, frontend, .. } = *self;
        let op = timed(&mut self.timing.parser, || parse(ir, &chunk, frontend, settings))?;
        // The passes can use the memory of the text, unless a reproducer may be made of it.
        let kept = settings.reproducer.as_deref().zip(Some(chunk));
        timed(&mut self.timing.verifier, || op.verify(ir))?;
        if settings.checks_round_trip {
            round_trip::verify(ir, op)?;
        }
        if settings.runs_reproducer {
            self.adopt(Reproducer::take(ir, op)?).map_err(|error| error.or_at(op.location(ir)))?;
        }
        let dumper = Dumper { settings: &settings.dumps, options: settings.print, console };
        match kept {
            Some((path, chunk)) => self.run_passes_or_save(ir, op, &dumper, &chunk, path)?,
            None => self.run_passes(ir, op, &dumper)?,
        }
        self.finishers.iter().for_each(|finish| finish(ir, op));
        Ok(op)
    }

    /// Makes the pipeline that of `reproducer`.
    fn adopt(&mut self, reproducer: Reproducer) -> Result<()> {
        self.pipeline = self.settings.pipeline(&self.context, reproducer.pipeline.as_deref())?;
        if let Some(verifies) = reproducer.verifies_each {
            self.pipeline.verify_each(verifies);
        }
        self.show_pipeline();
        Ok(())
    }

    fn run_passes(&self, ir: &mut Ir, op: Op, instrument: &dyn Instrument) -> Result<()> {
        let run = |ir: &mut Ir| match self.run_pipeline {
            Some(run) => run(ir, op, &self.pipeline, instrument),
            None => self.pipeline.run_with(ir, op, instrument),
        };
        // In a watched `Ir`, the functions beside the one that a pass runs on stay readable.
        if self.settings.dumps.shows_module { ir.watch_rewrites(|_, _| {}, run) } else { run(ir) }
    }

    /// Runs the passes on `op`, which was read from `chunk`, and saves a reproducer if one fails or panics.
    fn run_passes_or_save(&self, ir: &mut Ir, op: Op, dumper: &Dumper, chunk: &Chunk, path: &Path) -> Result<()> {
        let witness = Witness::new(dumper);
        let error = match catch_unwind(AssertUnwindSafe(|| self.run_passes(ir, op, &witness))) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(error)) => error,
            // The panic hook has shown the message.
            Err(_) => Diagnostic::error(op.location(ir), "a pass panicked"),
        };
        let outcome = match self.save_reproducer(chunk, path) {
            Ok(()) => format!("reproducer generated at `{}`", path.display()),
            Err(why) => format!("failed to write a reproducer to `{}`: {}", path.display(), why.message()),
        };
        Err(error.followed_by(witness.report(ir, op, &outcome)))
    }

    /// Reading the input a second time spares the runs that succeed a copy of it.
    fn save_reproducer(&self, chunk: &Chunk, path: &Path) -> Result<()> {
        let mut ir = Ir::new(Arc::clone(&self.context));
        let top = parse(&mut ir, chunk, self.frontend, self.settings)?;
        let pipeline = Some(self.pipeline.to_string().into());
        let reproducer = Reproducer { pipeline, verifies_each: Some(self.pipeline.verifies) };
        reproducer.save(&mut ir, top, self.settings.print, path)
    }
}

fn parse(ir: &mut Ir, chunk: &Chunk, frontend: Option<&Frontend>, settings: &Settings) -> Result<Op> {
    let options = ParseOptions::new().first_line(chunk.first_line).implicit_module(settings.adds_module);
    match frontend {
        Some(frontend) => (frontend.read)(ir, SourceText::new(chunk)?),
        None => ir.parse_with(chunk.text(), chunk.source.name, options),
    }
}
