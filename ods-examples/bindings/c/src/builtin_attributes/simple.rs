//! The attributes that have no elements of a shaped type.

use std::ffi::{c_char, c_int};
use std::sync::Mutex;

use opdef::affine::{AffineMap, IntegerSet};
use opdef::attributes::{
    ArrayAttr, AttrKind, BoolAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, StridedLayoutAttr, StringAttr,
    SymbolRefAttr,
};
use opdef::{Attribute, Diagnostic, Dictionary, Location, Str, Type};

use crate::affine::{MlirAffineMap, MlirIntegerSet};
use crate::prelude::*;

impl MlirAttribute {
    fn opaque_parts(self) -> (Str, Str) {
        let AttrKind::Opaque { dialect, data, .. } = self.get().kind() else { self.wrong_kind() };
        (dialect, data)
    }
}

attr_kinds! {
    "unit": mlirAttributeIsAUnit, mlirUnitAttrGetTypeID, mlirUnitAttrGetName;
    "integer": mlirAttributeIsAInteger, mlirIntegerAttrGetTypeID, mlirIntegerAttrGetName;
    "float": mlirAttributeIsAFloat, mlirFloatAttrGetTypeID, mlirFloatAttrGetName;
    "string": mlirAttributeIsAString, mlirStringAttrGetTypeID, mlirStringAttrGetName;
    "type": mlirAttributeIsAType, mlirTypeAttrGetTypeID, mlirTypeAttrGetName;
    "array": mlirAttributeIsAArray, mlirArrayAttrGetTypeID, mlirArrayAttrGetName;
    "dictionary": mlirAttributeIsADictionary, mlirDictionaryAttrGetTypeID, mlirDictionaryAttrGetName;
    "symbol_ref": mlirAttributeIsASymbolRef, mlirSymbolRefAttrGetTypeID, mlirSymbolRefAttrGetName;
    "affine_map": mlirAttributeIsAAffineMap, mlirAffineMapAttrGetTypeID, mlirAffineMapAttrGetName;
    "integer_set": mlirAttributeIsAIntegerSet, mlirIntegerSetAttrGetTypeID, mlirIntegerSetAttrGetName;
    "strided_layout": mlirAttributeIsAStridedLayout, mlirStridedLayoutAttrGetTypeID, mlirStridedLayoutAttrGetName;
    "opaque": mlirAttributeIsAOpaque, mlirOpaqueAttrGetTypeID, mlirOpaqueAttrGetName;
}

