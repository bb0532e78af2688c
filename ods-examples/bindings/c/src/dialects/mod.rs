//! The dialects of the library.

/// Declares the function that returns a dialect's handle.
macro_rules! dialect_handle {
    ($name:literal, $get:ident) => {
        export! {
            fn $get() -> crate::ir::MlirDialectHandle { crate::dialects::handle_of($name) }
        }
    };
}

/// Declares the test, the identifier and the name of a dialect's types.
macro_rules! dialect_types {
    ($($view:ty: $is:ident, $id:ident, $get_name:ident;)*) => {
        export! {$(
            fn $is(ty: MlirType) -> bool { ty.get().is::<$view>() }
            fn $id() -> MlirTypeID { MlirTypeID::of(<$view as opdef::parametric::Parametric>::DEF) }
            fn $get_name() -> MlirStringRef { crate::dialects::name_of::<$view>() }
        )*}
    };
}

mod func;
mod irdl;
mod llvm;
mod pdl;
mod transform;

use opdef::Str;
use opdef::parametric::Parametric;

use crate::ir::{MlirDialectHandle, MlirDialectRegistry};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(crate) name: &'static str,
    pub(crate) register: fn(&mut opdef::Context),
}

macro_rules! dialects {
    ($($dialect:path $(| $extension:path)?,)*) => {
        /// Each comes after those that it depends on.
        pub(crate) const DIALECTS: &[Dialect] = &[$(Dialect {
            name: <$dialect as opdef::Dialect>::NAME,
            register: |context| _ = context.register($dialect)$(.register($extension))?,
        }),*];
    };
}

dialects! {
    opdef_ub::Ub,
    opdef_arith::Arith,
    opdef_cf::Cf,
    opdef_func::Func,
    opdef_index::IndexDialect,
    opdef_math::Math,
    opdef_memref::MemRef,
    opdef_scf::Scf,
    opdef_affine::Affine,
    opdef_tensor::Tensor,
    opdef_llvm::Llvm,
    opdef_irdl::Irdl,
    opdef_pdl::Pdl,
    opdef_pdl_interp::PdlInterp,
    opdef_transform::Transform | opdef_transform_pdl::PdlExtension,
}

fn handle_of(name: &str) -> MlirDialectHandle {
    MlirDialectHandle::all().find(|handle| handle.dialect().name == name).expect("the dialect is listed")
}

fn name_of<P: Parametric>() -> MlirStringRef {
    Str::new(format!("{}.{}", P::DEF.dialect, P::DEF.mnemonic)).into()
}

mod affine {
    dialect_handle!("affine", mlirGetDialectHandle__affine__);
}

mod arith {
    dialect_handle!("arith", mlirGetDialectHandle__arith__);
    passes! {
        mlirRegisterArithPasses: "arith-expand" mlirCreateArithArithExpandOpsPass, mlirRegisterArithArithExpandOpsPass;
    }
}

mod cf {
    dialect_handle!("cf", mlirGetDialectHandle__cf__);
}

mod index {
    dialect_handle!("index", mlirGetDialectHandle__index__);
}

mod math {
    dialect_handle!("math", mlirGetDialectHandle__math__);
}

mod memref {
    dialect_handle!("memref", mlirGetDialectHandle__memref__);
    passes! {
        mlirRegisterMemRefPasses:
        "expand-strided-metadata" mlirCreateMemRefExpandStridedMetadataPass,
            mlirRegisterMemRefExpandStridedMetadataPass;
    }
}

mod pdl_interp {
    dialect_handle!("pdl_interp", mlirGetDialectHandle__pdl_interp__);
}

mod scf {
    dialect_handle!("scf", mlirGetDialectHandle__scf__);
}

mod tensor {
    dialect_handle!("tensor", mlirGetDialectHandle__tensor__);
}

mod ub {
    dialect_handle!("ub", mlirGetDialectHandle__ub__);
}

export!(
    fn mlirRegisterAllDialects(registry: MlirDialectRegistry) {
        lock(&registry.object()).extend(MlirDialectHandle::all())
    }

    /// Lets the text of a pipeline name any pass.
    fn mlirRegisterAllPasses() {
        crate::pass::register(crate::pass::all_passes())
    }

    /// The library translates nothing to LLVM IR, so this only checks its argument. Bindings call it on every context.
    fn mlirRegisterAllLLVMTranslations(context: MlirContext) {
        context.object();
    }
);
