//! The whole module: its settings, and the order of its parts.

use opdef::attributes::ArrayAttr;
use opdef::builtin::ModuleOp;
use opdef::prelude::*;
use opdef_llvm::{
    AliasOp, ComdatOp, ConstantOp, DependentLibrariesAttr, FuncOp, GlobalCtorsOp, GlobalDtorsOp, GlobalOp, IFuncOp,
    LinkerOptionsOp, ModuleFlagAttr, ModuleFlagsOp,
};
use rustc_hash::FxHashSet;

use crate::globals::{structor_list, structors};
use crate::lines::Units;
use crate::metadata::Metadata;
use crate::refusal;
use crate::text::{list, quoted};
use crate::types::Types;

const DEBUG_INFO_VERSION: &str = "Debug Info Version";

/// The dialects whose attributes change the code that MLIR makes of the op that they stand on.
const TARGET_DIALECTS: [&str; 7] = ["acc", "dlti", "gpu", "nvvm", "omp", "rocdl", "xevm"];

pub(crate) struct Exporter<'a> {
    pub(crate) ir: &'a Ir,
    pub(crate) types: Types,
    pub(crate) metadata: Metadata,
    pub(crate) units: Units,
    /// The names of the comdats seen so far.
    pub(crate) comdats: FxHashSet<Str>,
    has_debug_version: bool,
}

/// The text of a module's ops, sorted by where it goes.
#[derive(Default)]
struct Parts {
    globals: String,
    functions: String,
    constructors: Option<Vec<String>>,
    destructors: Option<Vec<String>>,
}

impl<'a> Exporter<'a> {
    pub(crate) fn new(ir: &'a Ir) -> Self {
        Self {
            ir,
            types: Types::default(),
            metadata: Metadata::default(),
            units: Units::default(),
            comdats: FxHashSet::default(),
            has_debug_version: false,
        }
    }

