//! Working out the shape of each matrix.

use opdef::ensure;
use opdef::prelude::*;

use crate::dialect::{AddOp, LiteralOp, MatrixType, ProductOp, RepeatOp, RowOp, TransposeOp};

/// An op whose one result has a shape that follows from those of its operands.
#[interface(verify = verify_shape)]
pub(crate) trait InferShape {
    /// The shape of the result, or why the operands do not fit.
    fn infer_shape(&self, ir: &Ir) -> Result<MatrixType>;
}

/// A result that has a shape must have the right one.
fn verify_shape(ir: &Ir, op: Op) -> Result<()> {
    if let Some(shaped) = op.cast::<dyn InferShape>(ir)
        && let Ok(stated) = shape_of(ir, op.results(ir)[0])
    {
        let inferred = shaped.infer_shape(ir)?;
        ensure!(stated == inferred, op, ir, "gives a {}", Type::from(inferred));
    }
    Ok(())
}

fn shape_of(ir: &Ir, value: Value) -> Result<MatrixType> {
    value.ty(ir).cast().ok_or_else(|| Diagnostic::error(value.location(ir), "the shape of this matrix is not known"))
}

impl InferShape for LiteralOp {
    fn infer_shape(&self, ir: &Ir) -> Result<MatrixType> {
        let shape = self.value(ir).ty().shape();
        Ok(MatrixType { rows: shape[0], columns: shape[1] })
    }
}

impl InferShape for TransposeOp {
    fn infer_shape(&self, ir: &Ir) -> Result<MatrixType> {
        let input = shape_of(ir, self.input(ir))?;
        Ok(MatrixType { rows: input.columns, columns: input.rows })
    }
}

impl InferShape for AddOp {
    fn infer_shape(&self, ir: &Ir) -> Result<MatrixType> {
        let (lhs, rhs) = (shape_of(ir, self.lhs(ir))?, shape_of(ir, self.rhs(ir))?);
        ensure!(lhs == rhs, self, ir, plain "cannot add a {} and a {}", self.lhs_type(ir), self.rhs_type(ir));
        Ok(lhs)
    }
}

impl InferShape for ProductOp {
    fn infer_shape(&self, ir: &Ir) -> Result<MatrixType> {
        let (lhs, rhs) = (shape_of(ir, self.lhs(ir))?, shape_of(ir, self.rhs(ir))?);
        ensure!(lhs.columns == rhs.rows, self, ir, plain "cannot multiply {} columns by {} rows", lhs.columns, rhs.rows);
        Ok(MatrixType { rows: lhs.rows, columns: rhs.columns })
    }
}

impl InferShape for RowOp {
    fn infer_shape(&self, ir: &Ir) -> Result<MatrixType> {
        Ok(MatrixType { rows: 1, ..shape_of(ir, self.input(ir))? })
    }
}

impl InferShape for RepeatOp {
    fn infer_shape(&self, ir: &Ir) -> Result<MatrixType> {
        shape_of(ir, self.initial(ir))
    }
}

/// Gives each matrix its shape. Calls must have been inlined.
#[derive(Pass)]
#[pass(name = "slate-infer-shapes")]
pub(crate) struct InferShapes;

impl Run for InferShapes {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        // The walk meets each definition before its uses, and each loop before its body.
        let ops: Vec<_> = root.walk(ir).filter_map(|op| op.cast::<dyn InferShape>(ir)).collect();
        for op in ops {
            let shape = op.infer_shape(ir)?.into();
            ir.set_type(op.results(ir)[0], shape);
            if let Some(repeat) = op.cast::<RepeatOp>(ir) {
                ir.set_type(repeat.body(ir).arguments(ir)[1], shape);
            }
        }
        Ok(())
    }
}
