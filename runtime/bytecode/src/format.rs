//! The numbers that the format fixes.
//!
//! A file is a header and a list of sections. Strings, op names, attributes, types and the properties of ops are each
//! stored once in a table, and the IR refers to them by index. A value is its number in the nearest isolated op.

use opdef::num::FloatKind;
use opdef::types::Signedness;

/// The version of the format that is written, and the latest that is read.
pub const VERSION: u64 = 6;

/// How the header of our files starts. In them, `distinct[N]` means the same attribute in the text of every entry,
/// where MLIR numbers each entry afresh.
pub(crate) const PRODUCER: &str = "opdef";

pub(crate) const BUILTIN: &str = "builtin";

/// Fills the gap before aligned data.
pub(crate) const PADDING: u8 = 0xCB;

/// The version that brought each feature.
pub(crate) mod since {
    pub(crate) const DIALECT_VERSIONS: u64 = 1;
    pub(crate) const ISOLATED_SECTIONS: u64 = 2;
    pub(crate) const USE_LIST_ORDERS: u64 = 3;
    pub(crate) const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub(crate) const OP_NAME_COUNT: u64 = 4;
    pub(crate) const PROPERTIES: u64 = 5;
    pub(crate) const NATIVE_SEGMENT_SIZES: u64 = 6;
}

pub(crate) mod section {
    pub(crate) const STRINGS: u8 = 0;
    pub(crate) const DIALECTS: u8 = 1;
    pub(crate) const ELEMENTS: u8 = 2;
    pub(crate) const ELEMENT_SIZES: u8 = 3;
    pub(crate) const IR: u8 = 4;
    pub(crate) const RESOURCES: u8 = 5;
    pub(crate) const RESOURCE_SIZES: u8 = 6;
    pub(crate) const DIALECT_VERSION: u8 = 7;
    pub(crate) const PROPERTIES: u8 = 8;

    /// By id.
    pub(crate) const NAMES: [&str; 9] = [
        "strings",
        "dialects",
        "attributes and types",
        "attribute and type offsets",
        "ops",
        "resources",
        "resource offsets",
        "dialect versions",
        "properties",
    ];

    /// Set in the id of a section whose header has an alignment.
    pub(crate) const IS_ALIGNED: u8 = 0x80;
}

/// The bits that say which parts an op has.
pub(crate) mod has {
    pub(crate) const ATTRS: u8 = 0x01;
    pub(crate) const RESULTS: u8 = 0x02;
    pub(crate) const OPERANDS: u8 = 0x04;
    pub(crate) const SUCCESSORS: u8 = 0x08;
    pub(crate) const REGIONS: u8 = 0x10;
    pub(crate) const USE_LIST_ORDERS: u8 = 0x20;
    pub(crate) const PROPERTIES: u8 = 0x40;
    pub(crate) const UNASSIGNED: u8 = 0x80;
}

pub(crate) mod resource_kind {
    pub(crate) const BLOB: u8 = 0;
    pub(crate) const BOOL: u8 = 1;
    pub(crate) const STRING: u8 = 2;
}

/// What the entry of a builtin attribute or location starts with.
pub(crate) mod attr_code {
    pub(crate) const ARRAY: u64 = 0;
    pub(crate) const DICTIONARY: u64 = 1;
    pub(crate) const STRING: u64 = 2;
    pub(crate) const TYPED_STRING: u64 = 3;
    pub(crate) const FLAT_SYMBOL_REF: u64 = 4;
    pub(crate) const SYMBOL_REF: u64 = 5;
    pub(crate) const TYPE: u64 = 6;
    pub(crate) const UNIT: u64 = 7;
    pub(crate) const INTEGER: u64 = 8;
    pub(crate) const FLOAT: u64 = 9;
    pub(crate) const CALL_SITE: u64 = 10;
    pub(crate) const FILE_POSITION: u64 = 11;
    pub(crate) const FUSED: u64 = 12;
    pub(crate) const FUSED_WITH_METADATA: u64 = 13;
    pub(crate) const NAMED_LOCATION: u64 = 14;
    pub(crate) const UNKNOWN_LOCATION: u64 = 15;
    pub(crate) const DENSE_RESOURCE: u64 = 16;
    pub(crate) const DENSE_ARRAY: u64 = 17;
    pub(crate) const DENSE_NUMBERS: u64 = 18;
    pub(crate) const DENSE_STRINGS: u64 = 19;
    pub(crate) const SPARSE: u64 = 20;
    pub(crate) const DISTINCT: u64 = 21;
    pub(crate) const FILE_RANGE: u64 = 22;
}

/// What the entry of a builtin type starts with.
pub(crate) mod type_code {
    pub(crate) const INTEGER: u64 = 0;
    pub(crate) const INDEX: u64 = 1;
    pub(crate) const FUNCTION: u64 = 2;
    /// The first of [`FLOATS`](super::FLOATS).
    pub(crate) const FIRST_FLOAT: u64 = 3;
    pub(crate) const COMPLEX: u64 = 9;
    pub(crate) const MEMREF: u64 = 10;
    pub(crate) const MEMREF_IN_SPACE: u64 = 11;
    pub(crate) const NONE: u64 = 12;
    pub(crate) const TENSOR: u64 = 13;
    pub(crate) const ENCODED_TENSOR: u64 = 14;
    pub(crate) const TUPLE: u64 = 15;
    pub(crate) const UNRANKED_MEMREF: u64 = 16;
    pub(crate) const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
    pub(crate) const UNRANKED_TENSOR: u64 = 18;
    pub(crate) const VECTOR: u64 = 19;
    pub(crate) const SCALABLE_VECTOR: u64 = 20;
}

/// The float types that have a code, in its order. The others are stored as text.
pub(crate) const FLOATS: [FloatKind; 6] =
    [FloatKind::BF16, FloatKind::F16, FloatKind::F32, FloatKind::F64, FloatKind::F80, FloatKind::F128];

/// By the two low bits of an integer type's entry. The rest is the width.
pub(crate) const SIGNEDNESS: [Signedness; 3] = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
