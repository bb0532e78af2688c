//! `arith.constant`

use opdef::attributes::{AttrKind, DenseElementsAttr};
use opdef::prelude::*;
use opdef::syntax::{AsmNames, Namer};
use opdef::types::{ShapedType, VectorType};

/// Gives an integer, a float, or a vector or tensor of them.
///
/// ```mlir
/// %answer = arith.constant 42 : i32
/// %halves = arith.constant dense<0.5> : vector<4xf32>
/// ```
#[op(traits = [ConstantLike, Pure, AllTypesMatch<value, result>], format = "attr-dict $value")]
pub struct ConstantOp {
    value: Attr<TypedAttr>,
    result: OpResult<AnyType>,
}

impl ConstantOp {
    /// Describes a new constant of type `index`.
    pub fn index(value: i64) -> ConstantOpDraft {
        Self::build(Attribute::index(value))
    }

    /// Describes a new constant of an integer type or `index`.
    pub fn integer(ty: Type, value: i64) -> ConstantOpDraft {
        Self::build(Attribute::integer(ty, value))
    }

    /// Describes a new constant of a float type: the nearest to `value`.
    ///
    /// # Panics
    ///
    /// If `ty` is not a float type.
    #[track_caller]
    pub fn float(ty: Type, value: f64) -> ConstantOpDraft {
        Self::build(Attribute::float(ty, value))
    }

    /// Whether the op can give `value` as a result of type `ty`.
    pub fn can_hold(value: Attribute, ty: Type) -> bool {
        value.ty() == Some(ty) && !has_sign(ty) && is_number_or_elements(value)
    }
}

/// `index` as a value. For a static one, that creates an `arith.constant`.
pub fn index_value(builder: &mut Builder<'_>, index: Mixed) -> Value {
    match index {
        Mixed::Static(constant) => builder.create_value(ConstantOp::index(constant)),
        Mixed::Dynamic(value) => value,
    }
}

/// The constant of type `ty` that is `value`, or whose elements all are. A shape must be static.
pub fn splat(ty: Type, value: i64) -> Option<Attribute> {
    let element = ty.element_type_or_self();
    let scalar = match element.is_float() {
        true => Attribute::float(element, value as f64),
        false => element.is_int_or_index().then(|| Attribute::integer(element, value))?,
    };
    ty.cast::<ShapedType>().map_or(Some(scalar), |shaped| DenseElementsAttr::splat(shaped, scalar).map(Into::into))
}

fn has_sign(ty: Type) -> bool {
    ty.is_integer() && !ty.is_signless_integer()
}

fn is_number_or_elements(value: Attribute) -> bool {
    matches!(value.kind(), AttrKind::Integer { .. } | AttrKind::Float(_)) || value.is::<ElementsAttr>()
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let value = self.value(ir);
        let ty = self.result_type(ir);
        let fault = if has_sign(ty) {
            "integer return type must be signless"
        } else if !is_number_or_elements(value) {
            "value must be an integer, float, or elements attribute"
        } else if ty.cast().is_some_and(VectorType::is_scalable)
            && !value.cast().is_some_and(DenseElementsAttr::is_splat)
        {
            // The spelling is MLIR's.
            "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
        } else {
            return Ok(());
        };
        Err(self.error(ir, fault))
    }
}

impl AsmNames for ConstantOp {
    fn name_results(self, ir: &Ir, names: &mut Namer) {
        let result = self.result(ir);
        match self.value(ir).kind() {
            AttrKind::Integer { ty, value } => match ty.int_width() {
                Some(1) => names.value(result, !value.is_zero()),
                Some(width) => names.value(result, format_args!("c{value}_i{width}")),
                None => names.value(result, format_args!("c{value}")),
            },
            _ => names.value(result, "cst"),
        };
    }
}

impl Fold for ConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}
