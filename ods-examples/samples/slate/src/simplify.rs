//! Folders and patterns.

use opdef::prelude::*;

use crate::dialect::{AddOp, LiteralOp, Slate, TransposeOp};

impl Fold for LiteralOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value_attr(ir).into())
    }
}

impl Fold for TransposeOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let input = self.input(ir).constant_as::<DenseElementsAttr>(ir)?;
        let &[rows, columns] = input.ty().shape() else { return None };
        let by_rows: Vec<f64> = input.values()?.collect();
        let column = |j| by_rows.iter().skip(j).step_by(columns as usize);
        let elements: Vec<f64> = (0..columns as usize).flat_map(column).copied().collect();
        let transposed = DenseElementsAttr::from_values(input.ty().with_shape(&[columns, rows]), &elements)?;
        Some(Attribute::from(transposed).into())
    }
}

impl MaterializeConstant for Slate {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        Some(*builder.create(LiteralOp::build(value.cast::<DenseElementsAttr>()?).returning(ty)))
    }
}

pattern! {
    /// `a''` is `a`.
    fn cancel_transposes(ir) {
        TransposeOp { input: TransposeOp { input: a }, result_type: ty } if a.ty(ir) == ty => a,
    }

    /// `a' + b'` is `(a + b)'`, which is one transpose less.
    fn transpose_once(ir) {
        AddOp { lhs: TransposeOp { input: a }, rhs: TransposeOp { input: b } } if a.ty(ir) == b.ty(ir)
            => TransposeOp::build(AddOp::build(a, b).returning(a.ty(ir))),
    }
}

impl Canonicalize for TransposeOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(cancel_transposes).add(transpose_once);
    }
}
