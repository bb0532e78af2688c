//! Symbols that stand for others.

use opdef::prelude::*;

use super::global::{
    LINKER_KEYWORDS, can_be_global, initializer_type, lookup_global, parse_linker_keywords, print_linker_keywords,
};
use super::keywords::{attr_dict, keyword_or, print_unless};
use crate::constraints::{AddressSpace, Pointer};
use crate::types::is;
use crate::{
    AddressOfOp, DsoLocalEquivalentAttr, FuncOp, GlobalOp, Linkage, PointerType, ReturnOp, UnnamedAddr, Visibility,
};

/// Another name for an address.
///
/// ```mlir
/// llvm.mlir.global @counter(0 : i32) : i32
/// llvm.mlir.alias external @old_counter : i32 {
///   %address = llvm.mlir.addressof @counter : !llvm.ptr
///   llvm.return %address : !llvm.ptr
/// }
/// ```
#[op(name = "mlir.alias", traits = [IsolatedFromAbove, SingleBlockImplicitTerminator<ReturnOp>, Symbol])]
pub struct AliasOp {
    /// The type of what lies at the address.
    alias_type: Attr<TypeAttr>,
    sym_name: Attr<StrAttr>,
    linkage: Attr<Linkage>,
    dso_local: Flag,
    #[name = "thread_local_"]
    is_thread_local: Flag,
    unnamed_addr: Option<Attr<UnnamedAddr>>,
    #[name = "visibility_"]
    #[default = Visibility::Default]
    link_visibility: Attr<Visibility>,
    /// Computes the address, from constants alone.
    initializer: Region<SizedRegion<1>>,
}

impl AliasOp {
    /// The address that the region returns.
    pub fn aliasee(self, ir: &Ir) -> Option<Value> {
        self.initializer(ir).entry(ir)?.last_op(ir)?.operands(ir).first().copied()
    }
}

impl Syntax for AliasOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parse_linker_keywords(p, state);
        state.set_attr("sym_name", p.symbol_name()?);
        attr_dict(p, state)?;
        let &[ty] = p.colon_types()?.as_slice() else {
            return Err(p.error_at(p.name_location(), "expected zero or one type"));
        };
        state.set_attr("alias_type", ty).add_region(p.region(&[])?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        print_linker_keywords(ir, *self, p);
        p.text(" ").symbol_name(self.sym_name(ir));
        p.attr_dict(*self, &[&["sym_name", "alias_type"][..], &LINKER_KEYWORDS].concat());
        p.text(" : ").ty(self.alias_type(ir)).text(" ").region(self.initializer(ir), RegionStyle::BODY);
    }
}

/// Whether the linkage is one that a definition made of another symbol may have.
fn is_plain(linkage: Linkage) -> bool {
    !matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak | Linkage::AvailableExternally)
}

const PLAIN_LINKAGES: &str = "available options: private, internal, linkonce, weak, linkonce_odr, weak_odr";

impl Verify for AliasOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if !can_be_global(self.alias_type(ir)) {
            return Err(self.error(ir, "expects type to be a valid element type for an LLVM global alias"));
        }
        let linkage = self.linkage(ir);
        if !is_plain(linkage) && linkage != Linkage::AvailableExternally {
            let options = format_args!("{PLAIN_LINKAGES}, external or available_externally");
            return Err(self.error(ir, format!("'{}' linkage not supported in aliases, {options}", linkage.keyword())));
        }
        Ok(())
    }
}

impl VerifyRegions for AliasOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let Some(block) = self.initializer(ir).entry(ir) else { return Ok(()) };
        if !initializer_type(ir, *self, block).is_ok_and(is::<PointerType>) {
            return Err(self.error(ir, "initializer region must always return a pointer"));
        }
        match block.ops(ir).find(|op| !op.is_effect_free(ir)) {
            Some(op) => Err(op.plain_error(ir, "ops with side effects are not allowed in alias initializers")),
            None => Ok(()),
        }
    }
}

/// A function whose address another, the resolver, returns when the program is loaded.
#[op(
    name = "mlir.ifunc",
    traits = [Symbol],
    interfaces = [SymbolUser],
    format = "custom<Keywords>($linkage, $visibility_, $unnamed_addr) $sym_name `:` $i_func_type `,`
              $resolver_type $resolver attr-dict"
)]
pub struct IFuncOp {
    sym_name: Attr<SymbolNameAttr>,
    /// The type of the function.
    i_func_type: Attr<TypeAttr>,
    resolver: Attr<FlatSymbolRefAttr>,
    /// The type of the resolver's address.
    resolver_type: Attr<TypeAttr>,
    linkage: Attr<Linkage>,
    dso_local: Flag,
    #[default = 0]
    address_space: Attr<AddressSpace>,
    #[default = UnnamedAddr::None]
    unnamed_addr: Attr<UnnamedAddr>,
    #[name = "visibility_"]
    #[default = Visibility::Default]
    link_visibility: Attr<Visibility>,
}

