//! The struct of a dialect, and the source of its whole module.

use std::collections::BTreeSet;

use super::Lowering;
use super::module::Section;
use crate::rust::{self, docs};

/// The interface that replaces the C++ that each field of a dialect promises.
const PROMISES: [(&str, &str); 5] = [
    ("hasCanonicalizer", "DialectPatterns"),
    ("hasConstantMaterializer", "MaterializeConstant"),
    ("hasOperationAttrVerify", "VerifyAttrs"),
    ("hasRegionArgAttrVerify", "VerifyAttrs"),
    ("hasRegionResultAttrVerify", "VerifyAttrs"),
];

impl Lowering<'_> {
    pub(super) fn finish_dialect(&mut self) {
        self.write_enums();
        self.report_dialect_hooks();
        self.write_dialect();
        let written = self.paths.written;
        let module = self.module();
        let items = module.sections.values().flatten().map(String::as_str).collect::<Vec<_>>().join("\n");
        let code = items.lines().filter(|line| !line.trim_start().starts_with("///"));
        let words: BTreeSet<_> = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
        let used = module.replaced.iter().filter(|name| words.contains(name.as_str()));
        let imports: String = used.map(|name| format!("use {written}::{name};\n")).collect();
        let gap = if imports.is_empty() { "" } else { "\n" };
        module.code = format!("use opdef::prelude::*;\n\n{imports}{gap}{items}");
    }

    fn report_dialect_hooks(&mut self) {
        let dialect = self.dialect();
        let name = self.module().dialect.clone();
        // Only C++ says whether a dialect's ops may be inlined.
        let promised = PROMISES.into_iter().filter(|(field, _)| dialect.record.bit(field)).map(|(_, hook)| hook);
        let hooks: BTreeSet<_> =
            promised.chain(["Inliner"]).filter(|it| !self.written().implements(it, &name)).collect();
        if !hooks.is_empty() && !dialect.ops.is_empty() {
            let hooks = rust::join(hooks.iter().map(|hook| format!("`{hook}`")));
            let remedy = format!("implement {hooks} for `{name}`");
            self.report(dialect.record, dialect.name, "does without its C++ methods and interfaces", remedy);
        }
    }

    /// Whether registering the dialect `from` registers the dialect `to`, as far as they are written.
    fn reaches(&self, from: usize, to: usize) -> bool {
        let is_written = from < self.current;
        from == to || is_written && self.modules[from].imported_dependencies.iter().any(|&next| self.reaches(next, to))
    }

    fn write_dialect(&mut self) {
        let mut imported = std::mem::take(&mut self.module().imported_dependencies);
        // The descriptors of dialects cannot form a cycle.
        imported.retain(|&other| !self.reaches(other, self.current));
        let mut depends: Vec<_> = self.module().standard_dependencies.iter().map(|&path| path.to_owned()).collect();
        for other in imported {
            depends.push(self.path(other, &self.modules[other].dialect.clone()));
        }
        let dialect = self.dialect();
        let module = self.module();
        let written = module.written.clone();
        let mut options = vec![format!("name = {:?}", dialect.name)];
        for (key, listed, own) in [
            ("ops", &module.ops, written.ops),
            ("types", &module.types, written.types),
            ("attrs", &module.attrs, written.attrs),
        ] {
            let added: Vec<_> = own.into_iter().filter(|name| !listed.contains(name)).collect();
            options.extend(rust::list_option(key, &[&listed[..], &added].concat()));
            module.replaced.extend(added);
        }
        options.extend(rust::list_option("depends", &depends));
        let docs = docs::comment("", dialect.record.text("summary"), dialect.record.text("description"));
        let attribute = rust::attribute("", "dialect", &options);
        let name = module.dialect.clone();
        module.provide(
            Section::Dialect,
            &name,
            format!("{docs}#[derive(Debug, Dialect)]\n{attribute}pub struct {name};\n"),
        );
    }
}
