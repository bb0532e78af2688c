//! Ops.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use opdef::__private::{Culprit, op_refusal, results_follow};
use opdef::definition::{Arity, FieldDef, Kind, TraitDef};

use super::Lowering;
use super::fields::Field;
use super::traits::Trait;
use crate::error::{Error, Result};
use crate::rust::{self, docs};
use crate::source::cpp;
use crate::source::records::Record;

/// The hook that replaces the C++ that each field of an op promises.
const PROMISES: [(&str, &str); 5] = [
    ("hasVerifier", "Verify"),
    ("hasRegionVerifier", "VerifyRegions"),
    ("hasFolder", "Fold"),
    ("hasCanonicalizer", "Canonicalize"),
    ("hasCanonicalizeMethod", "Canonicalize"),
];

pub(super) struct Op<'a> {
    pub(super) record: Record<'a>,
    /// The name of the struct.
    pub(super) name: String,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) traits: Vec<Trait>,
    pub(super) format: Option<String>,
    /// The Rust traits that would replace its C++, where doing nothing is a safe stand-in.
    pub(super) hooks: BTreeSet<&'static str>,
    /// The `impl`s that follow the struct.
    pub(super) impls: Vec<String>,
}

impl Op<'_> {
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.fields.iter().any(|field| field.kind == kind)
    }

    pub(super) fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|it| it.rust.name == name)
    }

    /// The descriptors that the macro will make of the fields and the traits.
    pub(super) fn defs(&self) -> (Vec<FieldDef>, Vec<&'static TraitDef>) {
        (self.fields.iter().map(Field::def).collect(), self.traits.iter().map(|it| it.def).collect())
    }

    pub(super) fn docs(&self) -> String {
        docs::comment("", self.record.text("summary"), self.record.text("description"))
    }

    /// The option `name`, unless the struct's name implies it.
    pub(super) fn name_option(&self) -> Option<String> {
        let mnemonic = self.record.text("opName");
        let stem = self.name.strip_suffix("Op").filter(|stem| !stem.is_empty()).unwrap_or(&self.name);
        if stem.to_snake_case() == mnemonic { None } else { Some(format!("name = {mnemonic:?}")) }
    }

    /// The string that the op's C++ has between `before` and `after`, if that is all that it does with `function`.
    fn cpp_string(&self, function: &str, before: &str, after: &str) -> Option<String> {
        let code = ["extraClassDeclaration", "extraClassDefinition"].map(|field| self.record.text(field)).concat();
        let code = cpp::normalize(&code);
        let [_, call] = code.split(&format!("{function}(")).collect::<Vec<_>>()[..] else { return None };
        cpp::string(call.strip_prefix(before)?.split_once(after)?.0).map(str::to_owned)
    }

    pub(super) fn result_name(&self) -> Option<String> {
        self.cpp_string("setNameFn", "getResult(),", ");")
    }

    pub(super) fn default_dialect(&self) -> Option<String> {
        self.cpp_string("getDefaultDialect", "){return", ";}")
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn lower_ops(&mut self) -> Result<()> {
        let mut ops = Vec::new();
        for &record in &self.dialect().ops {
            let Some(name) = self.module().op_names.get(record.text("opName")).cloned() else {
                let stand_in = "is left out, as an op's name is made of ASCII letters, digits, `_`, `.`, `$` and `-`";
                self.report(record, record.name, stand_in, "rename the op, or list `AllowsUnknownOps` for the dialect");
                continue;
            };
            self.module().ops.push(name.clone());
            if !self.module().is_replaced(&name) {
                ops.push(self.op(record, name)?);
            }
        }
        self.add_formats(&mut ops);
        for op in &ops {
            self.report_hooks(op);
        }
        self.write_ops(&ops);
        Ok(())
    }

    pub(super) fn report_op(&mut self, op: &Op<'a>, stand_in: impl Into<String>, remedy: impl Into<String>) {
        self.report(op.record, &format!("{}.{}", self.dialect().name, op.record.text("opName")), stand_in, remedy);
    }

    pub(super) fn implements(&self, op: &Op<'_>, hook: &str) -> bool {
        self.written().implements(hook, &op.name)
    }

    fn op(&mut self, record: Record<'a>, name: String) -> Result<Op<'a>> {
        let hooks = PROMISES.into_iter().filter(|(field, _)| record.bit(field)).map(|(_, hook)| hook).collect();
        let mut op =
            Op { record, name, fields: Vec::new(), traits: Vec::new(), format: None, hooks, impls: Vec::new() };
        self.add_fields(&mut op);
        self.add_effects(&mut op);
        self.add_traits(&mut op);
        self.weaken(&mut op)?;

        let (fields, traits) = op.defs();
        if results_follow(&fields, &traits) {
            op.hooks.remove("InferResultTypes");
        }
        if op.result_name().is_some() || op.default_dialect().is_some() {
            op.hooks.remove("AsmNames");
        }
        // An op with several result fields gets their names, which the `.td` file does not have.
        let results: Vec<_> = op.fields.iter().filter(|field| field.kind == Kind::Result).collect();
        if results.len() > 1 && results.iter().all(|field| !field.is_named) && !self.implements(&op, "AsmNames") {
            op.impls.push(rust::empty_impl("AsmNames", &op.name));
        }
        Ok(op)
    }

    /// Changes the definition until the macro's checks accept it.
    fn weaken(&mut self, op: &mut Op<'a>) -> Result<()> {
        loop {
            let (fields, traits) = op.defs();
            let Some((culprit, refusal)) = op_refusal(&fields, &traits) else { return Ok(()) };
            let change = match culprit {
                Culprit::Trait(index) => format!("lacks `{}`", op.traits.remove(index).rust),
                Culprit::Default(index) => {
                    let field = &mut op.fields[index];
                    field.default = None;
                    field.arity = Arity::Optional;
                    format!("has no default for `{}`", field.name)
                }
                Culprit::Field(index)
                    if op.fields[index].kind == Kind::Successor
                        && !op.has_trait("Terminator")
                        && let Some(terminator) = Trait::standard("Terminator") =>
                {
                    op.traits.push(terminator);
                    "is made a `Terminator`".into()
                }
                Culprit::Field(_) => {
                    let (file, line) = op.record.location();
                    return Err(Error(format!("{file}:{line}: {}: {refusal}", op.record.name)));
                }
            };
            let (fault, _advice) = refusal.split_once("; ").unwrap_or((&refusal, ""));
            self.report_op(op, format!("{change}, as {fault}"), "mend the `.td` file, or implement `Verify`");
        }
    }

    fn report_hooks(&mut self, op: &Op<'a>) {
        let missing: Vec<_> = op.hooks.iter().filter(|hook| !self.implements(op, hook)).collect();
        if !missing.is_empty() {
            let hooks = rust::join(missing.iter().map(|hook| format!("`{hook}`")));
            self.report_op(op, "does without its C++ methods", format!("implement {hooks} for `{}`", op.name));
        }
    }
}
