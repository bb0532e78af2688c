//! Hand-written parts, which replace stand-ins at the next import.

mod generated;

use opdef::prelude::*;

pub use self::generated::*;

/// An integer type whose width is 2, 3, 5 or 7.
#[derive(TypeConstraint)]
#[constraint(summary = "prime", widths = [2, 3, 5, 7])]
pub struct Prime(AnySignlessInteger);

/// A type that only C++ defined.
#[derive(Type)]
pub struct HandleType {
    id: u32,
}

pub struct WidenOutputType;

impl TypeTransform for WidenOutputType {
    const SUMMARY: &str = "the output is twice as wide";

    fn apply(ty: Type) -> Option<Type> {
        Some(Type::integer(ty.int_width()? * 2))
    }
}

impl InferResultTypes for FirstOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Vec<Type>> {
        let members = self.input_type(ir).types();
        Ok(members.iter().copied().take(1).collect())
    }
}
