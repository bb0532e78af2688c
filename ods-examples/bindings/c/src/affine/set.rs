//! Integer sets.

use opdef::affine::{AffineConstraint, AffineMap, IntegerSet};

use super::{MlirAffineExpr, number};
use crate::prelude::*;

handles! {
    MlirIntegerSet("const void", mlirIntegerSetIsNull);
}

members! {
    MlirIntegerSet => IntegerSet(IntegerSet);
}

impl MlirIntegerSet {
    fn count_constraints(self, is_equality: bool) -> isize {
        self.get().constraints().iter().filter(|constraint| constraint.is_equality == is_equality).count().cast_signed()
    }
}

uniqued!(MlirIntegerSet: mlirIntegerSetGetContext, mlirIntegerSetEqual, mlirIntegerSetPrint, mlirIntegerSetDump);

export!(
    /// Each constraint is `== 0` if its flag is set, and else `>= 0`.
    fn mlirIntegerSetGet(
        context: MlirContext,
        dims: isize,
        symbols: isize,
        length: isize,
        constraints: Const<MlirAffineExpr>,
        equalities: Const<bool>,
    ) -> MlirIntegerSet {
        let pairs = constraints.targets(length).into_iter().zip(equalities.slice(length));
        let constraints: Vec<_> = pairs.map(|(expr, &is_equality)| AffineConstraint { expr, is_equality }).collect();
        context.object().wrap(IntegerSet::new(number(dims), number(symbols), &constraints))
    }

    /// The set whose one constraint is `1 == 0`.
    fn mlirIntegerSetEmptyGet(context: MlirContext, dims: isize, symbols: isize) -> MlirIntegerSet {
        context.object().wrap(IntegerSet::empty(number(dims), number(symbols)))
    }

    /// Takes one replacement for each dimension and each symbol.
    fn mlirIntegerSetReplaceGet(
        set: MlirIntegerSet,
        dim_replacements: Const<MlirAffineExpr>,
        symbol_replacements: Const<MlirAffineExpr>,
        dims: isize,
        symbols: isize,
    ) -> MlirIntegerSet {
        let map = set.get().to_map();
        let mut inputs = dim_replacements.targets(map.num_dims() as isize);
        inputs.extend(symbol_replacements.targets(map.num_symbols() as isize));
        let results: Vec<_> = map.substitute(&inputs).collect();
        set.wrap(set.get().with_map(AffineMap::new(number(dims), number(symbols), &results)))
    }

    fn mlirIntegerSetIsCanonicalEmpty(set: MlirIntegerSet) -> bool {
        set.get().constraints() == IntegerSet::empty(0, 0).constraints()
    }

    fn mlirIntegerSetGetNumDims(set: MlirIntegerSet) -> isize {
        set.get().num_dims() as isize
    }

    fn mlirIntegerSetGetNumSymbols(set: MlirIntegerSet) -> isize {
        set.get().num_symbols() as isize
    }

    fn mlirIntegerSetGetNumInputs(set: MlirIntegerSet) -> isize {
        set.get().num_inputs().cast_signed()
    }

    fn mlirIntegerSetGetNumConstraints(set: MlirIntegerSet) -> isize {
        count(set.get().constraints())
    }

    fn mlirIntegerSetGetNumEqualities(set: MlirIntegerSet) -> isize {
        set.count_constraints(true)
    }

    fn mlirIntegerSetGetNumInequalities(set: MlirIntegerSet) -> isize {
        set.count_constraints(false)
    }

    fn mlirIntegerSetGetConstraint(set: MlirIntegerSet, position: isize) -> MlirAffineExpr {
        set.wrap(at(set.get().constraints(), position).expr)
    }

    fn mlirIntegerSetIsConstraintEq(set: MlirIntegerSet, position: isize) -> bool {
        at(set.get().constraints(), position).is_equality
    }
);
