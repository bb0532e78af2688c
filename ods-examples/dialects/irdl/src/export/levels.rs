//! Keeps apart the members of a dialect that share a mnemonic.
//!
//! An op, a type and an attribute cannot share a symbol, and MLIR takes the symbol for the mnemonic. But it joins
//! `irdl.dialect` ops of one name, so each kind can have a module of its own. A reference can only lead inward.

use opdef::dynamic::{DialectSpec, ParametricSpec};

/// How many modules deep the attributes and the types lie. The ops are at the top.
#[derive(Clone, Copy)]
pub(super) struct Levels {
    pub(super) attrs: usize,
    pub(super) types: usize,
}

impl Levels {
    pub(super) fn of(spec: &DialectSpec) -> Self {
        let is_op = |other: &ParametricSpec| spec.ops.iter().any(|op| op.name == other.name);
        let is_type = |attr: &ParametricSpec| spec.types.iter().any(|ty| ty.name == attr.name);
        let attrs = usize::from(spec.types.iter().chain(&spec.attrs).any(is_op));
        Self { attrs, types: attrs + usize::from(spec.attrs.iter().any(is_type)) }
    }
}

/// The name of the module at `level`. No dialect has a dot in its name.
pub(super) fn module_name(dialect: &str, level: usize) -> String {
    format!("{dialect}.level{level}")
}