export!(
    fn mlirAttributeGetNull() -> MlirAttribute {
        MlirAttribute::default()
    }

    fn mlirAttributeIsALocation(attr: MlirAttribute) -> bool {
        attr.get().is::<Location>()
    }

    fn mlirUnitAttrGet(context: MlirContext) -> MlirAttribute {
        context.object().wrap(Attribute::unit())
    }

    /// An attribute that holds another and equals no other. The spelling is MLIR's.
    fn mlirDisctinctAttrCreate(referenced: MlirAttribute) -> MlirAttribute {
        // The runtime never frees one and has no table of them, so a leak checker would take it for lost.
        static MADE: Mutex<Vec<Attribute>> = Mutex::new(Vec::new());
        let distinct = Attribute::distinct(referenced.get());
        lock(&MADE).push(distinct);
        referenced.wrap(distinct)
    }

    /// The value wraps to the width of the type.
    fn mlirIntegerAttrGet(ty: MlirType, value: i64) -> MlirAttribute {
        require!(ty.get().is_int_or_index(), "an integer cannot have the type '{}'", ty.get());
        ty.wrap(Attribute::integer(ty.get(), value))
    }

    /// This and the next extend the sign.
    fn mlirIntegerAttrGetValueInt(attr: MlirAttribute) -> i64 {
        attr.view::<IntegerAttr>().value().low_i64()
    }

    fn mlirIntegerAttrGetValueSInt(attr: MlirAttribute) -> i64 {
        attr.view::<IntegerAttr>().value().low_i64()
    }

    fn mlirIntegerAttrGetValueUInt(attr: MlirAttribute) -> u64 {
        attr.view::<IntegerAttr>().value().low_u64()
    }

    /// Whether it is an integer of type `i1`.
    fn mlirAttributeIsABool(attr: MlirAttribute) -> bool {
        attr.get().is::<BoolAttr>()
    }

    fn mlirBoolAttrGet(context: MlirContext, value: c_int) -> MlirAttribute {
        context.object().wrap(value != 0)
    }

    fn mlirBoolAttrGetValue(attr: MlirAttribute) -> bool {
        attr.view()
    }

    /// The value is rounded to the type.
    fn mlirFloatAttrDoubleGet(context: MlirContext, ty: MlirType, value: f64) -> MlirAttribute {
        require!(ty.get().is_float(), "a float cannot have the type '{}'", ty.get());
        context.object().wrap(Attribute::float(ty.get(), value))
    }

    /// Returns null after a diagnostic if the type is no float type.
    fn mlirFloatAttrDoubleGetChecked(location: MlirLocation, ty: MlirType, value: f64) -> MlirAttribute {
        let (context, location) = location.open();
        if ty.get().is_float() {
            return context.wrap(Attribute::float(ty.get(), value));
        }
        context.emit(Diagnostic::error(location, "expected floating point type"));
        MlirAttribute::default()
    }

    fn mlirFloatAttrGetValueDouble(attr: MlirAttribute) -> f64 {
        attr.view::<FloatAttr>().value().to_f64()
    }

    fn mlirStringAttrGet(context: MlirContext, text: MlirStringRef) -> MlirAttribute {
        context.object().wrap(text.intern())
    }

    fn mlirStringAttrTypedGet(ty: MlirType, text: MlirStringRef) -> MlirAttribute {
        ty.wrap(StringAttr::typed(text.intern(), ty.get()))
    }

    fn mlirStringAttrGetValue(attr: MlirAttribute) -> MlirStringRef {
        attr.view::<Str>().into()
    }

    fn mlirTypeAttrGet(ty: MlirType) -> MlirAttribute {
        ty.wrap(ty.get())
    }

    fn mlirTypeAttrGetValue(attr: MlirAttribute) -> MlirType {
        attr.wrap(attr.view::<Type>())
    }

    fn mlirArrayAttrGet(context: MlirContext, length: isize, elements: Const<MlirAttribute>) -> MlirAttribute {
        context.object().wrap(Attribute::array(&elements.targets(length)))
    }

    fn mlirArrayAttrGetNumElements(attr: MlirAttribute) -> isize {
        count(attr.view::<ArrayAttr>().elements())
    }

    fn mlirArrayAttrGetElement(attr: MlirAttribute, position: isize) -> MlirAttribute {
        attr.wrap(at(attr.view::<ArrayAttr>().elements(), position))
    }

    /// The entries may come in any order, and are sorted by name.
    fn mlirDictionaryAttrGet(context: MlirContext, length: isize, entries: Const<MlirNamedAttribute>) -> MlirAttribute {
        context.object().wrap(Dictionary::new(entries.slice(length).iter().map(|named| named.entry())))
    }

    fn mlirDictionaryAttrGetNumElements(attr: MlirAttribute) -> isize {
        count(attr.view::<Dictionary>().entries())
    }

    fn mlirDictionaryAttrGetElement(attr: MlirAttribute, position: isize) -> MlirNamedAttribute {
        MlirNamedAttribute::new(&attr.context(), at(attr.view::<Dictionary>().entries(), position))
    }

    fn mlirDictionaryAttrGetElementByName(attr: MlirAttribute, name: MlirStringRef) -> MlirAttribute {
        attr.wrap_optional(attr.view::<Dictionary>().get(&name.text()))
    }

    /// Each of `nested` is a flat reference.
    fn mlirSymbolRefAttrGet(
        context: MlirContext,
        root: MlirStringRef,
        length: isize,
        nested: Const<MlirAttribute>,
    ) -> MlirAttribute {
        let nested: Vec<Str> =
            nested.slice(length).iter().map(|part| part.view::<FlatSymbolRefAttr>().name()).collect();
        context.object().wrap(SymbolRefAttr::new(root.intern(), &nested))
    }

    fn mlirSymbolRefAttrGetRootReference(attr: MlirAttribute) -> MlirStringRef {
        attr.view::<SymbolRefAttr>().root().into()
    }

    fn mlirSymbolRefAttrGetLeafReference(attr: MlirAttribute) -> MlirStringRef {
        attr.view::<SymbolRefAttr>().leaf().into()
    }

    fn mlirSymbolRefAttrGetNumNestedReferences(attr: MlirAttribute) -> isize {
        count(attr.view::<SymbolRefAttr>().nested())
    }

    fn mlirSymbolRefAttrGetNestedReference(attr: MlirAttribute, position: isize) -> MlirAttribute {
        attr.wrap(Attribute::symbol_ref(at(attr.view::<SymbolRefAttr>().nested(), position)))
    }

    /// Whether it is a reference with no nested part.
    fn mlirAttributeIsAFlatSymbolRef(attr: MlirAttribute) -> bool {
        attr.get().is::<FlatSymbolRefAttr>()
    }

    fn mlirFlatSymbolRefAttrGetName() -> MlirStringRef {
        "builtin.symbol_ref".into()
    }

    fn mlirFlatSymbolRefAttrGet(context: MlirContext, name: MlirStringRef) -> MlirAttribute {
        context.object().wrap(Attribute::symbol_ref(name.intern()))
    }

    fn mlirFlatSymbolRefAttrGetValue(attr: MlirAttribute) -> MlirStringRef {
        attr.view::<FlatSymbolRefAttr>().name().into()
    }

    fn mlirAffineMapAttrGet(map: MlirAffineMap) -> MlirAttribute {
        map.wrap(map.get())
    }

    fn mlirAffineMapAttrGetValue(attr: MlirAttribute) -> MlirAffineMap {
        attr.wrap(attr.view::<AffineMap>())
    }

    fn mlirIntegerSetAttrGet(set: MlirIntegerSet) -> MlirAttribute {
        set.wrap(set.get())
    }

    fn mlirIntegerSetAttrGetValue(attr: MlirAttribute) -> MlirIntegerSet {
        attr.wrap(attr.view::<IntegerSet>())
    }

    fn mlirStridedLayoutAttrGet(
        context: MlirContext,
        offset: i64,
        length: isize,
        strides: Const<i64>,
    ) -> MlirAttribute {
        context.object().wrap(StridedLayoutAttr::new(strides.slice(length), offset))
    }

    fn mlirStridedLayoutAttrGetOffset(attr: MlirAttribute) -> i64 {
        attr.view::<StridedLayoutAttr>().offset()
    }

    fn mlirStridedLayoutAttrGetNumStrides(attr: MlirAttribute) -> isize {
        count(attr.view::<StridedLayoutAttr>().strides())
    }

    fn mlirStridedLayoutAttrGetStride(attr: MlirAttribute, position: isize) -> i64 {
        at(attr.view::<StridedLayoutAttr>().strides(), position)
    }

    /// An attribute of a dialect that is not registered, kept as text.
    fn mlirOpaqueAttrGet(
        context: MlirContext,
        dialect: MlirStringRef,
        length: isize,
        data: Const<c_char>,
        ty: MlirType,
    ) -> MlirAttribute {
        let data = Str::new(data.cast::<u8>().slice(length));
        context.object().wrap(Attribute::opaque(dialect.intern(), data, ty.get()))
    }

    fn mlirOpaqueAttrGetDialectNamespace(attr: MlirAttribute) -> MlirStringRef {
        attr.opaque_parts().0.into()
    }

    fn mlirOpaqueAttrGetData(attr: MlirAttribute) -> MlirStringRef {
        attr.opaque_parts().1.into()
    }
);
