//! The instructions that compute addresses or touch memory.

use opdef::prelude::*;
use opdef_llvm::{
    AllocaOp, AtomicCmpXchgOp, AtomicOrdering, AtomicRMWOp, FenceOp, GEPOp, GepIndex, LoadOp, NoWrap, StoreOp,
};

use crate::body::Body;
use crate::refusal;
use crate::text::{address_space, alignment, quoted, when};

impl Body<'_, '_> {
    pub(crate) fn access(&mut self, op: Op) -> Result<String> {
        let ir = self.ir;
        if let Some(gep) = op.cast::<GEPOp>(ir) {
            let operands = op.operands(ir).iter().map(|&operand| self.typed(operand)).collect::<Result<_>>()?;
            let (head, arguments) = address_computation(ir, gep, &self.module.types.text(gep.elem_type(ir))?, operands);
            return Ok(format!("{head} {arguments}"));
        }

        let operands = self.typed_list(op.operands(ir))?;
        let align = alignment(", ", op.attr(ir, "alignment").and_then(Attribute::as_i64))?;
        let volatile = when(op.attr(ir, "volatile_").is_some(), " volatile");
        let scope = op.attr(ir, "syncscope").and_then(Attribute::as_str).filter(|scope| !scope.is_empty());
        let scope = scope.map(|scope| format!(" syncscope({})", quoted(scope))).unwrap_or_default();
        let ordered = |ordering: AtomicOrdering| match ordering {
            AtomicOrdering::NotAtomic => ("", String::new()),
            _ => (" atomic", format!("{scope} {}", ordering.keyword())),
        };

        if let Some(load) = op.cast::<LoadOp>(ir) {
            let (atomic, ordering) = ordered(load.ordering(ir));
            let hints = self.hints(op);
            Ok(format!("load{atomic}{volatile} {}, {operands}{ordering}{align}{hints}", self.ty(load.res(ir))?))
        } else if let Some(store) = op.cast::<StoreOp>(ir) {
            let (atomic, ordering) = ordered(store.ordering(ir));
            Ok(format!("store{atomic}{volatile} {operands}{ordering}{align}{}", self.hints(op)))
        } else if let Some(alloca) = op.cast::<AllocaOp>(ir) {
            let ty = self.module.types.text(alloca.elem_type(ir))?;
            let space = address_space(alloca.res_type(ir).address_space)?;
            let comma = when(!space.is_empty(), ",");
            Ok(format!("alloca{} {ty}, {operands}{align}{comma}{space}", when(alloca.inalloca(ir), " inalloca")))
        } else if let Some(update) = op.cast::<AtomicRMWOp>(ir) {
            let operation = update.bin_op(ir).keyword().trim_start_matches('_');
            Ok(format!("atomicrmw{volatile} {operation} {operands}{scope} {}{align}", update.ordering(ir).keyword()))
        } else if let Some(exchange) = op.cast::<AtomicCmpXchgOp>(ir) {
            let weak = when(exchange.weak(ir), " weak");
            let [success, failure] = [exchange.success_ordering(ir), exchange.failure_ordering(ir)].map(Enum::keyword);
            Ok(format!("cmpxchg{weak}{volatile} {operands}{scope} {success} {failure}{align}"))
        } else if let Some(fence) = op.cast::<FenceOp>(ir) {
            Ok(format!("fence{scope} {}", fence.ordering(ir).keyword()))
        } else {
            Err(refusal(format_args!("'{}' inside a function", op.name(ir))))
        }
    }

    fn hints(&mut self, op: Op) -> String {
        let mut text = String::new();
        for (flag, kind, operands) in [("nontemporal", "nontemporal", "i32 1"), ("invariant", "invariant.load", "")] {
            if op.name(self.ir).property_index(flag).is_some() && op.attr(self.ir, flag).is_some() {
                text += &format!(", !{kind} !{}", self.module.metadata.tuple(operands));
            }
        }
        text
    }
}

/// `getelementptr` with its flags, and its arguments. `operands` has the type and the text of each operand of `gep`.
pub(crate) fn address_computation(ir: &Ir, gep: GEPOp, element: &str, operands: Vec<String>) -> (String, String) {
    let promises = gep.no_wrap(ir);
    let signed = if promises.contains(NoWrap::Inbounds) { " inbounds" } else { when(promises.contains(NoWrap::Nusw), " nusw") };
    let head = format!("getelementptr{signed}{}", when(promises.contains(NoWrap::Nuw), " nuw"));

    let mut operands = operands.into_iter();
    let mut arguments = vec![element.to_owned()];
    arguments.extend(operands.next());
    arguments.extend(gep.indices(ir).filter_map(|index| match index {
        GepIndex::Constant(constant) => Some(format!("i32 {constant}")),
        GepIndex::Dynamic(_) => operands.next(),
    }));
    (head, arguments.join(", "))
}
