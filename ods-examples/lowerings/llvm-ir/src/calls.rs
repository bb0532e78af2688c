//! Calls of functions and of assembly.

use std::rc::Rc;

use opdef::attributes::ArrayAttr;
use opdef::prelude::*;
use opdef_llvm::{AsmDialect, CConv, CallIntrinsicOp, CallOp, InlineAsmOp, InvokeOp, PointerType, TailCallKind};

use crate::attributes::{calling_convention, of_function};
use crate::body::Body;
use crate::instructions::flags;
use crate::intrinsics::variadic_type;
use crate::refusal;
use crate::text::{address_space, identifier, list, quoted, when};

impl Body<'_, '_> {
    /// A `call`, or an `invoke` up to its successors.
    pub(crate) fn call(&mut self, op: Op) -> Result<String> {
        let ir = self.ir;
        if let Some(assembly) = op.cast::<InlineAsmOp>(ir) {
            return self.assembly(assembly);
        }
        let (head, convention, name, operands, bundles) = if let Some(call) = op.cast::<CallOp>(ir) {
            let head = tail_call(call.tail_call_kind(ir));
            (head, call.cconv(ir), call.callee(ir), call.callee_operands(ir), call.op_bundle_operands(ir))
        } else if let Some(call) = op.cast::<InvokeOp>(ir) {
            ("invoke", call.cconv(ir), call.callee(ir), call.callee_operands(ir), call.op_bundle_operands(ir))
        } else if let Some(call) = op.cast::<CallIntrinsicOp>(ir) {
            ("call", CConv::C, Some(call.intrin(ir)), call.args(ir), call.op_bundle_operands(ir))
        } else {
            return Err(refusal(format_args!("'{}'", op.name(ir))));
        };

        let (callee, space, arguments) = match name {
            Some(name) => (identifier('@', name)?, 0, operands),
            None => {
                let pointer: PointerType = operands[0].ty(ir).cast().ok_or_else(|| refusal("a callee that is no pointer"))?;
                (self.value(operands[0]).to_owned(), pointer.address_space, &operands[1..])
            }
        };
        let variadic = op.attr(ir, "var_callee_type").and_then(Attribute::cast);
        let ty = match variadic.or_else(|| variadic_type(ir, op.cast::<CallIntrinsicOp>(ir)?)) {
            Some(variadic) => self.module.types.text(variadic)?,
            None => self.returned(op)?,
        };
        let mut text = format!("{head}{}{}", flags(ir, op), calling_convention(convention));
        text += &self.module.parameter_attrs(op, "res_attrs", 0)?;
        text += &address_space(space)?;
        text += &format!(" {ty} {callee}({})", self.arguments(op, arguments)?.join(", "));
        text += &of_function(ir, op)?;
        Ok(text + &self.bundles(op, &bundles)?)
    }

    /// The type of the result of `op`, or `void`.
    pub(crate) fn returned(&mut self, op: Op) -> Result<Rc<str>> {
        op.results(self.ir).first().map_or(Ok("void".into()), |&result| self.ty(result))
    }

    /// Each argument, with its type and its attributes.
    pub(crate) fn arguments(&mut self, op: Op, values: &[Value]) -> Result<Vec<String>> {
        let mut arguments = Vec::with_capacity(values.len());
        for (index, &value) in values.iter().enumerate() {
            let attrs = self.module.parameter_attrs(op, "arg_attrs", index)?;
            arguments.push(format!("{}{attrs} {}", self.ty(value)?, self.value(value)));
        }
        Ok(arguments)
    }

    pub(crate) fn bundles(&mut self, op: Op, bundles: &[&[Value]]) -> Result<String> {
        let tags = op.attr(self.ir, "op_bundle_tags").and_then(Attribute::cast).map_or(&[][..], ArrayAttr::elements);
        let text = list(tags.iter().filter_map(|tag| tag.as_str()).zip(bundles), |(tag, operands)| {
            Ok(format!("{}({})", quoted(tag), self.typed_list(operands)?))
        })?;
        Ok(if text.is_empty() { text } else { format!(" [ {text} ]") })
    }

    fn assembly(&mut self, op: InlineAsmOp) -> Result<String> {
        let ir = self.ir;
        let attrs = op.operand_attrs(ir).unwrap_or_default();
        let arguments = list(op.arguments(ir).iter().enumerate(), |(index, &value)| {
            let pointee = attrs.get(index).and_then(|attrs| attrs.cast::<Dictionary>()?.get("elementtype")?.cast());
            let attr = match pointee {
                Some(pointee) => format!(" elementtype({})", self.module.types.text(pointee)?),
                None => String::new(),
            };
            Ok(format!("{}{attr} {}", self.ty(value)?, self.value(value)))
        })?;
        let mut text = format!("{} {} asm", tail_call(op.tail_call_kind(ir)), self.returned(*op)?);
        text += when(op.has_side_effects(ir), " sideeffect");
        text += when(op.is_align_stack(ir), " alignstack");
        text += when(op.asm_dialect(ir) == Some(AsmDialect::Intel), " inteldialect");
        Ok(format!("{text} {}, {}({arguments})", quoted(op.asm_string(ir)), quoted(op.constraints(ir))))
    }
}

fn tail_call(kind: TailCallKind) -> &'static str {
    match kind {
        TailCallKind::None => "call",
        TailCallKind::NoTail => "notail call",
        TailCallKind::MustTail => "musttail call",
        TailCallKind::Tail => "tail call",
    }
}
