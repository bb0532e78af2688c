//! Global variables, and their addresses.

use opdef::attributes::{ArrayAttr, SymbolRefAttr};
use opdef::prelude::*;

use super::constant::string_type;
use super::keywords::{attr_dict, keyword_or, parse_comdat, print_comdat, print_unless};
use super::linking::{verify_comdat, verify_in_module};
use crate::constraints::{AddressSpace, Pointer, VariableExpressions};
use crate::types::{is, is_compatible_outer};
use crate::{
    AliasOp, ArrayType, FuncOp, IFuncOp, LabelType, Linkage, MetadataType, PointerType, ReturnOp, TargetExtType,
    TokenType, UnnamedAddr, Visibility, VoidType, ZeroAttr,
};

/// A variable or a constant that lives as long as the program. Its first value is an attribute, or what its region
/// returns. With neither, another module defines it.
///
/// ```mlir
/// llvm.mlir.global private constant @greeting("hello\00")
/// llvm.mlir.global internal @cursor() : !llvm.ptr {
///   %start = llvm.mlir.addressof @greeting : !llvm.ptr
///   llvm.return %start : !llvm.ptr
/// }
/// ```
#[op(name = "mlir.global", traits = [IsolatedFromAbove, SingleBlockImplicitTerminator<ReturnOp>, Symbol], interfaces = [SymbolUser])]
pub struct GlobalOp {
    global_type: Attr<TypeAttr>,
    /// Whether it never changes.
    #[name = "constant"]
    is_constant: Flag,
    sym_name: Attr<StrAttr>,
    linkage: Attr<Linkage>,
    /// Promises that the definition is in the same shared library.
    dso_local: Flag,
    /// Whether each thread has its own.
    #[name = "thread_local_"]
    is_thread_local: Flag,
    /// Whether something outside the program may set it before that starts.
    externally_initialized: Flag,
    /// The first value, as `llvm.mlir.constant` takes it.
    value: Option<Attr<AnyAttr>>,
    alignment: Option<Attr<I64Attr>>,
    #[default = 0]
    addr_space: Attr<AddressSpace>,
    unnamed_addr: Option<Attr<UnnamedAddr>>,
    /// Where in the object file it goes.
    section: Option<Attr<StrAttr>>,
    /// The `llvm.comdat_selector` of its group.
    comdat: Option<Attr<SymbolRefAttr>>,
    /// The variables of the source that it holds.
    dbg_exprs: Option<Attr<VariableExpressions>>,
    #[name = "visibility_"]
    #[default = Visibility::Default]
    link_visibility: Attr<Visibility>,
    /// Attributes of LLVM IR, each a name or a pair of a name and a value.
    target_specific_attrs: Option<Attr<ArrayAttr>>,
    /// Computes the first value, from constants alone.
    initializer: Region,
}

impl Syntax for GlobalOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parse_linker_keywords(p, state);
        if p.eat("constant") {
            state.set_attr("constant", Attribute::unit());
        }
        state.set_attr("sym_name", p.symbol_name()?);
        p.expect("(")?;
        if !p.eat(")") {
            state.set_attr("value", p.attribute()?);
            p.expect(")")?;
        }
        parse_comdat(p, state)?;
        attr_dict(p, state)?;

        let types = if p.at(":") { p.colon_types()? } else { Vec::new() };
        let (ty, initializer) = match (types.as_slice(), state.attr("value").and_then(Attribute::as_str)) {
            (&[ty], _) => (ty, p.optional_region(&[])?),
            ([], Some(text)) => (string_type(text), None),
            ([], None) => return Err(p.error_at(p.name_location(), "type can only be omitted for string globals")),
            _ => return Err(p.error_at(p.name_location(), "expected zero or one type")),
        };
        state.set_attr("global_type", ty).add_region(initializer.unwrap_or_else(|| p.empty_region()));
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        print_linker_keywords(ir, *self, p);
        p.text(if self.is_constant(ir) { " constant " } else { " " }).symbol_name(self.sym_name(ir)).text("(");
        let value = self.value(ir);
        if let Some(value) = value {
            p.attribute(value);
        }
        print_comdat(p.text(")"), self.comdat_attr(ir));
        let spelled = ["sym_name", "global_type", "constant", "value", "comdat"];
        p.attr_dict(*self, &[&spelled[..], &LINKER_KEYWORDS].concat());
        if value.and_then(Attribute::as_str).is_some() {
            return;
        }
        p.text(" : ").ty(self.global_type(ir));
        if !self.initializer(ir).is_empty(ir) {
            p.text(" ").region(self.initializer(ir), RegionStyle::BODY);
        }
    }
}

/// The attributes that [`parse_linker_keywords`] sets.
pub(super) const LINKER_KEYWORDS: [&str; 4] = ["linkage", "visibility_", "thread_local_", "unnamed_addr"];

/// `internal hidden thread_local unnamed_addr`, of which each word may be missing.
pub(super) fn parse_linker_keywords(p: &mut OpParser<'_>, state: &mut OpState) {
    state.set_attr("linkage", keyword_or(p, Linkage::External));
    state.set_attr("visibility_", keyword_or(p, Visibility::Default));
    if p.eat("thread_local") {
        state.set_attr("thread_local_", Attribute::unit());
    }
    state.set_attr("unnamed_addr", keyword_or(p, UnnamedAddr::None));
}

