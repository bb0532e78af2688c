//! Adding elements around a tensor.

mod patterns;

use std::convert::Infallible;

use opdef::ensure;
use opdef::ir::Typed;
use opdef::prelude::*;
use opdef::types::RankedTensorType;
use opdef_shaped::sizes::{add, common_shape, is_at_least_as_static};

use crate::YieldOp;
use crate::generate::{fill, yielded};

/// Returns a tensor with `low` more elements before each dimension and `high` more after it.
///
/// No amount may be negative. The region computes each new element from its indices, in no particular order.
///
/// ```mlir
/// func.func @frame(%image: tensor<4x6xf32>, %color: f32) -> tensor<6x8xf32> {
///   %framed = tensor.pad %image low[1, 1] high[1, 1] {
///   ^bb0(%i: index, %j: index):
///     tensor.yield %color : f32
///   } : tensor<4x6xf32> to tensor<6x8xf32>
///   return %framed : tensor<6x8xf32>
/// }
/// ```
#[op(
    traits = [AttrSizedOperandSegments, RecursiveMemoryEffects, SingleBlockImplicitTerminator<YieldOp>],
    interfaces = [ConditionallySpeculatable],
    result_name = "padded",
    format = "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) \
              `high` `` custom<DynamicIndexList>($high, $static_high) \
              $region attr-dict `:` type($source) `to` type($result)"
)]
pub struct PadOp {
    source: Operand<AnyRankedTensor>,
    low: Variadic<Operand<Index>>,
    high: Variadic<Operand<Index>>,
    static_low: Attr<DenseI64ArrayAttr>,
    static_high: Attr<DenseI64ArrayAttr>,
    /// Keeps the op even if it adds nothing, so that the result is a new tensor.
    nofold: Flag,
    result: OpResult<AnyRankedTensor>,
    region: Region<SizedRegion<1>>,
}

impl PadOp {
    /// The type of a padded `source`. `None` unless `low` and `high` have an entry for each dimension.
    pub fn padded_type(source: RankedTensorType, low: &[i64], high: &[i64]) -> Option<RankedTensorType> {
        let sizes = source.shape().iter().zip(low).zip(high).map(|((&size, &low), &high)| add(add(size, low), high));
        let shape: Vec<i64> = sizes.collect();
        ([low.len(), high.len()] == [source.rank(); 2]).then(|| RankedTensorType::new(&shape, source.element()))
    }

    /// An op that returns a `ty`, and whose region is empty.
    pub fn build_padding(
        source: Value,
        [low, high]: &[Vec<Mixed>; 2],
        nofold: bool,
        ty: RankedTensorType,
    ) -> Typed<Self> {
        let [low, high] = [low, high].map(|list| Mixed::split(list.iter().copied()));
        Self::build(source, &low.1, &high.1, low.0, high.0).nofold(nofold).returning(ty)
    }

    /// Creates an op that returns a `ty`, and whose region `element` builds from the indices.
    pub fn create(
        builder: &mut Builder,
        source: Value,
        amounts: &[Vec<Mixed>; 2],
        ty: RankedTensorType,
        element: impl FnOnce(&mut Builder, &[Value]) -> Value,
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(builder, source, amounts, ty, |inside, arguments| {
            Ok(element(inside, arguments))
        });
        op
    }

    /// Like [`create`](Self::create), for a body that may fail to be built.
    ///
    /// # Errors
    ///
    /// The first that a closure returns. No op is left then.
    pub fn try_create<E>(
        builder: &mut Builder,
        source: Value,
        amounts: &[Vec<Mixed>; 2],
        ty: RankedTensorType,
        element: impl FnOnce(&mut Builder, &[Value]) -> Result<Value, E>,
    ) -> Result<Self, E> {
        builder.try_create(Self::build_padding(source, amounts, false, ty), |builder, op| {
            fill(builder, op.region(builder), ty.rank(), element)
        })
    }

    /// How many elements are added before each dimension, and how many after it.
    pub fn amounts(self, ir: &Ir) -> [Vec<Mixed>; 2] {
        [(self.static_low(ir), self.low(ir)), (self.static_high(ir), self.high(ir))]
            .map(|(statics, values)| Mixed::join(statics, values).collect())
    }

    /// The value of every new element, if it is a constant or comes from outside the region.
    pub fn uniform_element(self, ir: &Ir) -> Option<Value> {
        yielded(ir, self.region(ir))
            .filter(|&value| value.constant(ir).is_some() || !self.region(ir).defines(ir, value))
    }

    /// Whether an amount is a negative constant. Some producers mean that to cut elements off, so no rewrite treats it
    /// as cancelling a positive one.
    fn has_negative_amount(self, ir: &Ir) -> bool {
        self.amounts(ir).iter().flatten().any(|amount| amount.constant(ir).is_some_and(|amount| amount < 0))
    }
}

impl Verify for PadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        let low = self.static_low(ir);
        let high = self.static_high(ir);
        let Some(inferred) = Self::padded_type(source, low, high) else {
            let message =
                format!("failed to infer expectedType from sourceType '{source}', specified resultType is '{result}'");
            return Err(self.plain_error(ir, message));
        };
        let fits = is_at_least_as_static(result.shape(), inferred.shape())
            && common_shape(result.shape(), inferred.shape()).is_some();
        ensure!(fits, self, ir, plain "specified type '{result}' does not match the inferred type '{inferred}'");
        Mixed::verify_list(ir, *self, "low padding", source.rank(), low, self.low(ir))?;
        Mixed::verify_list(ir, *self, "high padding", source.rank(), high, self.high(ir))
    }
}

impl VerifyRegions for PadOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let result = self.result_type(ir);
        let indices = self.region(ir).arguments(ir);
        ensure!(indices.len() == result.rank(), self, ir, plain "expected the block to have {} arguments", result.rank());
        for (number, ty) in (1..).zip(ir.types_of(indices)) {
            ensure!(ty.is_index(), self, ir, "expected block argument {number} to be an index");
        }
        let yields_element = yielded(ir, self.region(ir)).is_some_and(|value| value.ty(ir) == result.element());
        ensure!(yields_element, self, ir, "expected yield type to match shape element type");
        let elements_match = self.source_type(ir).element() == result.element();
        ensure!(elements_match, self, ir, "expected source and result to have the same element type");
        Ok(())
    }
}

impl Fold for PadOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let ty = self.result_type(ir);
        let keeps_shape = ty == self.source_type(ir) && ty.shaped().has_static_shape();
        (keeps_shape && !self.nofold(ir) && !self.has_negative_amount(ir)).then(|| self.source(ir).into())
    }
}
