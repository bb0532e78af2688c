//! MLIR's `affine` dialect: loops, conditions and memory accesses whose indices are affine functions.
//!
//! Each map in it takes *dimensions*, which may vary with the loops around, and *symbols*, which may not.
//! [`is_valid_dim`] and [`is_valid_symbol`] have the rules. [`opdef::affine`] says what overflow in a map means.
//!
//! ```
//! use opdef::affine::AffineExpr;
//! use opdef::builtin::ModuleOp;
//! use opdef::prelude::*;
//! use opdef::types::MemRefType;
//! use opdef_affine::{Affine, ForOp, StoreOp, ValueMap};
//!
//! let mut context = Context::new();
//! context.register(Affine);
//! let mut ir = Ir::new(context);
//! let module = ModuleOp::create(&mut ir, Location::UNKNOWN);
//! let end = InsertPoint::End(module.body_block(&ir));
//! let mut builder = Builder::new(&mut ir, end, Location::UNKNOWN);
//!
//! let table = MemRefType::new(&[16], Type::INDEX);
//! let table = builder.create_value(opdef_memref::AllocOp::build([], []).returning(table));
//! ForOp::create(&mut builder, &ValueMap::constant(0), &ValueMap::constant(8), 1, &[], |body, i, _| {
//!     let odd = ValueMap::new(&[AffineExpr::dim(0) * 2 + 1], &[i], &[]);
//!     body.create(StoreOp::build(i, table, odd.map, odd.operands));
//!     vec![]
//! });
//! module.verify(&ir)?;
//! assert!(module.display(&ir).to_string().contains("affine.store %arg0, %alloc[%arg0 * 2 + 1]"));
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod canonicalize;
mod inline;
mod lower;
mod ops;
mod syntax;
mod validity;
mod value_map;

use opdef::prelude::*;
use opdef_arith::Arith;
use opdef_memref::MemRef;
use opdef_scf::Scf;

pub use self::lower::{LowerAffine, lowering_patterns};
pub use self::ops::*;
pub use self::validity::{is_valid_dim, is_valid_symbol};
pub use self::value_map::ValueMap;

/// Loops, conditions and memory accesses whose indices are affine functions.
#[derive(Debug, Dialect)]
#[dialect(
    name = "affine",
    ops = [
        ApplyOp, DelinearizeIndexOp, DmaStartOp, DmaWaitOp, ForOp, IfOp, LinearizeIndexOp, LoadOp, MaxOp, MinOp,
        ParallelOp, PrefetchOp, StoreOp, VectorLoadOp, VectorStoreOp, YieldOp,
    ],
    interfaces = [Inliner, MaterializeConstant],
    depends = [Arith, MemRef, Scf],
    setup = register_passes,
)]
pub struct Affine;

impl MaterializeConstant for Affine {
    fn materialize(&self, builder: &mut Builder, value: Attribute, ty: Type) -> Option<Op> {
        Arith.materialize(builder, value, ty)
    }
}

fn register_passes(context: &mut Context) {
    context.register_pass::<LowerAffine>();
}
