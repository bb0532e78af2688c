//! Buffers that live as long as the program.

use opdef::prelude::*;
use opdef::types::{MemRefType, RankedTensorType};

use crate::ensure;

/// A memref type, as an attribute.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "memref type attribute")]
pub struct MemRefTypeAttr(TypeAttrOf<AnyMemRef>);

/// Defines a named buffer of a static shape or, without `=`, declares one that is defined elsewhere.
///
/// ```mlir
/// memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>
/// memref.global @heap : memref<4096xi8> = uninitialized {alignment = 64}
/// memref.global @errno : memref<i32>
/// ```
#[op(
    traits = [Symbol],
    format = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` \
              custom<TypeAndInitialValue>($type, $initial_value) attr-dict"
)]
pub struct GlobalOp {
    sym_name: Attr<SymbolNameAttr>,
    sym_visibility: Option<Attr<StrAttr>>,
    #[name = "type"]
    ty: Attr<MemRefTypeAttr>,
    /// The elements, or `unit` if they start undefined. A declaration has none.
    initial_value: Option<Attr<AnyAttr>>,
    /// Whether writing to the buffer is undefined.
    constant: Flag,
    /// A number of bytes that divides the buffer's address.
    alignment: Option<Attr<IntValidAlignment<I64Attr>>>,
}

fn static_memref(ty: Type) -> Result<MemRefType, String> {
    let memref = ty.cast().filter(|ty: &MemRefType| ty.shaped().has_static_shape());
    memref.ok_or_else(|| format!("type should be static shaped memref, but got '{ty}'"))
}

/// `memref<2xi32>`, alone or followed by `= uninitialized` or `= dense<..>`.
struct TypeAndInitialValue;

impl Directive for TypeAndInitialValue {
    type Params = (Attribute, Option<Attribute>);

    fn parse(p: &mut OpParser) -> Result<Self::Params> {
        let ty = p.ty()?;
        let memref = static_memref(ty).map_err(|message| p.error_at(p.name_location(), message))?;
        if !p.eat("=") {
            return Ok((ty.into(), None));
        }
        if p.eat("uninitialized") {
            return Ok((ty.into(), Some(Attribute::unit())));
        }
        let value = p.attribute_of(RankedTensorType::new(memref.shape(), memref.element()).into())?;
        if !value.is::<ElementsAttr>() {
            return Err(p.error_at(p.name_location(), "initial value should be a unit or elements attribute"));
        }
        Ok((ty.into(), Some(value)))
    }

    fn print(p: &mut OpPrinter, (ty, value): Printed<Self::Params>) {
        p.attribute(ty);
        match value {
            Some(value) if value == Attribute::unit() => p.text(" = uninitialized"),
            Some(value) => p.text(" = ").attribute_without_type(value),
            None => p,
        };
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = static_memref(self.ty(ir).into()).map_err(|message| self.error(ir, message))?;
        let Some(value) = self.initial_value(ir).filter(|&value| value != Attribute::unit()) else { return Ok(()) };
        let Some(found) = value.cast().map(ElementsAttr::ty) else {
            return Err(
                self.error(ir, format_args!("initial value should be a unit or elements attribute, but got {value}"))
            );
        };
        let element = ty.element();
        let other = found.element();
        ensure!(
            element == other,
            self,
            ir,
            "initial value element expected to be of type '{element}', but was of type '{other}'"
        );
        let list = |shape: &[i64]| shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        ensure!(
            ty.shape() == found.shape(),
            self,
            ir,
            "initial value shape expected to be {} but was {}",
            list(ty.shape()),
            list(found.shape())
        );
        Ok(())
    }
}

/// Returns the buffer of a [`GlobalOp`].
///
/// ```mlir
/// memref.global "private" @counter : memref<i64> = dense<0>
///
/// func.func @current() -> i64 {
///   %counter = memref.get_global @counter : memref<i64>
///   %value = memref.load %counter[] : memref<i64>
///   return %value : i64
/// }
/// ```
#[op(traits = [Pure], interfaces = [SymbolUser], format = "$name `:` type($result) attr-dict")]
pub struct GetGlobalOp {
    #[name = "name"]
    global: Attr<FlatSymbolRefAttr>,
    result: OpResult<AnyStaticShapeMemRef>,
}

impl SymbolUser for GetGlobalOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let name = self.global(ir);
        let global = symbols.resolve(ir, **self, FlatSymbolRefAttr::new(name)).and_then(|op| op.cast::<GlobalOp>(ir));
        let global =
            global.ok_or_else(|| self.error(ir, format_args!("'{name}' does not reference a valid global memref")))?;
        let own: Type = self.result_type(ir).into();
        let other: Type = global.ty(ir).into();
        ensure!(
            own == other,
            self,
            ir,
            "result type '{own}' does not match type '{other}' of the global memref @{name}"
        );
        Ok(())
    }
}
