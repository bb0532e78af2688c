//! Comparing and choosing.

use opdef::prelude::*;
use opdef::types::VectorType;

use super::keywords::{attr_dict, is_empty_fastmath};
use crate::constraints::{Bools, Floats, Ints, LlvmType, Pointers};
use crate::types::is_compatible;
use crate::{AllocaOp, FCmpPredicate, FastMath, ICmpPredicate, ZeroOp};

/// Compares integers or pointers: `llvm.icmp "slt" %a, %b : i32`.
#[op(name = "icmp", traits = [Pure, SameTypeOperands, TypesMatchWith<lhs, res, BoolsLike>])]
pub struct ICmpOp {
    predicate: Attr<ICmpPredicate>,
    lhs: Operand<AnyTypeOf<Ints, Pointers>>,
    rhs: Operand<AnyTypeOf<Ints, Pointers>>,
    res: OpResult<Bools>,
}

/// Compares floats: `llvm.fcmp "olt" %a, %b : f32`.
#[op(name = "fcmp", traits = [Pure, SameTypeOperands, TypesMatchWith<lhs, res, BoolsLike>])]
pub struct FCmpOp {
    predicate: Attr<FCmpPredicate>,
    lhs: Operand<Floats>,
    rhs: Operand<Floats>,
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    res: OpResult<Bools>,
}

struct BoolsLike;

impl TypeTransform for BoolsLike {
    const SUMMARY: &str = "result type has i1 element type and same shape as operands";

    fn apply(ty: Type) -> Option<Type> {
        Some(if ty.is::<VectorType>() { ty.with_element_type(Type::I1) } else { Type::I1 })
    }
}

impl Syntax for ICmpOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parse_comparison::<ICmpPredicate>(p, state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        print_comparison(ir, *self, self.predicate(ir).keyword(), p);
    }
}

impl Syntax for FCmpOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parse_comparison::<FCmpPredicate>(p, state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        print_comparison(ir, *self, self.predicate(ir).keyword(), p);
    }
}

fn parse_comparison<P: Enum + Into<Attribute>>(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
    let predicate_location = p.location();
    let keyword = p.attribute()?.as_str();
    let keyword = keyword.ok_or_else(|| p.error_at(predicate_location, "invalid kind of attribute specified"))?;
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    attr_dict(p, state)?;
    p.expect(":")?;
    let type_location = p.location();
    let ty = p.ty()?;
    state.add_operands(p.resolve_each(&[lhs, rhs], ty)?);

    let Some(predicate) = P::from_keyword(&keyword) else {
        let message = format_args!("'{keyword}' is an incorrect value of the 'predicate' attribute");
        return Err(p.error_at(predicate_location, message));
    };
    if !is_compatible(ty) {
        return Err(p.error_at(type_location, "expected LLVM dialect-compatible type"));
    }
    state.set_attr("predicate", predicate).add_result_types(BoolsLike::apply(ty));
    Ok(())
}

fn print_comparison(ir: &Ir, op: Op, predicate: &str, p: &mut OpPrinter<'_>) {
    let operands = op.operands(ir);
    p.text(" \"").text(predicate).text("\" ").values(operands);
    p.attr_dict_if(op, false, |name, value| name.as_str() != "predicate" && !is_empty_fastmath(name, value));
    p.text(" : ").types_of(&operands[..1]);
}

impl Fold for ICmpOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let holds_if_equal = match self.predicate(ir) {
            ICmpPredicate::Eq => true,
            ICmpPredicate::Ne => false,
            _ => return None,
        };
        let (lhs, rhs) = (self.lhs(ir), self.rhs(ir));
        let is_null = |value: Value| value.defined_by::<ZeroOp>(ir).is_some();
        // In other address spaces, an object may lie at address zero.
        let is_slot =
            |value: Value| value.defined_by::<AllocaOp>(ir).is_some_and(|it| it.res_type(ir).address_space == 0);
        let holds = if lhs == rhs {
            holds_if_equal
        } else if (is_slot(lhs) && is_null(rhs)) || (is_null(lhs) && is_slot(rhs)) {
            !holds_if_equal
        } else {
            return None;
        };
        match self.res_type(ir).cast::<VectorType>() {
            Some(vector) => Some(DenseElementsAttr::splat(vector.shaped(), Attribute::bool(holds))?.into()),
            None => Some(Attribute::bool(holds).into()),
        }
    }
}

/// Chooses one of two values. A vector of conditions chooses element by element.
#[op(
    traits = [Pure, AllTypesMatch<true_value, false_value, res>],
    interfaces = [SelectLike],
    format = "operands attr-dict `:` type($condition) `,` type($res)"
)]
pub struct SelectOp {
    condition: Operand<Bools>,
    #[name = "trueValue"]
    true_value: Operand<LlvmType>,
    #[name = "falseValue"]
    false_value: Operand<LlvmType>,
    #[name = "fastmathFlags"]
    #[default = FastMath::None]
    fastmath: Attr<FastMath>,
    res: OpResult<LlvmType>,
}

impl SelectLike for SelectOp {}

/// Turns poison or an undefined value into some fixed one, and passes on any other.
#[op(traits = [Pure, SameOperandsAndResultType], format = "$val attr-dict `:` type($val)")]
pub struct FreezeOp {
    val: Operand<LlvmType>,
    res: OpResult<LlvmType>,
}
