//! Affine maps.

use std::collections::BTreeSet;
use std::ffi::c_uint;

use opdef::affine::{AffineExpr, AffineMap};

use super::{MlirAffineExpr, MlirAffineMap, number};
use crate::prelude::*;

callbacks! {
    /// Receives one of several maps.
    OpdefAffineMapCallback(user_data: UserData, position: isize, map: MlirAffineMap);
}

fn minor_identity(dims: u32, results: u32) -> Option<AffineMap> {
    let first = dims.checked_sub(results)?;
    Some(AffineMap::new(dims, 0, &(first..dims).map(AffineExpr::dim).collect::<Vec<_>>()))
}

/// Whether the results are distinct dimensions, and there is no symbol.
fn is_projected_permutation(map: AffineMap) -> bool {
    let mut seen = BTreeSet::new();
    let is_new_dim = |result: &AffineExpr| result.as_dim().is_some_and(|dim| dim < map.num_dims() && seen.insert(dim));
    map.num_symbols() == 0 && map.results().iter().all(is_new_dim)
}

fn is_permutation(map: AffineMap) -> bool {
    map.results().len() == map.num_dims() as usize && is_projected_permutation(map)
}

fn single_constant(map: AffineMap) -> Option<i64> {
    let [result] = map.results() else { return None };
    result.as_constant()
}

impl MlirAffineMap {
    /// The map with the `length` results that `select` picks, or null for none.
    fn sub_map(self, length: isize, select: fn(&[AffineExpr], usize) -> &[AffineExpr]) -> Self {
        let map = self.get();
        let results = select(map.results(), map.results().len().min(number(length) as usize));
        if length == 0 { Self::default() } else { self.wrap(map.with_results(results.iter().copied())) }
    }
}

uniqued!(MlirAffineMap: mlirAffineMapGetContext, mlirAffineMapEqual, mlirAffineMapPrint, mlirAffineMapDump);

