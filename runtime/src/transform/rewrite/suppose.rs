//! Folding an op as if its operands were constants.
//!
//! A folder reads its operands through [`Value::constant`], which looks here first. The suppositions belong to the
//! thread and last for one fold, so the IR is only read, and other threads see nothing.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Folded;
use crate::{Attribute, Ir, Op, Value};

thread_local! {
    static SUPPOSED: RefCell<FxHashMap<Value, Attribute>> =
        const { RefCell::new(FxHashMap::with_hasher(rustc_hash::FxBuildHasher)) };
    /// How many folds with suppositions are running. Unlike the map it has no destructor, so it is quick to reach.
    static RUNNING: Cell<usize> = const { Cell::new(0) };
}

/// The constant that the running fold supposes `value` to be.
#[inline]
pub(super) fn supposed(value: Value) -> Option<Attribute> {
    if RUNNING.get() == 0 { None } else { look_up(value) }
}

#[inline(never)]
fn look_up(value: Value) -> Option<Attribute> {
    SUPPOSED.with_borrow(|supposed| supposed.get(&value).copied())
}

/// What was supposed of some values before. Dropping it restores that, even if the folder panics.
struct Shadowed(SmallVec<[(Value, Option<Attribute>); 4]>);

impl Drop for Shadowed {
    fn drop(&mut self) {
        RUNNING.set(RUNNING.get() - 1);
        SUPPOSED.with_borrow_mut(|supposed| {
            for &(value, before) in self.0.iter().rev() {
                match before {
                    Some(constant) => supposed.insert(value, constant),
                    None => supposed.remove(&value),
                };
            }
        });
    }
}

impl Op {
    /// Like [`Op::try_fold`], but supposes that each operand is the constant at its position in `constants`. An
    /// operand with `None` there is read as it stands. Nothing is changed.
    ///
    /// A fold in place is right only where the suppositions hold, so it counts as no fold.
    ///
    /// # Panics
    ///
    /// If `constants` does not have one entry for each operand.
    #[track_caller]
    pub fn try_fold_supposing(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let operands = self.operands(ir);
        assert_eq!(constants.len(), operands.len(), "each operand of '{}' needs one entry", self.name(ir));
        RUNNING.set(RUNNING.get() + 1);
        let mut shadowed = Shadowed(SmallVec::new());
        for (&operand, &constant) in operands.iter().zip(constants) {
            if let Some(constant) = constant {
                shadowed.0.push((operand, SUPPOSED.with_borrow_mut(|supposed| supposed.insert(operand, constant))));
            }
        }
        self.try_fold(ir).filter(|folded| !folded.results().is_empty())
    }
}
