//! The text of `llvm.func`.

use opdef::prelude::*;
use opdef::syntax::Argument;

use super::call_syntax::{Annotated, parse_results, print_annotated, print_results};
use super::keywords::{keyword_or, parse_comdat, print_comdat, print_unless};
use crate::types::is_compatible;
use crate::{CConv, FuncOp, FuncType, Linkage, UnnamedAddr, VScaleRangeAttr, Visibility};

/// The attributes that do not go in the dictionary.
const SPELLED: &[&str] = &[
    "sym_name",
    "function_type",
    "arg_attrs",
    "res_attrs",
    "linkage",
    "CConv",
    "visibility_",
    "comdat",
    "unnamed_addr",
    "vscale_range",
];

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        state.set_attr("linkage", keyword_or(p, Linkage::External));
        state.set_attr("visibility_", keyword_or(p, Visibility::Default));
        state.set_attr("unnamed_addr", keyword_or(p, UnnamedAddr::None));
        state.set_attr("CConv", keyword_or(p, CConv::C));

        let start = p.location();
        state.set_attr("sym_name", p.symbol_name()?);
        let inputs = parse_inputs(p)?;
        let results = if p.eat("->") { parse_results(p)? } else { Annotated::default() };
        let ty = function_type(&inputs, &results.types);
        let ty = ty.map_err(|reason| p.error_at(start, format_args!("failed to construct function type: {reason}")))?;
        state.set_attr("function_type", Type::from(ty).verified().map_err(|error| error.or_at(start))?);
        inputs.annotated.store(state, "arg_attrs");
        results.store(state, "res_attrs");

        if p.eat("vscale_range") {
            p.expect("(")?;
            let min = IntegerAttr::from_i64(Type::I32, p.integer()?);
            p.expect(",")?;
            let max = IntegerAttr::from_i64(Type::I32, p.integer()?);
            p.expect(")")?;
            state.set_attr("vscale_range", VScaleRangeAttr { min, max });
        }
        parse_comdat(p, state)?;
        let attrs = if p.eat("attributes") { p.dictionary()? } else { Dictionary::empty() };
        let body = p.optional_region(&inputs.named)?;
        state.add_region(body.unwrap_or_else(|| p.empty_region()));
        p.add_new_attrs(state, attrs)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        print_unless(p, self.linkage(ir), Linkage::External);
        print_unless(p, self.link_visibility(ir), Visibility::Default);
        print_unless(p, self.unnamed_addr(ir).unwrap_or(UnnamedAddr::None), UnnamedAddr::None);
        print_unless(p, self.cconv(ir), CConv::C);

        let ty = self.function_type(ir);
        let body = self.callable_region(ir);
        p.text(" ").symbol_name(self.sym_name(ir)).text("(");
        match body {
            Some(body) => p.list(body.arguments(ir).iter().enumerate(), |p, (index, &argument)| {
                p.annotated_argument(argument, self.argument_attrs(ir, index))
            }),
            None => print_annotated(p, ty.inputs.iter().copied(), self.arg_attrs_attr(ir)),
        };
        if ty.is_variadic {
            p.text(if ty.inputs.is_empty() { "..." } else { ", ..." });
        }
        p.text(")");
        if ty.returned().is_some() {
            print_results(p, ty.returned(), self.res_attrs_attr(ir));
        }

        if let Some(VScaleRangeAttr { min, max }) = self.vscale_range(ir) {
            p.text(" vscale_range(").integer(min.to_i64()).text(", ").integer(max.to_i64()).text(")");
        }
        print_comdat(p, self.comdat_attr(ir));
        p.attr_dict_with_keyword(*self, SPELLED);
        if let Some(body) = body {
            p.text(" ").region(body, RegionStyle::BODY);
        }
    }
}

#[derive(Default)]
struct Inputs {
    annotated: Annotated,
    /// Empty if only the types are given.
    named: Vec<Argument>,
    is_variadic: bool,
}

/// `(%a: i32, %b: f32)` or `(i32, f32)`, either of which may end in `...`.
fn parse_inputs(p: &mut OpParser<'_>) -> Result<Inputs> {
    let mut inputs = Inputs::default();
    p.list(Delimiter::Paren, |p| {
        if inputs.is_variadic {
            return Err(p.error("variadic arguments must be in the end of the argument list"));
        }
        if p.eat("...") {
            inputs.is_variadic = true;
        } else if p.at_operand() {
            let argument = p.annotated_argument()?;
            if inputs.named.len() < inputs.annotated.types.len() {
                return Err(p.error_at(argument.name_location(), "expected type instead of SSA identifier"));
            }
            inputs.annotated.push(argument.ty, argument.attrs);
            inputs.named.push(argument);
        } else if inputs.named.is_empty() {
            inputs.annotated.parse_one(p)?;
            // Without a body there is no value to give the location to.
            if p.at("loc") {
                p.attribute()?;
            }
        } else {
            return Err(p.error("expected SSA identifier"));
        }
        Ok(())
    })?;
    Ok(inputs)
}

fn function_type(inputs: &Inputs, results: &[Type]) -> Result<FuncType, String> {
    if results.len() > 1 {
        return Err("expected zero or one function result".into());
    }
    if !inputs.annotated.types.iter().copied().all(is_compatible) {
        return Err("expected LLVM type for function arguments".into());
    }
    if let Some(result) = results.iter().find(|&&result| !is_compatible(result)) {
        return Err(format!("expected LLVM type for function results'{result}'"));
    }
    Ok(FuncType { is_variadic: inputs.is_variadic, ..FuncType::new(&inputs.annotated.types, results.first().copied()) })
}
