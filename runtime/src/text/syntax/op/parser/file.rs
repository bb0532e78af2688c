//! Whole files.

use std::sync::Arc;

use super::OpParser;
use super::scope::expect_blocks_defined;
use crate::attributes::{ExternalResources, bulk};
use crate::builtin::ModuleOp;
use crate::definition::TypedOp;
use crate::syntax::{Parser, is_bytecode};
use crate::{Block, Diagnostic, InsertPoint, Ir, Location, Op, OpState, Region, Result, Str};

/// How to read a file. See [`Ir::parse_with`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ParseOptions {
    first_line: u32,
    implicit_module: bool,
}

impl ParseOptions {
    /// The options of [`Ir::parse`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Numbers the lines from `first_line` on, for text that was cut from a longer file.
    pub fn first_line(self, first_line: u32) -> Self {
        Self { first_line, ..self }
    }

    /// Whether ops that are not one module get a module around them, as they do by default. Otherwise the
    /// text must hold exactly one op, of any kind.
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { implicit_module, ..self }
    }
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self { first_line: 1, implicit_module: true }
    }
}

impl Ir {
    /// Reads MLIR text and returns its top op, a module. Locations name `file`. Nothing is verified.
    /// Bytecode is read too, if the context has a [codec](crate::Context::set_bytecode_codec) for it.
    ///
    /// ```
    /// use opdef::{Context, Ir};
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let module = ir.parse("%one = unrealized_conversion_cast to i32", "a.mlir")?;
    /// assert_eq!(module.display(&ir).to_string(), "module {\n  %0 = unrealized_conversion_cast to i32\n}\n");
    /// # Ok::<(), opdef::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    pub fn parse(&mut self, source: impl AsRef<[u8]>, file: impl Into<Str>) -> Result<Op> {
        self.parse_with(source, file, ParseOptions::default())
    }

    /// Like [`Ir::parse`], with options.
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    pub fn parse_with(&mut self, source: impl AsRef<[u8]>, file: impl Into<Str>, options: ParseOptions) -> Result<Op> {
        let source = source.as_ref();
        if is_bytecode(source)
            && let Some(codec) = self.context().bytecode_codec()
        {
            return (codec.read)(self, source, file.into(), options);
        }
        let threads = self.context().is_threading_enabled();
        parse_file(self, source, file.into(), options, threads)
    }

    /// Makes a top-level op as [`Ir::parse_with`] does, for a reader of another format. `read` appends the outermost
    /// ops of `file` to a block.
    ///
    /// # Errors
    ///
    /// If `read` fails, or the ops do not suit `options`. All that `read` has made is freed then.
    pub fn read_top_level(
        &mut self,
        file: Str,
        options: ParseOptions,
        read: impl FnOnce(&mut Ir, Block) -> Result<()>,
    ) -> Result<Op> {
        let unit = self.new_unit(self.top_unit());
        let region = self.new_region(unit);
        let block = self.new_block(unit);
        self.attach_block(region, block);
        // Each op holds its own bulk data. The rest, such as that of an unused alias, is not needed.
        let (top, _) = bulk::collect(|| {
            read(self, block)?;
            top_op(self, region, Location::file(file, 0, 0), options)
        });
        if top.is_err() {
            self.free(unit, None);
        }
        top
    }
}

fn parse_file(ir: &mut Ir, source: &[u8], file: Str, options: ParseOptions, threads: bool) -> Result<Op> {
    let context = Arc::clone(ir.context());
    let mut has_used_threads = false;
    let mut external_resources = ExternalResources::default();
    let outcome = ir.read_top_level(file, options, |ir, block| {
        let mut p = OpParser::new(Parser::from_line(&context, source, file, options.first_line), ir, block.unit);
        p.threads_from = threads.then_some(0);
        let outcome = p.top_level(block);
        has_used_threads = p.threads_from > Some(0);
        external_resources = std::mem::take(&mut p.external_resources);
        outcome
    });
    match outcome {
        Ok(top) => {
            *ir.external_resources_mut(top) = external_resources;
            Ok(top)
        }
        // Threads share the table of distinct attributes, so the location of a clash would depend on timing.
        // Parsing again on one thread makes the error deterministic.
        Err(_) if has_used_threads => parse_file(ir, source, file, options, false),
        Err(error) => Err(error),
    }
}

fn top_op(ir: &mut Ir, region: Region, location: Location, options: ParseOptions) -> Result<Op> {
    let first_two: Vec<Op> = region.ops(ir).take(2).collect();
    match first_two[..] {
        [only] if only.is::<ModuleOp>(ir) || !options.implicit_module => ir.detach_from_file(only),
        _ if options.implicit_module => {
            let mut module = OpState::new(ModuleOp::NAME, location);
            module.add_region(region);
            Ok(ir.create_op(InsertPoint::Detached, module))
        }
        _ => {
            let message =
                format_args!("source must contain a single top-level operation, found: {}", region.ops(ir).count());
            Err(Diagnostic::error(location, message))
        }
    }
}

impl OpParser<'_> {
    fn top_level(&mut self, block: Block) -> Result<()> {
        let mut end_of_ops = 0;
        while !self.at_end() {
            if self.threads_from.is_some() && self.expects_many_definitions(end_of_ops) {
                self.threads_from = self.threads_from.max(Some(self.offset()));
                self.definitions_in_parallel()?;
            } else if !self.eat_definition()? {
                self.ops_into(block, 0)?;
                end_of_ops = self.offset();
            }
        }
        self.values.expect_all_defined()?;
        self.resolve_locations(block)?;
        expect_blocks_defined(&self.labels)
    }
}
