//! The standard traits whose verdict on one op holds for every op with the same types.

use super::*;
use crate::Type;
use crate::definition::{Field, OpTrait, TraitDef, TraitId};

/// Fills the last parameter of a trait whose identity is all that is wanted.
enum AnyTransform {}

impl TypeTransform for AnyTransform {
    const SUMMARY: &'static str = "";

    fn apply(_: Type) -> Option<Type> {
        None
    }
}

impl TypeListTransform for AnyTransform {
    const SUMMARY: &'static str = "";

    fn apply(_: Type) -> Option<Vec<Type>> {
        None
    }
}

/// Whether the verifier of a trait is known to look at nothing but the types of the op's fields.
pub(crate) fn verifies_only_types(def: &TraitDef) -> bool {
    type F = Field<0>;
    const TRAITS: &[TraitId] = &[
        AllElementCountsMatch::<F, F>::ID,
        AllElementTypesMatch::<F, F>::ID,
        AllRanksMatch::<F, F>::ID,
        AllShapesMatch::<F, F>::ID,
        AllTypesMatch::<F, F>::ID,
        Elementwise::ID,
        RangedTypesMatchWith::<F, F, AnyTransform>::ID,
        ResultsAreFloatLike::ID,
        ResultsBroadcastableShape::ID,
        SameOperandsAndResultElementType::ID,
        SameOperandsAndResultRank::ID,
        SameOperandsAndResultShape::ID,
        SameOperandsAndResultType::ID,
        SameOperandsElementType::ID,
        SameOperandsShape::ID,
        SameTypeOperands::ID,
        ShapedTypeMatchesElementCountAndTypes::<F, F>::ID,
        TypesMatchWith::<F, F, AnyTransform>::ID,
    ];
    TRAITS.contains(&def.id)
}
