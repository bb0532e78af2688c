//! The ops that make an index of two.

use opdef::prelude::*;
use opdef_dataflow::InferIntRange;
use opdef_ub::CreatesPoison;

/// An op on two indices.
#[op_family(interfaces = [InferIntRange], format = "$lhs `,` $rhs attr-dict")]
struct Binary {
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: OpResult<Index>,
}

/// An op that shifts `lhs` by `rhs` bits.
#[op_family(extends = Binary, traits = [Pure], interfaces = [CreatesPoison])]
struct Shift;

/// Adds two indices.
///
/// ```mlir
/// %a = index.constant 7
/// %b = index.constant 2
/// %c = index.add %a, %b // 9
/// ```
#[op(name = "add", extends = Binary, traits = [Pure, Commutative])]
pub struct AddOp;

/// Subtracts `rhs` from `lhs`.
///
/// ```mlir
/// %a = index.constant 7
/// %b = index.constant 2
/// %c = index.sub %a, %b // 5
/// ```
#[op(name = "sub", extends = Binary, traits = [Pure])]
pub struct SubOp;

/// Multiplies two indices.
///
/// ```mlir
/// %a = index.constant 7
/// %b = index.constant 2
/// %c = index.mul %a, %b // 14
/// ```
#[op(name = "mul", extends = Binary, traits = [Pure, Commutative])]
pub struct MulOp;

/// Divides signed indices, and rounds toward zero.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = index.constant -7
/// %b = index.constant 2
/// %c = index.divs %a, %b // -3
/// ```
#[op(name = "divs", extends = Binary, traits = [NoMemoryEffect])]
pub struct DivSOp;

/// Divides unsigned indices, and rounds down. A zero divisor is undefined behaviour.
///
/// ```mlir
/// %a = index.constant 7
/// %b = index.constant 2
/// %c = index.divu %a, %b // 3
/// ```
#[op(name = "divu", extends = Binary, traits = [NoMemoryEffect])]
pub struct DivUOp;

/// Divides signed indices, and rounds up.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = index.constant 7
/// %b = index.constant 2
/// %c = index.ceildivs %a, %b // 4
/// ```
#[op(name = "ceildivs", extends = Binary, traits = [NoMemoryEffect])]
pub struct CeilDivSOp;

/// Divides unsigned indices, and rounds up. A zero divisor is undefined behaviour.
///
/// ```mlir
/// %a = index.constant 7
/// %b = index.constant 2
/// %c = index.ceildivu %a, %b // 4
/// ```
#[op(name = "ceildivu", extends = Binary, traits = [NoMemoryEffect])]
pub struct CeilDivUOp;

/// Divides signed indices, and rounds down.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = index.constant -7
/// %b = index.constant 2
/// %c = index.floordivs %a, %b // -4
/// ```
#[op(name = "floordivs", extends = Binary, traits = [NoMemoryEffect])]
pub struct FloorDivSOp;

/// Gives the remainder of a signed division, with the sign of `lhs`.
///
/// A zero divisor is undefined behaviour, and so is dividing the least value by -1.
///
/// ```mlir
/// %a = index.constant -7
/// %b = index.constant 2
/// %c = index.rems %a, %b // -1
/// ```
#[op(name = "rems", extends = Binary, traits = [NoMemoryEffect])]
pub struct RemSOp;

/// Gives the remainder of an unsigned division. A zero divisor is undefined behaviour.
///
/// ```mlir
/// %a = index.constant 7
/// %b = index.constant 2
/// %c = index.remu %a, %b // 1
/// ```
#[op(name = "remu", extends = Binary, traits = [NoMemoryEffect])]
pub struct RemUOp;

/// Picks the greater of two signed indices.
///
/// ```mlir
/// %a = index.constant -1
/// %b = index.constant 2
/// %c = index.maxs %a, %b // 2
/// ```
#[op(name = "maxs", extends = Binary, traits = [Pure, Commutative])]
pub struct MaxSOp;

/// Picks the greater of two unsigned indices.
///
/// ```mlir
/// %a = index.constant -1
/// %b = index.constant 2
/// %c = index.maxu %a, %b // -1
/// ```
#[op(name = "maxu", extends = Binary, traits = [Pure, Commutative])]
pub struct MaxUOp;

/// Picks the lesser of two signed indices.
///
/// ```mlir
/// %a = index.constant -1
/// %b = index.constant 2
/// %c = index.mins %a, %b // -1
/// ```
#[op(name = "mins", extends = Binary, traits = [Pure, Commutative])]
pub struct MinSOp;

/// Picks the lesser of two unsigned indices.
///
/// ```mlir
/// %a = index.constant -1
/// %b = index.constant 2
/// %c = index.minu %a, %b // 2
/// ```
#[op(name = "minu", extends = Binary, traits = [Pure, Commutative])]
pub struct MinUOp;

/// Shifts `lhs` left by `rhs` bits. A shift by the width or more gives poison.
///
/// ```mlir
/// %a = index.constant 5
/// %b = index.constant 2
/// %c = index.shl %a, %b // 20
/// ```
#[op(name = "shl", extends = Shift)]
pub struct ShlOp;

/// Shifts `lhs` right by `rhs` bits, and fills with its sign. A shift by the width or more gives poison.
///
/// ```mlir
/// %a = index.constant -8
/// %b = index.constant 2
/// %c = index.shrs %a, %b // -2
/// ```
#[op(name = "shrs", extends = Shift)]
pub struct ShrSOp;

/// Shifts `lhs` right by `rhs` bits, and fills with zeros. A shift by the width or more gives poison.
///
/// ```mlir
/// %a = index.constant 8
/// %b = index.constant 2
/// %c = index.shru %a, %b // 2
/// ```
#[op(name = "shru", extends = Shift)]
pub struct ShrUOp;

/// Keeps the bits that are set in both operands.
///
/// ```mlir
/// %a = index.constant 6
/// %b = index.constant 3
/// %c = index.and %a, %b // 2
/// ```
#[op(name = "and", extends = Binary, traits = [Pure, Commutative])]
pub struct AndOp;

/// Keeps the bits that are set in either operand.
///
/// ```mlir
/// %a = index.constant 6
/// %b = index.constant 3
/// %c = index.or %a, %b // 7
/// ```
#[op(name = "or", extends = Binary, traits = [Pure, Commutative])]
pub struct OrOp;

/// Keeps the bits that are set in exactly one operand.
///
/// ```mlir
/// %a = index.constant 6
/// %b = index.constant 3
/// %c = index.xor %a, %b // 5
/// ```
#[op(name = "xor", extends = Binary, traits = [Pure, Commutative])]
pub struct XOrOp;

/// Whether a shift by `amount` may be too far for the narrowest index.
fn may_shift_too_far(ir: &Ir, amount: Value) -> bool {
    amount.constant_i64(ir).is_none_or(|bits| !(0..32).contains(&bits))
}

impl CreatesPoison for ShlOp {
    fn may_create_poison(&self, ir: &Ir) -> bool {
        may_shift_too_far(ir, self.rhs(ir))
    }
}

impl CreatesPoison for ShrSOp {
    fn may_create_poison(&self, ir: &Ir) -> bool {
        may_shift_too_far(ir, self.rhs(ir))
    }
}

impl CreatesPoison for ShrUOp {
    fn may_create_poison(&self, ir: &Ir) -> bool {
        may_shift_too_far(ir, self.rhs(ir))
    }
}
