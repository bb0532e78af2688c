//! A tool like `mlir-opt`, with every dialect of opdef.

#![forbid(unsafe_code)]

use opdef::Driver;

/// The driver of `opdef-opt`. Add to it to make a tool that knows more.
pub fn driver() -> Driver {
    let driver = opdef_irdl::add_flags(Driver::new());
    let driver = opdef_bytecode::add_flags(driver);
    let driver = opdef_llvm_ir::add_flags(driver);
    opdef_interpret::add_flags(driver)
        .version(env!("CARGO_PKG_VERSION"))
        .dialect(opdef_affine::Affine)
        .dialect(opdef_arith::Arith)
        .dialect(opdef_index::IndexDialect)
        .dialect(opdef_math::Math)
        .dialect(opdef_cf::Cf)
        .dialect(opdef_func::Func)
        .dialect(opdef_llvm::Llvm)
        .dialect(opdef_pdl::Pdl)
        .dialect(opdef_pdl_interp::PdlInterp)
        .dialect(opdef_scf::Scf)
        .dialect(opdef_memref::MemRef)
        .dialect(opdef_transform::Transform)
        .dialect(opdef_transform_forms::SampleForms)
        .dialect(opdef_transform_pdl::PdlExtension)
        .dialect(opdef_tensor::Tensor)
        .dialect(opdef_ub::Ub)
        .setup(opdef_dataflow::register)
        .setup(opdef_meanings::register)
        .setup(opdef_slots::register)
        .setup(opdef_to_llvm::register)
        .after_passes(opdef_transform_forms::write_counts)
}

#[cfg(doctest)]
mod pages;
