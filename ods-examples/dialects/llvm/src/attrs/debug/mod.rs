//! Debug information: a description of the source program, from which LLVM writes DWARF.
//!
//! An op gets its scope through its location: `loc(fused<#scope>["main.c":3:7])`. Attributes cannot form a cycle, so a
//! node that mentions itself has a `recId`, and the mention is a node with the same id and `isRecSelf`.

#![expect(missing_docs, reason = "each field is that of the same name in LLVM's metadata")]

/// Declares nodes that are spelled as `name = value` pairs, and printed under an alias.
macro_rules! nodes {
    ($($(#[$doc:meta])* $name:ident = $mnemonic:literal { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Attribute)]
        #[attr_def(mnemonic = $mnemonic, format = "`<` struct(params) `>`", alias = |_| Some($mnemonic.into()))]
        pub struct $name { $($fields)* }
    )*};
}

mod dwarf;
mod expression;
mod flags;
pub(crate) mod numbers;
mod scopes;
mod types;
mod variables;

use opdef::attributes::AttrKind;
use opdef::prelude::*;

pub use self::dwarf::{DwarfConvention, DwarfEncoding, DwarfLanguage, DwarfOperation, DwarfTag};
pub use self::expression::*;
pub use self::flags::*;
pub use self::scopes::*;
pub use self::types::*;
pub use self::variables::*;
use crate::Llvm;

/// What follows `#llvm.di_` in the name of `attr`.
fn node_kind(attr: Attribute) -> Option<&'static str> {
    match attr.kind() {
        AttrKind::Parametric { def, .. } if def.dialect == Llvm::NAME => def.mnemonic.strip_prefix("di_"),
        _ => None,
    }
}

fn is_node(attr: Attribute) -> bool {
    node_kind(attr).is_some_and(|kind| !kind.contains("expression"))
}

fn is_type(attr: Attribute) -> bool {
    node_kind(attr).is_some_and(|kind| kind.ends_with("_type"))
}

fn is_scope(attr: Attribute) -> bool {
    matches!(
        node_kind(attr),
        Some(
            "common_block"
                | "compile_unit"
                | "composite_type"
                | "file"
                | "lexical_block"
                | "lexical_block_file"
                | "module"
                | "namespace"
                | "subprogram"
        )
    )
}

#[derive(Debug, AttrConstraint)]
#[constraint(summary = "debug info node", check = is_node)]
struct AnyNode;

#[derive(Debug, AttrConstraint)]
#[constraint(summary = "debug info type", check = is_type)]
struct TypeNode;

#[derive(Debug, AttrConstraint)]
#[constraint(summary = "debug info scope", check = is_scope)]
struct ScopeNode;
