//! Reading the IR as C sees it: without holders and stand-ins.

use std::ops::Deref;

use opdef::ir::{Definition, Use};
use opdef::{Block, Ir, Op, Region, Result, Value};

use super::links::Target;
use super::{Context, Editor};
use crate::handle::{Item, Member, lock};
use crate::ir::{MlirBlock, MlirOpOperand, MlirOperation, MlirRegion, MlirValue};

/// The name of the op that keeps a block while that is in no region of the IR.
pub(super) const HOLDER: &str = "opdef.holder";

/// The IR of a context, for reading.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) owner: &'a Context,
    ir: &'a Ir,
}

impl<'a> View<'a> {
    pub(super) fn new(owner: &'a Context, ir: &'a Ir) -> Self {
        Self { owner, ir }
    }

    /// What `handle` stands for, which must be live and of this context.
    pub(crate) fn get<H: Member>(&self, handle: H) -> H::Target {
        let (context, target) = handle.open();
        require!(context.is(self.owner), "an {} is of another context", H::NAME);
        self.expect_live::<H>(target)
    }

    pub(crate) fn get_all<H: Member>(&self, handles: &[H]) -> Vec<H::Target> {
        handles.iter().map(|&handle| self.get(handle)).collect()
    }

    fn expect_live<H: Member>(&self, target: H::Target) -> H::Target {
        require!(!is_erased(self.ir, H::to_item(target)), "an {} stands for something that was erased", H::NAME);
        target
    }

    pub(crate) fn wrap<H: Member>(&self, target: impl Into<H::Target>) -> H {
        self.owner.wrap(target)
    }

    pub(crate) fn wrap_optional<H: Member>(&self, target: Option<H::Target>) -> H {
        self.owner.wrap_optional(target)
    }

    /// The holder of a block that is in no region of the IR.
    pub(crate) fn holder(&self, block: Block) -> Option<Op> {
        block.parent(self.ir).filter(|op| op.name(self.ir).as_str() == HOLDER)
    }

    pub(crate) fn region_of(&self, block: Block) -> Option<Region> {
        if self.holder(block).is_some() { None } else { block.region(self.ir) }
    }

    pub(crate) fn parent_of(&self, block: Block) -> Option<Op> {
        self.region_of(block)?.parent(self.ir)
    }

    /// What an operand or a successor refers to, through any stand-in.
    pub(crate) fn resolve<T: Target>(&self, target: T) -> T {
        T::table(&mut lock(&self.owner.links)).resolve(target)
    }

    /// The uses of `target`, with those through stand-ins.
    pub(crate) fn uses<T: Target>(&self, target: T) -> impl Iterator<Item = Use> + use<'a, T> {
        let ir = self.ir;
        let stand_ins = T::table(&mut lock(&self.owner.links)).stand_ins(ir, target);
        stand_ins.into_iter().rev().chain([target]).flat_map(move |target| target.direct_uses(ir))
    }

    /// The value at a use.
    pub(crate) fn used_value(&self, usage: Use) -> Value {
        self.resolve(crate::handle::at(usage.op.operands(self.ir), usage.index.cast_signed()))
    }
}

impl Deref for View<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

pub(super) fn is_erased(ir: &Ir, item: Item) -> bool {
    match item {
        Item::Op(op) | Item::Use(Use { op, .. }) => op.is_erased(ir),
        Item::Block(block) => block.is_erased(ir),
        Item::Region(region) => region.parent(ir).is_none_or(|op| op.is_erased(ir)),
        Item::Value(value) => match value.definition(ir) {
            Definition::Result(op, _) => op.is_erased(ir),
            Definition::Argument(block, _) => block.is_erased(ir),
            Definition::Outside => value.is_unused(ir),
        },
        _ => false,
    }
}

/// A handle to a part of the IR. Its target is looked up under the lock, as a move on another thread may change it.
pub(crate) trait IrMember: Member {
    fn read<R>(self, work: impl FnOnce(&View<'_>, Self::Target) -> R) -> R {
        self.context().read(|ir| work(ir, ir.get(self)))
    }

    fn write<R>(self, work: impl FnOnce(&mut Editor<'_>, Self::Target) -> R) -> R {
        self.context().write(|ir| work(ir, ir.get(self)))
    }

    /// See [`Context::edit`].
    fn edit<R>(self, work: impl FnOnce(&mut Editor<'_>, Self::Target) -> Result<R>) -> Option<R> {
        self.context().edit(|ir| work(ir, ir.get(self)))
    }
}

impl IrMember for MlirOperation {}
impl IrMember for MlirValue {}
impl IrMember for MlirBlock {}
impl IrMember for MlirRegion {}
impl IrMember for MlirOpOperand {}
