//! The second stage: from records to the Rust items of each dialect.
//!
//! Each constraint and trait is kept twice, as Rust source and as the descriptor that this source will compile to. The
//! descriptors go through the macros' own checks, so whatever those would refuse is weakened and reported here.
//! Descriptors are made of `'static` references, and are leaked like the types that opdef interns.

mod attr_constraints;
mod defaults;
mod dialect;
mod directives;
mod effects;
mod enums;
mod families;
mod fields;
mod formats;
mod module;
mod ops;
mod parameters;
mod parametric;
mod relations;
mod shapes;
mod standard;
mod traits;
mod type_constraints;

use std::collections::HashMap;

use self::enums::Enumeration;
pub(crate) use self::module::Module;
use self::parametric::Definition;
pub(crate) use self::standard::CRATES;
use crate::error::Result;
use crate::source::catalog::{self, Catalog};
use crate::source::records::Record;
use crate::source::written::Written;
use crate::{Finding, rust};

/// How the generated code of a dialect reaches the rest of its crate.
#[derive(Clone, Copy)]
pub(crate) struct Paths {
    /// The module that holds the module of each dialect.
    pub(crate) dialects: &'static str,
    /// The module that holds the hand-written items.
    pub(crate) written: &'static str,
}

/// Generates the module of each dialect in the catalog. `written` has an entry for each.
pub(crate) fn lower(catalog: &Catalog<'_>, written: Vec<Written>, paths: Paths) -> Result<Vec<Module>> {
    let mut lowering = Lowering {
        catalog,
        paths,
        modules: Module::for_each(catalog, written),
        current: 0,
        definitions: HashMap::new(),
        enums: Vec::new(),
        unrecognized: Vec::new(),
    };
    // A dialect may use the types and enums of another, so no text is put together before all are lowered.
    for index in 0..catalog.dialects.len() {
        lowering.within(index, Lowering::lower_definitions);
    }
    for index in 0..catalog.dialects.len() {
        lowering.within(index, Lowering::lower_ops)?;
    }
    for index in 0..catalog.dialects.len() {
        lowering.within(index, Lowering::finish_dialect);
    }
    Ok(lowering.modules)
}

struct Lowering<'a> {
    catalog: &'a Catalog<'a>,
    paths: Paths,
    /// One for each dialect of the catalog.
    modules: Vec<Module>,
    /// The position of the module that is being written.
    current: usize,
    /// The types and attributes by C++ class. One that is being lowered, or cannot be, is `None`.
    definitions: HashMap<String, Option<Definition>>,
    enums: Vec<Enumeration<'a>>,
    /// The C++ that was taken for true in the constraint that is being lowered.
    unrecognized: Vec<String>,
}

impl<'a> Lowering<'a> {
    fn within<T>(&mut self, module: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.current, module);
        let result = work(self);
        self.current = outer;
        result
    }

    fn dialect(&self) -> &'a catalog::Dialect<'a> {
        &self.catalog.dialects[self.current]
    }

    fn module(&mut self) -> &mut Module {
        &mut self.modules[self.current]
    }

    fn written(&self) -> &Written {
        &self.modules[self.current].written
    }

    /// What `name` refers to in the C++ of the current dialect.
    fn lookup<T: Copy>(&self, table: &HashMap<String, T>, name: &str) -> Option<T> {
        catalog::lookup(table, self.dialect().record.text("cppNamespace"), name)
    }

    /// The path by which the current module names an item of `module`.
    fn path(&mut self, module: usize, name: &str) -> String {
        if module == self.current {
            return name.into();
        }
        self.module().imported_dependencies.insert(module);
        format!("{}::{}::{name}", self.paths.dialects, rust::names::raw(&self.modules[module].name))
    }

    fn report(&mut self, at: Record<'_>, subject: &str, stand_in: impl Into<String>, remedy: impl Into<String>) {
        let (file, line) = at.location();
        let finding = Finding {
            file: file.into(),
            line,
            subject: subject.into(),
            stand_in: stand_in.into(),
            remedy: remedy.into(),
        };
        self.module().findings.insert(finding);
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// The start of `text` in one line, for a finding to quote.
fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("`{}..`", &line[..end]),
        None => format!("`{line}`"),
    }
}
