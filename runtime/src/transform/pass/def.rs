//! What a pass is.

use std::fmt::{self, Write};

use super::options::PassField;
use crate::{Ir, Op, OpName, Result};

/// What a pass does.
#[diagnostic::on_unimplemented(
    message = "the pass `{Self}` does not say what it does",
    note = "add `impl Run for {Self} {{ fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {{ .. }} }}`"
)]
pub trait Run {
    /// Works on `op`. It may change the attributes of `op` and anything inside it, and read the ops around it.
    ///
    /// One value of the pass serves all threads, each with another `op`.
    ///
    /// # Errors
    ///
    /// An error ends the pipeline. Remarks and warnings go to [`Ir::emit`].
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()>;
}

/// A pass with a name, help and options. Implement it with `#[derive(Pass)]`.
pub trait Pass: Run + Default + Send + Sync + 'static {
    /// The name and the help.
    const DEF: &'static PassDef;

    #[doc(hidden)]
    fn fields(&self) -> Vec<&dyn PassField>;

    #[doc(hidden)]
    fn fields_mut(&mut self) -> Vec<&mut dyn PassField>;
}

/// Describes a [`Pass`].
pub struct PassDef {
    name: &'static str,
    title: &'static str,
    docs: &'static str,
    anchor: Option<&'static (dyn Fn() -> OpName + Sync)>,
    /// The name and the docs of each option and statistic.
    fields: &'static [(&'static str, &'static str)],
}

impl PassDef {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        title: &'static str,
        docs: &'static str,
        anchor: Option<&'static (dyn Fn() -> OpName + Sync)>,
        fields: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { name, title, docs, anchor, fields }
    }

    /// The name in pipelines and on the command line, such as `trivial-dce`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name of the struct, such as `TrivialDce`.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// The first paragraph of the docs, on one line.
    pub fn summary(&self) -> String {
        first_paragraph(self.docs)
    }

    /// The text of the pass's doc comment.
    pub fn docs(&self) -> &'static str {
        self.docs
    }

    /// The one kind of op that the pass runs on, if it does not run on any.
    pub fn anchor(&self) -> Option<OpName> {
        self.anchor.map(|name| name())
    }
}

impl fmt::Debug for PassDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PassDef").field(&self.name).finish()
    }
}

fn first_paragraph(docs: &str) -> String {
    let lines = docs.lines().map(str::trim).skip_while(|line| line.is_empty());
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A [`Pass`] of any type.
pub(super) trait AnyPass: Run + Send + Sync {
    fn def(&self) -> &'static PassDef;
    fn values(&self) -> Vec<&dyn PassField>;
    fn values_mut(&mut self) -> Vec<&mut dyn PassField>;
}

impl<P: Pass> AnyPass for P {
    fn def(&self) -> &'static PassDef {
        P::DEF
    }

    fn values(&self) -> Vec<&dyn PassField> {
        self.fields()
    }

    fn values_mut(&mut self) -> Vec<&mut dyn PassField> {
        self.fields_mut()
    }
}

/// An option or a statistic of one pass.
pub(super) struct Field<'a> {
    pub(super) name: &'static str,
    pub(super) docs: &'static str,
    pub(super) value: &'a dyn PassField,
}

impl Field<'_> {
    pub(super) fn summary(&self) -> String {
        first_paragraph(self.docs)
    }
}

impl dyn AnyPass {
    pub(super) fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.def().fields.iter().zip(self.values()).map(|(&(name, docs), value)| Field { name, docs, value })
    }

    pub(super) fn options(&self) -> impl Iterator<Item = Field<'_>> {
        self.fields().filter(|field| field.value.count().is_none())
    }

    /// Sets the options that `text` names, as in `recursive=false top-down`.
    pub(super) fn set_options(&mut self, text: &str) -> Result<(), String> {
        for (name, value) in super::option_text::assignments(text)? {
            let Some(index) = self.fields().position(|field| field.name == name && field.value.count().is_none())
            else {
                let hint = super::registry::hint(name, self.options().map(|option| option.name));
                return Err(format!("no such option {name}{hint}"));
            };
            self.values_mut()[index].set(value).map_err(|why| format!("for the {name} option: {why}"))?;
        }
        Ok(())
    }

    /// The summary, and a line for each option.
    pub(super) fn help(&self) -> String {
        let mut help = self.def().summary();
        for option in self.options() {
            let _ = write!(help, "\n  {}=<{}>  {}", option.name, option.value.hint(), option.summary());
            if let Some(default) = option.value.text().filter(|text| !text.is_empty()) {
                let _ = write!(help, " [default: {default}]");
            }
        }
        help
    }
}
