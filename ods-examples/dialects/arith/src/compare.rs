//! Comparing and choosing.

use opdef::prelude::*;
use opdef::syntax::{Delimiter, OpParser, OpPrinter, Syntax};
use opdef::types::ShapedType;
use opdef_dataflow::InferIntRange;

use crate::{CmpFPredicate, CmpIPredicate, FastMath};

/// The type of the answers when values of some type are compared.
#[derive(Debug)]
pub struct BoolOfSameShape;

impl TypeTransform for BoolOfSameShape {
    const SUMMARY: &'static str = "result type has i1 element type and same shape as operands";

    fn apply(ty: Type) -> Option<Type> {
        Some(ty.with_element_type(Type::I1))
    }
}

/// An op that compares two values of one type.
#[op_family(traits = [Pure, TypesMatchWith<lhs, result, BoolOfSameShape>, SameTypeOperands, Elementwise])]
struct Comparison {
    result: OpResult<BoolLike>,
}

/// Compares two integers.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.constant 1 : i8
/// %signed = arith.cmpi slt, %a, %b : i8 // true
/// %unsigned = arith.cmpi ult, %a, %b : i8 // false
/// ```
#[op(name = "cmpi", extends = Comparison, interfaces = [InferIntRange], format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")]
pub struct CmpIOp {
    predicate: Attr<CmpIPredicate>,
    lhs: Operand<SignlessIntegerOrIndexLike>,
    rhs: Operand<SignlessIntegerOrIndexLike>,
}

/// Compares two floats.
///
/// ```mlir
/// %nan = arith.constant 0x7FC00000 : f32
/// %ordered = arith.cmpf oeq, %nan, %nan : f32 // false
/// %unordered = arith.cmpf ueq, %nan, %nan : f32 // true
/// ```
#[op(
    name = "cmpf",
    extends = Comparison,
    format = "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)"
)]
pub struct CmpFOp {
    predicate: Attr<CmpFPredicate>,
    lhs: Operand<FloatLike>,
    rhs: Operand<FloatLike>,
    /// The liberties that may be taken with the op.
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
}

/// Picks one of two values: as a whole if the condition is an `i1`, and else element by element.
///
/// Poison in the value that is not picked does no harm.
///
/// ```mlir
/// %mask = arith.constant dense<[true, false]> : vector<2xi1>
/// %a = arith.constant dense<[1, 2]> : vector<2xi8>
/// %b = arith.constant dense<[3, 4]> : vector<2xi8>
/// %c = arith.select %mask, %a, %b : vector<2xi1>, vector<2xi8> // [1, 4]
/// ```
#[op(traits = [Pure, AllTypesMatch<true_value, false_value, result>, ConditionFitsResult, Elementwise], interfaces = [SelectLike])]
pub struct SelectOp {
    condition: Operand<BoolLike>,
    true_value: Operand<AnyType>,
    false_value: Operand<AnyType>,
    result: OpResult<AnyType>,
}

impl SelectLike for SelectOp {}

/// The first operand is an `i1`, or has the shape of the result.
#[derive(Debug, OpTrait)]
#[op_trait(verify = verify_condition_shape)]
pub struct ConditionFitsResult;

fn verify_condition_shape(ir: &Ir, op: Op) -> Result<()> {
    let condition = op.operand_types(ir).next();
    let result = op.result_types(ir).next();
    let shape = |ty: Option<Type>| ty.and_then(Type::cast).map(ShapedType::shape);
    if condition == Some(Type::I1) || shape(condition) == shape(result) {
        return Ok(());
    }
    Err(op.error(ir, "failed to verify that condition is signless i1 or has matching shape"))
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let found = self.condition_type(ir);
        let expected = self.result_type(ir).with_element_type(Type::I1);
        if found == Type::I1 || found == expected {
            return Ok(());
        }
        let rule = "expected condition type to have the same shape as the result type";
        Err(self.error(ir, format_args!("{rule}, expected '{expected}', but got '{found}'")))
    }
}

/// The condition's type is spelled only if it is not `i1`.
impl Syntax for SelectOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let operands = p.counted_operands(Delimiter::None, 3)?;
        p.attr_dict(state)?;
        let first = p.colon_type()?;
        let (condition, ty) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
        let location = p.name_location();
        state.add_operands(p.resolve_all(&operands, &[condition, ty, ty], location)?).add_result_types([ty]);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        p.text(" ").values(self.operands(ir)).attr_dict(*self, &[]).text(" : ");
        if self.condition_type(ir) != Type::I1 {
            p.ty(self.condition_type(ir)).text(", ");
        }
        p.ty(self.result_type(ir));
    }
}
