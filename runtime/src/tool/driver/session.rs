//! One run of the tool over its input: parse, verify, run the passes and print.

use std::io::Read;
use std::sync::Arc;

use super::dumps::Dumper;
use super::output::Output;
use super::split::{self, Chunk};
use super::timing::{Timing, statistics_report, timed};
use super::{Console, Export, Failure, Finisher, Frontend, RunPipeline, Settings, SourceText};
use crate::ir::Stream;
use crate::pass::Pipeline;
use crate::syntax::ParseOptions;
use crate::tool::report::{Expectations, Source};
use crate::{Context, Ir, Op, Result};

/// What becomes of the IR once it is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Teardown {
    Free,
    /// The process is about to end.
    Skip,
}

pub(super) struct Session<'a, 'c> {
    context: Arc<Context>,
    settings: &'a Settings,
    frontend: Option<&'a Frontend>,
    pipeline: &'a Pipeline,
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
        pipeline: &'a Pipeline,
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
        let Self { settings, console, pipeline, .. } = self;
        let source = Arc::new(self.read(standard_input)?);
        console.set_input(Arc::clone(&source), settings.shows_op_on_diagnostic);
        let mut output = Output::open(settings.output.as_deref(), console)?;
        if settings.shows_pipeline {
            console.write(Stream::Error, &format!("{pipeline}\n"));
        }
        for warning in split::near_misses(&source, &settings.input_marker) {
            console.report(&warning, None);
        }

        let chunks = split::chunks(source, &settings.input_marker);
        let last = chunks.len() - 1;
        let mut has_failed = false;
        for (index, chunk) in chunks.into_iter().enumerate() {
            if index > 0 {
                output.write_with(|to| writeln!(to, "{}", settings.output_marker))?;
            }
            let mut ir = Ir::new(Arc::clone(&self.context));
            has_failed |= !self.handle(&mut ir, chunk, &mut output)?;
            if self.teardown == Teardown::Skip && index == last {
                std::mem::forget(ir);
            }
        }

        if settings.shows_statistics {
            console.write(Stream::Error, &statistics_report(pipeline));
        }
        if settings.shows_timing {
            console.write(Stream::Error, &self.timing.report(pipeline));
        }
        if has_failed { Err(Failure::Reported) } else { output.commit(self.teardown) }
    }

    fn read(&self, standard_input: &mut dyn Read) -> Result<Source, Failure> {
        let Some(path) = &self.settings.input else {
            let mut bytes = Vec::new();
            let result = standard_input.read_to_end(&mut bytes);
            result.map_err(|error| Failure::Io("read the standard input".into(), error))?;
            return Ok(Source::new("<stdin>".into(), bytes));
        };
        let name = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| Failure::Io(format!("open input file '{name}'"), error))?;
        Ok(Source::new(name.into(), bytes))
    }

    /// Handles one chunk, and says whether it went as it should.
    fn handle(&mut self, ir: &mut Ir, chunk: Chunk, output: &mut Output) -> Result<bool, Failure> {
        let Self { settings, console, .. } = *self;
        if let Some(strictness) = settings.checks_diagnostics {
            console.start_checking(Expectations::new(strictness, chunk.source.name, chunk.text(), chunk.first_line));
        }
        let result = self.transform(ir, chunk).and_then(|op| Ok((op, self.export(ir, op)?)));
        console.deliver(ir);
        if let Err(error) = &result {
            console.report(error, Some(ir));
        }
        let is_success = if settings.checks_diagnostics.is_some() { console.finish_checking() } else { result.is_ok() };

        if let Ok((_, Some(exported))) = result {
            timed(&mut self.timing.output, || output.write_with(|to| to.write_all(&exported)))?;
        } else if let Ok((op, None)) = result {
            let options = settings.print.assume_verified(settings.verifies_each || self.pipeline.is_empty());
            let print =
                |to: &mut dyn std::io::Write| op.display(ir).with(options).write_to(to).and_then(|()| writeln!(to));
            timed(&mut self.timing.output, || output.write_with(print))?;
        }
        Ok(is_success)
    }

    /// The output in another language, if a flag asks for one.
    fn export(&mut self, ir: &Ir, op: Op) -> Result<Option<Vec<u8>>> {
        let Some(export) = self.export else { return Ok(None) };
        if !self.settings.verifies_each && !self.pipeline.is_empty() {
            timed(&mut self.timing.verifier, || op.verify(ir))?;
        }
        timed(&mut self.timing.output, || export(ir, op)).map(Some)
    }

    fn transform(&mut self, ir: &mut Ir, chunk: Chunk) -> Result<Op> {
        let options = ParseOptions::new().first_line(chunk.first_line).implicit_module(self.settings.adds_module);
        let op = timed(&mut self.timing.parser, || match self.frontend {
            Some(frontend) => (frontend.read)(ir, SourceText::new(&chunk)?),
            None => ir.parse_with(chunk.text(), chunk.source.name, options),
        })?;
        // The passes can use the memory of the text.
        drop(chunk);
        timed(&mut self.timing.verifier, || op.verify(ir))?;
        let dumper = Dumper { settings: &self.settings.dumps, options: self.settings.print, console: self.console };
        let run = |ir: &mut Ir| match self.run_pipeline {
            Some(run) => run(ir, op, self.pipeline, &dumper),
            None => self.pipeline.run_with(ir, op, &dumper),
        };
        if self.settings.dumps.shows_module {
            // In a watched `Ir`, the functions beside the one that a pass runs on stay readable.
            ir.watch_rewrites(|_, _| {}, run)?;
        } else {
            run(ir)?;
        }
        self.finishers.iter().for_each(|finish| finish(ir, op));
        Ok(op)
    }
}
