//! Reading, writing and prefetching at affine subscripts.

use std::marker::PhantomData;

use opdef::affine::AffineMap;
use opdef::definition::{FieldArg, Relation};
use opdef::ensure;
use opdef::prelude::*;
use opdef::types::{MemRefType, VectorType};

use crate::AppliesMap;
use crate::syntax::Subscripts;
use crate::validity::{Role, Scope, verify_roles};

/// Lets formats and builders take the type of `Element` from `Buffer`. The op's verifier checks that they match.
#[derive(Debug, OpTrait)]
#[op_trait(args = [Buffer::ARG, Element::ARG], relation = Relation::Maps(|ty| ty.cast().map(MemRefType::element)))]
pub struct HoldsElementsLike<Buffer: FieldArg, Element: FieldArg>(PhantomData<(Buffer, Element)>);

/// A place in a buffer.
#[op_family(traits = [MemRefsNormalizable], interfaces = [AppliesMap])]
struct Subscripted {
    memref: Operand<AnyMemRef>,
    /// Has one result for each dimension of the buffer.
    map: Attr<AffineMapAttr>,
    /// The dimensions of the map, and then its symbols.
    indices: Variadic<Operand<Index>>,
}

/// Reads one element. A value in the subscripts is a dimension, unless it is written `symbol(%value)`.
///
/// ```mlir
/// func.func @from_the_end(%row: memref<?xf32>, %size: index, %i: index) -> f32 {
///   %element = affine.load %row[symbol(%size) - %i - 1] : memref<?xf32>
///   return %element : f32
/// }
/// ```
#[op(
    extends = Subscripted,
    traits = [MemRead<memref>, HoldsElementsLike<memref, result>],
    format = "$memref `` custom<Subscripts>($map, $indices) attr-dict custom<BufferType>(type($memref))"
)]
pub struct LoadOp {
    result: OpResult<AnyType>,
}

/// Writes one element. The subscripts are like those of [`affine.load`](LoadOp).
///
/// ```mlir
/// func.func @set_tile(%value: f32, %tiles: memref<8x4xf32>, %i: index) {
///   affine.store %value, %tiles[%i floordiv 4, %i mod 4] : memref<8x4xf32>
///   return
/// }
/// ```
#[op(
    traits = [MemWrite<memref>, HoldsElementsLike<memref, value>, MemRefsNormalizable],
    interfaces = [AppliesMap],
    format = "$value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict custom<BufferType>(type($memref))"
)]
pub struct StoreOp {
    value: Operand<AnyType>,
    memref: Operand<AnyMemRef>,
    /// Has one result for each dimension of the buffer.
    map: Attr<AffineMapAttr>,
    /// The dimensions of the map, and then its symbols.
    indices: Variadic<Operand<Index>>,
}

/// Reads a block of elements into a vector of the same shape. The subscripts give the first of them.
///
/// ```mlir
/// func.func @quad(%row: memref<64xf32>, %i: index) -> vector<4xf32> {
///   %quad = affine.vector_load %row[%i * 4] : memref<64xf32>, vector<4xf32>
///   return %quad : vector<4xf32>
/// }
/// ```
#[op(
    extends = Subscripted,
    traits = [MemRead<memref>],
    format = "$memref `` custom<Subscripts>($map, $indices) attr-dict custom<BufferType>(type($memref))
              `,` type($result)"
)]
pub struct VectorLoadOp {
    result: OpResult<AnyVectorOfNonZeroRank>,
}

/// Writes a vector to a block of elements of the same shape. The subscripts give the first of them.
///
/// ```mlir
/// func.func @set_quad(%quad: vector<4xf32>, %row: memref<64xf32>, %i: index) {
///   affine.vector_store %quad, %row[%i * 4] : memref<64xf32>, vector<4xf32>
///   return
/// }
/// ```
#[op(
    traits = [MemWrite<memref>, MemRefsNormalizable],
    interfaces = [AppliesMap],
    format = "$value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict
              custom<BufferType>(type($memref)) `,` type($value)"
)]
pub struct VectorStoreOp {
    value: Operand<AnyVectorOfNonZeroRank>,
    memref: Operand<AnyMemRef>,
    /// Has one result for each dimension of the buffer.
    map: Attr<AffineMapAttr>,
    /// The dimensions of the map, and then its symbols.
    indices: Variadic<Operand<Index>>,
}

