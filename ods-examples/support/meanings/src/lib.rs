//! What the ops of func, arith, math, index, cf, scf, ub, memref, tensor and affine compute, for [`opdef_interpret`].
//!
//! The meanings stand apart from the dialects, so that they cannot share a mistake with a folder, and so that a
//! dialect's build does not pay for them.
//!
//! ```
//! use opdef::{Context, Ir};
//! use opdef_interpret::{Datum, Machine};
//!
//! let mut context = Context::new();
//! opdef_meanings::register(&mut context);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("func.func @second(%a: index, %b: index) -> index { return %b : index }", "a.mlir")?;
//!
//! let function = module.lookup_symbol(&ir, "second".into()).unwrap();
//! let results = Machine::new(&ir).call(function, vec![Datum::index(1), Datum::index(2)])?;
//! assert_eq!(results, [Datum::index(2)]);
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod affine;
mod arith;
mod builtin;
mod cf;
mod combine;
mod func;
mod index;
mod math;
mod memref;
mod scf;
mod tensor;
mod ub;

use opdef::definition::TypedOp;
use opdef::{Context, Ir};
use opdef_interpret::{Flow, Machine, Meanings, Outcome};

/// Adds the ten dialects to `context`, with the meanings of their ops.
pub fn register(context: &mut Context) {
    context
        .register(opdef_affine::Affine)
        .register(opdef_arith::Arith)
        .register(opdef_cf::Cf)
        .register(opdef_func::Func)
        .register(opdef_index::IndexDialect)
        .register(opdef_math::Math)
        .register(opdef_memref::MemRef)
        .register(opdef_scf::Scf)
        .register(opdef_tensor::Tensor)
        .register(opdef_ub::Ub);

    let meanings = Meanings::of(context);
    affine::add(meanings);
    arith::add(meanings);
    builtin::add(meanings);
    cf::add(meanings);
    func::add(meanings);
    index::add(meanings);
    math::add(meanings);
    memref::add(meanings);
    scf::add(meanings);
    tensor::add(meanings);
    ub::add(meanings);
}

/// The meaning of a terminator that hands its operands to the op around it.
fn exit<O: TypedOp>(op: O, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    Ok(Flow::Exit(machine.get_all(op.operands(ir))?))
}
