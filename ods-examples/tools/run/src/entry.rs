//! The entry point, and its result as `mlir-runner` prints it.

use opdef::interfaces::{Callable, FunctionLike};
use opdef::{Ir, Op, Result, Type};
use opdef_interpret::Datum;

/// The function called `name`, which must take nothing and return `result`.
pub(crate) fn find(ir: &Ir, module: Op, name: &str, result: Option<Type>) -> Result<Op> {
    let function = module.lookup_symbol(ir, name.into()).and_then(|op| op.cast::<dyn FunctionLike>(ir));
    let Some(function) = function.filter(|function| !function.is_external(ir)) else {
        return Err(module.plain_error(ir, format_args!("entry point not found: no function '{name}' has a body")));
    };
    let signature = function.signature(ir);
    if !signature.inputs().is_empty() {
        return Err(function.plain_error(ir, "an entry point cannot take arguments"));
    }
    // An `index` is lowered to an `i64`.
    let lowered = signature.results().iter().map(|&ty| if ty.is_index() { Type::I64 } else { ty });
    if lowered.eq(result) {
        return Ok(*function);
    }
    let message = match result {
        Some(ty) => format!("only single {ty} function result supported"),
        None => "expected void function".to_owned(),
    };
    Err(function.plain_error(ir, message).note(function.location(ir), "-entry-point-result says what it returns"))
}

/// The text of an integer or a float, and `None` for poison.
pub(crate) fn format(result: &Datum) -> Option<String> {
    match result {
        Datum::Int(bits) => Some(bits.to_string()),
        Datum::Float(float) => Some(scientific(float.to_f64())),
        _ => None,
    }
}

/// As C's `%e`, with LLVM's names for what is not finite.
pub(crate) fn scientific(value: f64) -> String {
    if value.is_nan() {
        return "nan".to_owned();
    }
    let text = format!("{value:.6e}");
    let Some((mantissa, exponent)) = text.split_once('e') else { return text.to_uppercase() };
    let (sign, digits) = exponent.strip_prefix('-').map_or(('+', exponent), |digits| ('-', digits));
    format!("{mantissa}e{sign}{digits:0>2}")
}

#[cfg(test)]
mod tests {
    use super::scientific;

    #[test]
    fn floats_print_as_in_c() {
        let values = [1.25e10, -0.0, 0.001, f64::NEG_INFINITY, -f64::NAN];
        assert_eq!(values.map(scientific), ["1.250000e+10", "-0.000000e+00", "1.000000e-03", "-INF", "nan"]);
    }
}
