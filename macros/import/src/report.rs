//! What an import leaves to be written by hand.

use std::fmt;
use std::path::PathBuf;

/// One place where the Rust definitions do less than the TableGen ones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Finding {
    /// The name of the `.td` file, without its folder.
    pub file: String,
    /// The line of the definition in that file.
    pub line: u32,
    /// The op, type, attribute, constraint or dialect.
    pub subject: String,
    /// What was not imported, and what stands in for it.
    pub stand_in: String,
    /// What to write in its place.
    pub remedy: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, subject, stand_in, remedy } = self;
        write!(f, "{file}:{line}: {subject}: {stand_in}\n    {remedy}")
    }
}

/// The outcome of an import. It displays as the list of its findings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The names of the dialects.
    pub dialects: Vec<String>,
    /// How many ops they have.
    pub op_count: usize,
    /// Each stand-in, by file and line.
    pub findings: Vec<Finding>,
    /// Every file that was read, the included ones too.
    pub inputs: Vec<PathBuf>,
}

impl Report {
    /// Tells Cargo to run the build script again when one of the [`inputs`](Self::inputs) changes.
    pub fn rerun_if_changed(&self) {
        for input in &self.inputs {
            println!("cargo::rerun-if-changed={}", input.display());
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| writeln!(f, "{finding}"))
    }
}
