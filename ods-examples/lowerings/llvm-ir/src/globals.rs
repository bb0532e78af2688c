//! Global variables, aliases, and what else the linker sees.

use opdef::attributes::SymbolRefAttr;
use opdef::prelude::*;
use opdef_llvm::{AliasOp, ComdatOp, ComdatSelectorOp, GlobalOp, IFuncOp, Linkage, UnnamedAddr, Visibility};

use crate::attributes::passthrough;
use crate::module::Exporter;
use crate::refusal;
use crate::text::{address_space, alignment, identifier, quoted, spaced, when};

impl Exporter<'_> {
    pub(crate) fn global(&mut self, global: GlobalOp) -> Result<String> {
        let ir = self.ir;
        let ty = global.global_type(ir);
        let linkage = global.linkage(ir);
        let value = match (global.value(ir), global.initializer(ir).entry(ir)) {
            (Some(value), _) => Some(self.constant(value, ty)?),
            (_, Some(block)) => Some(self.initializer(block)?),
            _ if matches!(linkage, Linkage::External | Linkage::ExternWeak) => None,
            _ if linkage == Linkage::Common => Some("zeroinitializer".to_owned()),
            _ => Some("undef".to_owned()),
        };
        if value.is_some() && linkage == Linkage::ExternWeak {
            return Err(refusal("the value of a global with 'extern_weak' linkage"));
        }

        let mut text = format!("{} =", identifier('@', global.sym_name(ir))?);
        text += when(value.is_none() && linkage == Linkage::External, " external");
        text += &linker_keywords(ir, *global);
        text += &unnamed_addr(ir, *global);
        text += &address_space(global.addr_space(ir).cast_unsigned())?;
        text += when(global.externally_initialized(ir), " externally_initialized");
        text += if global.is_constant(ir) { " constant " } else { " global " };
        text += &self.types.text(ty)?;
        text += &spaced(&value.unwrap_or_default());
        text += &placement(", ", global.section(ir), global.comdat(ir), global.alignment(ir))?;
        text += &passthrough(global.target_specific_attrs(ir).unwrap_or_default())?;
        Ok(text + "\n")
    }

    pub(crate) fn alias(&mut self, alias: AliasOp) -> Result<String> {
        let ir = self.ir;
        let (Some(block), Some(aliasee)) = (alias.initializer(ir).entry(ir), alias.aliasee(ir)) else {
            return Err(refusal("an alias of nothing"));
        };
        let name = identifier('@', alias.sym_name(ir))?;
        let keywords = linker_keywords(ir, *alias) + &unnamed_addr(ir, *alias);
        let address = self.initializer(block)?;
        // Here alone, a constant expression goes without its type.
        let is_expression = address.starts_with(|first: char| first.is_ascii_lowercase()) && address.ends_with(')');
        let pointer = if is_expression { String::new() } else { format!("{} ", self.types.text(aliasee.ty(ir))?) };
        Ok(format!("{name} ={keywords} alias {}, {pointer}{address}\n", self.types.text(alias.alias_type(ir))?))
    }

    pub(crate) fn ifunc(&mut self, ifunc: IFuncOp) -> Result<String> {
        let ir = self.ir;
        let name = identifier('@', ifunc.sym_name(ir))?;
        let keywords = linker_keywords(ir, *ifunc) + &unnamed_addr(ir, *ifunc);
        let ty = self.types.text(ifunc.i_func_type(ir))?;
        let pointer = self.types.text(ifunc.resolver_type(ir))?;
        Ok(format!("{name} ={keywords} ifunc {ty}, {pointer} {}\n", identifier('@', ifunc.resolver(ir))?))
    }

    pub(crate) fn comdat(&mut self, comdat: ComdatOp) -> Result<String> {
        let ir = self.ir;
        let mut text = String::new();
        for selector in comdat.children(ir).filter_map(|op| op.cast::<ComdatSelectorOp>(ir)) {
            let name = selector.sym_name(ir);
            if !self.comdats.insert(name) {
                return Err(refusal(format_args!("two comdats called {}", quoted(name))).or_at(selector.location(ir)));
            }
            text += &format!("{} = comdat {}\n", identifier('$', name)?, selector.comdat(ir).keyword());
        }
        Ok(text)
    }
}

/// The linkage, `dso_local`, the visibility and `thread_local` of a symbol, each after a space unless it is the default.
pub(crate) fn linker_keywords(ir: &Ir, symbol: Op) -> String {
    let linkage = symbol.attr(ir, "linkage").and_then(Linkage::read).unwrap_or(Linkage::External);
    let visibility = symbol.attr(ir, "visibility_").and_then(Visibility::read).unwrap_or(Visibility::Default);
    let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
    let mut text = spaced(when(linkage != Linkage::External, linkage.keyword()));
    text += when(symbol.attr(ir, "dso_local").is_some(), " dso_local");
    text += &spaced(when(!is_local, visibility.keyword()));
    text + when(symbol.attr(ir, "thread_local_").is_some(), " thread_local")
}

pub(crate) fn unnamed_addr(ir: &Ir, symbol: Op) -> String {
    spaced(symbol.attr(ir, "unnamed_addr").and_then(UnnamedAddr::read).map_or("", UnnamedAddr::keyword))
}

/// Where a symbol goes in the object file. Each part follows `separator`.
pub(crate) fn placement(
    separator: &str,
    section: Option<Str>,
    comdat: Option<SymbolRefAttr>,
    align: Option<i64>,
) -> Result<String> {
    let mut text = String::new();
    if let Some(section) = section {
        text += &format!("{separator}section {}", quoted(section));
    }
    if let Some(comdat) = comdat {
        text += &format!("{separator}comdat({})", identifier('$', comdat.leaf())?);
    }
    Ok(text + &alignment(separator, align)?)
}

const STRUCTOR: &str = "{ i32, ptr, ptr }";

/// The entries for a list of constructors or destructors.
pub(crate) fn structors(
    functions: impl IntoIterator<Item = Str>,
    priorities: impl IntoIterator<Item = i32>,
    data: &[Attribute],
) -> Result<Vec<String>> {
    let mut entries = Vec::new();
    for ((function, priority), data) in functions.into_iter().zip(priorities).zip(data) {
        let data = FlatSymbolRefAttr::read(*data).map_or(Ok("null".to_owned()), |name| identifier('@', name))?;
        entries.push(format!("{STRUCTOR} {{ i32 {priority}, ptr {}, ptr {data} }}", identifier('@', function)?));
    }
    Ok(entries)
}

/// The global `@llvm.global_ctors` or `@llvm.global_dtors`, if an op has asked for it.
pub(crate) fn structor_list(kind: &str, entries: Option<Vec<String>>) -> String {
    let Some(entries) = entries else { return String::new() };
    // LLVM reads `[]` as poison.
    let list = if entries.is_empty() { "zeroinitializer".to_owned() } else { format!("[{}]", entries.join(", ")) };
    format!("@llvm.global_{kind} = appending global [{} x {STRUCTOR}] {list}\n", entries.len())
}
