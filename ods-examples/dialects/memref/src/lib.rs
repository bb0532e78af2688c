//! MLIR's `memref` dialect: ops that allocate, view, read and write buffers.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_memref::{LoadOp, MemRef};
//!
//! let mut context = Context::new();
//! context.register(MemRef);
//! let mut ir = Ir::new(context);
//! let source = "
//!     %cell = memref.alloc() : memref<f32>
//!     %value = memref.load %cell[] : memref<f32>";
//! let module = ir.parse(source, "example.mlir")?;
//!
//! let load = module.children(&ir).find_map(|op| op.cast::<LoadOp>(&ir)).unwrap();
//! assert_eq!(load.effects(&ir), Some(vec![Effect::read().on(load.memref(&ir))]));
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod alloc;
mod alloca_scope;
mod assume_alignment;
mod atomic;
mod cast;
mod copy;
mod dim;
mod distinct_objects;
mod dma;
mod expand_collapse;
mod expand_strided_metadata;
mod extract_aligned_pointer;
mod extract_strided_metadata;
mod global;
mod layout;
mod load;
mod prefetch;
mod rank;
mod reinterpret_cast;
mod reshape;
mod slots;
mod store;
mod subview;
mod transpose;
mod view;

use opdef::ensure;
use opdef::prelude::*;
use opdef_arith::Arith;

pub use self::alloc::*;
pub use self::alloca_scope::*;
pub use self::assume_alignment::*;
pub use self::atomic::*;
pub use self::cast::*;
pub use self::copy::*;
pub use self::dim::*;
pub use self::distinct_objects::*;
pub use self::dma::*;
pub use self::expand_collapse::*;
pub use self::expand_strided_metadata::*;
pub use self::extract_aligned_pointer::*;
pub use self::extract_strided_metadata::*;
pub use self::global::*;
pub use self::load::*;
pub use self::prefetch::*;
pub use self::rank::*;
pub use self::reinterpret_cast::*;
pub use self::reshape::*;
pub use self::store::*;
pub use self::subview::*;
pub use self::transpose::*;
pub use self::view::*;

/// Ops on buffers.
#[derive(Debug, Dialect)]
#[dialect(
    name = "memref",
    ops = [
        AllocOp, AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, AssumeAlignmentOp, AtomicRmwOp, AtomicYieldOp, CastOp,
        CollapseShapeOp, CopyOp, DeallocOp, DimOp, DistinctObjectsOp, DmaStartOp, DmaWaitOp, ExpandShapeOp,
        ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, GenericAtomicRmwOp, GetGlobalOp, GlobalOp, LoadOp,
        MemorySpaceCastOp, PrefetchOp, RankOp, ReallocOp, ReinterpretCastOp, ReshapeOp, StoreOp, SubViewOp,
        TransposeOp, ViewOp,
    ],
    interfaces = [Inliner, MaterializeConstant],
    depends = [Arith],
    setup = register_passes,
)]
pub struct MemRef;

impl Inliner for MemRef {}

impl MaterializeConstant for MemRef {
    fn materialize(&self, builder: &mut Builder, value: Attribute, ty: Type) -> Option<Op> {
        Arith.materialize(builder, value, ty)
    }
}

fn register_passes(context: &mut Context) {
    context.register_pass::<ExpandStridedMetadata>();
}

/// What the ops that access one element require of its type.
mod element {
    opdef_shaped::element_rules! {
        Loaded = "result type matches element type of 'memref'";
        Stored = "type of 'value' matches element type of 'memref'";
        Combined = "value type matches element type of memref";
        Updated = "result type matches element type of memref";
    }
}
