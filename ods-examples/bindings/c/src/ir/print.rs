//! Printing ops, blocks and values.

use std::sync::Mutex;

use opdef::ir::Definition;
use opdef::syntax::{OpDisplay, PrintOptions};
use opdef::traits::IsolatedFromAbove;
use opdef::{Op, Value};
use rustc_hash::FxHashMap;

use crate::prelude::*;

handles! {
    MlirOpPrintingFlags("void");
    /// Printing flags, and the names of values for as long as the IR does not change.
    MlirAsmState("void");
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Flags {
    options: PrintOptions,
    /// Whether the choice between the custom and the generic form needs no verifier.
    is_form_known: bool,
}

type ValueNames = Box<dyn Fn(Value) -> String + Send + Sync>;

pub(crate) struct AsmState {
    flags: Flags,
    /// By scope, each with the revision of the IR that it is about.
    names: Mutex<FxHashMap<Op, (u64, ValueNames)>>,
}

owned! {
    MlirOpPrintingFlags => Mutex<Flags>;
    MlirAsmState => AsmState;
}

impl MlirOpPrintingFlags {
    fn flags(self) -> Flags {
        *lock(&self.object())
    }

    pub(crate) fn options(self) -> PrintOptions {
        self.non_null().map(|flags| flags.flags().options).unwrap_or_default()
    }

    fn update(self, change: impl FnOnce(PrintOptions) -> PrintOptions) {
        let flags = self.object();
        let mut flags = lock(&flags);
        flags.options = change(flags.options);
    }

    fn fix_form(self, change: fn(PrintOptions, bool) -> PrintOptions) {
        self.update(|options| change(options, true));
        lock(&self.object()).is_form_known = true;
    }
}

impl MlirAsmState {
    fn with_flags(flags: MlirOpPrintingFlags) -> Self {
        Self::new(AsmState { flags: flags.flags(), names: Mutex::default() })
    }
}

/// The op within which the values of `op` are numbered, as far as C can see.
fn scope_of(ir: &View<'_>, op: Op) -> Op {
    let mut scope = op;
    while !scope.has_trait::<IsolatedFromAbove>(ir)
        && let Some(parent) = scope.block(ir).and_then(|block| ir.parent_of(block))
    {
        scope = parent;
    }
    scope
}

fn display<'a>(ir: &'a View<'_>, op: Op, flags: Flags) -> OpDisplay<'a> {
    let scope = scope_of(ir, op);
    let is_in_holder = scope.block(ir).is_some_and(|block| ir.holder(block).is_some());
    if flags.is_form_known || !is_in_holder {
        return op.display(ir).with(flags.options);
    }
    // The runtime would verify the holder, which is no valid op.
    op.display(ir).with(flags.options.assume_verified(true).generic(scope.verify(ir).is_err()))
}

fn op_text(op: MlirOperation, flags: Flags) -> String {
    op.read(|ir, op| display(ir, op, flags).to_string())
}

fn value_text(value: MlirValue) -> String {
    value.read(|ir, value| match value.definition(ir) {
        Definition::Result(op, _) => display(ir, op, Flags::default()).to_string(),
        Definition::Argument(_, index) => format!("<block argument> of type '{}' at index: {index}", value.ty(ir)),
        Definition::Outside => UNKNOWN_VALUE.into(),
    })
}

const UNKNOWN_VALUE: &str = "<<UNKNOWN SSA VALUE>>";

fn value_name(ir: &View<'_>, value: Value, state: &AsmState) -> String {
    let owner = value.block(ir).and_then(|block| ir.parent_of(block)).or_else(|| value.defining_op(ir));
    let Some(owner) = owner else { return UNKNOWN_VALUE.into() };
    let scope = scope_of(ir, owner);
    if let Some((revision, names)) = lock(&state.names).get(&scope)
        && *revision == ir.revision()
    {
        return names(value);
    }
    let names = display(ir, scope, state.flags).value_names();
    let name = names(value);
    lock(&state.names).insert(scope, (ir.revision(), Box::new(names)));
    name
}

export!(
    fn mlirOpPrintingFlagsCreate() -> MlirOpPrintingFlags {
        MlirOpPrintingFlags::new(Mutex::default())
    }

    fn mlirOpPrintingFlagsDestroy(flags: MlirOpPrintingFlags) {
        flags.destroy()
    }

    /// Leaves out the elements of a constant that has more than `limit` and is no splat.
    fn mlirOpPrintingFlagsElideLargeElementsAttrs(flags: MlirOpPrintingFlags, limit: isize) {
        flags.update(|options| options.elide_elements_above(Some(limit.try_into().unwrap_or(0))));
    }

    /// Leaves out the data of a resource whose text is longer than `limit`.
    fn mlirOpPrintingFlagsElideLargeResourceString(flags: MlirOpPrintingFlags, limit: isize) {
        flags.update(|options| options.elide_resources_above(limit.try_into().ok()));
    }

    /// Locations are printed in the form that reads back, whatever the last argument says.
    fn mlirOpPrintingFlagsEnableDebugInfo(flags: MlirOpPrintingFlags, enable: bool, _pretty_form: bool) {
        flags.update(|options| options.debug_info(enable));
    }

    fn mlirOpPrintingFlagsPrintGenericOpForm(flags: MlirOpPrintingFlags) {
        flags.fix_form(PrintOptions::generic)
    }

    /// Without this, an invalid op is printed in generic form.
    fn mlirOpPrintingFlagsAssumeVerified(flags: MlirOpPrintingFlags) {
        flags.fix_form(PrintOptions::assume_verified)
    }

    /// Prints no aliases and no resources.
    fn mlirOpPrintingFlagsUseLocalScope(flags: MlirOpPrintingFlags) {
        flags.update(|options| options.local_scope(true))
    }

    fn mlirOpPrintingFlagsSkipRegions(flags: MlirOpPrintingFlags) {
        flags.update(|options| options.skip_regions(true))
    }

    /// The flags are copied.
    fn mlirAsmStateCreateForOperation(op: MlirOperation, flags: MlirOpPrintingFlags) -> MlirAsmState {
        op.open();
        MlirAsmState::with_flags(flags)
    }

    fn mlirAsmStateCreateForValue(value: MlirValue, flags: MlirOpPrintingFlags) -> MlirAsmState {
        value.open();
        MlirAsmState::with_flags(flags)
    }

    fn mlirAsmStateDestroy(state: MlirAsmState) {
        state.destroy()
    }

    fn mlirOperationPrint(op: MlirOperation, callback: MlirStringCallback, user_data: UserData) {
        send(op_text(op, Flags::default()), callback, user_data);
    }

    fn mlirOperationPrintWithFlags(
        op: MlirOperation,
        flags: MlirOpPrintingFlags,
        callback: MlirStringCallback,
        user_data: UserData,
    ) {
        send(op_text(op, flags.flags()), callback, user_data);
    }

    /// `state` may be null.
    fn mlirOperationPrintWithState(
        op: MlirOperation,
        state: MlirAsmState,
        callback: MlirStringCallback,
        user_data: UserData,
    ) {
        send(op_text(op, state.non_null().map(|state| state.object().flags).unwrap_or_default()), callback, user_data);
    }

    /// Prints to the standard error.
    fn mlirOperationDump(op: MlirOperation) {
        dump(op_text(op, Flags { options: PrintOptions::new().local_scope(true), is_form_known: false }));
    }

    fn mlirBlockPrint(block: MlirBlock, callback: MlirStringCallback, user_data: UserData) {
        let text = block.query(|ir, block| Some(display(ir, ir.parent_of(block)?, Flags::default()).block(block)));
        send(text.as_deref().unwrap_or("<<UNLINKED BLOCK>>\n"), callback, user_data);
    }

    /// Prints the op that defines the value, or describes the argument.
    fn mlirValuePrint(value: MlirValue, callback: MlirStringCallback, user_data: UserData) {
        send(value_text(value), callback, user_data);
    }

    /// Prints to the standard error.
    fn mlirValueDump(value: MlirValue) {
        dump(value_text(value))
    }

    /// Prints the name of the value, such as `%0`.
    fn mlirValuePrintAsOperand(
        value: MlirValue,
        state: MlirAsmState,
        callback: MlirStringCallback,
        user_data: UserData,
    ) {
        send(value.read(|ir, value| value_name(ir, value, &state.object())), callback, user_data);
    }
);
