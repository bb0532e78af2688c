//! Reads and writes ops by their formats.

pub(crate) struct Plan;

/// A custom directive as data.
#[derive(Debug)]
pub struct DirectiveDef;
