//! Traits about the shapes and element types of all operands and results.

use std::mem::discriminant;

use smallvec::SmallVec;

use crate::definition::{Condition, Kind, Rule};
use crate::meaning::verify::Count;
use crate::types::{DYNAMIC, ShapedType, TensorType, VectorType};
use crate::{Ir, Op, OpTrait, Result, Type, Value};

const HAS_OPERAND: Rule =
    Rule::new(Condition::AtLeast(Kind::Operand, 1), "needs an operand; add one or remove the trait");
const HAS_RESULT: Rule = Rule::new(Condition::AtLeast(Kind::Result, 1), "needs a result; add one or remove the trait");
const IS_ELEMENTWISE: Rule = Rule::new(Condition::Trait(Elementwise::ID), "builds on `Elementwise`; add that trait");

type Shape = SmallVec<[i64; 6]>;

/// Whether the types may have one shape at run time: none is shaped, or all are and no two sizes or ranks that are
/// known differ. A scalable vector goes only with others.
pub fn have_compatible_shapes(types: impl IntoIterator<Item = Type>) -> bool {
    let mut category = None;
    let mut known = None::<Shape>;
    for ty in types {
        let own = (ty.is::<ShapedType>(), ty.cast().is_some_and(VectorType::is_scalable));
        if *category.get_or_insert(own) != own {
            return false;
        }
        let Some(shape) = ty.cast().and_then(ShapedType::ranked_shape) else { continue };
        let known = known.get_or_insert_with(|| shape.into());
        if known.len() != shape.len() {
            return false;
        }
        for (known, &size) in known.iter_mut().zip(shape) {
            if !refine(known, size) {
                return false;
            }
        }
    }
    true
}

/// Makes a dynamic size `size`, and returns whether the two can be equal.
fn refine(known: &mut i64, size: i64) -> bool {
    if *known == DYNAMIC {
        *known = size;
    }
    size == DYNAMIC || size == *known
}

fn all_types(ir: &Ir, op: Op) -> impl Iterator<Item = Type> + Clone {
    op.operand_types(ir).chain(op.result_types(ir))
}

fn require(ir: &Ir, op: Op, holds: bool, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(op.error(ir, message)) }
}

/// The types of the operands, and of the results if those count, of which there must be some.
fn compared_types(ir: &Ir, op: Op, with_results: bool) -> Result<impl Iterator<Item = Type>> {
    Count::some(Kind::Operand).verify(ir, op, op.operands(ir).len())?;
    if with_results {
        Count::some(Kind::Result).verify(ir, op, op.results(ir).len())?;
    }
    Ok(op.operand_types(ir).chain(op.result_types(ir).take_while(move |_| with_results)))
}

pub(super) fn are_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// The operands have [compatible shapes](have_compatible_shapes).
#[derive(Debug, OpTrait)]
#[op_trait(rules = [HAS_OPERAND], verify = |ir, op| {
    let holds = have_compatible_shapes(compared_types(ir, op, false)?);
    require(ir, op, holds, "requires the same shape for all operands")
})]
pub struct SameOperandsShape;

/// The operands and results have [compatible shapes](have_compatible_shapes).
#[derive(Debug, OpTrait)]
#[op_trait(rules = [HAS_OPERAND, HAS_RESULT], verify = |ir, op| {
    let holds = have_compatible_shapes(compared_types(ir, op, true)?);
    require(ir, op, holds, "requires the same shape for all operands and results")
})]
pub struct SameOperandsAndResultShape;

/// The operands have one element type. A type with no shape is its own.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [HAS_OPERAND], verify = |ir, op| {
    let holds = are_equal(compared_types(ir, op, false)?.map(Type::element_type_or_self));
    require(ir, op, holds, "requires the same element type for all operands")
})]
pub struct SameOperandsElementType;

/// The operands and results have one element type. A type with no shape is its own.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [HAS_OPERAND, HAS_RESULT], verify = |ir, op| {
    let holds = are_equal(compared_types(ir, op, true)?.map(Type::element_type_or_self));
    require(ir, op, holds, "requires the same element type for all operands and results")
})]
pub struct SameOperandsAndResultElementType;

/// The operands and results that have a rank have the same one.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [HAS_OPERAND], verify = |ir, op| {
    let rank = |ty: Type| ty.cast().and_then(ShapedType::rank);
    require(ir, op, are_equal(compared_types(ir, op, false)?.filter_map(rank)), "operands don't have matching ranks")?;
    require(ir, op, are_equal(all_types(ir, op).filter_map(rank)), "result type has different rank than operands")
})]
pub struct SameOperandsAndResultRank;

/// Each result is a float, or a vector or tensor of floats.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [HAS_RESULT], verify = |ir, op| {
    let holds = op.result_types(ir).all(|ty| ty.is_float() || is_mappable(&ty) && ty.element_type_or_self().is_float());
    require(ir, op, holds, "requires a floating point type")
})]
pub struct ResultsAreFloatLike;

