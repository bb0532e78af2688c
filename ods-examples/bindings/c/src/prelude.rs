//! What every part of the API needs.

pub(crate) use crate::boundary::{Const, MlirStringRef, Mut, UserData};
pub(crate) use crate::context::{Context, Editor, IrMember, View};
pub(crate) use crate::handle::{Handle, Member, Owned, at, count, index, lock, required};
pub(crate) use crate::ir::{
    MlirAttribute, MlirBlock, MlirContext, MlirDialect, MlirIdentifier, MlirLocation, MlirModule, MlirNamedAttribute,
    MlirOpOperand, MlirOperation, MlirRegion, MlirType, MlirValue,
};
pub(crate) use crate::support::{
    MlirLogicalResult, MlirStringCallback, MlirTypeID, OpdefUserDataCallback, Resource, dump, send,
};
