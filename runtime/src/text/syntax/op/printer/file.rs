//! Printing an op to a stream or a string.

use std::{fmt, io};

use super::{Names, OpPrinter, Templates};
use crate::syntax::printer::{Document, Part, Text};
use crate::syntax::{Printer, Thresholds};
use crate::traits::IsolatedFromAbove;
use crate::{Block, Ir, Op, Value};

/// How to print an op. See [`OpDisplay::with`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PrintOptions {
    pub(super) generic: bool,
    pub(super) local_scope: bool,
    pub(super) debug_info: bool,
    pub(super) assume_verified: bool,
    pub(super) skip_regions: bool,
    pub(super) thresholds: Thresholds,
}

impl PrintOptions {
    /// Options that are all off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints every op in generic form.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Prints no aliases and no resources, even for a top-level op.
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Prints locations.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Skips verification. The custom form of an invalid op may be wrong, and a hand-written one may panic.
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }

    /// Prints `{...}` for each region.
    pub fn skip_regions(self, skip_regions: bool) -> Self {
        Self { skip_regions, ..self }
    }

    /// Prints a constant of more than `most` elements in hexadecimal, or with `None` never. The default is 100.
    pub fn hex_elements_above(self, most: Option<u64>) -> Self {
        Self { thresholds: Thresholds { decimal_elements: most, ..self.thresholds }, ..self }
    }

    /// Prints `dense_resource<__elided__>` for a constant of more than `most` elements that is not a splat.
    pub fn elide_elements_above(self, most: Option<u64>) -> Self {
        Self { thresholds: Thresholds { elements: most, ..self.thresholds }, ..self }
    }

    /// Leaves out the resources whose text is longer than `most` bytes.
    pub fn elide_resources_above(self, most: Option<u64>) -> Self {
        Self { thresholds: Thresholds { resource_len: most, ..self.thresholds }, ..self }
    }
}

/// Prints an op. Made by [`Op::display`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct OpDisplay<'a> {
    ir: &'a Ir,
    op: Op,
    options: PrintOptions,
}

impl Op {
    /// The op as MLIR text, with everything in it.
    ///
    /// A top-level op prints as a whole file, with aliases and a final line break. Any other op prints in local
    /// scope: its values are numbered within the nearest isolated op. If that op fails verification, the generic
    /// form is used.
    ///
    /// ```
    /// use opdef::{Context, Ir};
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let module = ir.parse("%x = unrealized_conversion_cast to i1", "a.mlir")?;
    /// let cast = module.children(&ir).next().unwrap();
    /// assert_eq!(cast.display(&ir).to_string(), "%0 = unrealized_conversion_cast to i1");
    /// assert_eq!(
    ///     cast.display(&ir).generic().to_string(),
    ///     r#"%0 = "builtin.unrealized_conversion_cast"() : () -> i1"#
    /// );
    /// # Ok::<(), opdef::Diagnostic>(())
    /// ```
    pub fn display(self, ir: &Ir) -> OpDisplay<'_> {
        OpDisplay { ir, op: self, options: PrintOptions::default() }
    }
}

impl Value {
    /// The name that the value has where its op is [displayed](Op::display), and its type. It takes as long as
    /// naming every value in the isolated op around it.
    ///
    /// ```
    /// use opdef::{Context, Ir};
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let module = ir.parse("%x, %y = unrealized_conversion_cast to i1, f32", "a.mlir")?;
    /// let cast = module.children(&ir).next().unwrap();
    /// assert_eq!(cast.results(&ir)[1].display(&ir).to_string(), "%0#1 : f32");
    /// # Ok::<(), opdef::Diagnostic>(())
    /// ```
    pub fn display(self, ir: &Ir) -> impl fmt::Display + use<> {
        let owner = self.block(ir).and_then(|block| block.parent(ir)).or_else(|| self.defining_op(ir));
        let names = owner.map(|owner| owner.display(ir)).map(|owner| owner.survey(owner.scope()).names);
        let mut printer = Printer::new();
        names.unwrap_or_default().print(&mut printer, self);
        printer.text(" : ").ty(self.ty(ir));
        printer.finish()
    }
}

