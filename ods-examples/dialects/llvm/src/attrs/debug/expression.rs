//! Expressions that tell a debugger how to find a value.

use opdef::parametric::ParamDirective;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

use super::DwarfOperation;
use super::numbers::ENCODINGS;

/// A program for DWARF's stack machine: `<[DW_OP_deref, DW_OP_plus_uconst(8)]>`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` custom<Steps>($operations) `>`")]
pub struct DiExpressionAttr {
    pub operations: Vec<DiExpressionElemAttr>,
}

/// One step of an expression.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(parse = parse_step, print = |step, p| _ = print_step(p.text(" "), step))]
pub struct DiExpressionElemAttr {
    pub opcode: DwarfOperation,
    pub arguments: Vec<u64>,
}

/// The operation whose second argument is an encoding.
const CONVERT: &str = "DW_OP_LLVM_convert";

/// `[a, b]`, or nothing.
struct Steps;

impl ParamDirective<Vec<DiExpressionElemAttr>> for Steps {
    fn parse(p: &mut Parser<'_>, (): ()) -> Result<Vec<DiExpressionElemAttr>> {
        p.collect(Delimiter::OptionalSquare, parse_step)
    }

    fn print(p: &mut Printer, steps: Vec<DiExpressionElemAttr>, (): ()) {
        if !steps.is_empty() {
            p.text("[").list(&steps, print_step).text("]");
        }
    }
}

fn parse_step(p: &mut Parser<'_>) -> Result<DiExpressionElemAttr> {
    let opcode = DwarfOperation::parse(p)?;
    let arguments = p.collect(Delimiter::OptionalParen, |p| match p.peek_keyword() {
        Some(keyword) if opcode.0.as_str() == CONVERT => {
            let found = ENCODINGS.number(keyword);
            let number =
                found.ok_or_else(|| p.error(format_args!("encountered unknown attribute encoding \"{keyword}\"")))?;
            p.eat_any_keyword();
            Ok(number)
        }
        // A negative argument wraps.
        _ => p.optional_integer::<i128>()?.map(|value| value as u64).ok_or_else(|| p.error("expected integer operand")),
    })?;
    Ok(DiExpressionElemAttr { opcode, arguments })
}

fn print_step<'p>(p: &'p mut Printer, step: &DiExpressionElemAttr) -> &'p mut Printer {
    p.keyword_or_string(step.opcode.0);
    if step.arguments.is_empty() {
        return p;
    }
    p.text("(").list(step.arguments.iter().enumerate(), |p, (index, &argument)| match ENCODINGS.keyword(argument) {
        Some(keyword) if index > 0 && step.opcode.0.as_str() == CONVERT => p.text(&keyword),
        _ => p.integer(argument),
    });
    p.text(")")
}
