//! Which values may stand for dimensions and symbols.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use opdef::affine::AffineMap;
use opdef::ensure;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType};
use opdef_arith::{FloorDivSIOp, RemSIOp, RemUIOp};
use opdef_memref::{AllocOp, CastOp, SubViewOp, ViewOp};

use crate::{ApplyOp, DelinearizeIndexOp, ForOp, LinearizeIndexOp, MaxOp, MinOp, ParallelOp};

/// Whether `value` may stand for a symbol. It must be an index that is:
///
/// - defined directly in an op with the trait [`AffineScope`], such as a function, or outside the nearest one;
/// - the result of a pure op whose operands are all valid symbols, as a constant is; or
/// - the size of something that is defined directly in an affine scope, or that was allocated with a valid symbol.
pub fn is_valid_symbol(ir: &Ir, value: Value) -> bool {
    Scope::of_value(ir, value).allows(value, Role::Symbol)
}

/// Whether `value` may stand for a dimension. It must be:
///
/// - a [valid symbol](is_valid_symbol);
/// - an induction variable of an affine loop; or
/// - what `affine.apply`, `affine.linearize_index` or `affine.delinearize_index` makes of valid dimensions.
pub fn is_valid_dim(ir: &Ir, value: Value) -> bool {
    Scope::of_value(ir, value).allows(value, Role::Dim)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Dim,
    Symbol,
}

impl Role {
    /// Each operand of a map, with its role.
    pub(crate) fn assign(map: AffineMap, operands: &[Value]) -> impl Iterator<Item = (Value, Self)> {
        let roles = std::iter::repeat_n(Self::Dim, map.num_dims() as usize).chain(std::iter::repeat(Self::Symbol));
        operands.iter().copied().zip(roles)
    }
}

/// Whether each value is fit for a role in a scope. Without it, a chain of ops would cost its length squared.
#[derive(Default)]
struct Verdicts(HashMap<(Option<Region>, Value, Role), bool>);

/// The region within which symbols do not change.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    ir: &'a Ir,
    region: Option<Region>,
}

impl<'a> Scope<'a> {
    pub(crate) fn around(ir: &'a Ir, op: Op) -> Self {
        Self::enclosing(ir, op.parent_region(ir))
    }

    fn of_value(ir: &'a Ir, value: Value) -> Self {
        Self::enclosing(ir, value.region(ir))
    }

    fn enclosing(ir: &'a Ir, region: Option<Region>) -> Self {
        Self { ir, region: outward(ir, region).find(|&region| is_scope(ir, region)) }
    }

    pub(crate) fn allows(self, value: Value, role: Role) -> bool {
        match self.sources(value, role) {
            None => false,
            Some(([], _)) => true,
            Some(_) => self.ir.with_cache(|verdicts| self.search(value, role, verdicts)),
        }
    }

    /// Goes depth first through what `value` is computed from. A value counts as unfit until all its sources are
    /// found fit, which also settles cycles.
    fn search(self, value: Value, role: Role, Verdicts(known): &mut Verdicts) -> bool {
        let mut path = Vec::new();
        let mut next = Some((value, role));
        loop {
            if let Some((value, role)) = next {
                let question = (self.region, value, role);
                match known.entry(question) {
                    Entry::Occupied(verdict) if *verdict.get() => {}
                    Entry::Occupied(_) => return false,
                    Entry::Vacant(verdict) => {
                        verdict.insert(false);
                        let Some((sources, role)) = self.sources(value, role) else { return false };
                        path.push((question, sources.iter(), role));
                    }
                }
            }
            let Some((question, sources, role)) = path.last_mut() else { return true };
            next = sources.next().map(|&source| (source, *role));
            if next.is_none() {
                known.insert(*question, true);
                path.pop();
            }
        }
    }

    /// Whether `value` changes with an affine loop.
    pub(crate) fn is_only_dim(self, value: Value) -> bool {
        !self.allows(value, Role::Symbol) && self.allows(value, Role::Dim)
    }

