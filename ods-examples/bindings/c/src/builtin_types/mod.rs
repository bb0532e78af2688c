//! The builtin types.

/// Declares the test, the identifier and the name of kinds of builtin type.
macro_rules! type_kinds {
    ($($name:literal: $is:ident, $id:ident, $get_name:ident;)*) => {
        export! {$(
            fn $is(ty: MlirType) -> bool { crate::ir::type_id(ty.get()) == $id() }
            fn $id() -> MlirTypeID { MlirTypeID::named(concat!("!builtin.", $name)) }
            fn $get_name() -> MlirStringRef { concat!("builtin.", $name).into() }
        )*}
    };
}

mod scalars;
mod shaped;

use opdef::types::{FunctionType, TupleType, TypeKind};
use opdef::{Str, Type, TypeView};

use crate::prelude::*;

impl MlirType {
    /// The type as a `V`, which it must be.
    pub(crate) fn view<V: TypeView>(self) -> V {
        self.get().cast().unwrap_or_else(|| misuse!("'{}' is another kind of type", self.get()))
    }

    fn opaque_parts(self) -> (Str, Str) {
        let TypeKind::Opaque { dialect, data } = self.get().kind() else { misuse!("'{}' is not opaque", self.get()) };
        (dialect, data)
    }
}

impl MlirLocation {
    /// The handle of `ty`, or null after a diagnostic here if it is invalid.
    pub(crate) fn checked(self, ty: impl Into<Type>) -> MlirType {
        let (context, location) = self.open();
        context.wrap_optional(context.report(location, ty.into().verified()))
    }
}

type_kinds! {
    "tuple": mlirTypeIsATuple, mlirTupleTypeGetTypeID, mlirTupleTypeGetName;
    "function": mlirTypeIsAFunction, mlirFunctionTypeGetTypeID, mlirFunctionTypeGetName;
    "opaque": mlirTypeIsAOpaque, mlirOpaqueTypeGetTypeID, mlirOpaqueTypeGetName;
}

export!(
    fn mlirTupleTypeGet(context: MlirContext, length: isize, types: Const<MlirType>) -> MlirType {
        context.object().wrap(TupleType::new(&types.targets(length)))
    }

    fn mlirTupleTypeGetNumTypes(ty: MlirType) -> isize {
        count(ty.view::<TupleType>().types())
    }

    fn mlirTupleTypeGetType(ty: MlirType, position: isize) -> MlirType {
        ty.wrap(at(ty.view::<TupleType>().types(), position))
    }

    fn mlirFunctionTypeGet(
        context: MlirContext,
        num_inputs: isize,
        inputs: Const<MlirType>,
        num_results: isize,
        results: Const<MlirType>,
    ) -> MlirType {
        context.object().wrap(FunctionType::new(&inputs.targets(num_inputs), &results.targets(num_results)))
    }

    fn mlirFunctionTypeGetNumInputs(ty: MlirType) -> isize {
        count(ty.view::<FunctionType>().inputs())
    }

    fn mlirFunctionTypeGetNumResults(ty: MlirType) -> isize {
        count(ty.view::<FunctionType>().results())
    }

    fn mlirFunctionTypeGetInput(ty: MlirType, position: isize) -> MlirType {
        ty.wrap(at(ty.view::<FunctionType>().inputs(), position))
    }

    fn mlirFunctionTypeGetResult(ty: MlirType, position: isize) -> MlirType {
        ty.wrap(at(ty.view::<FunctionType>().results(), position))
    }

    /// A type of a dialect that is not registered, kept as text.
    fn mlirOpaqueTypeGet(context: MlirContext, dialect: MlirStringRef, data: MlirStringRef) -> MlirType {
        context.object().wrap(Type::opaque(dialect.intern(), data.intern()))
    }

    fn mlirOpaqueTypeGetDialectNamespace(ty: MlirType) -> MlirStringRef {
        ty.opaque_parts().0.into()
    }

    fn mlirOpaqueTypeGetData(ty: MlirType) -> MlirStringRef {
        ty.opaque_parts().1.into()
    }
);
