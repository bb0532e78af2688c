//! The passes that stand on the analyses.

mod int_ranges;
mod remove_dead_values;
mod sccp;
mod substitute;

pub use self::int_ranges::IntRangeOptimizations;
pub use self::remove_dead_values::RemoveDeadValues;
pub use self::sccp::Sccp;
