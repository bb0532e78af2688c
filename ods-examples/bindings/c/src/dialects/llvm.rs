//! The types of the `llvm` dialect.

use std::ffi::c_uint;

use opdef_llvm::{ArrayType, FuncType, PointerType, StructKind, StructType, VoidType};

use super::name_of;
use crate::prelude::*;

fn literal_struct(fields: Vec<opdef::Type>, is_packed: bool) -> StructType {
    StructType { fields, name: None, kind: if is_packed { StructKind::Packed } else { StructKind::Padded } }
}

dialect_handle!("llvm", mlirGetDialectHandle__llvm__);

dialect_types! {
    PointerType: mlirTypeIsALLVMPointerType, mlirLLVMPointerTypeGetTypeID, mlirLLVMPointerTypeGetName;
    StructType: mlirTypeIsALLVMStructType, mlirLLVMStructTypeGetTypeID, mlirLLVMStructTypeGetName;
}

export!(
    fn mlirLLVMPointerTypeGet(context: MlirContext, address_space: c_uint) -> MlirType {
        context.object().wrap(PointerType { address_space })
    }

    fn mlirLLVMPointerTypeGetAddressSpace(ty: MlirType) -> c_uint {
        ty.view::<PointerType>().address_space
    }

    fn mlirLLVMVoidTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(VoidType)
    }

    fn mlirLLVMVoidTypeGetName() -> MlirStringRef {
        name_of::<VoidType>()
    }

    fn mlirLLVMArrayTypeGet(element: MlirType, length: c_uint) -> MlirType {
        element.wrap(ArrayType { element: element.get(), len: length.into() })
    }

    fn mlirLLVMArrayTypeGetName() -> MlirStringRef {
        name_of::<ArrayType>()
    }

    fn mlirLLVMArrayTypeGetElementType(ty: MlirType) -> MlirType {
        ty.wrap(ty.view::<ArrayType>().element)
    }

    fn mlirLLVMFunctionTypeGet(
        result: MlirType,
        length: isize,
        inputs: Const<MlirType>,
        is_variadic: bool,
    ) -> MlirType {
        result.wrap(FuncType { result: result.get(), inputs: inputs.targets(length), is_variadic })
    }

    fn mlirLLVMFunctionTypeGetName() -> MlirStringRef {
        name_of::<FuncType>()
    }

    fn mlirLLVMFunctionTypeGetNumInputs(ty: MlirType) -> isize {
        count(&ty.view::<FuncType>().inputs)
    }

    fn mlirLLVMFunctionTypeGetInput(ty: MlirType, position: isize) -> MlirType {
        ty.wrap(at(&ty.view::<FuncType>().inputs, position))
    }

    fn mlirLLVMFunctionTypeGetReturnType(ty: MlirType) -> MlirType {
        ty.wrap(ty.view::<FuncType>().result)
    }

    /// A struct without a name.
    fn mlirLLVMStructTypeLiteralGet(
        context: MlirContext,
        length: isize,
        fields: Const<MlirType>,
        is_packed: bool,
    ) -> MlirType {
        context.object().wrap(literal_struct(fields.targets(length), is_packed))
    }

    /// Returns null after a diagnostic if the type is invalid.
    fn mlirLLVMStructTypeLiteralGetChecked(
        location: MlirLocation,
        length: isize,
        fields: Const<MlirType>,
        is_packed: bool,
    ) -> MlirType {
        location.checked(literal_struct(fields.targets(length), is_packed))
    }

    fn mlirLLVMStructTypeOpaqueGet(context: MlirContext, name: MlirStringRef) -> MlirType {
        context.object().wrap(StructType { fields: Vec::new(), name: Some(name.intern()), kind: StructKind::Opaque })
    }

    fn mlirLLVMStructTypeIsLiteral(ty: MlirType) -> bool {
        ty.view::<StructType>().name.is_none()
    }

    fn mlirLLVMStructTypeIsPacked(ty: MlirType) -> bool {
        ty.view::<StructType>().kind == StructKind::Packed
    }

    fn mlirLLVMStructTypeIsOpaque(ty: MlirType) -> bool {
        ty.view::<StructType>().kind == StructKind::Opaque
    }

    fn mlirLLVMStructTypeGetIdentifier(ty: MlirType) -> MlirStringRef {
        ty.view::<StructType>().name.unwrap_or_default().into()
    }

    fn mlirLLVMStructTypeGetNumElementTypes(ty: MlirType) -> isize {
        count(&ty.view::<StructType>().fields)
    }

    fn mlirLLVMStructTypeGetElementType(ty: MlirType, position: isize) -> MlirType {
        ty.wrap(at(&ty.view::<StructType>().fields, position))
    }
);

passes! {
    mlirRegisterLLVMPasses:
    "llvm-request-c-wrappers" mlirCreateLLVMLLVMRequestCWrappersPass, mlirRegisterLLVMLLVMRequestCWrappersPass;
}
