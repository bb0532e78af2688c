//! What is said about a whole module: its target, its flags and its profile.

use opdef::attributes::{ArrayAttr, SymbolRefAttr};
use opdef::prelude::*;

use super::{List, TargetFeaturesAttr, is_attr};

/// The machine that a module is compiled for.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct TargetAttr {
    /// The architecture, the vendor and the system.
    pub triple: Str,
    /// The processor.
    pub chip: Str,
    /// What it may or may not use.
    pub features: Option<TargetFeaturesAttr>,
}

/// An address space of LLVM IR, as the memory space of another dialect's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` $number `>`")]
pub struct AddressSpaceAttr {
    /// Which.
    pub number: u32,
}

/// What the linker does when two modules have a flag with the same key. The names are those of LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
#[enum_def(width = 64)]
#[expect(missing_docs, reason = "the enum explains its cases")]
pub enum FlagBehavior {
    Error = 1,
    Warning,
    Require,
    Override,
    Append,
    AppendUnique,
    Max,
    Min,
}

/// A setting that holds for a whole module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(mnemonic = "mlir.module_flag", format = "`<` $behavior `,` $key `,` $value `>`", verify = verify_flag)]
pub struct ModuleFlagAttr {
    /// How it combines with that of another module.
    pub behavior: FlagBehavior,
    /// Its name.
    pub key: Str,
    /// An integer, a string, or a profile.
    pub value: Attribute,
}

fn verify_flag(&ModuleFlagAttr { key, value, .. }: &ModuleFlagAttr) -> Result<(), String> {
    let is_call_graph = |array: ArrayAttr| array.elements().iter().copied().all(is_attr::<CgProfileEntryAttr>);
    match key.as_str() {
        "CG Profile" if value.cast().is_some_and(is_call_graph) => Ok(()),
        "CG Profile" => Err("'CG Profile' key expects an array of '#llvm.cgprofile_entry'".into()),
        "ProfileSummary" if is_attr::<ProfileSummaryAttr>(value) => Ok(()),
        "ProfileSummary" => Err("'ProfileSummary' key expects a '#llvm.profile_summary' attribute".into()),
        _ if value.is::<IntegerAttr>() || value.as_str().is_some() => Ok(()),
        _ => Err(format!("only integer and string values are currently supported for unknown key '\"{key}\"'")),
    }
}

/// How often a profile saw one function call another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(mnemonic = "cgprofile_entry", format = "`<` struct(params) `>`")]
pub struct CgProfileEntryAttr {
    /// The caller.
    #[param(meets = [FlatSymbolRefAttr])]
    pub from: Option<SymbolRefAttr>,
    /// The callee.
    #[param(meets = [FlatSymbolRefAttr])]
    pub to: Option<SymbolRefAttr>,
    /// The number of calls.
    pub count: u64,
}

/// How a profile was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
#[enum_def(width = 64)]
pub enum ProfileFormat {
    /// By sampling.
    #[keyword = "SampleProfile"]
    Sampled,
    /// With counters.
    #[keyword = "InstrProf"]
    Instrumented,
    /// With counters that tell callers apart.
    #[keyword = "CSInstrProf"]
    ContextSensitive,
}

/// One percentile of the counts of a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct ProfileSummaryDetailedAttr {
    /// A share of the total, in millionths.
    pub cut_off: u32,
    /// The least of the greatest counts that add up to that share.
    pub min_count: u64,
    /// How many counts those are.
    pub num_counts: u32,
}

/// Statistics of the counts of a profile.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`", verify = verify_summary)]
#[expect(missing_docs, reason = "each field is that of the same name in LLVM's metadata")]
pub struct ProfileSummaryAttr {
    pub format: ProfileFormat,
    pub total_count: u64,
    pub max_count: u64,
    pub max_internal_count: u64,
    pub max_function_count: u64,
    pub num_counts: u64,
    pub num_functions: u64,
    pub is_partial_profile: Option<u64>,
    pub partial_profile_ratio: Option<FloatAttr>,
    pub detailed_summary: List<ProfileSummaryDetailedAttr>,
}

fn verify_summary(summary: &ProfileSummaryAttr) -> Result<(), String> {
    if summary.detailed_summary.0.is_empty() {
        return Err("expected a detailed summary with at least one entry".into());
    }
    Ok(())
}
