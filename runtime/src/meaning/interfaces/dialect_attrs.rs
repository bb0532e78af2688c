//! How a dialect checks the attributes that carry its name.

use crate::{Attribute, Ir, Op, Result, Str, interface};

/// Lets a dialect `d` check the attributes called `d.something`, on whichever op they stand.
#[interface(dialect)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait VerifyAttrs {
    /// Checks a discardable attribute of `op`.
    ///
    /// # Errors
    ///
    /// If the attribute is unknown, malformed or misplaced.
    fn verify_op_attr(&self, ir: &Ir, op: Op, name: Str, value: Attribute) -> Result<()> {
        Ok(())
    }

    /// Checks an attribute of the argument of `function` at `index`.
    ///
    /// # Errors
    ///
    /// If the attribute is unknown, malformed or misplaced.
    fn verify_argument_attr(&self, ir: &Ir, function: Op, index: usize, name: Str, value: Attribute) -> Result<()> {
        Ok(())
    }

    /// Checks an attribute of the result of `function` at `index`.
    ///
    /// # Errors
    ///
    /// If the attribute is unknown, malformed or misplaced.
    fn verify_result_attr(&self, ir: &Ir, function: Op, index: usize, name: Str, value: Attribute) -> Result<()> {
        Ok(())
    }
}
