//! What IRDL accepts as a name.

use std::collections::HashMap;

use opdef::prelude::*;

/// What is wrong with `name`, worded to follow "name of ..".
pub(crate) fn fault(name: &str) -> Option<&'static str> {
    if name.is_empty() {
        return Some("is empty");
    }
    let mut previous = '_';
    name.chars().find_map(|c| match (std::mem::replace(&mut previous, c), c) {
        ('_', '_') => Some("should not contain leading or double underscores"),
        (_, 'a'..='z' | '0'..='9' | '_') => None,
        (_, 'A'..='Z') => Some("should not contain uppercase letters"),
        _ => Some("must contain only lowercase letters, digits and underscores"),
    })
}

pub(crate) fn verify(ir: &Ir, op: Op, what: &str, name: &str) -> Result<()> {
    fault(name).map_or(Ok(()), |fault| Err(op.plain_error(ir, format_args!("name of {what} {fault}"))))
}

/// Checks that each operand of `op` has a valid name of its own.
pub(crate) fn verify_list(ir: &Ir, op: Op, noun: &str, names: impl ExactSizeIterator<Item = Str>) -> Result<()> {
    verify_count(ir, op, noun, "names", names.len())?;
    let mut seen = HashMap::new();
    for (index, name) in names.enumerate() {
        verify(ir, op, &format!("{noun} #{index}"), &name)?;
        if let Some(first) = seen.insert(name, index) {
            return Err(
                op.error(ir, format_args!("name of {noun} #{index} is a duplicate of the name of {noun} #{first}"))
            );
        }
    }
    Ok(())
}

/// Checks that `op` has as many operands as it has `what`.
pub(crate) fn verify_count(ir: &Ir, op: Op, noun: &str, what: &str, count: usize) -> Result<()> {
    let values = op.operands(ir).len();
    if values == count {
        return Ok(());
    }
    let message =
        format!("the number of {noun}s and their {what} must be the same, but got {values} and {count} respectively");
    Err(op.error(ir, message))
}
