//! The values of constant ops that no builtin attribute can hold.

use opdef::attributes::SymbolRefAttr;
use opdef::prelude::*;

/// A value of which each use may see other bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
pub struct UndefAttr;

/// A value that no behaviour may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
pub struct PoisonAttr;

/// The zero of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
pub struct ZeroAttr;

/// The address of a stand-in for a function that lies in the same shared library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "$sym")]
pub struct DsoLocalEquivalentAttr {
    /// The function.
    #[param(meets = [FlatSymbolRefAttr])]
    pub sym: SymbolRefAttr,
}

/// What identifies a block within its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(mnemonic = "blocktag", format = "`<` struct(params) `>`")]
pub struct BlockTagAttr {
    /// A number that no other block of the function has.
    pub id: u32,
}

/// The address of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(mnemonic = "blockaddress", format = "`<` struct(params) `>`")]
pub struct BlockAddressAttr {
    /// The function that holds the block.
    #[param(meets = [FlatSymbolRefAttr])]
    pub function: SymbolRefAttr,
    /// The tag in the block.
    pub tag: BlockTagAttr,
}
