//! Traits that make some of an op's fields agree in one respect.

use std::marker::PhantomData;

use super::shapes::are_equal;
use crate::definition::{Arg, Condition, FieldArg, Kind, Relation, Rule, TraitDef};
use crate::types::ShapedType;
use crate::{Ir, Op, OpTrait, Result, Type};

const HAVE_TYPES: Rule = Rule::new(
    Condition::ArgsAre(&[Kind::Operand, Kind::Result, Kind::Attr]),
    "names a field that has no type; name operands, results or attributes",
);

macro_rules! matching {
    ($($(#[$doc:meta])* $name:ident: $respect:literal, $view:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, OpTrait)]
        #[op_trait(
            args = [A::ARG, B::ARG, C::ARG, D::ARG, E::ARG, F::ARG],
            rules = [HAVE_TYPES],
            verify = |ir, op| verify_match(ir, op, Self::DEF, $respect, $view),
        )]
        pub struct $name<A: FieldArg, B: FieldArg, C: FieldArg = (), D: FieldArg = (), E: FieldArg = (), F: FieldArg = ()>(
            PhantomData<(A, B, C, D, E, F)>,
        );
    )*};
}

matching! {
    /// The fields have one element type. A type with no shape is its own.
    AllElementTypesMatch: "element type", Type::element_type_or_self;
    /// The fields have one number of elements.
    AllElementCountsMatch: "element count", |ty: Type| ty.cast().and_then(ShapedType::num_elements);
    /// The fields have one rank.
    AllRanksMatch: "rank", |ty: Type| ty.cast().and_then(ShapedType::rank);
    /// The fields have one shape.
    AllShapesMatch: "shape", |ty: Type| ty.cast().and_then(ShapedType::ranked_shape);
}

fn verify_match<T: PartialEq>(ir: &Ir, op: Op, def: &TraitDef, respect: &str, view: fn(Type) -> T) -> Result<()> {
    let fields = def.args().filter_map(Arg::field);
    if are_equal(fields.clone().flat_map(|field| op.field_types(ir, field)).map(view)) {
        return Ok(());
    }
    let names = fields.map(|field| op.name(ir).fields()[field].name).collect::<Vec<_>>().join(", ");
    Err(op.error(ir, format_args!("failed to verify that all of {{{names}}} have same {respect}")))
}

/// The variadic field `Elements` has one value for each element of the field `Shaped`, of its element type.
#[derive(Debug, OpTrait)]
#[op_trait(
    args = [Shaped::ARG, Elements::ARG],
    rules = [HAVE_TYPES],
    relation = Relation::MapsToList(element_types),
    verify = |ir, op| verify_elements(ir, op, Shaped::ARG, Elements::ARG),
)]
pub struct ShapedTypeMatchesElementCountAndTypes<Shaped: FieldArg, Elements: FieldArg>(PhantomData<(Shaped, Elements)>);

fn element_types(ty: Type) -> Option<Vec<Type>> {
    // A type can promise more elements than any text could list, or memory hold.
    const MAX_ELEMENTS: u64 = 1 << 24;
    let shaped: ShapedType = ty.cast()?;
    Some(vec![shaped.element(); shaped.num_elements().filter(|&count| count <= MAX_ELEMENTS)? as usize])
}

fn verify_elements(ir: &Ir, op: Op, shaped: Arg, elements: Arg) -> Result<()> {
    let (Some(shaped), Some(elements)) = (shaped.field(), elements.field()) else { return Ok(()) };
    let mut types = op.field_types(ir, elements);
    if let Some(ty) = op.field_types(ir, shaped).next().and_then(Type::cast::<ShapedType>)
        && ty.num_elements() == Some(types.clone().count() as u64)
        && types.all(|element| element == ty.element())
    {
        return Ok(());
    }
    let [shaped, elements] = [shaped, elements].map(|field| op.name(ir).fields()[field].name);
    let message = format!("failed to verify that shaped type '{shaped}' matches '{elements}' element count and types");
    Err(op.error(ir, message))
}
