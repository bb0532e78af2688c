//! The checks of the macros, for a generator of definitions that must know beforehand what would not compile.

#![expect(missing_docs, reason = "public only for the importer")]

use opdef_format::{OpFormat, Overlap, ParamFormat};

use super::ambiguity::Scope;
use super::check::{Site, check_outline, check_outline_format};
use super::field_sets::Outline;
use super::infer::left_unknown;
use super::{FieldDef, Kind, TraitDef};
use crate::parametric::ParamDef;

/// The part of an op's definition that is at fault, by its position.
#[derive(Clone, Copy, Debug)]
pub enum Culprit {
    Field(usize),
    Default(usize),
    Trait(usize),
}

/// The first rule that an op with these fields and traits breaks.
pub fn op_refusal(fields: &[FieldDef], traits: &[&TraitDef]) -> Option<(Culprit, String)> {
    let mistake = check_outline(&Outline::new(fields), traits)?;
    let culprit = match mistake.site {
        Site::Field(index) => Culprit::Field(index),
        Site::Default(index) => Culprit::Default(index),
        Site::Trait(index) => Culprit::Trait(index),
        Site::Interface(_) | Site::Format | Site::Op => unreachable!("only fields and traits were checked"),
    };
    Some((culprit, mistake.message.as_str().to_owned()))
}

/// Why an op with these fields and traits cannot have `format`.
pub fn format_refusal(
    fields: &[FieldDef],
    traits: &[&TraitDef],
    infers_results: bool,
    format: &OpFormat,
) -> Option<String> {
    let overlaps: Vec<_> = format.overlaps().iter().map(Overlap::borrowed).collect();
    let outline = Outline::new(fields);
    let mistake = check_outline_format(&outline, traits, infers_results, format.spelled_types(), &overlaps)?;
    Some(mistake.message.as_str().to_owned())
}

/// Whether the result types of such an op follow from its operands and attributes.
pub fn results_follow(fields: &[FieldDef], traits: &[&TraitDef]) -> bool {
    let outline = Outline::new(fields);
    left_unknown(&outline, traits, outline.sets.of_kind[Kind::Operand as usize]) == 0
}

/// Why a type or attribute with these parameters cannot have `format`.
pub fn param_format_refusal(params: &[ParamDef], format: &ParamFormat) -> Option<String> {
    let overlaps: Vec<_> = format.overlaps().iter().map(Overlap::borrowed).collect();
    Scope::Params(params).first_ambiguity(&overlaps).map(str::to_owned)
}
