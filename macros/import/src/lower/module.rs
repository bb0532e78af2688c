//! The Rust module of one dialect, as it grows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::attr_constraints::AttrRule;
use super::standard;
use super::type_constraints::TypeRule;
use crate::Finding;
use crate::rust::names::{self, Scope};
use crate::source::catalog::{self, Catalog};
use crate::source::cpp;
use crate::source::written::Written;

/// The parts of a module, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Dialect,
    Ops,
    Definitions,
    Enums,
    Helpers,
}

#[derive(Default)]
pub(crate) struct Module {
    /// Without any `r#`.
    pub(crate) name: String,
    /// The name of the dialect's struct.
    pub(crate) dialect: String,
    /// The finished source.
    pub(crate) code: String,
    pub(crate) findings: BTreeSet<Finding>,
    /// The paths of the standard dialects whose items the source names.
    pub(crate) standard_dependencies: BTreeSet<&'static str>,
    pub(super) imported_dependencies: BTreeSet<usize>,
    /// What the dialect lists.
    pub(crate) ops: Vec<String>,
    pub(super) types: Vec<String>,
    pub(super) attrs: Vec<String>,
    pub(super) written: Written,
    /// The hand-written items that the source may name.
    pub(super) replaced: BTreeSet<String>,
    pub(super) sections: BTreeMap<Section, Vec<String>>,
    /// The struct of each op, by mnemonic.
    pub(super) op_names: HashMap<String, String>,
    /// The named constraints, by the name of their record.
    pub(super) type_rules: HashMap<String, TypeRule>,
    pub(super) attr_rules: HashMap<String, AttrRule>,
    /// The interfaces without a counterpart that have been reported.
    pub(super) reported_interfaces: BTreeSet<String>,
    prefix: String,
    scope: Scope,
    /// The name of each helper, by what tells it from the others.
    helpers: HashMap<String, String>,
}

impl Module {
    /// A module for each dialect. Ops are named first, since any dialect's may be another's parent.
    pub(super) fn for_each(catalog: &Catalog<'_>, written: Vec<Written>) -> Vec<Self> {
        let mut modules = Vec::new();
        for ((dialect, written), name) in catalog.dialects.iter().zip(written).zip(Self::names(catalog)) {
            let prefix = names::camel(dialect.name);
            let mut module = Self { name, prefix, written, scope: Scope::of(standard::reserved()), ..Self::default() };
            module.dialect = module.claim(&format!("{}Dialect", module.prefix));
            for &op in dialect.ops.iter().filter(|op| is_mnemonic(op.text("opName"))) {
                let class = catalog::op_class(op);
                let stem = names::camel(if op.is_anonymous() { op.text("opName") } else { cpp::unqualified(&class) });
                let wanted = module.unreserved(&format!("{}Op", stem.strip_suffix("Op").unwrap_or(&stem)));
                let name = module.scope.claim_with(&wanted, |name| vec![format!("{name}Draft")]);
                module.op_names.insert(op.text("opName").into(), name);
            }
            modules.push(module);
        }
        modules
    }

    /// The name of each dialect's module.
    pub(crate) fn names(catalog: &Catalog<'_>) -> Vec<String> {
        let mut scope = Scope::of(["bin", "core", "lib", "main", "mod", "opdef", "std"]);
        catalog.dialects.iter().map(|dialect| scope.claim(&names::snake(dialect.name))).collect()
    }

    fn unreserved(&self, wanted: &str) -> String {
        if self.scope.has(wanted) { format!("{}{wanted}", self.prefix) } else { wanted.into() }
    }

    /// Takes a name for an item. One that is in use gets the dialect's name in front.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let wanted = self.unreserved(wanted);
        self.scope.claim(&wanted)
    }

    /// `name` in camel case, without the dialect's name in front as `.td` files have it.
    pub(super) fn short_name(&self, name: &str) -> String {
        match name.split_once('_') {
            Some((first, rest)) if first.eq_ignore_ascii_case(&self.prefix) => names::camel(rest),
            _ => names::camel(name),
        }
    }

    /// Whether an item called `name` is written by hand, and so must be imported in place of being generated.
    pub(super) fn is_replaced(&mut self, name: &str) -> bool {
        if self.written.defines(name) {
            self.replaced.insert(name.into());
        }
        self.written.defines(name)
    }

    pub(super) fn push(&mut self, section: Section, text: String) {
        self.sections.entry(section).or_default().push(text);
    }

    /// Adds the item called `name`, unless it is written by hand.
    pub(super) fn provide(&mut self, section: Section, name: &str, text: String) {
        if !self.is_replaced(name) {
            self.push(section, text);
        }
    }

    /// The name that `key` has, or else a new one like `wanted`.
    pub(super) fn name_for(&mut self, key: &str, wanted: &str) -> String {
        if !self.helpers.contains_key(key) {
            let name = self.claim(wanted);
            self.helpers.insert(key.into(), name);
        }
        self.helpers[key].clone()
    }

    /// The name of the item that `define` writes for a name. The item is added only once.
    pub(super) fn helper(&mut self, wanted: &str, define: impl Fn(&str) -> String) -> String {
        let key = define("");
        let is_new = !self.helpers.contains_key(&key);
        let name = self.name_for(&key, wanted);
        if is_new {
            self.provide(Section::Helpers, &name, define(&name));
        }
        name
    }
}

fn is_mnemonic(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_.$-".contains(c))
}
