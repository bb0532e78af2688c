//! Calls, and what they call.

use crate::attributes::{ArrayAttr, SymbolRefAttr};
use crate::symbols::SymbolTables;
use crate::types::FunctionType;
use crate::{Dictionary, Ir, Op, Region, Type, Value, interface};

const CALLEE: &str = "callee";
pub(super) const SIGNATURE: &str = "function_type";
pub(super) const ARGUMENT_ATTRS: &str = "arg_attrs";
pub(super) const RESULT_ATTRS: &str = "res_attrs";

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// The op that a reference names.
    Symbol(SymbolRefAttr),
    /// A value of function type.
    Value(Value),
}

/// An op that passes control to a [`Callable`] and gets its results back.
#[interface]
pub trait Call {
    /// What is called. By default the attribute `callee`, or failing that the first operand.
    fn called(&self, ir: &Ir) -> Callee {
        let op = self.as_op();
        match op.attr(ir, CALLEE).and_then(|attr| attr.cast()) {
            Some(reference) => Callee::Symbol(reference),
            None => Callee::Value(op.operands(ir).first().copied().unwrap_or(Value::PLACEHOLDER)),
        }
    }

    /// The values that the callee receives. By default all operands but the callee.
    fn call_arguments<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        let first = usize::from(matches!(self.called(ir), Callee::Value(_)));
        self.as_op().operands(ir).get(first..).unwrap_or_default()
    }

    /// The op that the callee names, or that defines it.
    fn resolve_callee(&self, ir: &Ir, symbols: &mut SymbolTables) -> Option<Op> {
        match self.called(ir) {
            Callee::Symbol(reference) => symbols.resolve(ir, self.as_op(), reference),
            Callee::Value(value) => value.defining_op(ir),
        }
    }
}

/// An op that can be the target of a [`Call`].
#[interface]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait Callable {
    /// The region that a call runs, unless the op is only a declaration. By default the first one.
    fn callable_region(&self, ir: &Ir) -> Option<Region> {
        self.as_op().regions(ir).first().copied().filter(|region| !region.is_empty(ir))
    }

    /// Whether the IR does not show all there is to a call: a linker may add callers or pick another body, or the
    /// region receives other values than the call passes. Analyses then follow no call into the region.
    fn has_opaque_calls(&self, ir: &Ir) -> bool {
        false
    }

    /// What the op takes and returns. By default the attribute `function_type`, or failing that `() -> ()`.
    fn signature(&self, ir: &Ir) -> FunctionType {
        let ty = self.as_op().attr(ir, SIGNATURE).and_then(|attr| attr.cast::<Type>()?.cast());
        ty.unwrap_or_else(|| FunctionType::new(&[], &[]))
    }

    /// The attributes of an argument. By default an entry of the attribute `arg_attrs`.
    fn argument_attrs(&self, ir: &Ir, index: usize) -> Dictionary {
        dictionary_at(ir, self.as_op(), ARGUMENT_ATTRS, index)
    }

    /// The attributes of a result. By default an entry of the attribute `res_attrs`.
    fn result_attrs(&self, ir: &Ir, index: usize) -> Dictionary {
        dictionary_at(ir, self.as_op(), RESULT_ATTRS, index)
    }
}

pub(super) fn dictionary_at(ir: &Ir, op: Op, list: &str, index: usize) -> Dictionary {
    op.attr(ir, list).and_then(|attr| attr.cast::<ArrayAttr>()?.elements().get(index)?.cast()).unwrap_or_default()
}
