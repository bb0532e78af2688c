//! How a dialect joins in the lowering.

use opdef::convert::TypeConverter;
use opdef::prelude::*;

/// Says how to lower the ops and types of a dialect. List it under the dialect's `interfaces`.
///
/// To lower a dialect of another crate, implement it for a dialect of yours: its patterns may have any root.
#[interface(dialect)]
pub trait ToLlvm {
    /// Adds the patterns that lower the dialect's ops.
    ///
    /// A pattern may create ops of `llvm`, or of any dialect that is lowered too. `rewriter.converted(value)` gives an
    /// operand in its LLVM type.
    fn add_patterns(&self, patterns: &mut Patterns);

    /// The type that takes the place of `ty`, if that is one of the dialect's. It is converted in its turn, so it may be
    /// `index` or a memref. `types` converts the types inside `ty`.
    fn convert_type(&self, ty: Type, types: &TypeConverter) -> Option<Type> {
        let _ = (ty, types);
        None
    }
}

/// The dialects of `context` that join in.
pub(crate) fn joiners(context: &Context) -> impl Iterator<Item = Dyn<dyn ToLlvm>> {
    context.dialects().filter_map(|name| context.dialect_interface::<dyn ToLlvm>(name))
}
