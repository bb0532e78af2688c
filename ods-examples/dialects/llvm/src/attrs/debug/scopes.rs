//! Nodes that code and other nodes belong to.

use opdef::prelude::*;

use super::{
    AnyNode, DiGlobalVariableAttr, DiSubprogramFlags, DiSubroutineTypeAttr, DwarfLanguage, DwarfTag, ScopeNode,
};
use crate::attrs::{Distinct, Interned, List};

/// A source file: `<"main.c" in "/src">`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` $name `in` $directory `>`", alias = |_| Some("di_file".into()))]
pub struct DiFileAttr {
    pub name: Str,
    pub directory: Str,
}

/// How much debug information to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
#[enum_def(width = 64)]
pub enum DiEmissionKind {
    #[keyword = "None"]
    None,
    #[keyword = "Full"]
    Full,
    #[keyword = "LineTablesOnly"]
    LineTablesOnly,
    #[keyword = "DebugDirectivesOnly"]
    DebugDirectivesOnly,
}

/// Which index of names to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
#[enum_def(width = 64)]
pub enum DiNameTableKind {
    #[keyword = "Default"]
    Default,
    #[keyword = "GNU"]
    Gnu,
    #[keyword = "None"]
    None,
    #[keyword = "Apple"]
    Apple,
}

nodes! {
    /// One run of a compiler.
    DiCompileUnitAttr = "di_compile_unit" {
        #[param(meets = [Distinct])] pub id: Attribute,
        #[param(name = "sourceLanguage")] pub language: DwarfLanguage,
        pub file: DiFileAttr,
        pub producer: Option<Str>,
        #[param(name = "isOptimized")] pub is_optimized: bool,
        #[param(name = "emissionKind")] pub emission_kind: DiEmissionKind,
        #[param(name = "nameTableKind", default = DiNameTableKind::Default)] pub name_table_kind: DiNameTableKind,
        #[param(name = "splitDebugFilename")] pub split_debug_filename: Option<Str>,
    }
    /// A function.
    DiSubprogramAttr = "di_subprogram" {
        #[param(name = "recId", meets = [Distinct])] pub rec_id: Option<Attribute>,
        #[param(name = "isRecSelf", default)] pub is_rec_self: bool,
        #[param(meets = [Distinct])] pub id: Option<Attribute>,
        #[param(name = "compileUnit")] pub compile_unit: Option<Interned<DiCompileUnitAttr>>,
        #[param(meets = [ScopeNode])] pub scope: Option<Attribute>,
        pub name: Option<Str>,
        #[param(name = "linkageName")] pub linkage_name: Option<Str>,
        pub file: Option<DiFileAttr>,
        #[param(default)] pub line: u32,
        #[param(name = "scopeLine", default)] pub scope_line: u32,
        #[param(name = "subprogramFlags", default)] pub flags: DiSubprogramFlags,
        #[param(name = "type")] pub ty: Option<Interned<DiSubroutineTypeAttr>>,
        #[param(name = "retainedNodes", default, meets = [ArrayAttrOf<AnyNode>])] pub retained_nodes: List<Attribute>,
        #[param(default, meets = [ArrayAttrOf<AnyNode>])] pub annotations: List<Attribute>,
    }
    /// A block of statements.
    DiLexicalBlockAttr = "di_lexical_block" {
        #[param(meets = [ScopeNode])] pub scope: Attribute,
        pub file: Option<DiFileAttr>,
        #[param(default)] pub line: u32,
        #[param(default)] pub column: u32,
    }
    /// A part of a block that comes from another file, or that a profile counts apart.
    DiLexicalBlockFileAttr = "di_lexical_block_file" {
        #[param(meets = [ScopeNode])] pub scope: Attribute,
        pub file: Option<DiFileAttr>,
        pub discriminator: u32,
    }
    /// A module of the source language.
    DiModuleAttr = "di_module" {
        pub file: Option<DiFileAttr>,
        #[param(meets = [ScopeNode])] pub scope: Option<Attribute>,
        pub name: Option<Str>,
        #[param(name = "configMacros")] pub config_macros: Option<Str>,
        #[param(name = "includePath")] pub include_path: Option<Str>,
        pub apinotes: Option<Str>,
        #[param(default)] pub line: u32,
        #[param(name = "isDecl", default)] pub is_decl: bool,
    }
    /// A namespace.
    DiNamespaceAttr = "di_namespace" {
        pub name: Option<Str>,
        #[param(meets = [ScopeNode])] pub scope: Option<Attribute>,
        #[param(name = "exportSymbols")] pub export_symbols: bool,
    }
    /// A common block of Fortran.
    DiCommonBlockAttr = "di_common_block" {
        #[param(meets = [ScopeNode])] pub scope: Attribute,
        pub decl: Option<Interned<DiGlobalVariableAttr>>,
        pub name: Str,
        pub file: Option<DiFileAttr>,
        #[param(default)] pub line: u32,
    }
    /// Something that a scope imports.
    DiImportedEntityAttr = "di_imported_entity" {
        pub tag: Option<DwarfTag>,
        #[param(meets = [ScopeNode])] pub scope: Attribute,
        #[param(meets = [AnyNode])] pub entity: Attribute,
        pub file: Option<DiFileAttr>,
        #[param(default)] pub line: u32,
        pub name: Option<Str>,
        #[param(default, meets = [ArrayAttrOf<AnyNode>])] pub elements: List<Attribute>,
    }
}

/// A note on a node, for tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct DiAnnotationAttr {
    pub name: Str,
    pub value: Str,
}
