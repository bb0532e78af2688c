//! The variables and labels of the source program.

use opdef::prelude::*;

use super::{DiExpressionAttr, DiFileAttr, DiFlags, ScopeNode, TypeNode};
use crate::attrs::Interned;

nodes! {
    /// A variable or an argument of a function.
    DiLocalVariableAttr = "di_local_variable" {
        #[param(meets = [ScopeNode])] pub scope: Attribute,
        pub name: Option<Str>,
        pub file: Option<DiFileAttr>,
        #[param(default)] pub line: u32,
        #[param(default)] pub arg: u32,
        #[param(name = "alignInBits", default)] pub align_in_bits: u32,
        #[param(name = "type", meets = [TypeNode])] pub ty: Option<Attribute>,
        #[param(default)] pub flags: DiFlags,
    }
    /// A variable that lives as long as the program.
    DiGlobalVariableAttr = "di_global_variable" {
        #[param(meets = [ScopeNode])] pub scope: Option<Attribute>,
        pub name: Option<Str>,
        #[param(name = "linkageName")] pub linkage_name: Option<Str>,
        pub file: DiFileAttr,
        pub line: u32,
        #[param(name = "type", meets = [TypeNode])] pub ty: Attribute,
        #[param(name = "isLocalToUnit", default)] pub is_local_to_unit: bool,
        #[param(name = "isDefined", default)] pub is_defined: bool,
        #[param(name = "alignInBits", default)] pub align_in_bits: u32,
    }
    /// Such a variable, with the way from a global's address to it.
    DiGlobalVariableExpressionAttr = "di_global_variable_expression" {
        pub var: Interned<DiGlobalVariableAttr>,
        pub expr: Option<DiExpressionAttr>,
    }
    /// The target of a `goto`.
    DiLabelAttr = "di_label" {
        #[param(meets = [ScopeNode])] pub scope: Attribute,
        pub name: Option<Str>,
        pub file: Option<DiFileAttr>,
        #[param(default)] pub line: u32,
    }
}
