//! Compiled code and data, and their way into memory or an object file.

#![expect(clippy::result_large_err, reason = "the error is Cranelift's")]

use std::collections::BTreeSet;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::Signature;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_module::{
    DataDescription, FuncOrDataId, Init, Module, ModuleReloc, ModuleRelocTarget, ModuleResult, default_libcall_names,
};
use cranelift_object::{ObjectBuilder, ObjectModule};
use opdef::{Diagnostic, Location, Result};
use rustc_hash::FxHashMap;

use crate::symbols::{Symbols, Target};

/// A place that is to hold the address of `target`.
pub(crate) struct Relocation {
    pub(crate) offset: u32,
    pub(crate) kind: Reloc,
    pub(crate) target: Target,
    pub(crate) addend: i64,
}

pub(crate) struct Code {
    pub(crate) bytes: Vec<u8>,
    pub(crate) alignment: u64,
    pub(crate) relocations: Vec<Relocation>,
}

pub(crate) struct Data {
    pub(crate) contents: Init,
    pub(crate) alignment: u64,
    pub(crate) is_writable: bool,
    pub(crate) section: Option<String>,
    pub(crate) relocations: Vec<Relocation>,
}

/// A compiled module, which does not have addresses yet.
pub(crate) struct Image {
    pub(crate) symbols: Symbols,
    pub(crate) code: Vec<(Target, Code)>,
    pub(crate) data: Vec<(Target, Data)>,
}

pub(crate) type Ids = FxHashMap<Target, FuncOrDataId>;

impl Image {
    /// What it refers to and does not define, in an order that does not depend on threads.
    pub(crate) fn imports(&self) -> Vec<Target> {
        let in_code = self.code.iter().flat_map(|(_, code)| &code.relocations);
        let in_data = self.data.iter().flat_map(|(_, data)| &data.relocations);
        let mut seen = BTreeSet::new();
        let targets = in_code.chain(in_data).map(|relocation| relocation.target);
        targets.filter(|&target| !self.symbols.is_defined(target) && seen.insert(target)).collect()
    }

    /// An upper bound on the memory that it needs, if every piece takes whole pages of size `page`.
    pub(crate) fn size(&self, page: usize) -> usize {
        let code = self.code.iter().map(|(_, code)| code.bytes.len() + 32 * code.relocations.len());
        let data = self.data.iter().map(|(_, data)| data.contents.size());
        code.chain(data).map(|size| (size + 1).next_multiple_of(page)).sum::<usize>() + page
    }

    pub(crate) fn define_in(&mut self, module: &mut impl Module) -> Result<Ids> {
        let mut ids = Ids::default();
        let code = self.code.iter().map(|&(target, _)| (target, false));
        let data = self.data.iter().map(|(target, data)| (*target, data.is_writable));
        for (target, is_writable) in code.chain(data).chain(self.imports().into_iter().map(|target| (target, true))) {
            let id = declare(module, &self.symbols, target, is_writable);
            ids.insert(target, id.map_err(|error| failure(self.symbols.location(target), &error))?);
        }
        for (target, code) in std::mem::take(&mut self.code) {
            define_code(module, &ids, target, &code).map_err(|error| failure(self.symbols.location(target), &error))?;
        }
        for (target, data) in std::mem::take(&mut self.data) {
            define_data(module, &ids, target, data).map_err(|error| failure(self.symbols.location(target), &error))?;
        }
        Ok(ids)
    }

    pub(crate) fn into_object(mut self, isa: OwnedTargetIsa) -> Result<Vec<u8>> {
        let location = self.symbols.module_location;
        let builder = ObjectBuilder::new(isa, "opdef", default_libcall_names());
        let mut module = ObjectModule::new(builder.map_err(|error| failure(location, &error))?);
        self.define_in(&mut module)?;
        module.finish().emit().map_err(|error| failure(location, &error))
    }
}

pub(crate) fn failure(location: Location, error: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(location, format_args!("cannot link: {error}"))
}

fn declare(
    module: &mut impl Module,
    symbols: &Symbols,
    target: Target,
    is_writable: bool,
) -> ModuleResult<FuncOrDataId> {
    // Each call has its own signature, so the one here is never looked at.
    let signature = Signature::new(module.isa().default_call_conv());
    let linkage = symbols.linkage(target);
    Ok(match (symbols.name(target), symbols.is_function(target)) {
        (Some(name), true) => FuncOrDataId::Func(module.declare_function(&name, linkage, &signature)?),
        (Some(name), false) => FuncOrDataId::Data(module.declare_data(&name, linkage, is_writable, false)?),
        (None, true) => FuncOrDataId::Func(module.declare_anonymous_function(&signature)?),
        (None, false) => FuncOrDataId::Data(module.declare_anonymous_data(is_writable, false)?),
    })
}

fn define_code(module: &mut impl Module, ids: &Ids, target: Target, code: &Code) -> ModuleResult<()> {
    let FuncOrDataId::Func(id) = ids[&target] else { unreachable!("code is declared as a function") };
    let relocate = |&Relocation { offset, kind, target, addend }: &Relocation| ModuleReloc {
        offset,
        kind,
        name: ids[&target].into(),
        addend,
    };
    let relocations: Vec<ModuleReloc> = code.relocations.iter().map(relocate).collect();
    module.define_function_bytes(id, code.alignment, &code.bytes, &relocations)
}

fn define_data(module: &mut impl Module, ids: &Ids, target: Target, data: Data) -> ModuleResult<()> {
    let FuncOrDataId::Data(id) = ids[&target] else { unreachable!("a global is declared as data") };
    let mut description = DataDescription::new();
    description.init = data.contents;
    description.custom_section = data.section;
    description.set_align(data.alignment);
    for relocation in data.relocations {
        let name = description.import_global_value(ModuleRelocTarget::from(ids[&relocation.target]));
        description.write_data_addr(relocation.offset, name, relocation.addend);
    }
    module.define_data(id, &description)
}
