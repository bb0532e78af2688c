//! Accesses that read and write in one step, and fences.

use opdef::prelude::*;
use opdef::types::VectorType;

use super::memory::{Access, has_atomic_size};
use crate::constraints::{AccessGroups, AliasScopes, AnyStruct, FixedVector, Float, Pointer, TbaaTags};
use crate::types::is_float;
use crate::{AtomicBinOp, AtomicOrdering, StructType};

#[op_family(extends = Access)]
struct Update {
    ptr: Operand<Pointer>,
    /// The threads that it is ordered with. By default, all.
    syncscope: Option<Attr<StrAttr>>,
    /// What the address is a multiple of. By default, the size of the type.
    alignment: Option<Attr<I64Attr>>,
    /// Whether the access itself can be observed, so that it must stay as it is.
    #[name = "volatile_"]
    is_volatile: Flag,
}

type Updatable = AnyTypeOf<Float, Pointer, AnySignlessInteger, FixedVector>;

/// Combines the value in memory with another, and gives the old one.
#[op(
    name = "atomicrmw",
    extends = Update,
    traits = [TypesMatchWith<val, res, SameAsOperand>],
    format = "(`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict
              `:` type($ptr) `,` type($val)"
)]
pub struct AtomicRMWOp {
    bin_op: Attr<AtomicBinOp>,
    val: Operand<Updatable>,
    ordering: Attr<AtomicOrdering>,
    res: OpResult<Updatable>,
}

/// Stores `val` if memory holds `cmp`. It gives the old value, and whether it stored.
#[op(
    name = "cmpxchg",
    extends = Update,
    traits = [TypesMatchWith<val, cmp, SameAsStored>, TypesMatchWith<val, res, WithFlag>],
    format = "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)?
              $success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)"
)]
pub struct AtomicCmpXchgOp {
    cmp: Operand<AnyTypeOf<AnySignlessInteger, Pointer>>,
    val: Operand<AnyTypeOf<AnySignlessInteger, Pointer>>,
    success_ordering: Attr<AtomicOrdering>,
    failure_ordering: Attr<AtomicOrdering>,
    /// Whether it may fail although the values are equal.
    weak: Flag,
    res: OpResult<AnyStruct>,
}

/// Orders the accesses before it with those after it.
#[op(format = "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict")]
pub struct FenceOp {
    ordering: Attr<AtomicOrdering>,
    /// The threads that see the order. By default, all.
    syncscope: Option<Attr<StrAttr>>,
}

type_transforms! {
    SameAsOperand: "result #0 and operand #1 have the same type" = Some;
    SameAsStored: "operand #1 and operand #2 have the same type" = Some;
    WithFlag: "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool" =
        |ty| Some(StructType::literal(&[ty, Type::I1]).into());
}

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
        let ty = self.val_type(ir);
        let is_vector = ty.is::<VectorType>();
        let complaint = match self.bin_op(ir) {
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum if is_float(ty.element_type_or_self()) => None,
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum if is_vector => {
                Some("expected LLVM IR floating point type for vector element")
            }
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => Some("expected LLVM IR floating point type"),
            Xchg if is_vector || !has_atomic_size(ty) => Some("unexpected LLVM IR type for 'xchg' bin_op"),
            Xchg => None,
            _ if matches!(ty.int_width(), Some(8 | 16 | 32 | 64)) => None,
            _ => Some("expected LLVM IR integer type"),
        };
        if let Some(complaint) = complaint {
            return Err(self.error(ir, complaint));
        }
        if self.ordering(ir) < AtomicOrdering::Monotonic {
            return Err(self.error(ir, "expected at least 'monotonic' ordering"));
        }
        Ok(())
    }
}

impl Verify for AtomicCmpXchgOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let failure = self.failure_ordering(ir);
        if !has_atomic_size(self.val_type(ir)) {
            return Err(self.error(ir, "unexpected LLVM IR type"));
        }
        if self.success_ordering(ir).min(failure) < AtomicOrdering::Monotonic {
            return Err(self.error(ir, "ordering must be at least 'monotonic'"));
        }
        if matches!(failure, AtomicOrdering::Release | AtomicOrdering::AcqRel) {
            return Err(self.error(ir, "failure ordering cannot be 'release' or 'acq_rel'"));
        }
        Ok(())
    }
}

impl Verify for FenceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.ordering(ir) < AtomicOrdering::Acquire {
            return Err(self.error(ir, "can be given only acquire, release, acq_rel, and seq_cst orderings"));
        }
        Ok(())
    }
}
