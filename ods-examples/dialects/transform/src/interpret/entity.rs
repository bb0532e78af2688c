//! What handles stand for.

use opdef::ir::Definition;
use opdef::prelude::*;

use crate::HandleKind;

/// One of the things that a handle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    /// An op of the payload.
    Op(Op),
    /// A value of the payload.
    Value(Value),
    /// An attribute.
    Param(Attribute),
}

impl Entity {
    /// The kind of handle that can stand for it.
    pub fn kind(self) -> HandleKind {
        match self {
            Self::Op(_) => HandleKind::Op,
            Self::Value(_) => HandleKind::Value,
            Self::Param(_) => HandleKind::Param,
        }
    }

    /// The op, if it is one.
    pub fn op(self) -> Option<Op> {
        if let Self::Op(op) = self { Some(op) } else { None }
    }

    /// The value, if it is one.
    pub fn value(self) -> Option<Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    /// The attribute, if it is one.
    pub fn param(self) -> Option<Attribute> {
        if let Self::Param(param) = self { Some(param) } else { None }
    }

    pub(super) fn is_erased(self, ir: &Ir) -> bool {
        match self {
            Self::Op(op) => op.is_erased(ir),
            Self::Value(value) => match value.definition(ir) {
                Definition::Result(op, _) => op.is_erased(ir),
                Definition::Argument(block, index) => {
                    block.is_erased(ir) || block.arguments(ir).get(index) != Some(&value)
                }
                Definition::Outside => true,
            },
            Self::Param(_) => false,
        }
    }
}

impl From<Op> for Entity {
    fn from(op: Op) -> Self {
        Self::Op(op)
    }
}

impl From<Value> for Entity {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attribute> for Entity {
    fn from(param: Attribute) -> Self {
        Self::Param(param)
    }
}
