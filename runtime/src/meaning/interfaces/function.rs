//! Functions: callable symbols with a signature and one body.

use super::call::{ARGUMENT_ATTRS, RESULT_ATTRS, SIGNATURE, dictionary_at};
use super::{Callable, VerifyAttrs};
use crate::attributes::ArrayAttr;
use crate::types::FunctionType;
use crate::{Attribute, Dictionary, Ir, Op, Result, Type, interface};

/// A [`Callable`] symbol with one region, and the attributes `function_type`, `arg_attrs` and `res_attrs`.
///
/// The verifier checks that the entry block and both lists of attributes agree with the signature.
#[interface(verify = verify)]
pub trait FunctionLike: Callable {
    /// Whether the function has no body.
    fn is_external(&self, ir: &Ir) -> bool {
        self.callable_region(ir).is_none()
    }

    /// Changes the signature, and cuts or pads the lists of attributes to fit. The body stays as it is.
    fn set_signature(&self, ir: &mut Ir, signature: FunctionType) {
        let op = self.as_op();
        ir.set_attr(op, SIGNATURE, Type::from(signature));
        for (list, count) in [(ARGUMENT_ATTRS, signature.inputs().len()), (RESULT_ATTRS, signature.results().len())] {
            set_list(ir, op, list, count, None);
        }
    }

    /// Replaces the attributes of an argument.
    fn set_argument_attrs(&self, ir: &mut Ir, index: usize, attrs: Dictionary) {
        let count = self.signature(ir).inputs().len();
        set_list(ir, self.as_op(), ARGUMENT_ATTRS, count, Some((index, attrs)));
    }

    /// Replaces the attributes of a result.
    fn set_result_attrs(&self, ir: &mut Ir, index: usize, attrs: Dictionary) {
        let count = self.signature(ir).results().len();
        set_list(ir, self.as_op(), RESULT_ATTRS, count, Some((index, attrs)));
    }
}

/// Gives a list `count` entries, with one of them changed. A list with nothing in it is removed.
fn set_list(ir: &mut Ir, op: Op, list: &str, count: usize, change: Option<(usize, Dictionary)>) {
    let entry = |index| match change {
        Some((changed, attrs)) if changed == index => attrs,
        _ => dictionary_at(ir, op, list, index),
    };
    let entries: Vec<Attribute> = (0..count).map(|index| entry(index).into()).collect();
    if entries.iter().all(|&entry| entry == Dictionary::empty().into()) {
        ir.remove_attr(op, list);
    } else {
        ir.set_attr(op, list, Attribute::array(&entries));
    }
}

fn verify(ir: &Ir, op: Op) -> Result<()> {
    let Some(function) = op.cast::<dyn FunctionLike>(ir) else { return Ok(()) };
    let signature = function.signature(ir);
    verify_list(ir, op, ARGUMENT_ATTRS, "argument", signature.inputs().len())?;
    verify_list(ir, op, RESULT_ATTRS, "result", signature.results().len())?;
    let &[body] = op.regions(ir) else { return Err(op.error(ir, "expects one region")) };
    let Some(entry) = body.entry(ir) else { return Ok(()) };

    let count = signature.inputs().len();
    if entry.arguments(ir).len() != count {
        return Err(op.error(ir, format_args!("entry block must have {count} arguments to match function signature")));
    }
    for (index, (found, &expected)) in entry.argument_types(ir).zip(signature.inputs()).enumerate() {
        if found != expected {
            let message = format!(
                "type of entry block argument #{index}('{found}') must match the type of the corresponding argument \
                 in function signature('{expected}')"
            );
            return Err(op.error(ir, message));
        }
    }
    Ok(())
}

fn verify_list(ir: &Ir, op: Op, list: &str, noun: &str, count: usize) -> Result<()> {
    let Some(entries) = op.attr(ir, list).and_then(Attribute::cast).map(ArrayAttr::elements) else { return Ok(()) };
    if entries.len() != count {
        let message = format!(
            "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, \
             got {}, but expected {count}",
            entries.len()
        );
        return Err(op.error(ir, message));
    }
    for (index, entry) in entries.iter().enumerate() {
        let Some(attrs) = entry.cast::<Dictionary>() else {
            let message = format!("expects {noun} attribute dictionary to be a DictionaryAttr, but got `{entry}`");
            return Err(op.error(ir, message));
        };
        for (name, value) in attrs {
            let Some((dialect, _)) = name.split_once('.') else {
                return Err(op.error(ir, format_args!("{noun}s may only have dialect attributes")));
            };
            match ir.context().dialect_interface::<dyn VerifyAttrs>(dialect) {
                Some(dialect) if list == ARGUMENT_ATTRS => dialect.verify_argument_attr(ir, op, index, name, value)?,
                Some(dialect) => dialect.verify_result_attr(ir, op, index, name, value)?,
                None => {}
            }
        }
    }
    Ok(())
}
