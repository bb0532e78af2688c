//! Between a position in a grid and its coordinates. `None` stands for poison.

use opdef::prelude::{Ir, Mixed};
use opdef_affine::{DelinearizeIndexOp, LinearizeIndexOp, Sizes};
use opdef_interpret::{Fault, Flow, Machine, Outcome};

use super::maps::{get_index, get_indices, to_datum};

pub(super) fn delinearize(op: DelinearizeIndexOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let count = op.multi_index(ir).len();
    let basis = get_basis(machine, &op.sizes(ir))?;
    let (outermost, inner) = basis.split_at(basis.len() - count.saturating_sub(1));
    let inner: Option<Vec<i64>> = inner.iter().map(|size| size.filter(|&size| size > 0)).collect();
    let inner = inner.ok_or_else(|| Fault::undefined("a size is poison, or not positive"))?;
    if !product_fits(&inner) {
        return Err(Fault::undefined("the product of the sizes overflows"));
    }
    let position = get_index(machine, op.linear_index(ir))?;
    let coordinates = position.and_then(|position| split(position, outermost.first().copied(), &inner));
    Ok(Flow::Results((0..count).map(|n| to_datum(coordinates.as_ref().map(|all| all[n]))).collect()))
}

fn split(position: i64, outermost: Option<Option<i64>>, inner: &[i64]) -> Option<Vec<i64>> {
    let mut stride: i64 = inner.iter().product();
    let mut coordinates = vec![position.div_euclid(stride)];
    if let Some(size) = outermost
        && (!product_fits(&[size?, stride]) || size == Some(1) && coordinates[0] != 0)
    {
        return None;
    }
    for size in inner {
        let inside = position.rem_euclid(stride);
        stride /= size;
        coordinates.push(inside / stride);
    }
    Some(coordinates)
}

pub(super) fn linearize(op: LinearizeIndexOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let coordinates: Option<Vec<i64>> = get_indices(machine, op.multi_index(ir))?.into_iter().collect();
    let basis: Option<Vec<i64>> = get_basis(machine, &op.sizes(ir))?.into_iter().collect();
    let position = match coordinates.zip(basis) {
        Some((coordinates, basis)) if !op.disjoint(ir) || are_disjoint(&coordinates, &basis) => {
            join(&coordinates, &basis)
        }
        _ => None,
    };
    Ok(to_datum(position).into())
}

fn are_disjoint(coordinates: &[i64], basis: &[i64]) -> bool {
    let unbounded = coordinates.len() - basis.len();
    coordinates.iter().enumerate().skip(unbounded).zip(basis).all(|((dimension, &coordinate), &size)| {
        let may_be_negative = dimension == 0 && size > 1;
        coordinate < size && (coordinate >= 0 || may_be_negative)
    })
}

fn join(coordinates: &[i64], basis: &[i64]) -> Option<i64> {
    if !product_fits(basis) {
        return None;
    }
    // Whatever the order of adding, each partial sum lies between these two.
    let mut negative = 0_i64;
    let mut positive = 0_i64;
    let mut stride = 1;
    let mut sizes = basis.iter().rev();
    for coordinate in coordinates.iter().rev() {
        let term = coordinate.checked_mul(stride)?;
        let sum = if term < 0 { &mut negative } else { &mut positive };
        *sum = sum.checked_add(term)?;
        stride *= sizes.next().unwrap_or(&1);
    }
    Some(negative + positive)
}

/// Whether any of `sizes` can be multiplied without overflow.
fn product_fits(sizes: &[i64]) -> bool {
    sizes.iter().try_fold(1_i64, |product, size| product.checked_mul(size.checked_abs()?.max(1))).is_some()
}

/// The sizes that are given.
fn get_basis(machine: &Machine<'_>, sizes: &Sizes) -> Outcome<Vec<Option<i64>>> {
    let get = |size: &Mixed| match *size {
        Mixed::Static(size) => Ok(Some(size)),
        Mixed::Dynamic(size) => get_index(machine, size),
    };
    sizes.iter().flatten().map(get).collect()
}
