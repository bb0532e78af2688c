//! The command line: the driver, its reports, the reference pages and the test runner.

pub(crate) mod driver;
pub mod reference;
pub(crate) mod regex;
pub(crate) mod report;
pub mod testing;
