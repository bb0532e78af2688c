//! A memref's layout as strides and an offset.

use super::{DYNAMIC, MemRefType};
use crate::affine::{AffineExpr, AffineExprKind, AffineOp};
use crate::attributes::AttrKind;
use crate::stack;

impl MemRefType {
    /// Whether the layout maps each index to itself: there is none, or it is `strided<[1]>`.
    pub fn has_identity_layout(self) -> bool {
        self.layout().is_none_or(|layout| matches!(layout.kind(), AttrKind::StridedLayout { strides: [1], offset: 0 }))
    }

    /// The stride of each dimension and the offset, any of which may be [`DYNAMIC`], or `None` if
    /// the layout cannot be told that way.
    ///
    /// ```
    /// use opdef::Type;
    /// use opdef::types::{DYNAMIC, MemRefType};
    ///
    /// let ty = MemRefType::new(&[2, DYNAMIC, 8], Type::F32);
    /// assert_eq!(ty.strides_and_offset(), Some((vec![DYNAMIC, 8, 1], 0)));
    /// ```
    pub fn strides_and_offset(self) -> Option<(Vec<i64>, i64)> {
        match self.layout().map(|layout| layout.kind()) {
            None => Some((row_major_strides(self.shape()), 0)),
            Some(AttrKind::StridedLayout { strides, offset }) => Some((strides.to_vec(), offset)),
            Some(AttrKind::AffineMap(map)) => {
                let &[address] = map.results() else { return None };
                let mut strides = vec![0.into(); self.rank()];
                let mut offset = 0.into();
                add_terms(address.simplified(), 1.into(), &mut strides, &mut offset)?;
                let known = |expr: AffineExpr| expr.simplified().as_constant().unwrap_or(DYNAMIC);
                Some((strides.into_iter().map(known).collect(), known(offset)))
            }
            Some(_) => None,
        }
    }
}

fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![DYNAMIC; shape.len()];
    let mut next = Some(1);
    for (stride, &size) in strides.iter_mut().zip(shape).rev() {
        *stride = next.unwrap_or(DYNAMIC);
        next = if size > 0 { next.and_then(|stride| stride.checked_mul(size)) } else { None };
    }
    strides
}

/// Adds `expr * factor` to `strides` and `offset`, unless it divides.
fn add_terms(expr: AffineExpr, factor: AffineExpr, strides: &mut [AffineExpr], offset: &mut AffineExpr) -> Option<()> {
    match expr.kind() {
        AffineExprKind::Dim(position) => {
            let stride = strides.get_mut(position as usize)?;
            *stride = *stride + factor;
        }
        AffineExprKind::Symbol(_) | AffineExprKind::Constant(_) => *offset = *offset + expr * factor,
        AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => {
            stack::grow(|| add_terms(lhs, factor, strides, offset))?;
            stack::grow(|| add_terms(rhs, factor, strides, offset))?;
        }
        AffineExprKind::Binary(AffineOp::Mul, lhs, rhs) => {
            let (scale, scaled) = if lhs.is_symbolic_or_constant() { (lhs, rhs) } else { (rhs, lhs) };
            stack::grow(|| add_terms(scaled, factor * scale, strides, offset))?;
        }
        AffineExprKind::Binary(..) => return None,
    }
    Some(())
}
