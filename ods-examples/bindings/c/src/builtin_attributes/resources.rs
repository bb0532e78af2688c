//! Constants whose data is a resource.

use std::ffi::{c_int, c_void};

use opdef::Str;
use opdef::attributes::{AttrKind, Blob, Resource};
use opdef::types::ShapedType;

use super::number::{Number, to_bools, to_bytes};
use crate::prelude::*;

callbacks! {
    /// Releases the data of a resource.
    OpdefBlobDeleter(user_data: UserData, data: Const<c_void>, size: usize, alignment: usize);
}

impl MlirType {
    fn resource(self, name: MlirStringRef, alignment: usize, bytes: Vec<u8>) -> MlirAttribute {
        let ty: ShapedType = self.view();
        let alignment = u32::try_from(alignment).ok().filter(|alignment| alignment.is_power_of_two());
        let Some(alignment) = alignment else { misuse!("the alignment is no power of two") };
        let context = self.context();
        let resource = Resource::new(context.resource_name(name.intern()));
        resource.provide(Blob { alignment, bytes });
        context.wrap(resource.to_attr(ty))
    }

    fn resource_of<T: Number>(self, name: MlirStringRef, values: &[T]) -> MlirAttribute {
        let ty: ShapedType = self.view();
        T::expect_stores(ty.element());
        require!(ty.num_elements() == Some(values.len() as u64), "'{ty}' does not have {} elements", values.len());
        self.resource(name, T::SIZE, to_bytes(values))
    }
}

impl Context {
    /// A file has one blob for each name, so a second resource of one name gets a suffix.
    fn resource_name(&self, stem: Str) -> Str {
        let taken = &mut lock(&self.settings).resources;
        let mut name = stem;
        while taken.contains_key(&name) {
            let suffix = taken.entry(stem).or_default();
            *suffix += 1;
            name = Str::new([stem.bytes(), format!("_{suffix}").as_bytes()].concat());
        }
        taken.insert(name, 0);
        name
    }
}

impl MlirAttribute {
    fn resource_element<T: Number>(self, position: isize) -> T {
        let AttrKind::DenseResource { ty, resource } = self.get().kind() else { self.wrong_kind() };
        T::expect_stores(ty.element());
        let Some(blob) = resource.blob() else { misuse!("the resource '{}' has no data", resource.name()) };
        T::at(&blob.bytes, position)
    }
}

macro_rules! numbers {
    ($($number:ty: $get:ident, $value:ident;)*) => {
        export! {$(
            fn $get(ty: MlirType, name: MlirStringRef, length: isize, values: Const<$number>) -> MlirAttribute {
                ty.resource_of(name, values.slice(length))
            }
            fn $value(attr: MlirAttribute, position: isize) -> $number { attr.resource_element(position) }
        )*}
    };
}

export!(
    fn mlirAttributeIsADenseResourceElements(attr: MlirAttribute) -> bool {
        matches!(attr.get().kind(), AttrKind::DenseResource { .. })
    }

    fn mlirDenseResourceElementsAttrGetName() -> MlirStringRef {
        "builtin.dense_resource_elements".into()
    }

    /// Here and below, the data is copied, so a later change to it has no effect. `deleter` may be null, and is called
    /// when the context is destroyed.
    fn mlirUnmanagedDenseResourceElementsAttrGet(
        ty: MlirType,
        name: MlirStringRef,
        data: UserData,
        size: usize,
        alignment: usize,
        _is_mutable: bool,
        deleter: OpdefBlobDeleter,
        user_data: UserData,
    ) -> MlirAttribute {
        let attr = ty.resource(name, alignment, data.as_const().cast::<u8>().slice(size).to_vec());
        if let Some(deleter) = deleter {
            ty.context().on_destroy(move || deleter(user_data, data.as_const(), size, alignment));
        }
        attr
    }

    fn mlirUnmanagedDenseBoolResourceElementsAttrGet(
        ty: MlirType,
        name: MlirStringRef,
        length: isize,
        values: Const<c_int>,
    ) -> MlirAttribute {
        ty.resource_of(name, &to_bools(values.slice(length)))
    }

    fn mlirDenseBoolResourceElementsAttrGetValue(attr: MlirAttribute, position: isize) -> bool {
        attr.resource_element(position)
    }
);

numbers! {
    i8: mlirUnmanagedDenseInt8ResourceElementsAttrGet, mlirDenseInt8ResourceElementsAttrGetValue;
    u8: mlirUnmanagedDenseUInt8ResourceElementsAttrGet, mlirDenseUInt8ResourceElementsAttrGetValue;
    i16: mlirUnmanagedDenseInt16ResourceElementsAttrGet, mlirDenseInt16ResourceElementsAttrGetValue;
    u16: mlirUnmanagedDenseUInt16ResourceElementsAttrGet, mlirDenseUInt16ResourceElementsAttrGetValue;
    i32: mlirUnmanagedDenseInt32ResourceElementsAttrGet, mlirDenseInt32ResourceElementsAttrGetValue;
    u32: mlirUnmanagedDenseUInt32ResourceElementsAttrGet, mlirDenseUInt32ResourceElementsAttrGetValue;
    i64: mlirUnmanagedDenseInt64ResourceElementsAttrGet, mlirDenseInt64ResourceElementsAttrGetValue;
    u64: mlirUnmanagedDenseUInt64ResourceElementsAttrGet, mlirDenseUInt64ResourceElementsAttrGetValue;
    f32: mlirUnmanagedDenseFloatResourceElementsAttrGet, mlirDenseFloatResourceElementsAttrGetValue;
    f64: mlirUnmanagedDenseDoubleResourceElementsAttrGet, mlirDenseDoubleResourceElementsAttrGetValue;
}
