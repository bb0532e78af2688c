//! The types of the source program.

use opdef::prelude::*;

use super::{
    AnyNode, DiExpressionAttr, DiFileAttr, DiFlags, DwarfConvention, DwarfEncoding, DwarfTag, ScopeNode, TypeNode,
};
use crate::attrs::{Distinct, List};

/// The result of a function that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(alias = |_| Some("di_null_type".into()))]
pub struct DiNullTypeAttr;

nodes! {
    /// A type that is built in.
    DiBasicTypeAttr = "di_basic_type" {
        pub tag: Option<DwarfTag>,
        pub name: Str,
        #[param(name = "sizeInBits", default)] pub size_in_bits: u64,
        pub encoding: Option<DwarfEncoding>,
    }
    /// A type that is made from one other, such as a pointer, or a member of a struct.
    DiDerivedTypeAttr = "di_derived_type" {
        pub tag: Option<DwarfTag>,
        pub name: Option<Str>,
        #[param(name = "baseType", meets = [TypeNode])] pub base_type: Option<Attribute>,
        #[param(name = "sizeInBits", default)] pub size_in_bits: u64,
        #[param(name = "alignInBits", default)] pub align_in_bits: u32,
        #[param(name = "offsetInBits", default)] pub offset_in_bits: u64,
        #[param(name = "dwarfAddressSpace")] pub address_space: Option<u32>,
        #[param(name = "extraData", meets = [AnyNode])] pub extra_data: Option<Attribute>,
    }
    /// A type with parts, such as a struct, an array or an enum.
    DiCompositeTypeAttr = "di_composite_type" {
        #[param(name = "recId", meets = [Distinct])] pub rec_id: Option<Attribute>,
        #[param(name = "isRecSelf", default)] pub is_rec_self: bool,
        pub tag: Option<DwarfTag>,
        pub name: Option<Str>,
        pub file: Option<DiFileAttr>,
        #[param(default)] pub line: u32,
        #[param(meets = [ScopeNode])] pub scope: Option<Attribute>,
        #[param(name = "baseType", meets = [TypeNode])] pub base_type: Option<Attribute>,
        #[param(default)] pub flags: DiFlags,
        #[param(name = "sizeInBits", default)] pub size_in_bits: u64,
        #[param(name = "alignInBits", default)] pub align_in_bits: u64,
        #[param(name = "dataLocation")] pub data_location: Option<DiExpressionAttr>,
        pub rank: Option<DiExpressionAttr>,
        pub allocated: Option<DiExpressionAttr>,
        pub associated: Option<DiExpressionAttr>,
        #[param(default, meets = [ArrayAttrOf<AnyNode>])] pub elements: List<Attribute>,
    }
    /// The type of a function: its result, and then its arguments.
    DiSubroutineTypeAttr = "di_subroutine_type" {
        #[param(name = "callingConvention")] pub calling_convention: Option<DwarfConvention>,
        #[param(default, meets = [ArrayAttrOf<TypeNode>])] pub types: List<Attribute>,
    }
    /// A string of Fortran.
    DiStringTypeAttr = "di_string_type" {
        pub tag: Option<DwarfTag>,
        pub name: Str,
        #[param(name = "sizeInBits", default)] pub size_in_bits: u64,
        #[param(name = "alignInBits", default)] pub align_in_bits: u32,
        #[param(name = "stringLength", meets = [AnyNode])] pub length: Option<Attribute>,
        #[param(name = "stringLengthExp")] pub length_expression: Option<DiExpressionAttr>,
        #[param(name = "stringLocationExp")] pub location_expression: Option<DiExpressionAttr>,
        pub encoding: Option<DwarfEncoding>,
    }
}

/// One dimension of an array. Each bound is an integer, a variable or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct DiSubrangeAttr {
    pub count: Option<Attribute>,
    #[param(name = "lowerBound")]
    pub lower_bound: Option<Attribute>,
    #[param(name = "upperBound")]
    pub upper_bound: Option<Attribute>,
    pub stride: Option<Attribute>,
}

/// Any dimension of an array whose rank is not constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct DiGenericSubrangeAttr {
    pub count: Option<Attribute>,
    #[param(name = "lowerBound")]
    pub lower_bound: Attribute,
    #[param(name = "upperBound")]
    pub upper_bound: Option<Attribute>,
    pub stride: Attribute,
}
