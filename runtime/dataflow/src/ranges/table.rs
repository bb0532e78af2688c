//! Implementing `InferIntRange` from a table.

/// Implements [`InferIntRange`](crate::InferIntRange) for ops whose result is one method of
/// [`IntRange`](crate::IntRange) on their operands.
///
/// ```
/// use opdef::prelude::*;
/// use opdef_dataflow::{InferIntRange, Sign, int_ranges};
///
/// #[derive(Dialect)]
/// #[dialect(name = "calc", ops = [LargerOp])]
/// struct Calc;
///
/// #[op(traits = [Pure], interfaces = [InferIntRange])]
/// struct LargerOp {
///     lhs: Operand<I32>,
///     rhs: Operand<I32>,
///     result: OpResult<I32>,
/// }
///
/// int_ranges! {
///     LargerOp: max(Sign::Signed);
/// }
/// # fn main() {}
/// ```
///
/// An op with `resize` has one operand, and any other has two. One with `rem` also equals its first operand where that
/// [is reduced](crate::IntRange::is_reduced).
#[macro_export]
macro_rules! int_ranges {
    ($($op:ident: $method:ident($($sign:expr)?);)*) => {$(
        impl $crate::InferIntRange for $op {
            $crate::int_ranges!(@infer $method $($sign)?);
            $crate::int_ranges!(@equal $method $($sign)?);
        }
    )*};
    (@infer resize $sign:expr) => {
        fn infer_range(&self, ir: &$crate::__Ir, result: $crate::__Value, ranges: &mut $crate::Ranges<'_>) -> Option<$crate::IntRange> {
            let &[input] = (**self).operands(ir) else { return None };
            Some(ranges.get(input)?.resize(ranges.width(result.ty(ir))?, $sign))
        }
    };
    (@infer $method:ident $($sign:expr)?) => {
        fn infer_range(&self, ir: &$crate::__Ir, _: $crate::__Value, ranges: &mut $crate::Ranges<'_>) -> Option<$crate::IntRange> {
            let &[lhs, rhs] = (**self).operands(ir) else { return None };
            Some(ranges.get(lhs)?.$method(ranges.get(rhs)? $(, $sign)?))
        }
    };
    (@equal rem $sign:expr) => {
        fn equal_operand(&self, ir: &$crate::__Ir, ranges: &mut $crate::Ranges<'_>) -> Option<$crate::__Value> {
            let &[lhs, rhs] = (**self).operands(ir) else { return None };
            ranges.get(lhs)?.is_reduced(ranges.get(rhs)?, $sign).then_some(lhs)
        }
    };
    (@equal $method:ident $($sign:expr)?) => {};
}