impl OpDisplay<'_> {
    /// Prints with these options.
    pub fn with(self, options: PrintOptions) -> Self {
        Self { options, ..self }
    }

    /// Prints in generic form.
    pub fn generic(self) -> Self {
        self.with(self.options.generic(true))
    }

    /// Writes the text to `out`, in large pieces.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_to(self, out: &mut dyn io::Write) -> io::Result<()> {
        self.render().write_to(out)
    }

    pub(crate) fn render(self) -> Text {
        self.render_in(&self.survey(self.scope()))
    }

    /// The text of `block`, which lies in the op: its label, and each of its ops on a line.
    pub fn block(self, block: Block) -> String {
        let survey = self.survey(self.scope());
        let mut p = OpPrinter::new(self.ir, &survey.names, self.options.generic(survey.generic));
        p.block(block);
        Document::new(p.take_parts(), self.options.thresholds, self.ir.context()).into_excerpt().to_string()
    }

    /// Names the values of the nearest isolated op once, and returns a function that looks a name up: `%0#1`.
    pub fn value_names(self) -> impl Fn(Value) -> String + use<> {
        let names = self.survey(self.scope()).names;
        move |value| {
            let mut printer = Printer::new();
            names.print(&mut printer, value);
            printer.finish()
        }
    }

    /// The op within which values are numbered.
    fn scope(self) -> Op {
        let mut scope = self.op;
        while let Some(parent) = scope.parent(self.ir)
            && !scope.has_trait::<IsolatedFromAbove>(self.ir)
        {
            scope = parent;
        }
        scope
    }

    fn survey(self, scope: Op) -> Survey {
        let Self { ir, options, .. } = self;
        let generic = options.generic || !options.assume_verified && scope.verify(ir).is_err();
        Survey { generic, names: Names::new(ir, scope, generic) }
    }

    fn render_in(self, survey: &Survey) -> Text {
        let Self { ir, op, options } = self;
        let mut p = OpPrinter::new(ir, &survey.names, options.generic(survey.generic));
        let is_file = !options.local_scope && op.parent(ir).is_none();
        p.op(op.view(ir));
        p.text(if is_file { "\n" } else { "" });
        let document = Document::new(p.take_parts(), options.thresholds, ir.context());
        if is_file { document.into_file(ir.external_resources(op)) } else { document.into_excerpt() }
    }
}

/// What must be known of a whole scope to print any op in it.
struct Survey {
    generic: bool,
    names: Names,
}

/// Prints many ops of one unchanging IR, and verifies and names each scope only once.
#[cfg(feature = "driver")]
pub(crate) struct Excerpts<'a> {
    pub(crate) ir: &'a Ir,
    thresholds: Thresholds,
    surveys: rustc_hash::FxHashMap<(Op, bool), Survey>,
}

#[cfg(feature = "driver")]
impl<'a> Excerpts<'a> {
    /// Of `options`, only those about large constants count.
    pub(crate) fn new(ir: &'a Ir, options: PrintOptions) -> Self {
        Self { ir, thresholds: options.thresholds, surveys: Default::default() }
    }

    /// The text of `op`, in local scope.
    pub(crate) fn text(&mut self, op: Op, generic: bool) -> String {
        let options = PrintOptions { thresholds: self.thresholds, ..PrintOptions::new() };
        let display = op.display(self.ir).with(options.local_scope(true).generic(generic));
        let scope = display.scope();
        let survey = self.surveys.entry((scope, generic)).or_insert_with(|| display.survey(scope));
        display.render_in(survey).to_string().trim_ascii_end().into()
    }
}

impl fmt::Display for OpDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.render().fmt(f)
    }
}

impl<'a> OpPrinter<'a> {
    pub(super) fn new(ir: &'a Ir, names: &'a Names, options: PrintOptions) -> Self {
        let printer = Printer::for_document(options.thresholds);
        let default_dialect = crate::syntax::op::TOP_DIALECT.into();
        let templates = Box::<Templates>::default();
        Self { printer, earlier: Vec::new(), ir, names, options, indent: 0, default_dialect, templates }
    }

    /// Removes the text so far and returns it.
    pub(super) fn take_parts(&mut self) -> Vec<Part> {
        self.earlier.push(self.printer.take_part());
        std::mem::take(&mut self.earlier)
    }
}
