//! `memref.cast` and `memref.memory_space_cast`, and how other ops fold through casts.

use opdef::prelude::*;
use opdef::types::{BaseMemRefType, MemRefType, UnrankedMemRefType};
use opdef_shaped::sizes::{are_compatible, is_at_least_as_static};

use crate::ensure;
use crate::layout::strides_then_offset;

#[op_family(
    traits = [MemRefsNormalizable, Pure],
    interfaces = [CastLike, ViewLike],
    format = "$source attr-dict `:` type($source) `to` type($dest)"
)]
struct Conversion {
    source: Operand<AnyRankedOrUnrankedMemRef>,
    dest: OpResult<AnyRankedOrUnrankedMemRef>,
}

/// Changes how much of a buffer's rank, shape and layout is static. If what becomes static is not true, the
/// result is poison.
///
/// ```mlir
/// func.func @forget(%buffer: memref<4x8xf32>) -> memref<?x8xf32> {
///   %general = memref.cast %buffer : memref<4x8xf32> to memref<?x8xf32>
///   return %general : memref<?x8xf32>
/// }
/// ```
#[op(extends = Conversion, result_name = "cast")]
pub struct CastOp;

impl ViewLike for CastOp {}

impl CastLike for CastOp {
    fn can_cast(&self, from: Type, to: Type) -> bool {
        are_cast_compatible(from, to)
    }
}

/// Whether one buffer can have both types.
pub(crate) fn are_cast_compatible(from: Type, to: Type) -> bool {
    let storage = |ty: Type| ty.cast().map(|ty: BaseMemRefType| (ty.element(), ty.memory_space()));
    if storage(from) != storage(to) {
        return false;
    }
    match (from.cast::<MemRefType>(), to.cast::<MemRefType>()) {
        (Some(from), Some(to)) => {
            let layouts = || strides_then_offset(from).zip(strides_then_offset(to));
            can_be_equal(from.shape(), to.shape())
                && (from.layout() == to.layout() || layouts().is_some_and(|(a, b)| can_be_equal(&a, &b)))
        }
        (from, to) => from.is_some() || to.is_some(),
    }
}

/// Whether the two lists of sizes or strides can be equal when the program runs.
pub(crate) fn can_be_equal(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| are_compatible(a, b))
}

impl CastOp {
    /// Whether both types are strided and the source says all that the result says, so that a user is better off
    /// with the source.
    pub fn only_forgets(self, ir: &Ir) -> bool {
        let facts = |value: Value| {
            let ty = value.ty(ir).cast::<MemRefType>()?;
            Some([ty.shape(), &strides_then_offset(ty)?].concat())
        };
        facts(self.source(ir)).zip(facts(self.dest(ir))).is_some_and(|(from, to)| is_at_least_as_static(&from, &to))
    }
}

/// The ranked buffer that `value` is a [forgetful](CastOp::only_forgets) cast of, and its type.
pub(crate) fn more_static_source(ir: &Ir, value: Value) -> Option<(Value, MemRefType)> {
    let source = value.defined_by::<CastOp>(ir).filter(|cast| cast.only_forgets(ir))?.source(ir);
    Some((source, source.ty(ir).cast()?))
}

/// Folds `op` in place so that it takes, in place of each cast that is `selected`, the ranked source of that cast.
pub fn bypass_casts(ir: &Ir, op: Op, selected: impl Fn(CastOp) -> bool) -> Option<Folded> {
    let source_of = |(index, operand): (usize, &Value)| {
        let source = operand.defined_by::<CastOp>(ir).filter(|&cast| selected(cast))?.source(ir);
        (source != *operand && !source.ty(ir).is::<UnrankedMemRefType>()).then_some((index, source))
    };
    let edits: Vec<(usize, Value)> = op.operands(ir).iter().enumerate().filter_map(source_of).collect();
    if edits.is_empty() {
        return None;
    }
    Some(Folded::in_place(move |ir| edits.into_iter().for_each(|(index, source)| ir.set_operand(op, index, source))))
}

/// Gives ops a folder that does nothing but [`bypass_casts`].
macro_rules! folds_through_casts {
    ($($name:ident),*) => {$(
        impl Fold for $name {
            fn fold(self, ir: &Ir) -> Option<Folded> {
                crate::cast::bypass_casts(ir, *self, |_| true)
            }
        }
    )*};
}
pub(crate) use folds_through_casts;

impl Fold for CastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        bypass_casts(ir, *self, |inner| self.can_cast(inner.source(ir).ty(ir), self.dest(ir).ty(ir)))
    }
}

/// Replaces `old` with a new op of another type, and a cast back.
pub(crate) fn replace_with_cast<O: TypedOp>(rewriter: &mut Rewriter, old: Op, new: opdef::ir::Typed<O>) -> Option<()> {
    let new = rewriter.create_value(new);
    rewriter.replace(old, CastOp::build(new))
}

/// Checks that `result` has the memory space and the elements of `source`, which messages call its `role`.
pub(crate) fn verify_same_storage(ir: &Ir, op: Op, role: &str, source: Type, result: MemRefType) -> Result<()> {
    let Some(source) = source.cast::<BaseMemRefType>() else { return Ok(()) };
    let differences = [
        ("memory spaces", source.memory_space() != result.memory_space()),
        ("element types", source.element() != result.element()),
    ];
    for (what, differs) in differences {
        ensure!(!differs, op, ir, plain "different {what} specified for {role} '{source}' and result memref type '{result}'");
    }
    Ok(())
}

/// Shows a buffer through another memory space that can also address it.
///
/// ```mlir
/// func.func @to_generic(%shared: memref<32xf16, 3>) -> memref<32xf16> {
///   %generic = memref.memory_space_cast %shared : memref<32xf16, 3> to memref<32xf16>
///   return %generic : memref<32xf16>
/// }
/// ```
#[op(extends = Conversion, result_name = "memspacecast")]
pub struct MemorySpaceCastOp;

impl ViewLike for MemorySpaceCastOp {}

impl CastLike for MemorySpaceCastOp {
    fn can_cast(&self, from: Type, to: Type) -> bool {
        let form = |ty: Type| (ty.element_type_or_self(), ty.cast().map(|ty: MemRefType| (ty.shape(), ty.layout())));
        form(from) == form(to)
    }
}

impl Fold for MemorySpaceCastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir).defined_by::<Self>(ir).filter(|&inner| inner != self)?.source(ir);
        Some(Folded::in_place(move |ir| self.set_source(ir, source)))
    }
}
