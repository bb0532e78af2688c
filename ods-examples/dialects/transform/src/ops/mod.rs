//! The ops of the dialect.

mod actions;
mod control;
mod debug;
mod handles;
mod matchers;
mod matching;
mod named;
mod navigation;
mod passes;
mod payload;
mod positions;
mod search;
mod sequence;

pub use self::actions::{AnnotateOp, ApplyCseOp, ApplyDceOp, ApplyLicmOp, ApplyPatternsOp, CanonicalizationPatternsOp};
pub use self::control::{AlternativesOp, ForeachOp};
pub use self::debug::{EmitParamAsRemarkOp, EmitRemarkAtOp, PrintOp, VerifyOp};
pub use self::handles::{CastOp, MergeHandlesOp, NumAssociationsOp, ParamConstantOp, ReplicateOp, SplitHandleOp};
pub use self::matchers::{Comparison, MatchOperationEmptyOp, MatchOperationNameOp, MatchParamCmpIOp};
pub use self::matching::{CollectMatchingOp, ForeachMatchOp};
pub use self::named::{IncludeOp, NamedSequenceOp, SignatureAttr};
pub use self::navigation::{GetConsumersOfResultOp, GetDefiningOp, GetParentOp, GetProducerOfOperandOp, GetTypeOp};
pub use self::passes::{ApplyRegisteredPassOp, ParamOperandAttr};
pub use self::payload::PayloadOp;
pub use self::positions::{GetOperandOp, GetResultOp};
pub use self::search::{MatchedInterface, SelectOp, StructuredMatchOp};
pub use self::sequence::{SequenceOp, YieldOp};
