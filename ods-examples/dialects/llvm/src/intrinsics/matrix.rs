//! Matrices, each held in a vector one column after the other.

use opdef::prelude::*;

use crate::constraints::{Pointer, Vector};

#[op_family]
struct Shaped {
    rows: Attr<I32Attr>,
    columns: Attr<I32Attr>,
}

/// Loads a matrix whose columns start `stride` elements apart.
#[op(
    name = "intr.matrix.column.major.load",
    extends = Shaped,
    format = "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) `from` type($data) `stride` type($stride)"
)]
pub struct MatrixColumnMajorLoadOp {
    data: Operand<Pointer>,
    stride: Operand<AnySignlessInteger>,
    #[name = "isVolatile"]
    is_volatile: Attr<I1Attr>,
    res: OpResult<Vector>,
}

/// Stores a matrix whose columns start `stride` elements apart.
#[op(
    name = "intr.matrix.column.major.store",
    extends = Shaped,
    format = "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict
              `:` type($matrix) `to` type($data) `stride` type($stride)"
)]
pub struct MatrixColumnMajorStoreOp {
    matrix: Operand<Vector>,
    data: Operand<Pointer>,
    stride: Operand<AnySignlessInteger>,
    #[name = "isVolatile"]
    is_volatile: Attr<I1Attr>,
}

/// Swaps rows and columns.
#[op(name = "intr.matrix.transpose", extends = Shaped, format = "$matrix attr-dict `:` type($matrix) `into` type($res)")]
pub struct MatrixTransposeOp {
    matrix: Operand<Vector>,
    res: OpResult<Vector>,
}

/// The product of two matrices.
#[op(
    name = "intr.matrix.multiply",
    format = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)"
)]
pub struct MatrixMultiplyOp {
    lhs: Operand<Vector>,
    rhs: Operand<Vector>,
    lhs_rows: Attr<I32Attr>,
    lhs_columns: Attr<I32Attr>,
    rhs_columns: Attr<I32Attr>,
    res: OpResult<Vector>,
}
