//! The formats of ops. An op whose format needs C++, or would not read back, has the generic form.

use opdef::__private::format_refusal;
use opdef_format::OpFormat;

use super::Lowering;
use super::directives::Directives;
use super::fields::Spelling;
use super::ops::Op;
use crate::rust;

/// A format with one space wherever it has any outside a literal.
pub(super) fn one_line(format: &str) -> String {
    let mut text = String::new();
    let mut in_literal = false;
    for c in format.trim().chars() {
        in_literal ^= c == '`';
        if in_literal || !c.is_whitespace() {
            text.push(c);
        } else if !text.ends_with(' ') {
            text.push(' ');
        }
    }
    text
}

fn parse(op: &Op<'_>, text: &str) -> Result<OpFormat, String> {
    let described = op.fields.iter().map(|field| {
        let described = opdef_format::Field::new(&field.name, field.kind, field.effective_arity());
        let holds_segments = op.fields.iter().any(|other| other.segments == Some(&field.name));
        if holds_segments { described.holding_segments() } else { described }
    });
    OpFormat::parse(text, &described.collect::<Vec<_>>()).map_err(|error| error.to_string())
}

/// Replaces each use of `variable` for which `rewrite`, given the text before and after it, has a replacement.
fn replace_variable(text: &str, variable: &str, rewrite: impl Fn(&str, &str) -> Option<String>) -> String {
    let mut output = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(variable) {
        output += before;
        let is_longer_name = after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        output += &rewrite(&output, after).filter(|_| !is_longer_name).unwrap_or(variable.into());
        rest = after;
    }
    output + rest
}

impl<'a> Lowering<'a> {
    pub(super) fn add_formats(&mut self, ops: &mut [Op<'a>]) {
        let mut parsed = Vec::new();
        for op in ops {
            let has_format = op.record.optional_text("assemblyFormat").is_some();
            // MLIR cannot read the custom form of such a name either.
            let is_keyword = !op.record.text("opName").contains('-');
            if is_keyword && (has_format || op.record.bit("hasCustomAssemblyFormat")) {
                let text = one_line(op.record.text("assemblyFormat"));
                let format = if has_format { parse(op, &text) } else { Err("its syntax is C++".into()) };
                parsed.push((op, text, format));
            }
        }
        let mut directives = Directives::default();
        for (op, _, format) in &parsed {
            format.iter().for_each(|format| directives.add_uses(op, format));
        }
        for (op, text, format) in parsed {
            if self.implements(op, "Syntax") {
                continue;
            }
            let syntax = format!("implement `Syntax` for `{}`", op.name);
            let (reason, remedy) = match format.and_then(|format| self.adapt(op, text, &format, &directives)) {
                Ok((text, missing)) if missing.is_empty() => {
                    op.format = Some(text);
                    continue;
                }
                Ok((_, missing)) => ("its format needs C++".into(), missing.join("; ") + "; and import again"),
                Err(refusal) => (refusal.split("; ").next().unwrap_or_default().to_owned(), syntax),
            };
            if remedy.contains("`InferResultTypes`") {
                op.hooks.remove("InferResultTypes");
            }
            self.report_op(op, format!("has the generic form, as {reason}"), remedy);
        }
    }

    /// The format as opdef needs it written, and what must be written by hand before the op can have it.
    fn adapt(
        &mut self,
        op: &Op<'a>,
        text: String,
        format: &OpFormat,
        directives: &Directives,
    ) -> Result<(String, Vec<String>), String> {
        let (mut text, mut missing) = self.resolve_directives(op, text, format, directives);
        for (index, field) in op.fields.iter().enumerate() {
            let variable = format!("${}", field.name);
            text = match field.spelling {
                Spelling::Native if format.spells(index) => {
                    return Err(format!("the syntax of its property `{}` is C++", field.name));
                }
                Spelling::QualifiedType => replace_variable(&text, &format!("type({variable})"), |before, _| {
                    (!before.ends_with("qualified(")).then(|| format!("qualified(type({variable}))"))
                }),
                Spelling::Implied if format.spells(index) => self.imply_unit(&text, &variable)?,
                _ => text,
            };
        }
        let format = parse(op, &text)?;
        let (fields, traits) = op.defs();
        if let Some(refusal) = format_refusal(&fields, &traits, self.implements(op, "InferResultTypes"), &format) {
            if !op.hooks.contains("InferResultTypes") || format_refusal(&fields, &traits, true, &format).is_some() {
                return Err(refusal);
            }
            missing.push(format!("implement `InferResultTypes` for `{}`", op.name));
        }
        Ok((text, missing))
    }

    /// Makes the keyword before a unit property stand for it, as it would for a `Flag`.
    fn imply_unit(&mut self, text: &str, variable: &str) -> Result<String, String> {
        let items = "type Params = Attribute;

fn parse(_: &mut OpParser<'_>) -> Result<Attribute> {
    Ok(Attribute::unit())
}

fn print(_: &mut OpPrinter<'_>, _: Attribute) {}";
        let docs = "/// Sets a unit property that the keyword before it implies.\n";
        let items = rust::indented(items);
        let define = |name: &str| format!("{docs}pub struct {name};\n\nimpl Directive for {name} {{\n{items}}}\n");
        let directive = self.module().helper("ImpliedUnit", define);
        let adapted = replace_variable(text, variable, |before, after| {
            let is_implied = before.trim_end().ends_with('`') && after.trim_start().starts_with(['^', '|', ')']);
            is_implied.then(|| format!("`` custom<{directive}>({variable})"))
        });
        if adapted == text {
            Err(format!("the syntax of its property `{}` is C++", &variable[1..]))
        } else {
            Ok(adapted)
        }
    }
}
