//! Op interfaces.

mod effect;
mod effects;
mod inference;
mod speculation;

use opdef::OpName;
use opdef::interface::{Interface, Model};

pub(crate) use self::effects::EffectsModel;
pub(crate) use self::inference::{can_infer, infer};
pub(crate) use self::speculation::SpeculationModel;
use crate::prelude::*;

/// An interface of MLIR's, with the test for it. Some of the runtime's traits stand for one too.
struct Known {
    name: &'static str,
    is_implemented: fn(OpName, &opdef::Context) -> bool,
}

impl Known {
    fn id(&self) -> MlirTypeID {
        MlirTypeID::named(self.name)
    }
}

fn implements(name: OpName, context: &opdef::Context, id: MlirTypeID) -> bool {
    let all = [inference::INTERFACE, effects::INTERFACE, speculation::INTERFACE];
    all.iter().any(|known| known.id() == id && (known.is_implemented)(name, context))
}

impl Context {
    /// Gives the op called `name` the hook `model`, or says why it cannot have it.
    fn attach_model<I>(&self, name: MlirStringRef, model: Model) -> Option<OpName>
    where
        I: Interface<Subject = opdef::Op> + ?Sized,
    {
        let name = self.registered_op(name);
        self.prepare_for_callbacks();
        self.attempt(|ir| {
            if name.implements::<I>(ir.context()) {
                let message = format!("cannot attach to '{name}': it has `{}` already", I::DEF.name());
                return Err(opdef::Diagnostic::error(opdef::Location::UNKNOWN, message));
            }
            ir.context_mut()?.try_attach_model(name, model)?;
            Ok(name)
        })
    }
}

export!(
    /// Takes one of the identifiers below.
    fn mlirOperationImplementsInterface(op: MlirOperation, id: MlirTypeID) -> bool {
        op.read(|ir, op| implements(op.name(ir), ir.context(), id))
    }

    fn mlirOperationImplementsInterfaceStatic(name: MlirStringRef, context: MlirContext, id: MlirTypeID) -> bool {
        context
            .object()
            .read(|ir| ir.context().find_op(&name.text()).is_some_and(|name| implements(name, ir.context(), id)))
    }
);