    pub(crate) fn module(mut self, module: Op) -> Result<String> {
        let ir = self.ir;
        let header = self.header(module).map_err(|error| error.or_at(module.location(ir)))?;
        let mut parts = Parts::default();
        for op in module.children(ir) {
            self.top_level(op, &mut parts).map_err(|error| error.or_at(op.location(ir)))?;
        }
        parts.globals += &structor_list("ctors", parts.constructors);
        parts.globals += &structor_list("dtors", parts.destructors);
        if !self.units.is_empty() && !self.has_debug_version {
            let flag = self.metadata.tuple(&format!("i32 2, !\"{DEBUG_INFO_VERSION}\", i32 3"));
            self.metadata.add_to("llvm.module.flags", flag);
        }

        let metadata = self.metadata.finish();
        let functions = parts.functions.strip_prefix('\n').unwrap_or_default();
        let sections = [&header, &self.types.definitions, &parts.globals, functions, &metadata];
        Ok(sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n"))
    }

    fn top_level(&mut self, op: Op, parts: &mut Parts) -> Result<()> {
        let ir = self.ir;
        check_foreign_attrs(ir, op)?;
        if let Some(function) = op.cast::<FuncOp>(ir) {
            parts.functions.push('\n');
            parts.functions += &self.function(function)?;
        } else if let Some(global) = op.cast::<GlobalOp>(ir) {
            parts.globals += &self.global(global)?;
        } else if let Some(alias) = op.cast::<AliasOp>(ir) {
            parts.globals += &self.alias(alias)?;
        } else if let Some(ifunc) = op.cast::<IFuncOp>(ir) {
            parts.globals += &self.ifunc(ifunc)?;
        } else if let Some(comdat) = op.cast::<ComdatOp>(ir) {
            parts.globals += &self.comdat(comdat)?;
        } else if let Some(op) = op.cast::<GlobalCtorsOp>(ir) {
            parts.constructors.get_or_insert_default().extend(structors(op.ctors(ir), op.priorities(ir), op.data(ir))?);
        } else if let Some(op) = op.cast::<GlobalDtorsOp>(ir) {
            parts.destructors.get_or_insert_default().extend(structors(op.dtors(ir), op.priorities(ir), op.data(ir))?);
        } else if let Some(op) = op.cast::<LinkerOptionsOp>(ir) {
            self.strings("llvm.linker.options", op.options(ir))?;
        } else if let Some(op) = op.cast::<ModuleFlagsOp>(ir) {
            op.flags(ir).iter().filter_map(|flag| flag.cast()).for_each(|flag| self.module_flag(flag));
        } else {
            let place = if op.name(ir).dialect() == "llvm" { " outside a function" } else { "" };
            return Err(refusal(format_args!("'{}'{place}", op.name(ir))));
        }
        Ok(())
    }

    fn header(&mut self, module: Op) -> Result<String> {
        if !module.is::<ModuleOp>(self.ir) {
            return Err(refusal(format_args!("'{}' as a module", module.name(self.ir))));
        }
        let attrs = module.discardable_attrs(self.ir);
        let mut text = String::new();
        for (name, value) in attrs {
            let unknown = || refusal(format_args!("the attribute '{name}'"));
            let string = |value: Attribute| value.as_str().ok_or_else(unknown);
            match name.as_str() {
                "llvm.data_layout" => text += &format!("target datalayout = {}\n", quoted(string(value)?)),
                "llvm.target_triple" => text += &format!("target triple = {}\n", quoted(string(value)?)),
                "llvm.module_asm" => {
                    for &line in value.cast::<ArrayAttr>().ok_or_else(unknown)?.elements() {
                        text += &format!("module asm {}\n", quoted(string(line)?));
                    }
                }
                "llvm.ident" | "llvm.commandline" => self.strings(name.as_str(), [string(value)?])?,
                "llvm.dependent_libraries" => {
                    for library in libraries(value).ok_or_else(unknown)? {
                        self.strings("llvm.dependent-libraries", [library])?;
                    }
                }
                // The layout string says the same.
                "dlti.dl_spec" if attrs.contains("llvm.data_layout") => {}
                // This only says which dialect the functions are launched from.
                "gpu.container_module" => {}
                _ if name.starts_with("llvm.") || is_for_a_target(name) => return Err(unknown()),
                _ => {}
            }
        }
        Ok(text)
    }

    /// Adds a tuple of strings to a named list.
    fn strings(&mut self, name: &'static str, strings: impl IntoIterator<Item = Str>) -> Result<()> {
        let node = self.metadata.tuple(&list(strings, |string| Ok(format!("!{}", quoted(string))))?);
        self.metadata.add_to(name, node);
        Ok(())
    }

    fn module_flag(&mut self, flag: ModuleFlagAttr) {
        let value = match (flag.value.cast::<IntegerAttr>(), flag.value.as_str()) {
            (Some(integer), _) => format!("i32 {}", ConstantOp::fit(integer, 32).low_i64()),
            (_, Some(string)) => format!("!{}", quoted(string)),
            // A profile is a hint.
            _ => return,
        };
        self.has_debug_version |= flag.key.as_str() == DEBUG_INFO_VERSION;
        let node = self.metadata.tuple(&format!("i32 {}, !{}, {value}", flag.behavior.value(), quoted(flag.key)));
        self.metadata.add_to("llvm.module.flags", node);
    }
}

fn libraries(value: Attribute) -> Option<Vec<Str>> {
    match value.cast::<DependentLibrariesAttr>() {
        Some(attr) => Some(attr.libs),
        None => value.cast::<ArrayAttr>()?.elements().iter().map(|name| name.as_str()).collect(),
    }
}

pub(crate) fn is_for_a_target(name: Str) -> bool {
    name.split_once('.').is_some_and(|(dialect, _)| TARGET_DIALECTS.contains(&dialect))
}

/// Refuses an op that has an attribute of a target. Any other discardable attribute means nothing to LLVM.
pub(crate) fn check_foreign_attrs(ir: &Ir, op: Op) -> Result<()> {
    match op.discardable_attrs(ir).iter().find(|&(name, _)| is_for_a_target(name)) {
        Some((name, _)) => Err(refusal(format_args!("the attribute '{name}'"))),
        None => Ok(()),
    }
}
