//! Running passes from a script.

use opdef::pass::Pipeline;
use opdef::prelude::*;
use opdef::syntax::Printer;

use super::actions::check_apart;
use crate::{Consumes, Failure, OpHandle, Outcome, ParamHandle, State, TransformOp};

/// `#transform.param_operand<index = 0 : i64>`: in the generic form of [`ApplyRegisteredPassOp`], the place of a
/// parameter among the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Attribute)]
#[attr_def(format = "`<` `index` `=` $index `>`")]
pub struct ParamOperandAttr {
    /// The position among the parameters.
    pub index: opdef::attributes::IntegerAttr,
}

/// Runs a registered pass on each op, which must be isolated from above. It fails silenceably if the pass fails.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %rounds = transform.param.constant 2 : i64 -> !transform.param<i64>
///   %new = apply_registered_pass "canonicalize" with options = {"top-down" = false, "max-iterations" = %rounds}
///       to %op : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
/// }
/// ```
#[op(
    traits = [Consumes<target>],
    interfaces = [TransformOp],
    format = "$pass_name (`with` `options` `=` custom<PassOptions>($options, $dynamic_options)^)?
        `to` $target attr-dict `:` functional-type(operands, results)"
)]
pub struct ApplyRegisteredPassOp {
    /// The ops. It is consumed.
    target: Operand<OpHandle>,
    /// The name of the pass.
    pass_name: Attr<StrAttr>,
    /// Its options. An array is a list.
    #[default = Dictionary::empty()]
    options: Attr<DictionaryAttr>,
    /// The parameters among the options.
    dynamic_options: Variadic<Operand<ParamHandle>>,
    /// A new handle to the ops.
    result: OpResult<OpHandle>,
}

impl TransformOp for ApplyRegisteredPassOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let name = self.pass_name(ir);
        if !ir.context().passes().any(|pass| name == pass.name()) {
            return Err(Failure::definite(format_args!("unknown pass or pass pipeline: {name}")));
        }
        let option = |(key, value)| format!("{key}={}", self.option_text(ir, state, value));
        let options: Vec<String> = self.options(ir).into_iter().map(option).collect();
        let mut pipeline = Pipeline::new();
        pipeline.add_named(&name, &options.join(" "), ir.context()).map_err(|why| {
            let failure = Failure::definite(format_args!("failed to add pass or pass pipeline to pipeline: {name}"));
            failure.note(Location::UNKNOWN, why.message())
        })?;

        let targets = state.ops(ir, self.target(ir));
        for &op in &targets {
            check_apart(ir, **self, op)?;
            if let Err(error) = if op.is_erased(ir) { Ok(()) } else { pipeline.run(ir, op) } {
                ir.emit(error);
                return Err(Failure::silenceable("pass pipeline failed").note(op.location(ir), "target op"));
            }
        }
        state.set(self.result(ir), targets);
        Ok(())
    }
}

impl ApplyRegisteredPassOp {
    fn option_text(self, ir: &Ir, state: &State, value: Attribute) -> String {
        let param = |item: Attribute| self.dynamic_options(ir).get(usize::try_from(param_index(item)?).ok()?).copied();
        let items =
            leaves(value).into_iter().flat_map(|item| param(item).map_or(vec![item], |it| state.params(ir, it)));
        let text = |item: Attribute| match item.as_str() {
            Some(text) => text.to_string(),
            None => {
                let mut p = Printer::new();
                p.attribute_without_type(item);
                p.finish()
            }
        };
        items.flat_map(leaves).map(text).collect::<Vec<_>>().join(",")
    }
}

impl Verify for ApplyRegisteredPassOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let count = self.dynamic_options(ir).len();
        let mut is_used = vec![false; count];
        for index in self.options(ir).into_iter().flat_map(|(_, value)| leaves(value)).filter_map(param_index) {
            let complaint = match usize::try_from(index).ok().and_then(|index| is_used.get_mut(index)) {
                None => format!("is out of bounds for the number of dynamic options: {count}"),
                Some(true) => "is already used in options".to_owned(),
                Some(is_used) => {
                    *is_used = true;
                    continue;
                }
            };
            return Err(self.error(ir, format_args!("dynamic option index {index} {complaint}")));
        }
        if is_used.contains(&false) {
            let message = "a param operand does not have a corresponding param_operand attr in the options dict";
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}

fn param_index(value: Attribute) -> Option<i64> {
    value.cast::<ParamOperandAttr>().map(|marker| marker.index.to_i64())
}

/// What is in `value` and is no array.
fn leaves(value: Attribute) -> Vec<Attribute> {
    value.cast::<ArrayAttr>().map_or(vec![value], |array| array.elements().iter().copied().flat_map(leaves).collect())
}

/// `{"name" = value, ..}`, where a value is an attribute, a parameter or a list of those.
struct PassOptions;

impl Directive for PassOptions {
    type Params = (Dictionary, Vec<OperandName>);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let mut params = Vec::new();
        let entries = p.collect(Delimiter::Brace, |p| {
            let key = p.eat_keyword_or_string().filter(|key| !key.is_empty());
            let key = key.ok_or_else(|| p.error("expected key to either be an identifier or a string"))?;
            if !p.eat("=") {
                return Err(p.error("expected '=' after key in key-value pair"));
            }
            let value = match p.at("[") {
                true => Attribute::array(&p.collect(Delimiter::Square, |p| parse_item(p, key, &mut params))?),
                false => parse_item(p, key, &mut params)?,
            };
            Ok((key, value))
        })?;
        let options = Dictionary::new(entries.iter().copied());
        if options.len() != entries.len() {
            return Err(p.error("duplicate keys found in options dictionary"));
        }
        Ok((options, params))
    }

    fn print(p: &mut OpPrinter<'_>, (options, params): Printed<'_, Self::Params>) {
        p.text("{").list(options, |p, (key, value)| print_value(p.string(key).text(" = "), value, params)).text("}");
    }
}

fn parse_item(p: &mut OpParser<'_>, key: Str, params: &mut Vec<OperandName>) -> Result<Attribute> {
    if let Some(param) = p.optional_operand()? {
        let index = opdef::attributes::IntegerAttr::from_i64(Type::I64, params.len() as i64);
        params.push(param);
        return Ok(ParamOperandAttr { index }.into());
    }
    match p.optional_attribute(None)? {
        Some(value) if leaves(value).into_iter().all(|item| param_index(item).is_none()) => Ok(value),
        Some(_) => Err(p.error(
            "the param_operand attribute is a marker reserved for indicating a value will be passed via params and is \
            only used in the generic print format",
        )),
        None => Err(p.error(format_args!("expected a valid attribute or operand as value associated to key '{key}'"))),
    }
}

fn print_value<'p, 'a>(p: &'p mut OpPrinter<'a>, value: Attribute, params: &[Value]) -> &'p mut OpPrinter<'a> {
    let param = param_index(value).and_then(|index| params.get(usize::try_from(index).ok()?));
    match (param, value.cast::<ArrayAttr>()) {
        (Some(&param), _) => p.value(param),
        (_, Some(array)) => p.text("[").list(array.elements(), |p, &item| print_value(p, item, params)).text("]"),
        _ => p.attribute(value),
    }
}
