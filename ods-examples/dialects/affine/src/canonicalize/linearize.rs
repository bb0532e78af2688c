//! Linearization and delinearization.

use opdef::prelude::*;
use opdef_arith::ConstantOp;

use super::delinearize;
use super::merge_indices::merge_adjacent_coordinates;
use crate::{DelinearizeIndexOp, LinearizeIndexOp, Sizes};

/// The two fields of a basis with its positive constants made static, if it has any that are not.
fn fold_basis(ir: &Ir, statics: &[i64], values: &[Value]) -> Option<(Vec<i64>, Vec<Value>)> {
    if values.is_empty() {
        return None;
    }
    let fold = |size: Mixed| size.constant(ir).filter(|&size| size > 0).map_or(size, Mixed::Static);
    Some(Mixed::split(Mixed::join(statics, values).map(fold))).filter(|(_, left)| left.len() < values.len())
}

impl Fold for DelinearizeIndexOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        if let Some((statics, values)) = fold_basis(ir, self.static_basis(ir), self.dynamic_basis(ir)) {
            return Some(Folded::in_place(move |ir| {
                self.set_static_basis(ir, &*statics);
                self.set_dynamic_basis(ir, values);
            }));
        }
        let position = self.linear_index(ir);
        let count = self.multi_index(ir).len();
        if count == 1 {
            return Some(position.into());
        }
        let mut rest = position.constant_i64(ir).filter(|_| self.dynamic_basis(ir).is_empty())?;
        let mut coordinates = Vec::new();
        for &size in self.static_basis(ir).iter().rev().take(count.checked_sub(1)?) {
            coordinates.push(rest.checked_rem_euclid(size)?);
            rest = rest.div_euclid(size);
        }
        coordinates.push(rest);
        Some(Folded::each(coordinates.into_iter().rev().map(Attribute::index)))
    }
}

impl Fold for LinearizeIndexOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        if let Some((statics, values)) = fold_basis(ir, self.static_basis(ir), self.dynamic_basis(ir)) {
            return Some(Folded::in_place(move |ir| {
                self.set_static_basis(ir, &*statics);
                self.set_dynamic_basis(ir, values);
            }));
        }
        if let &[only] = self.multi_index(ir) {
            return Some(only.into());
        }
        let position = self.multi_index(ir).iter().zip(self.sizes(ir)).try_fold(0i64, |outer, (coordinate, size)| {
            let Mixed::Static(size) = size.unwrap_or(Mixed::Static(0)) else { return None };
            Some(outer.wrapping_mul(size).wrapping_add(coordinate.constant_i64(ir)?))
        });
        Some(Attribute::index(position?).into())
    }
}

impl Canonicalize for DelinearizeIndexOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(cancel_common_sizes).add(drop_unit_results).add(split_last_coordinate);
    }
}

impl Canonicalize for LinearizeIndexOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(merge_adjacent_coordinates).add(drop_leading_zero).add(drop_unit_coordinates);
    }
}

fn is_unit(ir: &Ir, size: Option<Mixed>) -> bool {
    size.and_then(|size| size.constant(ir)) == Some(1)
}

/// The coordinate in a dimension of size 1 is 0.
fn drop_unit_results(op: DelinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    let sizes = op.sizes(rw);
    let position = op.linear_index(rw);
    let kept: Vec<_> = sizes.iter().copied().filter(|&size| !is_unit(rw, size)).collect();
    if kept.len() == sizes.len() {
        return None;
    }
    let zero = rw.create_value(ConstantOp::index(0));
    let mut others = if kept.is_empty() { Vec::new() } else { delinearize(rw, position, &kept) }.into_iter();
    let results: Option<Vec<_>> =
        sizes.iter().map(|&size| if is_unit(rw, size) { Some(zero) } else { others.next() }).collect();
    rw.replace(op, results?)
}

/// The op that `op` takes its position from, if that promises coordinates within their sizes.
fn disjoint_source(ir: &Ir, op: DelinearizeIndexOp) -> Option<LinearizeIndexOp> {
    op.linear_index(ir).defined_by::<LinearizeIndexOp>(ir).filter(|source| source.disjoint(ir))
}

/// The coordinates that `op` has in `sizes`, when `source` is given only its first `count` coordinates.
fn outer_coordinates(builder: &mut Builder, source: LinearizeIndexOp, count: usize, sizes: &Sizes) -> Vec<Value> {
    let outer = LinearizeIndexOp::with_sizes(&source.multi_index(builder)[..count], &source.sizes(builder)[..count]);
    let position = builder.create_value(outer.disjoint(true));
    delinearize(builder, position, sizes)
}

/// Where both ops end with the same sizes, those coordinates come out as they went in.
fn cancel_common_sizes(op: DelinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    let source = disjoint_source(rw, op)?;
    let own = op.sizes(rw);
    let theirs = source.sizes(rw);
    let coordinates = source.multi_index(rw).to_vec();
    if own == theirs {
        return rw.replace(op, coordinates);
    }
    // An outermost coordinate may lie outside its size, so it matches no inner one.
    let pairs = own.iter().skip(1).rev().zip(theirs.iter().skip(1).rev());
    let common = pairs.take_while(|(a, b)| a == b).count();
    if common == 0 {
        return None;
    }
    let outer = outer_coordinates(rw, source, theirs.len() - common, &own[..own.len() - common]);
    rw.replace(op, [&outer, &coordinates[theirs.len() - common..]].concat())
}

/// Where several last sizes multiply to the last size of the source, they split only its last coordinate.
fn split_last_coordinate(op: DelinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    let source = disjoint_source(rw, op)?;
    let &target = source.static_basis(rw).last()?;
    let &last = source.multi_index(rw).last()?;
    let products = op.static_basis(rw).iter().rev().scan(1i64, |product, &size| {
        *product = product.checked_mul(size).filter(|_| size > 0)?;
        Some(*product)
    });
    let count = (1..).zip(products).find(|&(_, product)| product == target).filter(|&(count, _)| count > 1)?.0;
    let sizes = op.sizes(rw);
    let others = source.multi_index(rw).len() - 1;
    // An outermost size does not confine its coordinate.
    if count == sizes.len() || others == 0 {
        return None;
    }
    let (outer, inner) = sizes.split_at(sizes.len() - count);
    let results = [outer_coordinates(rw, source, others, outer), delinearize(rw, last, inner)].concat();
    rw.replace(op, results)
}

/// Replaces `op` with one that has only the coordinates that are `kept`.
fn retain_coordinates(
    op: LinearizeIndexOp,
    rw: &mut Rewriter,
    kept: impl Fn(&Ir, usize, Value, Option<Mixed>) -> bool,
) -> Option<()> {
    let all = op.multi_index(rw).iter().copied().zip(op.sizes(rw)).enumerate();
    let (coordinates, sizes): (Vec<_>, Vec<_>) =
        all.filter(|&(index, (coordinate, size))| kept(rw, index, coordinate, size)).map(|(_, pair)| pair).unzip();
    if coordinates.len() == op.multi_index(rw).len() {
        return None;
    }
    rw.replace(op, LinearizeIndexOp::with_sizes(&coordinates, &sizes).disjoint(op.disjoint(rw)))
}

fn drop_leading_zero(op: LinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    retain_coordinates(op, rw, |ir, index, coordinate, _| index > 0 || !coordinate.is_constant_int(ir, 0))
}

fn drop_unit_coordinates(op: LinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    retain_coordinates(op, rw, |ir, _, coordinate, size| {
        !(is_unit(ir, size) && (op.disjoint(ir) || coordinate.is_constant_int(ir, 0)))
    })
}