    /// The values that must be fit for a role if `value` is to be fit for its own. `None` if it cannot be.
    fn sources(self, value: Value, role: Role) -> Option<(&'a [Value], Role)> {
        let ir = self.ir;
        let home = value.region(ir).filter(|_| value.ty(ir).is_index())?;
        if role == Role::Dim && is_induction_variable(ir, value) || outward(ir, self.region).any(|outer| outer == home)
        {
            return Some((&[], role));
        }
        let op = value.defining_op(ir)?;
        if [ApplyOp::NAME, DelinearizeIndexOp::NAME, LinearizeIndexOp::NAME].contains(&op.name(ir)) {
            Some((op.operands(ir), role))
        } else if let Some(dim) = op.cast::<dyn ShapedDim>(ir) {
            Some((size_sources(ir, dim.source_and_dimension(ir))?, Role::Symbol))
        } else {
            // MLIR calls these pure although they can trap, so programs count on them as symbols.
            let divisions = [MaxOp::NAME, MinOp::NAME, FloorDivSIOp::NAME, RemSIOp::NAME, RemUIOp::NAME];
            (op.is_pure(ir) || divisions.contains(&op.name(ir))).then(|| (op.operands(ir), Role::Symbol))
        }
    }
}

fn outward(ir: &Ir, region: Option<Region>) -> impl Iterator<Item = Region> {
    std::iter::successors(region, |region| region.parent_region(ir))
}

fn is_scope(ir: &Ir, region: Region) -> bool {
    region.parent(ir).is_some_and(|op| op.has_trait::<AffineScope>(ir))
}

fn is_induction_variable(ir: &Ir, value: Value) -> bool {
    let holder = value.block(ir).filter(|_| value.defining_op(ir).is_none()).and_then(|block| block.parent(ir));
    holder.is_some_and(|op| op.is::<ParallelOp>(ir)) || ForOp::of_induction_variable(ir, value).is_some()
}

/// The operand that gave a buffer the size of one dimension, or nothing if that size cannot change.
fn size_sources(ir: &Ir, [mut shaped, dimension]: [Value; 2]) -> Option<&[Value]> {
    if is_scope(ir, shaped.region(ir)?) {
        return Some(&[]);
    }
    let mut seen = HashSet::new();
    while let Some(cast) = shaped.defined_by::<CastOp>(ir) {
        shaped = Some(cast.source(ir)).filter(|&source| source.ty(ir).is::<MemRefType>() && seen.insert(source))?;
    }
    let op = shaped.defining_op(ir)?;
    let sizes = (op.cast::<AllocOp>(ir).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| op.cast::<SubViewOp>(ir).map(|op| op.sizes(ir)))
        .or_else(|| op.cast::<ViewOp>(ir).map(|op| op.sizes(ir)))?;
    let dimension = usize::try_from(dimension.constant_i64(ir)?).ok()?;
    let (&size, earlier) = shaped.ty(ir).cast::<MemRefType>()?.shape().get(..=dimension)?.split_last()?;
    let position = earlier.iter().filter(|&&size| size == DYNAMIC).count();
    if size == DYNAMIC { sizes.get(position..=position) } else { Some(&[]) }
}

/// Checks that there is an operand for each input of `map`.
pub(crate) fn verify_count(ir: &Ir, op: Op, map: AffineMap, operands: &[Value]) -> Result<()> {
    let is_complete = operands.len() == map.num_inputs();
    ensure!(is_complete, op, ir, "operand count and affine map dimension and symbol count must match");
    Ok(())
}

/// Checks that each operand is fit for its role in `map`.
pub(crate) fn verify_roles(ir: &Ir, op: Op, map: AffineMap, operands: &[Value]) -> Result<()> {
    if operands.is_empty() {
        return Ok(());
    }
    let scope = Scope::around(ir, op);
    match Role::assign(map, operands).find(|&(operand, role)| !scope.allows(operand, role)) {
        Some((_, Role::Dim)) => Err(op.error(ir, "operand cannot be used as a dimension id")),
        Some((_, Role::Symbol)) => Err(op.error(ir, "operand cannot be used as a symbol")),
        None => Ok(()),
    }
}