pub(super) fn print_linker_keywords(ir: &Ir, op: Op, p: &mut OpPrinter<'_>) {
    let [linkage, visibility, thread_local, unnamed] = LINKER_KEYWORDS.map(|name| op.attr(ir, name));
    p.text(" ").text(linkage.and_then(Linkage::read).unwrap_or(Linkage::External).keyword());
    print_unless(p, visibility.and_then(Visibility::read).unwrap_or(Visibility::Default), Visibility::Default);
    if thread_local.is_some() {
        p.text(" thread_local");
    }
    print_unless(p, unnamed.and_then(UnnamedAddr::read).unwrap_or(UnnamedAddr::None), UnnamedAddr::None);
}

/// Whether a global or an alias may have the type `ty`.
pub(super) fn can_be_global(ty: Type) -> bool {
    is_compatible_outer(ty)
        && !(is::<VoidType>(ty) || is::<TokenType>(ty) || is::<MetadataType>(ty) || is::<LabelType>(ty))
}

/// Whether `op` is one that globals may stand in.
pub(super) fn is_module(ir: &Ir, op: Op) -> bool {
    op.has_trait::<SymbolTable>(ir) && op.has_trait::<IsolatedFromAbove>(ir)
}

/// The op that `name` stands for in the module around `user`.
pub(super) fn lookup_global(ir: &Ir, symbols: &mut SymbolTables, user: Op, name: Str) -> Option<Op> {
    let module = std::iter::successors(user.parent(ir), |op| op.parent(ir)).find(|&op| is_module(ir, op))?;
    symbols.lookup(ir, module, name)
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.global_type(ir);
        let value = self.value(ir);
        if !can_be_global(ty) {
            return Err(self.error(ir, "expects type to be a valid element type for an LLVM global"));
        }
        verify_in_module(ir, *self)?;
        if value.and_then(Attribute::as_str).is_some_and(|text| string_type(text) != ty) {
            return Err(self.error(ir, "requires an i8 array type of the length equal to that of the string attribute"));
        }
        if let Some(target) = ty.cast::<TargetExtType>() {
            if !target.has_zero() {
                return Err(self.error(ir, "this target extension type cannot be used in a global"));
            }
            if value.is_some() {
                let message = "global with target extension type can only be initialized with zero-initializer";
                return Err(self.error(ir, message));
            }
        }
        match self.linkage(ir) {
            Linkage::Common if value.is_some_and(|value| !is_zero(value)) => {
                return Err(self.error(ir, "expected zero value for 'common' linkage"));
            }
            Linkage::Appending if !is::<ArrayType>(ty) => {
                return Err(self.error(ir, "expected array type for 'appending' linkage"));
            }
            _ => {}
        }
        if self.alignment(ir).is_some_and(|alignment| !alignment.cast_unsigned().is_power_of_two()) {
            return Err(self.plain_error(ir, "alignment attribute is not a power of 2"));
        }
        Ok(())
    }
}

impl SymbolUser for GlobalOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        verify_comdat(ir, symbols, **self, self.comdat(ir))
    }
}

fn is_zero(value: Attribute) -> bool {
    if let Some(elements) = value.cast::<DenseElementsAttr>() {
        elements.stored_elements().all(is_zero)
    } else if let Some(array) = value.cast::<ArrayAttr>() {
        opdef::stack::grow(|| array.elements().iter().copied().all(is_zero))
    } else {
        value.is::<ZeroAttr>()
            || value.cast::<IntegerAttr>().is_some_and(|integer| integer.value().is_zero())
            || value.cast::<FloatAttr>().is_some_and(|float| float.value().is_zero())
    }
}

impl VerifyRegions for GlobalOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let Some(block) = self.initializer(ir).entry(ir) else { return Ok(()) };
        let needed = self.global_type(ir);
        let found = initializer_type(ir, *self, block)?;
        if found != needed {
            let message = format!("initializer region type '{found}' does not match global type '{needed}'");
            return Err(self.error(ir, message));
        }
        if let Some(op) = block.ops(ir).find(|op| !op.is_effect_free(ir)) {
            return Err(op.plain_error(ir, "ops with side effects not allowed in global initializers"));
        }
        if self.value(ir).is_some() {
            return Err(self.error(ir, "cannot have both initializer value and region"));
        }
        Ok(())
    }
}

/// The type of what the initializer `block` of `op` returns.
pub(super) fn initializer_type(ir: &Ir, op: Op, block: Block) -> Result<Type> {
    let returned = block.last_op(ir).and_then(|last| last.operand_types(ir).next());
    returned.ok_or_else(|| op.error(ir, "initializer region cannot return void"))
}

/// The address of a global, a function or an alias.
#[op(
    name = "mlir.addressof",
    traits = [Pure, ConstantLike],
    interfaces = [SymbolUser],
    format = "$global_name attr-dict `:` type($res)"
)]
pub struct AddressOfOp {
    global_name: Attr<FlatSymbolRefAttr>,
    res: OpResult<Pointer>,
}

impl Fold for AddressOfOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.global_name_attr(ir).into())
    }
}

impl SymbolUser for AddressOfOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let symbol = lookup_global(ir, symbols, **self, self.global_name(ir));
        let address_space = match symbol {
            Some(symbol) if let Some(global) = symbol.cast::<GlobalOp>(ir) => global.addr_space(ir).cast_unsigned(),
            Some(symbol) if let Some(alias) = symbol.cast::<AliasOp>(ir) => {
                alias.aliasee(ir).and_then(|it| it.ty(ir).cast::<PointerType>()).unwrap_or_default().address_space
            }
            Some(symbol) if symbol.is::<FuncOp>(ir) || symbol.is::<IFuncOp>(ir) => return Ok(()),
            _ => {
                let ops = "'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'";
                return Err(self.error(ir, format_args!("must reference a global defined by {ops}")));
            }
        };
        if self.res_type(ir).address_space != address_space {
            let message = "pointer address space must match address space of the referenced global or alias";
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}
