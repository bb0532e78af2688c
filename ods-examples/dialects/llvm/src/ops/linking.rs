//! What a module tells the linker and the loader.

use opdef::attributes::{ArrayAttr, SymbolRefAttr};
use opdef::prelude::*;

use super::global::{is_module, lookup_global};
use crate::attrs::is_attr;
use crate::{Comdat, FuncOp, ModuleFlagAttr, ZeroAttr};

/// Holds the groups of symbols that the linker keeps or drops together.
///
/// ```mlir
/// llvm.comdat @groups {
///   llvm.comdat_selector @answer any
/// }
/// llvm.mlir.global linkonce_odr @answer(42 : i32) comdat(@groups::@answer) : i32
/// ```
#[op(traits = [NoTerminator, NoRegionArguments, SymbolTable, Symbol], format = "$sym_name $body attr-dict")]
pub struct ComdatOp {
    sym_name: Attr<SymbolNameAttr>,
    body: Region<SizedRegion<1>>,
}

/// One group of symbols.
#[op(traits = [Symbol], format = "$sym_name $comdat attr-dict")]
pub struct ComdatSelectorOp {
    sym_name: Attr<SymbolNameAttr>,
    /// Which of the groups with this name is kept.
    comdat: Attr<Comdat>,
}

impl VerifyRegions for ComdatOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        match self.children(ir).find(|op| !op.is::<ComdatSelectorOp>(ir)) {
            Some(op) => Err(op.plain_error(ir, "only comdat selector symbols can appear in a comdat region")),
            None => Ok(()),
        }
    }
}

pub(super) fn verify_comdat(ir: &Ir, symbols: &mut SymbolTables, op: Op, comdat: Option<SymbolRefAttr>) -> Result<()> {
    let Some(comdat) = comdat else { return Ok(()) };
    if !symbols.resolve(ir, op, comdat).is_some_and(|selector| selector.is::<ComdatSelectorOp>(ir)) {
        return Err(op.plain_error(ir, "expected comdat symbol"));
    }
    Ok(())
}

/// Functions to run before `main`, from the lowest priority to the highest.
#[op(
    name = "mlir.global_ctors",
    interfaces = [SymbolUser],
    format = "`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"
)]
pub struct GlobalCtorsOp {
    ctors: Attr<FlatSymbolRefArrayAttr>,
    priorities: Attr<I32ArrayAttr>,
    /// For each function, `#llvm.zero`, or a global without which it does not run.
    data: Attr<ArrayAttr>,
}

/// Functions to run after `main`, from the highest priority to the lowest.
#[op(
    name = "mlir.global_dtors",
    interfaces = [SymbolUser],
    format = "`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"
)]
pub struct GlobalDtorsOp {
    dtors: Attr<FlatSymbolRefArrayAttr>,
    priorities: Attr<I32ArrayAttr>,
    /// For each function, `#llvm.zero`, or a global without which it does not run.
    data: Attr<ArrayAttr>,
}

/// Implements the checks of an op whose field `$functions` lists functions.
macro_rules! verify_structors {
    ($($op:ident.$functions:ident),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                let counts = [self.$functions(ir).len(), self.priorities(ir).len()];
                verify_lists(ir, *self, stringify!($functions), counts, self.data(ir))
            }
        }

        impl SymbolUser for $op {
            fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
                self.$functions(ir).iter().try_for_each(|name| verify_defined(ir, symbols, **self, name))
            }
        }
    )*};
}

verify_structors!(GlobalCtorsOp.ctors, GlobalDtorsOp.dtors);

fn verify_lists(ir: &Ir, op: Op, noun: &str, counts: [usize; 2], data: &[Attribute]) -> Result<()> {
    if !data.iter().all(|entry| entry.is::<FlatSymbolRefAttr>() || entry.is::<ZeroAttr>()) {
        return Err(op.plain_error(ir, "data element must be symbol or #llvm.zero"));
    }
    if counts != [data.len(); 2] {
        let message = format!("{noun}, priorities, and data must have the same number of elements");
        return Err(op.plain_error(ir, message));
    }
    Ok(())
}

fn verify_defined(ir: &Ir, symbols: &mut SymbolTables, op: Op, name: Str) -> Result<()> {
    match lookup_global(ir, symbols, op, name).and_then(|symbol| symbol.cast::<FuncOp>(ir)) {
        None => Err(op.error(ir, format_args!("'{name}' does not reference a valid LLVM function"))),
        Some(function) if function.is_external(ir) => {
            Err(op.error(ir, format_args!("'{name}' does not have a definition")))
        }
        Some(_) => Ok(()),
    }
}

/// Flags for the linker, which the object file carries.
#[op(format = "$options attr-dict")]
pub struct LinkerOptionsOp {
    options: Attr<StrArrayAttr>,
}

/// Settings that hold for the whole module.
#[op(format = "$flags attr-dict")]
pub struct ModuleFlagsOp {
    /// Each is a `#llvm.mlir.module_flag`.
    flags: Attr<ArrayAttr>,
}

impl Verify for LinkerOptionsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_in_module(ir, *self)
    }
}

impl Verify for ModuleFlagsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_in_module(ir, *self)?;
        if !self.flags(ir).iter().copied().all(is_attr::<ModuleFlagAttr>) {
            return Err(self.error(ir, "expected a module flag attribute"));
        }
        Ok(())
    }
}

pub(super) fn verify_in_module(ir: &Ir, op: Op) -> Result<()> {
    if op.parent(ir).is_some_and(|parent| !is_module(ir, parent)) {
        return Err(op.error(ir, "must appear at the module level"));
    }
    Ok(())
}