/// Asks for an element to be brought into a cache.
///
/// ```mlir
/// func.func @look_ahead(%table: memref<256xi32>, %i: index) {
///   affine.prefetch %table[%i + 16], read, locality<3>, data : memref<256xi32>
///   return
/// }
/// ```
#[op(
    extends = Subscripted,
    format = "$memref `` custom<Subscripts>($map, $indices) `,`
              custom<opdef_memref::PrefetchHints>($isWrite, $localityHint, $isDataCache)
              attr-dict custom<BufferType>(type($memref))"
)]
pub struct PrefetchOp {
    /// Whether the element is going to be written, and not just read.
    #[name = "isWrite"]
    is_write: Attr<BoolAttr>,
    /// From 0, for an element that is used once, to 3, for one that should stay cached.
    #[name = "localityHint"]
    locality_hint: Attr<ConfinedAttr<I32Attr, IntMinValue<0>, IntMaxValue<3>>>,
    /// Whether the cache is that for data, and not that for instructions.
    #[name = "isDataCache"]
    is_data_cache: Attr<BoolAttr>,
}

impl AppliesMap for LoadOp {}
impl AppliesMap for StoreOp {}
impl AppliesMap for VectorLoadOp {}
impl AppliesMap for VectorStoreOp {}
impl AppliesMap for PrefetchOp {}

/// `: memref<..>`. Another kind of type is reported at the colon.
struct BufferType;

impl Directive for BufferType {
    type Params = Type;

    fn parse(p: &mut OpParser) -> Result<Type> {
        let colon = p.location();
        let ty = p.colon_type()?;
        let complaint = format_args!("invalid kind of type specified: expected builtin.memref, but found '{ty}'");
        if ty.is::<MemRefType>() { Ok(ty) } else { Err(p.error_at(colon, complaint)) }
    }

    fn print(p: &mut OpPrinter, ty: Printed<Type>) {
        p.text(": ").ty(ty);
    }
}

fn verify_subscripts(ir: &Ir, op: Op, buffer: MemRefType, map: AffineMap, indices: &[Value]) -> Result<()> {
    ensure!(map.results().len() == buffer.rank(), op, ir, "affine map num results must equal memref rank");
    ensure!(map.num_inputs() == indices.len(), op, ir, "expects as many subscripts as affine map inputs");
    verify_roles(ir, op, map, indices)
}

fn verify_vector(ir: &Ir, op: Op, buffer: MemRefType, vector: VectorType) -> Result<()> {
    ensure!(
        buffer.element() == vector.element(),
        op,
        ir,
        "requires memref and vector types of the same elemental type"
    );
    Ok(())
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let buffer = self.memref_type(ir);
        ensure!(self.result_type(ir) == buffer.element(), self, ir, "result type must match element type of memref");
        verify_subscripts(ir, *self, buffer, self.map(ir), self.indices(ir))
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let buffer = self.memref_type(ir);
        let types_match = self.value_type(ir) == buffer.element();
        ensure!(types_match, self, ir, "value to store must have the same type as memref element type");
        verify_subscripts(ir, *self, buffer, self.map(ir), self.indices(ir))
    }
}

impl Verify for VectorLoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_subscripts(ir, *self, self.memref_type(ir), self.map(ir), self.indices(ir))?;
        verify_vector(ir, *self, self.memref_type(ir), self.result_type(ir))
    }
}

impl Verify for VectorStoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_subscripts(ir, *self, self.memref_type(ir), self.map(ir), self.indices(ir))?;
        verify_vector(ir, *self, self.memref_type(ir), self.value_type(ir))
    }
}

impl Verify for PrefetchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let map = self.map(ir);
        let indices = self.indices(ir);
        let scope = Scope::around(ir, *self);
        let has_rank = map.results().len() == self.memref_type(ir).rank();
        ensure!(has_rank, self, ir, "affine.prefetch affine map num results must equal memref rank");
        ensure!(map.num_inputs() == indices.len(), self, ir, "too few operands");
        let are_valid = indices.iter().all(|&index| scope.allows(index, Role::Dim));
        ensure!(are_valid, self, ir, "index must be a valid dimension or symbol identifier");
        Ok(())
    }
}
