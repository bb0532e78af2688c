//! Constant folding for element-wise ops, of this dialect or of another.
//!
//! A folder supplies the computation on one element. These functions apply it to scalars, splats and dense vectors and
//! tensors, and build the constant of the result's type. The computation returns `None` to leave the op unfolded, as
//! for a division by zero. Any number that it returns must have the width or format of the result's elements.
//!
//! | Function | For |
//! |---|---|
//! | [`unary`] | one operand, including conversions between integers and floats |
//! | [`integers`], [`floats`] | two operands |
//! | [`result`] | any number of operands, and one of several results |
//! | [`elementwise`], [`poison`] | an op with a rule of its own for poison operands |
//!
//! To have the folded constants created, implement `MaterializeConstant` for the dialect by calling that of
//! [`Arith`](crate::Arith).
//!
//! ```
//! use opdef::num::ApInt;
//! use opdef::prelude::*;
//! use opdef_arith::{Arith, fold};
//!
//! /// Returns the magnitude of a float. Its fields, traits and format come from a family of `arith`.
//! #[op(name = "absf", extends = opdef_arith::FloatUnary)]
//! pub struct AbsFOp;
//!
//! /// Returns the number of leading zero bits.
//! #[op(name = "ctlz", traits = [Pure, SameOperandsAndResultType], format = "$input attr-dict `:` type($result)")]
//! pub struct CountLeadingZerosOp {
//!     input: Operand<AnyType>,
//!     result: OpResult<AnyType>,
//! }
//!
//! impl Fold for CountLeadingZerosOp {
//!     fn fold(self, ir: &Ir) -> Option<Folded> {
//!         fold::unary(ir, *self, |bits: ApInt| {
//!             let zeros = bits.width() - bits.active_bits();
//!             Some(ApInt::from_u64(bits.width(), zeros.into()))
//!         })
//!     }
//! }
//!
//! /// Mathematical functions.
//! #[derive(Debug, Dialect)]
//! #[dialect(name = "math", ops = [AbsFOp, CountLeadingZerosOp], depends = [Arith])]
//! pub struct Math;
//!
//! fn main() -> Result<()> {
//!     let mut context = Context::new();
//!     context.register(Math);
//!     let mut ir = Ir::new(context);
//!     let source = "
//!         %bytes = arith.constant dense<[1, 16]> : vector<2xi8>
//!         %zeros = math.ctlz %bytes : vector<2xi8>";
//!     let module = ir.parse(source, "example.mlir")?;
//!
//!     let count = module.walk(&ir).find_map(|op| op.cast::<CountLeadingZerosOp>(&ir)).unwrap();
//!     let zeros = [7, 3].map(|zeros| Attribute::integer(Type::I8, zeros));
//!     let expected = DenseElementsAttr::new(count.result(&ir).ty(&ir).cast().unwrap(), &zeros).unwrap();
//!     assert_eq!(count.fold(&ir).unwrap().results(), [Attribute::from(expected).into()]);
//!     Ok(())
//! }
//! ```

// Besides `constants`, these hold the dialect's own folders.
mod bits;
mod casts;
mod compare;
mod constants;
mod division;
mod float;
mod sums;

use opdef::prelude::*;

pub use self::constants::{Number, elementwise, floats, integers, poison, result, unary};

/// The constant of `like`'s type that is `value` throughout.
fn filled(ir: &Ir, like: Value, value: i64) -> Option<Folded> {
    crate::splat(like.ty(ir), value).map(Folded::from)
}

/// The two operands of the `O` that defines `value`.
fn operands_of<O: TypedOp>(ir: &Ir, value: Value) -> Option<[Value; 2]> {
    value.defining_op(ir).filter(|op| op.name(ir) == O::NAME)?.operands(ir).first_chunk().copied()
}

/// If `value` is an `O` of `known` and something else, in either order, that other operand.
fn partner_in<O: TypedOp>(ir: &Ir, value: Value, known: Value) -> Option<Value> {
    match operands_of::<O>(ir, value)? {
        [other, rhs] if rhs == known => Some(other),
        [lhs, other] if lhs == known => Some(other),
        _ => None,
    }
}
