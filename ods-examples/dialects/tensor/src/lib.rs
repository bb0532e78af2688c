//! MLIR's `tensor` dialect: ops that make, query, slice and reshape tensors, whatever their elements are.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_tensor::{ExtractOp, Tensor};
//!
//! let mut context = Context::new();
//! context.register(Tensor);
//! let mut ir = Ir::new(context);
//! let source = "
//!     %one = arith.constant 1 : index
//!     %primes = arith.constant dense<[2, 3, 5]> : tensor<3xi8>
//!     %second = tensor.extract %primes[%one] : tensor<3xi8>";
//! let module = ir.parse(source, "example.mlir")?;
//!
//! let extract = module.children(&ir).find_map(|op| op.cast::<ExtractOp>(&ir)).unwrap();
//! assert_eq!(extract.fold(&ir).unwrap().results(), [Attribute::integer(Type::I8, 3).into()]);
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod cast;
mod concat;
mod destination_style;
mod dim;
mod empty;
mod expand_collapse;
mod extract;
mod extract_slice;
mod from_elements;
mod gather_scatter;
mod generate;
mod insert;
mod insert_slice;
mod pad;
mod rank;
mod reshape;
mod speculation;
mod splat;

use opdef::prelude::*;
use opdef::rewrite::DialectPatterns;
use opdef::types::RankedTensorType;
use opdef_affine::Affine;
use opdef_arith::Arith;

pub use self::cast::*;
pub use self::concat::*;
pub use self::dim::*;
pub use self::empty::*;
pub use self::expand_collapse::*;
pub use self::extract::*;
pub use self::extract_slice::*;
pub use self::from_elements::*;
pub use self::gather_scatter::*;
pub use self::generate::*;
pub use self::insert::*;
pub use self::insert_slice::*;
pub use self::pad::*;
pub use self::rank::*;
pub use self::reshape::*;
pub use self::splat::*;

/// Ops on tensors. A tensor is a value: an op that updates one returns a changed copy.
///
/// An index out of bounds, a negative size and sizes that disagree are undefined behaviour. An op is speculatable only
/// where its types and its constant operands rule these out.
#[derive(Debug, Dialect)]
#[dialect(
    name = "tensor",
    ops = [
        BitcastOp, CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp,
        FromElementsOp, GatherOp, GenerateOp, InsertOp, InsertSliceOp, PadOp, ParallelInsertSliceOp, RankOp, ReshapeOp,
        ScatterOp, SplatOp, YieldOp,
    ],
    interfaces = [DialectPatterns, Inliner, MaterializeConstant],
    depends = [Affine, Arith],
)]
pub struct Tensor;

impl DialectPatterns for Tensor {
    fn canonicalize(&self, patterns: &mut Patterns) {
        patterns.add(destination_style::compute_before_casts);
    }
}

impl Inliner for Tensor {}

impl MaterializeConstant for Tensor {
    fn materialize(&self, builder: &mut Builder, value: Attribute, ty: Type) -> Option<Op> {
        Arith.materialize(builder, value, ty)
    }
}

/// What ops require of the type of an element.
mod rules {
    opdef_shaped::element_rules! {
        Extracted = "result type matches element type of tensor";
        Inserted = "scalar type matches element type of dest";
        Repeated = "operand type matches element type of result";
    }
}

/// `ty` with another shape.
fn with_shape(ty: RankedTensorType, shape: &[i64]) -> RankedTensorType {
    RankedTensorType::with_encoding(shape, ty.element(), ty.encoding())
}

/// Folds an op that only picks or rearranges the elements of `source`, if that is a constant with one element.
fn fold_splat(ir: &Ir, source: Value, result: Value) -> Option<Folded> {
    let element = source.constant_as::<DenseElementsAttr>(ir)?.splat_value()?;
    Some(DenseElementsAttr::splat(result.ty(ir).cast()?, element)?.into())
}