export!(
    fn mlirAffineMapGet(
        context: MlirContext,
        dims: isize,
        symbols: isize,
        length: isize,
        results: Mut<MlirAffineExpr>,
    ) -> MlirAffineMap {
        context.object().wrap(AffineMap::new(number(dims), number(symbols), &results.targets(length)))
    }

    /// `() -> ()`
    fn mlirAffineMapEmptyGet(context: MlirContext) -> MlirAffineMap {
        context.object().wrap(AffineMap::identity(0))
    }

    fn mlirAffineMapZeroResultGet(context: MlirContext, dims: isize, symbols: isize) -> MlirAffineMap {
        context.object().wrap(AffineMap::new(number(dims), number(symbols), &[]))
    }

    fn mlirAffineMapConstantGet(context: MlirContext, value: i64) -> MlirAffineMap {
        context.object().wrap(AffineMap::constant(value))
    }

    fn mlirAffineMapMultiDimIdentityGet(context: MlirContext, dims: isize) -> MlirAffineMap {
        context.object().wrap(AffineMap::identity(number(dims)))
    }

    /// The results are the last dimensions.
    fn mlirAffineMapMinorIdentityGet(context: MlirContext, dims: isize, results: isize) -> MlirAffineMap {
        let map = minor_identity(number(dims), number(results));
        context.object().wrap(map.unwrap_or_else(|| misuse!("there are more results than dimensions")))
    }

    fn mlirAffineMapPermutationGet(context: MlirContext, length: isize, permutation: Mut<c_uint>) -> MlirAffineMap {
        let results: Vec<_> = permutation.to_vec(length).into_iter().map(AffineExpr::dim).collect();
        let map = AffineMap::new(number(length), 0, &results);
        require!(is_permutation(map), "'{map}' is no permutation");
        context.object().wrap(map)
    }

    fn mlirAffineMapIsIdentity(map: MlirAffineMap) -> bool {
        map.get().is_identity()
    }

    fn mlirAffineMapIsMinorIdentity(map: MlirAffineMap) -> bool {
        let map = map.get();
        minor_identity(map.num_dims(), number(count(map.results()))) == Some(map)
    }

    fn mlirAffineMapIsEmpty(map: MlirAffineMap) -> bool {
        map.get() == AffineMap::identity(0)
    }

    fn mlirAffineMapIsProjectedPermutation(map: MlirAffineMap) -> bool {
        is_projected_permutation(map.get())
    }

    fn mlirAffineMapIsPermutation(map: MlirAffineMap) -> bool {
        is_permutation(map.get())
    }

    fn mlirAffineMapIsSingleConstant(map: MlirAffineMap) -> bool {
        single_constant(map.get()).is_some()
    }

    fn mlirAffineMapGetSingleConstantResult(map: MlirAffineMap) -> i64 {
        single_constant(map.get()).unwrap_or_else(|| misuse!("'{}' is no single constant", map.get()))
    }

    fn mlirAffineMapGetNumDims(map: MlirAffineMap) -> isize {
        map.get().num_dims() as isize
    }

    fn mlirAffineMapGetNumSymbols(map: MlirAffineMap) -> isize {
        map.get().num_symbols() as isize
    }

    fn mlirAffineMapGetNumInputs(map: MlirAffineMap) -> isize {
        map.get().num_inputs().cast_signed()
    }

    fn mlirAffineMapGetNumResults(map: MlirAffineMap) -> isize {
        count(map.get().results())
    }

    fn mlirAffineMapGetResult(map: MlirAffineMap, position: isize) -> MlirAffineExpr {
        map.wrap(at(map.get().results(), position))
    }

    /// The map with the results at these positions.
    fn mlirAffineMapGetSubMap(map: MlirAffineMap, length: isize, positions: Mut<isize>) -> MlirAffineMap {
        let whole = map.get();
        map.wrap(whole.with_results(positions.to_vec(length).into_iter().map(|position| at(whole.results(), position))))
    }

    /// The map with at most `length` of the first results, or null for none.
    fn mlirAffineMapGetMajorSubMap(map: MlirAffineMap, length: isize) -> MlirAffineMap {
        map.sub_map(length, |results, length| &results[..length])
    }

    /// The map with at most `length` of the last results, or null for none.
    fn mlirAffineMapGetMinorSubMap(map: MlirAffineMap, length: isize) -> MlirAffineMap {
        map.sub_map(length, |results, length| &results[results.len() - length..])
    }

    fn mlirAffineMapReplace(
        map: MlirAffineMap,
        old: MlirAffineExpr,
        replacement: MlirAffineExpr,
        dims: isize,
        symbols: isize,
    ) -> MlirAffineMap {
        let old = old.get();
        let replacement = replacement.get();
        let replaced = |result: &AffineExpr| result.replace(&mut |part| (part == old).then_some(replacement));
        let results: Vec<_> = map.get().results().iter().map(replaced).collect();
        map.wrap(AffineMap::new(number(dims), number(symbols), &results))
    }

    /// Drops the symbols that none of the maps uses, and hands over each new map.
    fn mlirAffineMapCompressUnusedSymbols(
        maps: Mut<MlirAffineMap>,
        length: isize,
        user_data: UserData,
        callback: OpdefAffineMapCallback,
    ) {
        let callback = required(callback);
        let maps = maps.to_vec(length);
        let parts = maps.iter().flat_map(|map| map.get().results()).flat_map(|result| result.walk());
        let used = Vec::from_iter(parts.filter_map(AffineExpr::as_symbol).collect::<BTreeSet<_>>());
        let mut renumber =
            |part: AffineExpr| Some(AffineExpr::symbol(used.binary_search(&part.as_symbol()?).ok()? as u32));
        for (position, map) in (0..).zip(maps) {
            let results: Vec<_> = map.get().results().iter().map(|result| result.replace(&mut renumber)).collect();
            callback(user_data, position, map.wrap(AffineMap::new(map.get().num_dims(), used.len() as u32, &results)));
        }
    }
);
