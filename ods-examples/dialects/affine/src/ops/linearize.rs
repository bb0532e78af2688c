//! Ops that go between a position in a grid and its coordinates.

use opdef::ensure;
use opdef::prelude::*;
use opdef::types::DYNAMIC;
use opdef_ub::CreatesPoison;

/// The size of each dimension of a grid, outermost first. Only the first may be unknown.
pub type Sizes = [Option<Mixed>];

/// Splits a position in a row-major grid into coordinates.
///
/// The basis has the size of each dimension, and may leave out the outermost. The other sizes must be positive
/// and their product must fit in an index, or the behavior is undefined. The op is speculatable if that is known.
///
/// The outermost size is never divided by. The results are poison if it is 1 and its coordinate is not 0, or if the
/// product of all sizes overflows.
///
/// ```mlir
/// func.func @clock(%seconds: index) -> (index, index, index) {
///   %time:3 = affine.delinearize_index %seconds into (60, 60) : index, index, index
///   return %time#0, %time#1, %time#2 : index, index, index
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable, CreatesPoison],
    format = "$linear_index `into` custom<ParenIndexList>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)"
)]
pub struct DelinearizeIndexOp {
    linear_index: Operand<Index>,
    /// The sizes that are not constant.
    dynamic_basis: Variadic<Operand<Index>>,
    static_basis: Attr<DenseI64ArrayAttr>,
    /// The coordinates, outermost first.
    multi_index: Variadic<OpResult<Index>>,
}

/// Gives the position of some coordinates in a row-major grid. The basis is like that of [`DelinearizeIndexOp`].
///
/// The position is poison if its terms overflow in any order of adding them, or the sizes in any order of multiplying.
///
/// ```mlir
/// func.func @cell(%row: index, %column: index, %width: index) -> index {
///   %0 = affine.linearize_index disjoint [%row, %column] by (8, %width) : index
///   return %0 : index
/// }
/// ```
#[op(
    traits = [Pure, AttrSizedOperandSegments],
    interfaces = [CreatesPoison],
    format = "custom<Disjoint>($disjoint) `` `[` $multi_index `]` `by` custom<ParenIndexList>($dynamic_basis, $static_basis)
              attr-dict `:` type($linear_index)"
)]
pub struct LinearizeIndexOp {
    /// The coordinates, outermost first.
    multi_index: Variadic<Operand<Index>>,
    /// The sizes that are not constant.
    dynamic_basis: Variadic<Operand<Index>>,
    static_basis: Attr<DenseI64ArrayAttr>,
    /// Promises that no coordinate is negative or reaches its size. The outermost may be negative, unless its size is 1.
    #[default = false]
    disjoint: Attr<UnitProp>,
    linear_index: OpResult<Index>,
}

/// The keyword `disjoint`, or nothing.
struct Disjoint;

impl Directive for Disjoint {
    type Params = Attribute;

    fn parse(p: &mut OpParser) -> Result<Attribute> {
        Ok(UnitProp::store(p.eat("disjoint")))
    }

    fn print(p: &mut OpPrinter, flag: Attribute) {
        p.text(if UnitProp::read(flag) == Some(true) { "disjoint " } else { "" });
    }
}

impl DelinearizeIndexOp {
    /// Creates an op with one result for each size.
    pub fn create(builder: &mut Builder, position: Value, sizes: &Sizes) -> Self {
        let (statics, values) = Mixed::split(sizes.iter().flatten().copied());
        builder.create(Self::build(position, values, &*statics).returning(vec![Type::INDEX; sizes.len()]))
    }

    /// The size that goes with each coordinate.
    pub fn sizes(self, ir: &Ir) -> Vec<Option<Mixed>> {
        pad(self.multi_index(ir), self.static_basis(ir), self.dynamic_basis(ir))
    }
}

impl LinearizeIndexOp {
    /// Like [`LinearizeIndexOp::build`], from the size that goes with each coordinate.
    pub fn with_sizes(coordinates: &[Value], sizes: &Sizes) -> LinearizeIndexOpDraft {
        let (statics, values) = Mixed::split(sizes.iter().flatten().copied());
        Self::build(coordinates, values, &*statics)
    }

    /// The size that goes with each coordinate.
    pub fn sizes(self, ir: &Ir) -> Vec<Option<Mixed>> {
        pad(self.multi_index(ir), self.static_basis(ir), self.dynamic_basis(ir))
    }
}

fn pad(coordinates: &[Value], statics: &[i64], values: &[Value]) -> Vec<Option<Mixed>> {
    let unknown = (coordinates.len() > statics.len()).then_some(None);
    unknown.into_iter().chain(Mixed::join(statics, values).map(Some)).collect()
}

fn verify_basis(ir: &Ir, op: Op, statics: &[i64], values: &[Value]) -> Result<()> {
    ensure!(
        statics.iter().filter(|&&size| size == DYNAMIC).count() == values.len(),
        op,
        ir,
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- \
         this can only happen due to an incorrect fold/rewrite"
    );
    Ok(())
}

impl Verify for DelinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let basis = self.static_basis(ir);
        let fits = matches!(self.multi_index(ir).len().checked_sub(basis.len()), Some(0 | 1));
        ensure!(fits, self, ir, "should return an index for each basis element and up to one extra index");
        verify_basis(ir, *self, basis, self.dynamic_basis(ir))?;
        let are_positive = basis.iter().all(|&size| size > 0 || size == DYNAMIC);
        ensure!(are_positive, self, ir, "no basis element may be statically non-positive");
        Ok(())
    }
}

impl Verify for LinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let fits = matches!(self.multi_index(ir).len().checked_sub(self.static_basis(ir).len()), Some(0 | 1));
        ensure!(fits, self, ir, "should be passed a basis element for each index except possibly the first");
        verify_basis(ir, *self, self.static_basis(ir), self.dynamic_basis(ir))
    }
}

/// The product of the sizes that are given, if they are positive constants and it fits in an index.
fn constant_product(ir: &Ir, sizes: &Sizes) -> Option<i64> {
    let positive = |size: &Mixed| size.constant(ir).filter(|&size| size > 0);
    sizes.iter().flatten().try_fold(1i64, |product, size| product.checked_mul(positive(size)?))
}

impl ConditionallySpeculatable for DelinearizeIndexOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        let stride = constant_product(ir, self.sizes(ir).get(1..).unwrap_or_default());
        Speculatability::Speculatable.only_if(stride.is_some())
    }
}

impl CreatesPoison for DelinearizeIndexOp {
    fn may_create_poison(&self, ir: &Ir) -> bool {
        let sizes = self.sizes(ir);
        let Some(&Some(outermost)) = sizes.first() else { return false };
        outermost.constant(ir) == Some(1) || constant_product(ir, &sizes).is_none()
    }
}

impl CreatesPoison for LinearizeIndexOp {
    fn may_create_poison(&self, _: &Ir) -> bool {
        true
    }
}
