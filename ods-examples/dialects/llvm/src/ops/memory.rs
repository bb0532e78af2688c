//! Loads and stores.

use opdef::prelude::*;
use opdef::types::VectorType;
use opdef_slots::{DestructurableAccess, PromotableAccess};

use crate::constraints::{AccessGroups, AliasScopes, Loadable, Pointer, TbaaTags};
use crate::layout::bit_size;
use crate::types::is;
use crate::{AtomicOrdering, DereferenceableAttr, PointerType};

/// An op that touches memory, and may carry hints about what else touches the same.
#[op_family]
pub(crate) struct Access {
    /// The groups that it belongs to.
    access_groups: Option<Attr<AccessGroups>>,
    /// The scopes that it belongs to.
    alias_scopes: Option<Attr<AliasScopes>>,
    /// The scopes whose accesses touch other memory.
    noalias_scopes: Option<Attr<AliasScopes>>,
    /// The source types that it touches.
    tbaa: Option<Attr<TbaaTags>>,
}

#[op_family(extends = Access, interfaces = [MemoryEffects])]
struct Transfer {
    /// What the address is a multiple of. By default, the alignment of the type.
    alignment: Option<Attr<I64Attr>>,
    /// Whether the access itself can be observed, so that it must stay as it is.
    #[name = "volatile_"]
    is_volatile: Flag,
    /// Hints that the memory will not be used again soon.
    nontemporal: Flag,
    /// Promises that all such accesses through this pointer see one value.
    #[name = "invariantGroup"]
    invariant_group: Flag,
    #[default = AtomicOrdering::NotAtomic]
    ordering: Attr<AtomicOrdering>,
    /// The threads that an atomic access is ordered with. By default, all.
    syncscope: Option<Attr<StrAttr>>,
}

/// Reads a value from memory.
///
/// ```mlir
/// llvm.func @read(%address: !llvm.ptr) -> i32 {
///   %value = llvm.load %address : !llvm.ptr -> i32
///   llvm.return %value : i32
/// }
/// ```
#[op(
    extends = Transfer,
    interfaces = [PromotableAccess, DestructurableAccess],
    format = "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
              (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)?
              (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($addr) `->` type($res)"
)]
pub struct LoadOp {
    addr: Operand<Pointer>,
    /// Promises that the memory never changes.
    invariant: Flag,
    dereferenceable: Option<Attr<DereferenceableAttr>>,
    res: OpResult<Loadable>,
}

/// Writes a value to memory.
#[op(
    extends = Transfer,
    interfaces = [PromotableAccess, DestructurableAccess],
    format = "(`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
              (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` type($addr)"
)]
pub struct StoreOp {
    value: Operand<Loadable>,
    addr: Operand<Pointer>,
}

impl MemoryEffects for LoadOp {
    fn list_effects(&self, ir: &Ir) -> Vec<Effect> {
        effects(Effect::read().on(self.addr(ir)), self.is_volatile(ir), self.ordering(ir))
    }
}

impl MemoryEffects for StoreOp {
    fn list_effects(&self, ir: &Ir) -> Vec<Effect> {
        effects(Effect::write().on(self.addr(ir)), self.is_volatile(ir), self.ordering(ir))
    }
}

/// A device or another thread may answer an access by touching any memory.
fn effects(own: Effect, is_volatile: bool, ordering: AtomicOrdering) -> Vec<Effect> {
    if is_volatile || ordering > AtomicOrdering::Unordered {
        return vec![own, Effect::write(), Effect::read()];
    }
    vec![own]
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.res_type(ir);
        if self.dereferenceable(ir).is_some() && !is::<PointerType>(ty) {
            return Err(self.error(ir, "expected op to return a single LLVM pointer type"));
        }
        verify_ordering(ir, *self, ty, self.ordering(ir), AtomicOrdering::Release)
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_ordering(ir, *self, self.value_type(ir), self.ordering(ir), AtomicOrdering::Acquire)
    }
}

fn verify_ordering(ir: &Ir, op: Op, ty: Type, ordering: AtomicOrdering, unsupported: AtomicOrdering) -> Result<()> {
    if ordering == AtomicOrdering::NotAtomic {
        if op.attr(ir, "syncscope").is_some() {
            return Err(op.error(ir, "expected syncscope to be null for non-atomic access"));
        }
        return Ok(());
    }
    if ty.is::<VectorType>() || !has_atomic_size(ty) {
        return Err(op.error(ir, format_args!("unsupported type '{ty}' for atomic access")));
    }
    if ordering == unsupported || ordering == AtomicOrdering::AcqRel {
        return Err(op.error(ir, format_args!("unsupported ordering '{}'", ordering.keyword())));
    }
    if op.attr(ir, "alignment").is_none() {
        return Err(op.error(ir, "expected alignment for atomic access"));
    }
    Ok(())
}

pub(super) fn has_atomic_size(ty: Type) -> bool {
    bit_size(ty).is_some_and(|bits| bits >= 8 && bits.is_power_of_two())
}
