//! What ops say about the slots that they allocate and use.

use opdef::prelude::*;

/// Memory that holds one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The result of the allocation, through which all accesses go.
    pub pointer: Value,
    /// The type of what it holds.
    pub ty: Type,
}

/// An op that allocates a slot which may become SSA values. The op is then erased.
#[interface]
pub trait PromotableSlot {
    /// The slot, unless this one cannot be promoted.
    fn promotable_slot(&self, ir: &Ir) -> Option<Slot>;

    /// Creates what the slot holds before the first store. The builder is at the start of the op's block.
    fn initial_value(&self, builder: &mut Builder<'_>, slot: Slot) -> Value;
}

/// What an op does with a slot whose pointer is one of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It gives what the slot holds as this result.
    Load(Value),
    /// It puts this value in the slot. If that is the slot's own pointer, the slot is not promoted.
    Store(Value),
    /// It does something else, which [`PromotableAccess::promote`] rewrites.
    Custom {
        /// Whether it needs what the slot holds, as a store to a part of it does too.
        reads: bool,
        /// Whether it changes that.
        writes: bool,
    },
    /// It follows what the slot holds, as debug information does. [`PromotableAccess::promote`] is called after each
    /// write, with the new value.
    Observer,
    /// It can just be erased, as the marker of a lifetime can. The users of its results must be markers too.
    Marker,
}

/// An op that uses the pointer of a slot, and can do without it. A slot is promoted if all its users can.
#[interface]
#[expect(unused_variables, reason = "the names document the default's parameters")]
pub trait PromotableAccess {
    /// What the op does with `slot`, or `None` if it needs the slot to stay in memory.
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access>;

    /// Does the work of an [`Access::Custom`] without the slot, and replaces the uses of the op's results.
    ///
    /// It gets what the slot holds if it reads, and must return what the slot holds next if it writes. The builder is
    /// just before the op, which is erased afterwards.
    fn promote(&self, builder: &mut Builder<'_>, slot: Slot, held: Option<Value>) -> Option<Value> {
        None
    }
}

/// An op that allocates a slot whose parts may become slots of their own. The op is then erased.
#[interface]
pub trait DestructurableSlot {
    /// The slot, if it has parts. The dialect numbers those as it likes.
    fn destructurable_slot(&self, ir: &Ir) -> Option<Slot>;

    /// Allocates a slot for one part just before the op, and returns its pointer.
    fn allocate_part(&self, builder: &mut Builder<'_>, slot: Slot, part: u64) -> Value;
}

/// An op that uses the pointer of a slot, and can use those of its parts instead. A slot is split if all its users can.
#[interface]
#[expect(unused_variables, reason = "the names document the default's parameters")]
pub trait DestructurableAccess {
    /// The parts that the op needs, or `None` if it needs the slot to stay whole.
    ///
    /// If the op gives the pointer to a part, no user of that may reach another part through it.
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<u64>>;

    /// Does the op's work on `pointers`, one for each of its [parts](Self::parts), and replaces the uses of its
    /// results. The builder is just before the op, which is erased afterwards.
    ///
    /// By default the pointers replace the results, which suits an op that gives the address of a field.
    fn split(&self, builder: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
        for (result, &pointer) in self.as_op().results(builder).to_vec().into_iter().zip(pointers) {
            builder.replace_all_uses(result, pointer);
        }
    }
}