/// `internal hidden unnamed_addr`, of which each word may be missing.
struct Keywords;

impl Directive for Keywords {
    type Params = (Attribute, Option<Attribute>, Option<Attribute>);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let linkage = keyword_or(p, Linkage::External);
        let visibility = keyword_or(p, Visibility::Default);
        let unnamed = keyword_or(p, UnnamedAddr::None);
        Ok((linkage.into(), Some(visibility.into()), Some(unnamed.into())))
    }

    fn print(p: &mut OpPrinter<'_>, (linkage, visibility, unnamed): Printed<'_, Self::Params>) {
        p.text(Linkage::read(linkage).unwrap_or(Linkage::External).keyword());
        print_unless(p, visibility.and_then(Visibility::read).unwrap_or(Visibility::Default), Visibility::Default);
        print_unless(p, unnamed.and_then(UnnamedAddr::read).unwrap_or(UnnamedAddr::None), UnnamedAddr::None);
    }
}

impl Verify for IFuncOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let linkage = self.linkage(ir);
        if !is_plain(linkage) {
            let options = format_args!("{PLAIN_LINKAGES}, or external linkage");
            return Err(self.error(ir, format!("'{}' linkage not supported in ifuncs, {options}", linkage.keyword())));
        }
        Ok(())
    }
}

/// The symbol at the end of a chain of aliases that starts with `symbol`, unless the chain has none.
fn follow_aliases(ir: &Ir, symbols: &mut SymbolTables, mut symbol: Op) -> Option<Op> {
    let mut seen = std::collections::HashSet::new();
    while let Some(alias) = symbol.cast::<AliasOp>(ir) {
        if !seen.insert(symbol) {
            return None;
        }
        let address = alias.aliasee(ir)?.defined_by::<AddressOfOp>(ir)?;
        symbol = lookup_global(ir, symbols, symbol, address.global_name(ir))?;
    }
    Some(symbol)
}

impl SymbolUser for IFuncOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let named = lookup_global(ir, symbols, **self, self.resolver(ir));
        let resolver = named.and_then(|symbol| follow_aliases(ir, symbols, symbol)?.cast::<FuncOp>(ir));
        let complaint = match resolver {
            None => "must have a function resolver",
            Some(it) if it.is_external(ir) || it.linkage(ir) == Linkage::AvailableExternally => {
                "resolver must be a definition"
            }
            Some(it) if !is::<PointerType>(it.function_type(ir).result) => "resolver must return a pointer",
            _ if self.resolver_type(ir)
                != PointerType { address_space: self.address_space(ir).cast_unsigned() }.into() =>
            {
                "resolver has incorrect type"
            }
            _ => return Ok(()),
        };
        Err(self.error(ir, complaint))
    }
}

/// The address of a function that does what the named one does, and lies in the same shared library as this code.
#[op(
    name = "dso_local_equivalent",
    traits = [Pure, ConstantLike],
    interfaces = [SymbolUser],
    format = "$function_name attr-dict `:` type($res)"
)]
pub struct DSOLocalEquivalentOp {
    function_name: Attr<FlatSymbolRefAttr>,
    res: OpResult<Pointer>,
}

impl Fold for DSOLocalEquivalentOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(DsoLocalEquivalentAttr { sym: FlatSymbolRefAttr::new(self.function_name(ir)).into() }.into())
    }
}

impl SymbolUser for DSOLocalEquivalentOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let named = lookup_global(ir, symbols, **self, self.function_name(ir));
        let Some(named) = named.filter(|op| op.is::<FuncOp>(ir) || op.is::<AliasOp>(ir)) else {
            return Err(self.error(ir, "must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'"));
        };
        if follow_aliases(ir, symbols, named).is_some_and(|target| target.is::<GlobalOp>(ir)) {
            return Err(self.error(ir, "must reference an alias to a function"));
        }
        if named.attr(ir, "linkage") == Some(Linkage::ExternWeak.into()) {
            return Err(self.error(ir, "target function with 'extern_weak' linkage not allowed"));
        }
        Ok(())
    }
}
