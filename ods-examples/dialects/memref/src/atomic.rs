//! Updating an element in one indivisible step.

use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_arith::AtomicRmwKind;

use crate::cast::folds_through_casts;
use crate::{element, ensure};

type Scalar = AnyTypeOf<AnySignlessInteger, AnyFloat>;
type ScalarMemRef = MemRefOf<Scalar>;

/// Combines an element with a value, atomically, and returns what the element was before.
///
/// ```mlir
/// func.func @count(%histogram: memref<256xi32>, %bin: index, %one: i32) -> i32 {
///   %before = memref.atomic_rmw addi %one, %histogram[%bin] : (i32, memref<256xi32>) -> i32
///   return %before : i32
/// }
/// ```
#[op(
    traits = [
        MemRead<memref>, MemWrite<memref>, AllTypesMatch<value, result>,
        TypesMatchWith<memref, value, element::Combined>,
    ],
    format = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` \
              type($result)"
)]
pub struct AtomicRmwOp {
    kind: Attr<AtomicRmwKind>,
    value: Operand<Scalar>,
    memref: Operand<ScalarMemRef>,
    indices: Variadic<Operand<Index>>,
    result: OpResult<Scalar>,
}

impl Verify for AtomicRmwOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        use AtomicRmwKind as Kind;

        verify_subscripts(ir, *self, self.memref_type(ir), self.indices(ir))?;
        let kind = self.kind(ir);
        let is_float = self.value_type(ir).is_float();
        let keyword = kind.keyword();
        match kind {
            Kind::Assign => {}
            Kind::Addf | Kind::Mulf | Kind::Maximumf | Kind::Minimumf | Kind::Maxnumf | Kind::Minnumf => {
                ensure!(is_float, self, ir, "with kind '{keyword}' expects a floating-point type");
            }
            _ => ensure!(!is_float, self, ir, "with kind '{keyword}' expects an integer type"),
        }
        Ok(())
    }
}

fn verify_subscripts(ir: &Ir, op: Op, ty: MemRefType, indices: &[Value]) -> Result<()> {
    ensure!(indices.len() == ty.rank(), op, ir, "expects the number of subscripts to be equal to memref rank");
    Ok(())
}

folds_through_casts!(AtomicRmwOp);

/// Replaces an element, atomically, with what the body makes of it, and returns what the element was before.
///
/// The body may run more than once, so it must have no effects.
///
/// ```mlir
/// func.func @square(%cells: memref<8xf32>, %i: index) -> f32 {
///   %before = memref.generic_atomic_rmw %cells[%i] : memref<8xf32> {
///   ^bb0(%old: f32):
///     %squared = arith.mulf %old, %old : f32
///     memref.atomic_yield %squared : f32
///   }
///   return %before : f32
/// }
/// ```
#[op(traits = [
    MemRead<memref>, MemWrite<memref>, EffectsCoverRegions, SingleBlockImplicitTerminator<AtomicYieldOp>,
    TypesMatchWith<memref, result, element::Updated>,
])]
pub struct GenericAtomicRmwOp {
    memref: Operand<ScalarMemRef>,
    indices: Variadic<Operand<Index>>,
    result: OpResult<Scalar>,
    atomic_body: Region,
}

// A format would leave out the terminator, or make one up, and this one has an operand.
impl Syntax for GenericAtomicRmwOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let memref = p.operand()?;
        let indices = p.operands(Delimiter::Square)?;
        let ty = p.colon_type()?;
        state.add_operands([p.resolve(memref, ty)?]).add_operands(p.resolve_each(&indices, Type::INDEX)?);
        state.add_result_types([ty.cast().map_or(ty, MemRefType::element)]).add_region(p.region(&[])?);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.text(" ").value(self.memref(ir)).text("[").values(self.indices(ir)).text("] : ").ty(self.memref_type(ir));
        p.text(" ").region(self.atomic_body(ir), RegionStyle::FULL).attr_dict(*self, &[]);
    }
}

impl Verify for GenericAtomicRmwOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let body = self.atomic_body(ir);
        let &[old] = body.arguments(ir) else {
            return Err(self.error(ir, "expected single number of entry block arguments"));
        };
        ensure!(old.ty(ir) == self.result_type(ir), self, ir, "expected block argument of the same type result type");
        for op in body.ops(ir).flat_map(|op| op.walk_post_order(ir)) {
            ensure!(
                op.is_effect_free(ir), op, ir,
                plain "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects"
            );
        }
        verify_subscripts(ir, *self, self.memref_type(ir), self.indices(ir))
    }
}

/// Ends the body of a [`GenericAtomicRmwOp`] with the new element.
///
/// ```mlir
/// func.func @replace(%cell: memref<i64>, %value: i64) -> i64 {
///   %before = memref.generic_atomic_rmw %cell[] : memref<i64> {
///   ^bb0(%old: i64):
///     memref.atomic_yield %value : i64
///   }
///   return %before : i64
/// }
/// ```
#[op(
    traits = [HasParent<GenericAtomicRmwOp>, Pure, Terminator, ReturnLike],
    format = "$result attr-dict `:` type($result)"
)]
pub struct AtomicYieldOp {
    result: Operand<AnyType>,
}

impl Verify for AtomicYieldOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let own = self.result_type(ir);
        let needed = self.enclosing::<GenericAtomicRmwOp>(ir).map_or(own, |parent| parent.result_type(ir));
        ensure!(own == needed, self, ir, "types mismatch between yield op: '{own}' and its parent: '{needed}'");
        Ok(())
    }
}
