//! Writes a dialect as IRDL: first as a description that IRDL can hold, then as IR.

mod choices;
mod describe;
mod emit;
mod forms;
mod levels;

use opdef::{Context, Diagnostic, Location, Result};

/// A dialect as IRDL.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The text, which `mlir-opt --irdl-file` loads.
    pub text: String,
    /// One for each op that IRDL cannot name, and each constraint or trait that it cannot state.
    pub warnings: Vec<Diagnostic>,
}

/// Writes the registered dialect called `dialect` as IRDL, where it is called `name`.
///
/// # Errors
///
/// If there is no such dialect, or `name` is no valid name for one.
pub fn export(context: &Context, dialect: &str, name: &str) -> Result<Export> {
    let mut losses = Losses::default();
    let spec = describe::dialect(context, dialect, &mut losses)?;
    Ok(Export { text: emit::dialect(&spec, name)?, warnings: losses.0 })
}

/// What the IRDL does not say.
#[derive(Default)]
struct Losses(Vec<Diagnostic>);

impl Losses {
    fn add(&mut self, owner: &str, what: impl std::fmt::Display) {
        self.0.push(Diagnostic::warning(Location::UNKNOWN, format_args!("'{owner}': IRDL cannot {what}")));
    }
}
