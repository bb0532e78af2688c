//! The standard op traits that the verifier and the passes act on.

mod algebra;
mod matching;
mod parents;
mod regions;
mod relations;
mod shapes;
mod symbols;
mod types_only;

pub use self::algebra::*;
pub use self::matching::*;
pub use self::parents::*;
pub use self::regions::*;
pub use self::relations::*;
pub use self::shapes::*;
pub use self::symbols::*;
pub(crate) use self::types_only::verifies_only_types;
