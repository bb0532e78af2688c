//! The custom form that function-like ops share.

use super::parser::add_attrs;
use super::{Arguments, OpParser, OpPrinter, RegionStyle};
use crate::attributes::ArrayAttr;
use crate::syntax::Delimiter;
use crate::types::FunctionType;
use crate::{Attribute, Dictionary, Op, OpState, Result, Type};

const NAME: &str = "sym_name";
const VISIBILITY: &str = "sym_visibility";
const TYPE: &str = "function_type";
const ARGUMENT_ATTRS: &str = "arg_attrs";
const RESULT_ATTRS: &str = "res_attrs";

/// The inputs or the results of a function.
#[derive(Default)]
struct Side {
    types: Vec<Type>,
    attrs: Vec<Dictionary>,
}

impl Side {
    fn push(&mut self, ty: Type, attrs: Dictionary) {
        self.types.push(ty);
        self.attrs.push(attrs);
    }

    fn parse_one(&mut self, p: &mut OpParser<'_>) -> Result<()> {
        self.push(p.ty()?, p.optional_dictionary()?.unwrap_or_default());
        Ok(())
    }

    /// The attributes as an array, unless there are none.
    fn attr(&self) -> Option<Attribute> {
        if self.attrs.iter().all(|attrs| attrs.is_empty()) {
            return None;
        }
        let elements: Vec<Attribute> = self.attrs.iter().map(|&attrs| attrs.into()).collect();
        Some(Attribute::array(&elements))
    }
}

impl OpParser<'_> {
    /// All of a function-like op after its name: `private @f(%a: i32 {x.y}) -> i32 attributes {...} { ... }`.
    ///
    /// It sets `sym_visibility`, `sym_name`, `function_type`, `arg_attrs` and `res_attrs`, and adds one region,
    /// which is empty for a declaration. [`OpPrinter::function`] is its counterpart.
    pub fn function(&mut self, state: &mut OpState) -> Result<()> {
        if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|word| self.eat(word)) {
            state.set_attr(VISIBILITY, Attribute::string(visibility));
        }
        state.set_attr(NAME, self.symbol_name()?);
        let (arguments, inputs) = self.function_inputs()?;
        let results = self.function_outputs()?;
        state.set_attr(TYPE, Type::function(&inputs.types, &results.types));

        let attrs_location = self.location();
        let attrs = if self.eat("attributes") { self.dictionary()? } else { Dictionary::empty() };
        if let Some(name) = [VISIBILITY, NAME, TYPE].into_iter().find(|name| attrs.contains(name)) {
            let complaint = "is an inferred attribute and should not be specified in the explicit attribute dictionary";
            return Err(self.error_at(attrs_location, format_args!("'{name}' {complaint}")));
        }
        add_attrs(state, attrs);
        for (name, side) in [(ARGUMENT_ATTRS, inputs), (RESULT_ATTRS, results)] {
            let Some(attr) = side.attr() else { continue };
            if attrs.contains(name) {
                let message = format_args!("attribute '{name}' occurs more than once in the attribute list");
                return Err(self.error_at(self.name_location(), message));
            }
            state.set_attr(name, attr);
        }

        let body_location = self.location();
        let body = match self.optional_region(&arguments)? {
            Some(body) if body.is_empty(self.ir()) => {
                return Err(self.error_at(body_location, "expected non-empty function body"));
            }
            Some(body) => body,
            None => self.empty_region(),
        };
        state.add_region(body);
        Ok(())
    }

    /// `(%a: i32, %b: f32)` or `(i32, f32)`
    fn function_inputs(&mut self) -> Result<(Arguments, Side)> {
        let mut arguments = Arguments::new();
        let mut inputs = Side::default();
        self.list(Delimiter::Paren, |p| {
            if p.at_operand() {
                let argument = p.annotated_argument()?;
                if arguments.len() < inputs.types.len() {
                    return Err(p.error_at(argument.name_location(), "expected type instead of SSA identifier"));
                }
                inputs.push(argument.ty, argument.attrs);
                arguments.push(argument);
                Ok(())
            } else if arguments.is_empty() {
                inputs.parse_one(p)?;
                p.optional_trailing_location()?;
                Ok(())
            } else {
                Err(p.error("expected SSA identifier"))
            }
        })?;
        Ok((arguments, inputs))
    }

    /// `-> i32`, `-> (i32 {x.y}, f32)` or nothing
    fn function_outputs(&mut self) -> Result<Side> {
        let mut results = Side::default();
        if self.eat("->") {
            if self.at("(") {
                self.list(Delimiter::Paren, |p| results.parse_one(p))?;
            } else {
                results.push(self.ty()?, Dictionary::empty());
            }
        }
        Ok(results)
    }
}

impl OpPrinter<'_> {
    /// All of a function-like op after its name. See [`OpParser::function`].
    pub fn function(&mut self, op: impl Into<Op>) -> &mut Self {
        let op = op.into();
        let ir = self.ir();
        let text = |name| op.attr(ir, name).and_then(Attribute::as_str);
        let attrs_of = |name| {
            let all = op.attr(ir, name).and_then(Attribute::cast).map_or(&[][..], ArrayAttr::elements);
            move |index: usize| all.get(index).and_then(|attrs| attrs.cast::<Dictionary>()).unwrap_or_default()
        };
        let ty = op.attr(ir, TYPE).and_then(|ty| ty.cast::<Type>()?.cast::<FunctionType>());
        let (inputs, results) = ty.map_or((&[][..], &[][..]), |ty| (ty.inputs(), ty.results()));
        let body = op.regions(ir).first().copied().filter(|body| !body.is_empty(ir));
        let input_attrs = attrs_of(ARGUMENT_ATTRS);
        let result_attrs = attrs_of(RESULT_ATTRS);

        if let Some(visibility) = text(VISIBILITY) {
            self.text(" ").text(&visibility);
        }
        self.text(" ").symbol_name(text(NAME).unwrap_or_default()).text("(");
        match body {
            Some(body) => self.list(body.arguments(ir).iter().enumerate(), |p, (index, &argument)| {
                p.annotated_argument(argument, input_attrs(index))
            }),
            None => self.annotated_types(inputs, input_attrs),
        };
        self.text(")");
        match *results {
            [] => &mut *self,
            [only] if !only.is::<FunctionType>() && result_attrs(0).is_empty() => self.text(" -> ").ty(only),
            _ => self.text(" -> (").annotated_types(results, result_attrs).text(")"),
        };
        self.attr_dict_with_keyword(op, &[NAME, VISIBILITY, TYPE, ARGUMENT_ATTRS, RESULT_ATTRS]);
        if let Some(body) = body {
            self.text(" ").region(body, RegionStyle::BODY);
        }
        self
    }

    fn annotated_types(&mut self, types: &[Type], attrs: impl Fn(usize) -> Dictionary) -> &mut Self {
        self.list(types.iter().enumerate(), |p, (index, &ty)| p.ty(ty).optional_dictionary(attrs(index)))
    }
}
