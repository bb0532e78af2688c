//! Values and their uses.

use std::ffi::c_uint;

use opdef::ir::{Definition, Use};
use opdef::{Block, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::prelude::*;

/// How often the next use is searched for between two changes of the IR, before a use list is indexed.
const SEARCHES_BEFORE_INDEXING: usize = 8;

/// Keeps both a walk along a use list and a loop that changes each use linear.
#[derive(Default)]
struct NextUses {
    searches: usize,
    known: FxHashMap<Use, Option<Use>>,
}

fn next_use(ir: &View<'_>, usage: Use) -> Option<Use> {
    ir.with_cache(|cache: &mut NextUses| {
        if let Some(&next) = cache.known.get(&usage) {
            return next;
        }
        let mut uses = ir.uses(ir.used_value(usage)).peekable();
        cache.searches += 1;
        if cache.searches <= SEARCHES_BEFORE_INDEXING {
            return uses.skip_while(|&other| other != usage).nth(1);
        }
        while let Some(current) = uses.next() {
            cache.known.insert(current, uses.peek().copied());
        }
        cache.known.get(&usage).copied().flatten()
    })
}

fn as_argument(ir: &opdef::Ir, value: Value) -> (Block, usize) {
    let Definition::Argument(block, index) = value.definition(ir) else { misuse!("the value is no block argument") };
    (block, index)
}

fn as_result(ir: &opdef::Ir, value: Value) -> (Op, usize) {
    let Definition::Result(op, index) = value.definition(ir) else { misuse!("the value is no result of an op") };
    (op, index)
}

impl MlirValue {
    pub(crate) fn replace_uses(self, replacement: Self, exceptions: &[MlirOperation]) {
        self.write(|ir, old| {
            let exceptions: FxHashSet<Op> = exceptions.iter().map(|&op| ir.get(op)).collect();
            ir.relink(old, ir.get(replacement), |_, user| !exceptions.contains(&user));
        });
    }

    pub(crate) fn is_argument(self) -> bool {
        self.read(|ir, value| matches!(value.definition(ir), Definition::Argument(..)))
    }

    pub(crate) fn is_result(self) -> bool {
        self.read(|ir, value| value.defining_op(ir).is_some())
    }
}

export!(
    fn mlirValueEqual(lhs: MlirValue, rhs: MlirValue) -> bool {
        lhs == rhs
    }

    fn mlirValueGetContext(value: MlirValue) -> MlirContext {
        value.context().handle
    }

    fn mlirValueGetLocation(value: MlirValue) -> MlirLocation {
        value.read(|ir, value| ir.wrap(value.location(ir)))
    }

    fn mlirValueGetType(value: MlirValue) -> MlirType {
        value.read(|ir, value| ir.wrap(value.ty(ir)))
    }

    fn mlirValueSetType(value: MlirValue, ty: MlirType) {
        value.write(|ir, value| ir.set_type(value, ty.get()))
    }

    fn mlirValueIsABlockArgument(value: MlirValue) -> bool {
        value.is_argument()
    }

    fn mlirBlockArgumentGetOwner(value: MlirValue) -> MlirBlock {
        value.read(|ir, value| ir.wrap(as_argument(ir, value).0))
    }

    fn mlirBlockArgumentGetArgNumber(value: MlirValue) -> isize {
        value.read(|ir, value| as_argument(ir, value).1.cast_signed())
    }

    fn mlirBlockArgumentSetType(value: MlirValue, ty: MlirType) {
        value.write(|ir, value| {
            as_argument(ir, value);
            ir.set_type(value, ty.get());
        });
    }

    fn mlirBlockArgumentSetLocation(value: MlirValue, location: MlirLocation) {
        value.write(|ir, value| {
            as_argument(ir, value);
            ir.set_argument_location(value, location.get());
        });
    }

    fn mlirValueIsAOpResult(value: MlirValue) -> bool {
        value.is_result()
    }

    fn mlirOpResultGetOwner(value: MlirValue) -> MlirOperation {
        value.read(|ir, value| ir.wrap(as_result(ir, value).0))
    }

    fn mlirOpResultGetResultNumber(value: MlirValue) -> isize {
        value.read(|ir, value| as_result(ir, value).1.cast_signed())
    }

    fn mlirValueReplaceAllUsesOfWith(old: MlirValue, replacement: MlirValue) {
        old.replace_uses(replacement, &[])
    }

    fn mlirValueReplaceAllUsesExcept(
        old: MlirValue,
        replacement: MlirValue,
        length: isize,
        exceptions: Mut<MlirOperation>,
    ) {
        old.replace_uses(replacement, &exceptions.to_vec(length));
    }

    /// Returns null if the value is unused.
    fn mlirValueGetFirstUse(value: MlirValue) -> MlirOpOperand {
        value.read(|ir, value| ir.wrap_optional(ir.uses(value).next()))
    }

    fn mlirOpOperandIsNull(usage: MlirOpOperand) -> bool {
        usage.is_null()
    }

    /// Returns null after the last use, and for null.
    fn mlirOpOperandGetNextUse(usage: MlirOpOperand) -> MlirOpOperand {
        if usage.is_null() { usage } else { usage.read(|ir, usage| ir.wrap_optional(next_use(ir, usage))) }
    }

    fn mlirOpOperandGetValue(usage: MlirOpOperand) -> MlirValue {
        usage.read(|ir, usage| ir.wrap(ir.used_value(usage)))
    }

    fn mlirOpOperandGetOwner(usage: MlirOpOperand) -> MlirOperation {
        usage.read(|ir, usage| ir.wrap(usage.op))
    }

    fn mlirOpOperandGetOperandNumber(usage: MlirOpOperand) -> c_uint {
        usage.get().index as c_uint
    }
);
