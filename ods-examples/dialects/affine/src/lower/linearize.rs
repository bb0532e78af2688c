//! Linearization and delinearization as arithmetic.

use std::cmp::Reverse;

use opdef::prelude::*;
use opdef_arith::{
    AddIOp, CmpIOp, CmpIPredicate, ConstantOp, DivSIOp, FloorDivSIOp, MulIOp, Overflow, RemSIOp, SelectOp,
};

use crate::{DelinearizeIndexOp, LinearizeIndexOp, Sizes};

/// Creates the distance between neighbors in each dimension but the last.
fn strides(b: &mut Builder, sizes: &Sizes, are_positive: bool) -> Vec<Value> {
    let flags = if are_positive { Overflow::Nsw | Overflow::Nuw } else { Overflow::Nsw.into() };
    let times = |b: &mut Builder, product: Option<Value>, factor| {
        product.map_or(factor, |product| b.create_value(MulIOp::build(product, factor).overflow(flags)))
    };
    let mut constant = 1i64;
    let mut variable = None;
    let mut strides = Vec::new();
    for size in sizes.iter().skip(1).rev().flatten() {
        match *size {
            Mixed::Static(size) => constant = constant.wrapping_mul(size),
            Mixed::Dynamic(size) => variable = Some(times(b, variable, size)),
        }
        strides.push(variable.filter(|_| constant == 1).unwrap_or_else(|| {
            let constant = b.create_value(ConstantOp::index(constant));
            times(b, variable, constant)
        }));
    }
    strides.reverse();
    strides
}

pub(super) fn lower_delinearize(op: DelinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    let position = op.linear_index(rw);
    let sizes = op.sizes(rw);
    let strides = strides(rw, &sizes, true);
    let Some(&outermost) = strides.first() else { return rw.replace(op, vec![position; sizes.len()]) };
    let zero = rw.create_value(ConstantOp::index(0));
    let mut coordinates = vec![rw.create_value(FloorDivSIOp::build(position, outermost))];
    for (index, &stride) in strides.iter().enumerate() {
        let remainder = rw.create_value(RemSIOp::build(position, stride));
        let is_negative = rw.create_value(CmpIOp::build(CmpIPredicate::Slt, remainder, zero));
        let raised = rw.create_value(AddIOp::build(remainder, stride).overflow(Overflow::Nsw));
        let inside = rw.create_value(SelectOp::build(is_negative, raised, remainder));
        coordinates.push(strides.get(index + 1).map_or(inside, |&next| rw.create_value(DivSIOp::build(inside, next))));
    }
    rw.replace(op, coordinates)
}

/// The terms that change least often are added first, so that their sums can leave the loops.
pub(super) fn lower_linearize(op: LinearizeIndexOp, rw: &mut Rewriter) -> Option<()> {
    let sizes = op.sizes(rw);
    let is_disjoint = op.disjoint(rw);
    let mut strides = strides(rw, &sizes, is_disjoint).into_iter();
    let mut terms = Vec::new();
    for coordinate in op.multi_index(rw).to_vec() {
        let loops = op.ancestors(rw).filter_map(|outer| outer.cast::<dyn LoopLike>(rw));
        let invariance = loops.take_while(|outer| outer.is_defined_outside(rw, coordinate)).count();
        let scale = |stride| rw.create_value(MulIOp::build(coordinate, stride).overflow(Overflow::Nsw));
        terms.push((strides.next().map_or(coordinate, scale), invariance));
    }
    terms.sort_by_key(|&(_, invariance)| Reverse(invariance));
    let add = |sum, term| rw.create_value(AddIOp::build(sum, term).overflow(Overflow::Nsw));
    match terms.into_iter().map(|(term, _)| term).reduce(add) {
        Some(position) => rw.replace(op, position),
        None => rw.replace(op, ConstantOp::index(0)),
    }
}
