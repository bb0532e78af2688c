//! Calls of intrinsics.
//!
//! LLVM declares an intrinsic when it reads a call to it, and completes an overloaded name from the types of the call.
//! So the op `llvm.intr.name` is a call to `@llvm.name`, with its operands and then those attributes that are arguments.

use opdef::prelude::*;
use opdef_llvm::{AllocaOp, AssumeOp, CallIntrinsicOp, ExceptionBehavior, FuncType, RoundingMode};

use crate::body::Body;
use crate::instructions::flags;
use crate::refusal;
use crate::text::alignment;

/// The attributes that follow the operands.
fn trailing_attrs(name: &str) -> &'static [&'static str] {
    match name {
        "abs" => &["is_int_min_poison"],
        "ctlz" | "cttz" => &["is_zero_poison"],
        "is.fpclass" => &["bit"],
        "prefetch" => &["rw", "hint", "cache"],
        "memcpy" | "memmove" | "memset" => &["isVolatile"],
        "memcpy.inline" | "memset.inline" => &["len", "isVolatile"],
        "expect.with.probability" => &["prob"],
        "ubsantrap" => &["failureKind"],
        "vector.insert" | "vector.extract" => &["pos"],
        "matrix.column.major.load" | "matrix.column.major.store" => &["isVolatile", "rows", "columns"],
        "matrix.transpose" => &["rows", "columns"],
        "matrix.multiply" => &["lhs_rows", "lhs_columns", "rhs_columns"],
        _ => &[],
    }
}

/// The intrinsics that take any number of arguments, with how many of those are fixed.
const VARIADIC: [(&str, usize); 12] = [
    ("llvm.coro.end.async", 2),
    ("llvm.coro.end.results", 0),
    ("llvm.coro.suspend.async", 3),
    ("llvm.coro.suspend.retcon", 0),
    ("llvm.experimental.deoptimize", 0),
    ("llvm.experimental.gc.statepoint", 5),
    ("llvm.experimental.guard", 1),
    ("llvm.experimental.patchpoint", 4),
    ("llvm.experimental.stackmap", 2),
    ("llvm.fake.use", 0),
    ("llvm.icall.branch.funnel", 0),
    ("llvm.localescape", 0),
];

/// The type of the intrinsic that `call` names, if that is variadic.
pub(crate) fn variadic_type(ir: &Ir, call: CallIntrinsicOp) -> Option<Type> {
    let &(_, fixed) = VARIADIC.iter().find(|(name, _)| call.intrin(ir).starts_with(name))?;
    let inputs: Vec<_> = ir.types_of(call.args(ir)).take(fixed).collect();
    Some(FuncType { is_variadic: true, ..FuncType::new(&inputs, call.result_type(ir)) }.into())
}

impl Body<'_, '_> {
    /// The call for the op `llvm.intr.name`, or `None` if the op is a hint that is dropped.
    pub(crate) fn intrinsic(&mut self, op: Op, name: &str) -> Result<Option<String>> {
        let ir = self.ir;
        let operands = op.operands(ir);
        let callee = match name {
            "dbg.declare" | "dbg.value" | "dbg.label" | "experimental.noalias.scope.decl" => return Ok(None),
            // LLVM no longer has this one.
            "ssa.copy" => return Ok(Some(format!("select i1 true, {0}, {0}", self.typed(operands[0])?))),
            "assume" if let Some(assume) = op.cast::<AssumeOp>(ir) => {
                let bundles = self.bundles(op, &assume.op_bundle_operands(ir))?;
                return Ok(Some(format!("call void @llvm.assume({}){bundles}", self.typed(assume.cond(ir))?)));
            }
            "lifetime.start" | "lifetime.end" if operands[0].defined_by::<AllocaOp>(ir).is_none() => {
                return Err(refusal(format_args!("'{}' of anything but an 'llvm.alloca'", op.name(ir))));
            }
            "vastart" => "va_start",
            "vacopy" => "va_copy",
            "vaend" => "va_end",
            _ => name,
        };

        let mut arguments = self.arguments(op, operands)?;
        for attr in trailing_attrs(name) {
            arguments.push(self.attr_argument(op, attr)?);
        }
        match name {
            "invariant.start" => arguments.insert(0, self.attr_argument(op, "size")?),
            "invariant.end" => arguments.insert(1, self.attr_argument(op, "size")?),
            "masked.store" | "masked.scatter" => arguments[1] = self.aligned(op, operands[1])?,
            "masked.load" | "masked.gather" => {
                arguments[0] = self.aligned(op, operands[0])?;
                if operands.len() == 2 {
                    arguments.push(format!("{} poison", self.returned(op)?));
                }
            }
            _ => {}
        }
        let is_constrained = name.starts_with("experimental.constrained.");
        if is_constrained {
            arguments.extend(environment(ir, op));
        }

        let result = self.module.parameter_attrs(op, "res_attrs", 0)? + " " + &self.returned(op)?;
        let strict = if is_constrained { " strictfp" } else { "" };
        Ok(Some(format!("call{}{result} @llvm.{callee}({}){strict}", flags(ir, op), arguments.join(", "))))
    }

    fn attr_argument(&mut self, op: Op, name: &str) -> Result<String> {
        let Some((value, ty)) = op.attr(self.ir, name).and_then(|value| Some((value, value.ty()?))) else {
            return Err(refusal(format_args!("'{}' without '{name}'", op.name(self.ir))));
        };
        Ok(format!("{} {}", self.module.types.text(ty)?, self.module.constant(value, ty)?))
    }

    /// A pointer argument, with the alignment that `op` has for it.
    fn aligned(&mut self, op: Op, pointer: Value) -> Result<String> {
        let align = alignment(" ", op.attr(self.ir, "alignment").and_then(Attribute::as_i64))?;
        Ok(format!("{}{align} {}", self.ty(pointer)?, self.value(pointer)))
    }
}

/// The last arguments of a constrained float op.
fn environment(ir: &Ir, op: Op) -> impl Iterator<Item = String> {
    let rounding = op.attr(ir, "roundingmode").and_then(RoundingMode::read);
    let exceptions = op.attr(ir, "fpExceptionBehavior").and_then(ExceptionBehavior::read);
    let rounding = rounding.map(|mode| format!("metadata !\"round.{}\"", mode.keyword()));
    rounding.into_iter().chain(exceptions.map(|behavior| format!("metadata !\"fpexcept.{}\"", behavior.keyword())))
}