/// Each result has the shape to which the operands broadcast, by NumPy's rule.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [HAS_OPERAND, HAS_RESULT], verify = verify_broadcast)]
pub struct ResultsBroadcastableShape;

fn broadcast(a: Shape, b: &[i64]) -> Option<Shape> {
    let (mut longer, shorter) = if a.len() >= b.len() { (a, b.into()) } else { (b.into(), a) };
    for (size, &other) in longer.iter_mut().rev().zip(shorter.iter().rev()) {
        if *size == 1 {
            *size = other;
        } else if other != 1 && !refine(size, other) {
            return None;
        }
    }
    Some(longer)
}

fn verify_broadcast(ir: &Ir, op: Op) -> Result<()> {
    let is_mixed = all_types(ir, op).any(Type::is::<VectorType>) && all_types(ir, op).any(Type::is::<TensorType>);
    if is_mixed {
        return Err(op.plain_error(ir, "cannot broadcast vector with tensor"));
    }
    let ranked = |ty: Type| ty.cast().filter(|_| is_mappable(&ty)).and_then(ShapedType::ranked_shape);
    let mut shapes = op.operand_types(ir).filter_map(ranked);
    let Some(first) = shapes.next() else { return Ok(()) };
    let expected = shapes.try_fold(first.into(), broadcast);
    let expected = expected.ok_or_else(|| op.error(ir, "operands don't have broadcast-compatible shapes"))?;
    for shape in op.result_types(ir).filter_map(ranked) {
        let tail = shape.len().checked_sub(expected.len()).map(|start| &shape[start..]);
        if !tail.is_some_and(|tail| expected.iter().zip(tail).all(|(known, &size)| refine(&mut { *known }, size))) {
            let found = spell(shape);
            let expected = spell(&expected);
            let message =
                format!("result type {found} not broadcast compatible with broadcasted operands's shapes {expected}");
            return Err(op.error(ir, message));
        }
    }
    Ok(())
}

/// `'2x?'`
fn spell(shape: &[i64]) -> String {
    let sizes: Vec<String> =
        shape.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() }).collect();
    format!("'{}'", sizes.join("x"))
}

/// On vectors and tensors, the op works on each element by itself. An operand that is a scalar goes with all.
///
/// Dynamic shapes that turn out to differ are undefined behaviour, so an op that depends on their agreeing is not
/// speculatable, whatever else it declares.
#[derive(Debug, OpTrait)]
#[op_trait(verify = verify_elementwise)]
pub struct Elementwise;

/// Whether `op` is [`Elementwise`], and the shapes of its tensors may differ at run time.
pub(crate) fn may_mismatch_shapes(ir: &Ir, op: Op) -> bool {
    if !op.has_trait::<Elementwise>(ir) {
        return false;
    }
    let tensor = |value: &Value| value.ty(ir).cast::<TensorType>().map(TensorType::shaped);
    let operands = op.operands(ir).iter().filter_map(|operand| Some((operand, tensor(operand)?)));
    let Some((dynamic, ty)) = operands.clone().find(|(_, ty)| !ty.has_static_shape()) else { return false };
    operands.clone().any(|(operand, _)| operand != dynamic)
        || op.results(ir).iter().filter_map(tensor).any(|result| result.ranked_shape() != ty.ranked_shape())
}

fn is_mappable(ty: &Type) -> bool {
    ty.is::<VectorType>() || ty.is::<TensorType>()
}

fn verify_elementwise(ir: &Ir, op: Op) -> Result<()> {
    let shaped_results = op.result_types(ir).filter(is_mappable).count();
    let message = match (op.operand_types(ir).any(|ty| is_mappable(&ty)), shaped_results) {
        (false, 0) => return Ok(()),
        (false, _) => "if a result is non-scalar, then at least one operand must be non-scalar",
        (true, 0) => "if an operand is non-scalar, then there must be at least one non-scalar result",
        _ if shaped_results != op.results(ir).len() => {
            "if an operand is non-scalar, then all results must be non-scalar"
        }
        _ => {
            let shaped = all_types(ir, op).filter(is_mappable);
            if are_equal(shaped.clone().map(|ty| discriminant(&ty.kind()))) && have_compatible_shapes(shaped) {
                return Ok(());
            }
            "all non-scalar operands/results must have the same shape and base type"
        }
    };
    Err(op.error(ir, message))
}

/// An [`Elementwise`] op on vectors or tensors may be replaced by the same op on each element.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [IS_ELEMENTWISE])]
pub struct Scalarizable;

/// An [`Elementwise`] op on scalars may be replaced by the same op on vectors.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [IS_ELEMENTWISE])]
pub struct Vectorizable;

/// An [`Elementwise`] op on scalars may be replaced by the same op on tensors.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [IS_ELEMENTWISE])]
pub struct Tensorizable;

/// An [`Elementwise`] op that means the same on scalars, vectors and tensors.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [Elementwise, Scalarizable, Vectorizable, Tensorizable])]
pub struct ElementwiseMappable;
