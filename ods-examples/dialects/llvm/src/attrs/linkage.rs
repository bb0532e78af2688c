//! What the linker is told about a symbol.

use opdef::prelude::*;

/// How a symbol combines with those of the same name in other modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, mnemonic = "linkage", summary = "LLVM Linkage specification")]
pub enum Linkage {
    /// One module defines it, and all may use it.
    External,
    /// Another module defines it. This copy is only for the optimizer.
    AvailableExternally,
    /// One definition is kept, if any is used.
    Linkonce,
    /// The same, and all definitions are equivalent.
    LinkonceOdr,
    /// One definition is kept.
    Weak,
    /// The same, and all definitions are equivalent.
    WeakOdr,
    /// The arrays are joined.
    Appending,
    /// Only this module sees it.
    Internal,
    /// The same, and the object file does not name it.
    Private,
    /// Its address is null if no module defines it.
    ExternWeak,
    /// A weak variable that starts as zero.
    Common,
}

/// Whether a symbol is seen outside its shared library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "LLVM GlobalValue Visibility")]
pub enum Visibility {
    /// It is, and may be overridden.
    #[keyword = ""]
    Default,
    /// It is not.
    Hidden,
    /// It is, and cannot be overridden.
    Protected,
}

/// Where only the contents of a symbol matter, and not its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "LLVM GlobalValue UnnamedAddr")]
pub enum UnnamedAddr {
    /// Nowhere.
    #[keyword = ""]
    None,
    /// In this module.
    #[keyword = "local_unnamed_addr"]
    Local,
    /// Everywhere.
    #[keyword = "unnamed_addr"]
    Global,
}

/// Which of several groups of symbols with one name the linker keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "LLVM Comdat Types")]
pub enum Comdat {
    /// Any.
    Any,
    /// Any, and they must be equal.
    #[keyword = "exactmatch"]
    ExactMatch,
    /// The largest.
    Largest,
    /// All.
    #[keyword = "nodeduplicate"]
    NoDeduplicate,
    /// Any, and they must have one size.
    #[keyword = "samesize"]
    SameSize,
}

/// The libraries that a module must be linked with.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` $libs `>`")]
pub struct DependentLibrariesAttr {
    /// Their names.
    #[param(default)]
    pub libs: Vec<Str>,
}

/// A [`Comdat`] as an attribute of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "$selection")]
pub struct ComdatAttr {
    /// Which group is kept.
    pub selection: Comdat,
}
