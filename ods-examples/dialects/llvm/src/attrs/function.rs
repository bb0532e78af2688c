//! What is known about a function, and how to compile it.

use opdef::attributes::IntegerAttr;
use opdef::prelude::*;

/// What a function may do to some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64)]
pub enum ModRef {
    /// Nothing.
    None,
    /// Read it.
    Read,
    /// Write it.
    Write,
    /// Both.
    #[keyword = "readwrite"]
    ReadWrite,
}

/// What a function may do to each kind of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct MemoryEffectsAttr {
    /// All that the other fields do not cover.
    pub other: ModRef,
    /// What its arguments point to.
    #[param(name = "argMem")]
    pub arguments: ModRef,
    /// What the module cannot reach.
    #[param(name = "inaccessibleMem")]
    pub inaccessible: ModRef,
    /// `errno`.
    #[param(name = "errnoMem")]
    pub errno: ModRef,
    /// State that the target defines.
    #[param(name = "targetMem0")]
    pub target0: ModRef,
    /// More such state.
    #[param(name = "targetMem1")]
    pub target1: ModRef,
}

/// Which functions keep a frame pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, mnemonic = "framePointerKind")]
pub enum FramePointerKind {
    /// None needs to.
    None,
    /// Those that make calls. The others leave its register alone.
    #[keyword = "non-leaf"]
    NonLeaf,
    /// All.
    All,
    /// None needs to, but all leave its register alone.
    Reserved,
    /// Those that make calls.
    #[keyword = "non-leaf-no-reserve"]
    NonLeafNoReserve,
}

/// Where the stack of a function can be unwound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, mnemonic = "uwtableKind")]
pub enum UwTableKind {
    /// Nowhere.
    None,
    /// At calls.
    Sync,
    /// At every instruction.
    Async,
}

/// The bounds of the factor in the length of a scalable vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(mnemonic = "vscale_range", format = "`<` struct(params) `>`")]
pub struct VScaleRangeAttr {
    /// The least.
    #[param(name = "minRange")]
    pub min: IntegerAttr,
    /// The greatest, or 0 for no bound.
    #[param(name = "maxRange")]
    pub max: IntegerAttr,
}

/// The features of a processor that code may or may not use: `<["+avx2", "-sse4a"]>`.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` `[` (`]`) : ($features^ `]`)? `>`", verify = verify_features)]
pub struct TargetFeaturesAttr {
    /// Each name, after its `+` or `-`.
    #[param(default)]
    pub features: Vec<Str>,
}

fn verify_features(attr: &TargetFeaturesAttr) -> Result<(), String> {
    for feature in &attr.features {
        if feature.is_empty() {
            return Err("target features can not be null or empty".into());
        }
        if !feature.starts_with(['+', '-']) {
            return Err("target features must start with '+' or '-'".into());
        }
        if feature.contains(',') {
            return Err("target features can not contain ','".into());
        }
    }
    Ok(())
}

/// The type that an OpenCL kernel mostly computes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct VecTypeHintAttr {
    /// The type.
    pub hint: Type,
    /// Whether its integers are signed.
    #[param(default = false)]
    pub is_signed: bool,
}

/// Marks an argument of a GPU kernel as memory that its workgroup shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(mnemonic = "mlir.workgroup_attribution", format = "`<` $len `,` $element `>`")]
pub struct WorkgroupAttributionAttr {
    /// How many values it holds.
    pub len: IntegerAttr,
    /// The type of each.
    pub element: Type,
}
