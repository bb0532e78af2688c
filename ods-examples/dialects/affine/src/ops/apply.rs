//! Ops that compute an index from a map.

use opdef::ensure;
use opdef::prelude::*;
use opdef_ub::CreatesPoison;

use crate::AppliesMap;
use crate::syntax::Application;
use crate::validity::{Scope, verify_count};
use crate::value_map::may_trap;

type ExactApplication = Application<true>;
type AnyApplication = Application<false>;

/// A map and its operands, from which an index is computed.
#[op_family(traits = [NoMemoryEffect], interfaces = [AppliesMap, ConditionallySpeculatable, CreatesPoison])]
struct Computation {
    map: Attr<AffineMapAttr>,
    /// The dimensions, and then the symbols.
    inputs: Variadic<Operand<Index>>,
    result: OpResult<Index>,
}

/// Gives the one result of a map. The op is speculatable unless it divides by a symbol that may not be positive.
///
/// Sums and products are exact. The result is poison if it or a dividend does not fit in 64 signed bits, and a divisor
/// that is not positive is undefined behavior. The same holds for the maps and sets of all affine ops.
///
/// ```mlir
/// func.func @position(%row: index, %column: index, %offset: index) -> index {
///   %0 = affine.apply affine_map<(i, j)[base] -> (base + i * 16 + j)>(%row, %column)[%offset]
///   return %0 : index
/// }
/// ```
#[op(extends = Computation, format = "custom<ExactApplication>($map, $inputs) attr-dict")]
pub struct ApplyOp;

/// Gives the least of the results of a map.
///
/// ```mlir
/// func.func @tile_size(%start: index, %size: index) -> index {
///   %0 = affine.min affine_map<(i)[n] -> (32, n - i)>(%start)[%size]
///   return %0 : index
/// }
/// ```
#[op(extends = Computation, format = "custom<AnyApplication>($map, $inputs) attr-dict")]
pub struct MinOp;

/// Gives the greatest of the results of a map.
///
/// ```mlir
/// func.func @left_neighbor(%i: index) -> index {
///   %0 = affine.max affine_map<(i) -> (0, i - 1)>(%i)
///   return %0 : index
/// }
/// ```
#[op(extends = Computation, format = "custom<AnyApplication>($map, $inputs) attr-dict")]
pub struct MaxOp;

impl Verify for ApplyOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let map = self.map(ir);
        let inputs = self.inputs(ir);
        verify_count(ir, *self, map, inputs)?;
        ensure!(map.results().len() == 1, self, ir, "mapping must produce one value");
        let varies = |&symbol: &Value| Scope::around(ir, *self).is_only_dim(symbol);
        let has_varying_symbol = inputs[map.num_dims() as usize..].iter().any(varies);
        ensure!(!has_varying_symbol, self, ir, plain "dimensional operand cannot be used as a symbol");
        Ok(())
    }
}

macro_rules! extrema {
    ($($name:ident),*) => {$(
        impl Verify for $name {
            fn verify(self, ir: &Ir) -> Result<()> {
                verify_count(ir, *self, self.map(ir), self.inputs(ir))?;
                ensure!(!self.map(ir).results().is_empty(), self, ir, "affine map expect at least one result");
                Ok(())
            }
        }
    )*};
}

extrema!(MinOp, MaxOp);

macro_rules! computations {
    ($($name:ident),*) => {$(
        impl AppliesMap for $name {}

        impl CreatesPoison for $name {
            fn may_create_poison(&self, ir: &Ir) -> bool {
                self.value_map(ir).may_overflow(ir)
            }
        }

        impl ConditionallySpeculatable for $name {
            fn speculatability(&self, ir: &Ir) -> Speculatability {
                Speculatability::Speculatable.only_if(!may_trap(ir, self.map(ir), self.inputs(ir)))
            }
        }
    )*};
}

computations!(ApplyOp, MinOp, MaxOp);
