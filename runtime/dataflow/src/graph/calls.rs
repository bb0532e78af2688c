//! Which calls can be followed, and which callable ops may have other callers.

use std::ops::Range;

use opdef::attributes::SymbolRefAttr;
use opdef::prelude::*;
use opdef::symbols::Visibility;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Follow;

#[derive(Default)]
pub(super) struct Calls {
    /// Each call that can be followed, with its callee and the positions of its arguments among its operands.
    pub(super) followed: FxHashMap<Op, (Op, Range<usize>)>,
    /// The callable ops whose only callers are those calls.
    pub(super) hidden: FxHashSet<Op>,
}

impl Calls {
    pub(super) fn new(ir: &Ir, root: Op, follow: Follow) -> Self {
        let has_body = |op: &Op| !op.regions(ir).is_empty() && body(ir, *op).is_some();
        let callables: Vec<Op> = root.walk(ir).skip(1).filter(has_body).collect();
        let mut calls = Self::default();
        // A pass on each function of a module must not index the module's symbols for each.
        if callables.is_empty() {
            return calls;
        }
        calls.hidden = callables.iter().copied().filter(|&op| can_be_hidden(ir, root, op, follow)).collect();
        let callables: FxHashSet<Op> = callables.into_iter().collect();
        let mut symbols = SymbolTables::new();
        for op in root.walk(ir) {
            if op.might_be_symbol_table(ir) {
                calls.hidden.clear();
            }
            op.for_each_symbol_ref(ir, |reference| calls.add_reference(ir, &mut symbols, &callables, op, reference));
        }
        if follow == Follow::Removable {
            calls.followed.retain(|_, (callee, _)| calls.hidden.contains(callee));
        }
        calls
    }

    fn add_reference(
        &mut self,
        ir: &Ir,
        symbols: &mut SymbolTables,
        callables: &FxHashSet<Op>,
        user: Op,
        reference: SymbolRefAttr,
    ) {
        // The attributes of a symbol table may mean a symbol in it or one beside it.
        if user.has_trait::<SymbolTable>(ir)
            && let Some(beside) = user.parent(ir).and_then(|parent| symbols.resolve(ir, parent, reference))
        {
            self.hidden.remove(&beside);
        }
        let Some(callee) = symbols.resolve(ir, user, reference).filter(|op| callables.contains(op)) else { return };
        if !self.followed.contains_key(&user)
            && let Some(arguments) = arguments_of_call(ir, user, reference, callee)
        {
            self.followed.insert(user, (callee, arguments));
        } else {
            self.hidden.remove(&callee);
        }
    }
}

/// The region that calls to `op` run.
pub(super) fn body(ir: &Ir, op: Op) -> Option<Region> {
    let region = op.cast::<dyn Callable>(ir)?.callable_region(ir)?;
    (op.regions(ir) == [region] && !region.is_empty(ir)).then_some(region)
}

/// The blocks at whose end control leaves `region`.
pub(super) fn exit_blocks(ir: &Ir, region: Region) -> impl Iterator<Item = Block> {
    region.blocks(ir).filter(|block| block.successors(ir).is_empty())
}

/// Whether every way out of the callable `op` is a return that passes its results.
pub(super) fn returns_results(ir: &Ir, op: Op) -> bool {
    let Some(callable) = op.cast::<dyn Callable>(ir) else { return false };
    let results = callable.signature(ir).results();
    let is_return = |last: Op| last.has_trait::<ReturnLike>(ir) && last.operand_types(ir).eq(results.iter().copied());
    op.regions(ir)
        .iter()
        .flat_map(|&region| exit_blocks(ir, region))
        .all(|block| block.last_op(ir).is_some_and(is_return))
}

fn can_be_hidden(ir: &Ir, root: Op, op: Op, follow: Follow) -> bool {
    let is_invisible = match op.visibility(ir) {
        Visibility::Public => false,
        Visibility::Private => true,
        Visibility::Nested => root.parent(ir).is_none(),
    };
    let is_in_table = op.is_symbol(ir) && op.parent(ir).is_some_and(|parent| parent.has_trait::<SymbolTable>(ir));
    let is_editable = || op.is::<dyn FunctionLike>(ir) && returns_results(ir, op);
    is_invisible
        && is_in_table
        && op.cast::<dyn Callable>(ir).is_some_and(|callable| !callable.has_opaque_calls(ir))
        && (follow == Follow::All || is_editable())
}

/// The positions of the arguments of `op`, if it is a plain call through `reference` that fits `callee`.
fn arguments_of_call(ir: &Ir, op: Op, reference: SymbolRefAttr, callee: Op) -> Option<Range<usize>> {
    let call = op.cast::<dyn Call>(ir)?;
    let callable = callee.cast::<dyn Callable>(ir)?;
    let arguments = call.call_arguments(ir);
    let fits = ir.types_of(arguments).eq(ir.types_of(body(ir, callee)?.arguments(ir)))
        && op.result_types(ir).eq(callable.signature(ir).results().iter().copied());
    let is_plain = op.regions(ir).is_empty() && !op.has_trait::<Terminator>(ir);
    if !fits || !is_plain || call.called(ir) != Callee::Symbol(reference) || callable.has_opaque_calls(ir) {
        return None;
    }
    let start = match arguments.first() {
        Some(first) => op.operands(ir).iter().position(|operand| std::ptr::eq(operand, first))?,
        None => 0,
    };
    Some(start..start + arguments.len())
}
