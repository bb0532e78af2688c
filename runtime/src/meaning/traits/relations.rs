//! Traits that tie types together. The parser and the builder infer whatever follows from them.

use std::marker::PhantomData;

use crate::definition::{Arg, Condition, FieldArg, Kind, Relation, Rule};
use crate::types::{DYNAMIC, RankedTensorType, ShapedType};
use crate::{Ir, Op, OpTrait, Result, Type};

const TYPED_FIELDS: Rule = Rule::new(
    Condition::ArgsAre(&[Kind::Operand, Kind::Result, Kind::Attr]),
    "compares types, which regions and successors do not have; name operands, results or attributes",
);

/// All operands have one type.
#[derive(Debug, OpTrait)]
#[op_trait(relation = Relation::SameOperandTypes, verify = verify_same_operand_types)]
pub struct SameTypeOperands;

fn verify_same_operand_types(ir: &Ir, op: Op) -> Result<()> {
    if all_equal(op.operand_types(ir)) {
        Ok(())
    } else {
        Err(op.error(ir, "requires all operands to have the same type"))
    }
}

fn all_equal(mut types: impl Iterator<Item = Type>) -> bool {
    types.next().is_none_or(|first| types.all(|ty| ty == first))
}

/// All operands and results have one type, except that one may be dynamic in shape where another is static.
#[derive(Debug, OpTrait)]
#[op_trait(
    relation = Relation::SameOperandAndResultTypes,
    rules = [Rule::new(
        Condition::All(&[Condition::AtLeast(Kind::Operand, 1), Condition::AtLeast(Kind::Result, 1)]),
        "needs an operand and a result; add them, or remove the trait",
    )],
    verify = verify_same_operand_and_result_types,
)]
pub struct SameOperandsAndResultType;

fn verify_same_operand_and_result_types(ir: &Ir, op: Op) -> Result<()> {
    if op.operands(ir).is_empty() {
        return Err(op.error(ir, "expected 1 or more operands, but found 0"));
    }
    let Some(first) = op.result_types(ir).next() else { return Err(op.error(ir, "expected 1 or more results")) };
    let encoding = |ty: Type| ty.cast().map(RankedTensorType::encoding);
    for ty in op.result_types(ir).chain(op.operand_types(ir)).filter(|&ty| ty != first) {
        if ty.element_type_or_self() != first.element_type_or_self() || !ty.has_shape_compatible_with(first) {
            return Err(op.error(ir, "requires the same type for all operands and results"));
        }
        if encoding(first).flatten().is_some() && encoding(ty).is_some_and(|own| Some(own) != encoding(first)) {
            return Err(op.error(ir, "requires the same encoding for all operands and results"));
        }
    }
    Ok(())
}

impl Type {
    /// Whether neither type is shaped, or both are and could have one shape when the program runs.
    pub fn has_shape_compatible_with(self, other: Self) -> bool {
        let fits = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
        match [self, other].map(|ty| ty.cast().map(ShapedType::ranked_shape)) {
            [Some(Some(a)), Some(Some(b))] => a.len() == b.len() && a.iter().zip(b).all(fits),
            [a, b] => a.is_some() == b.is_some(),
        }
    }
}

/// The named fields have one type: `AllTypesMatch<lhs, rhs, result>`. An attribute counts with its own type.
#[derive(Debug, OpTrait)]
#[op_trait(
    args = [A::ARG, B::ARG, C::ARG, D::ARG, E::ARG, F::ARG],
    relation = Relation::SameTypes,
    rules = [TYPED_FIELDS],
    verify = |ir, op| verify_types_match(ir, op, &[A::ARG, B::ARG, C::ARG, D::ARG, E::ARG, F::ARG]),
)]
pub struct AllTypesMatch<
    A: FieldArg,
    B: FieldArg,
    C: FieldArg = (),
    D: FieldArg = (),
    E: FieldArg = (),
    F: FieldArg = (),
>(PhantomData<(A, B, C, D, E, F)>);

pub(crate) fn verify_types_match(ir: &Ir, op: Op, args: &[Arg]) -> Result<()> {
    let fields = args.iter().filter_map(|arg| arg.field());
    if all_equal(fields.clone().flat_map(|field| op.field_types(ir, field))) {
        return Ok(());
    }
    let names: Vec<&str> = fields.map(|field| op.name(ir).fields()[field].name).collect();
    Err(op.error(ir, format_args!("failed to verify that all of {{{}}} have same type", names.join(", "))))
}

/// Computes one type from another, for [`TypesMatchWith`].
pub trait TypeTransform: 'static {
    /// What holds if the types match. The verifier puts it after "failed to verify that".
    const SUMMARY: &'static str;

    /// The type that goes with `ty`, if any does.
    fn apply(ty: Type) -> Option<Type>;
}

/// Computes a list of types from one type, for [`RangedTypesMatchWith`].
pub trait TypeListTransform: 'static {
    /// What holds if the types match. The verifier puts it after "failed to verify that".
    const SUMMARY: &'static str;

    /// The types that go with `ty`, if any do.
    fn apply(ty: Type) -> Option<Vec<Type>>;
}

/// The type of the field `To` is what `T` makes of the type of the field `From`. It holds if either is absent.
#[derive(Debug, OpTrait)]
#[op_trait(
    args = [From::ARG, To::ARG],
    relation = Relation::Maps(T::apply),
    rules = [TYPED_FIELDS],
    verify = |ir, op| verify_mapped(ir, op, [From::ARG, To::ARG], T::SUMMARY, |from, to| {
        op.field_types(ir, to).all(|ty| T::apply(from) == Some(ty))
    }),
)]
pub struct TypesMatchWith<From: FieldArg, To: FieldArg, T: TypeTransform>(PhantomData<(From, To, T)>);

/// The types of the variadic field `To` are what `T` makes of the type of the field `From`.
#[derive(Debug, OpTrait)]
#[op_trait(
    args = [From::ARG, To::ARG],
    relation = Relation::MapsToList(T::apply),
    rules = [TYPED_FIELDS],
    verify = |ir, op| verify_mapped(ir, op, [From::ARG, To::ARG], T::SUMMARY, |from, to| {
        T::apply(from).is_some_and(|types| op.field_types(ir, to).eq(types))
    }),
)]
pub struct RangedTypesMatchWith<From: FieldArg, To: FieldArg, T: TypeListTransform>(PhantomData<(From, To, T)>);

fn verify_mapped(ir: &Ir, op: Op, args: [Arg; 2], summary: &str, holds: impl Fn(Type, usize) -> bool) -> Result<()> {
    match args {
        [Arg::Field(from), Arg::Field(to)] if !op.field_types(ir, from).all(|ty| holds(ty, to)) => {
            Err(op.error(ir, format_args!("failed to verify that {summary}")))
        }
        _ => Ok(()),
    }
}
