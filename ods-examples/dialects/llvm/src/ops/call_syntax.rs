//! The pieces of text that the calls share: callees, signatures with attributes, and operand bundles.

use opdef::attributes::ArrayAttr;
use opdef::prelude::*;

use super::keywords::is_empty_fastmath;
use super::switch::parse_typed_operands;
use crate::VoidType;
use crate::types::is;

/// Types, each with its attributes.
#[derive(Default)]
pub(super) struct Annotated {
    pub(super) types: Vec<Type>,
    attrs: Vec<Attribute>,
}

impl Annotated {
    pub(super) fn push(&mut self, ty: Type, attrs: Dictionary) {
        self.types.push(ty);
        self.attrs.push(attrs.into());
    }

    pub(super) fn parse_one(&mut self, p: &mut OpParser<'_>) -> Result<()> {
        self.push(p.ty()?, p.optional_dictionary()?.unwrap_or_default());
        Ok(())
    }

    /// Sets the attribute `name` to the list of attributes, unless there are none.
    pub(super) fn store(&self, state: &mut OpState, name: &str) {
        if self.attrs.iter().any(|&attrs| attrs != Dictionary::empty().into()) {
            state.set_attr(name, Attribute::array(&self.attrs));
        }
    }
}

/// What follows the arrow: `i32`, `(i32 {llvm.noundef})` or `()`.
pub(super) fn parse_results(p: &mut OpParser<'_>) -> Result<Annotated> {
    let mut results = Annotated::default();
    if p.at("(") {
        p.list(Delimiter::Paren, |p| results.parse_one(p))?;
    } else {
        results.push(p.ty()?, Dictionary::empty());
    }
    Ok(results)
}

fn attrs_at(list: Option<Attribute>, index: usize) -> Dictionary {
    list.and_then(|list| list.cast::<ArrayAttr>()?.elements().get(index)?.cast()).unwrap_or_default()
}

pub(super) fn print_annotated<'p, 'a>(
    p: &'p mut OpPrinter<'a>,
    types: impl IntoIterator<Item = Type>,
    attrs: Option<Attribute>,
) -> &'p mut OpPrinter<'a> {
    p.list(types.into_iter().enumerate(), |p, (index, ty)| p.ty(ty).optional_dictionary(attrs_at(attrs, index)))
}

pub(super) fn print_results(p: &mut OpPrinter<'_>, result: Option<Type>, attrs: Option<Attribute>) {
    match result {
        Some(ty) if attrs_at(attrs, 0).is_empty() => p.text(" -> ").ty(ty),
        _ => print_annotated(p.text(" -> ("), result, attrs).text(")"),
    };
}

/// The operands of a call whose types are still to come.
pub(super) struct Operands {
    /// The callee, if it is a value, and then the arguments.
    names: Vec<OperandName>,
    is_direct: bool,
}

impl Operands {
    /// `@callee(%a, %b)` or `%callee(%a, %b)`
    pub(super) fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<Self> {
        let callee = p.optional_operand()?;
        if callee.is_none() {
            state.set_attr("callee", p.symbol_ref()?);
        }
        Self::parse_arguments(p, callee)
    }

    /// `(%a, %b)`
    pub(super) fn parse_arguments(p: &mut OpParser<'_>, callee: Option<OperandName>) -> Result<Self> {
        let names = callee.into_iter().chain(p.operands(Delimiter::Paren)?).collect();
        Ok(Self { names, is_direct: callee.is_none() })
    }

    /// Reads `: (i32, f32) -> i8`, after the type of the callee if that is a value. Adds the operands and the result
    /// to `state`, and returns the number of operands.
    pub(super) fn parse_signature(self, p: &mut OpParser<'_>, state: &mut OpState) -> Result<usize> {
        let start = p.location();
        p.expect(":")?;
        let mut types = Vec::new();
        if !self.is_direct {
            types.push(p.ty()?);
            if !p.eat(",") {
                return Err(p.error_at(start, "expected indirect call to have 2 trailing types"));
            }
        }
        let mut inputs = Annotated::default();
        p.list(Delimiter::Paren, |p| inputs.parse_one(p))?;
        p.expect("->")?;
        let results = parse_results(p)?;
        match *results.types {
            [_, _, ..] => return Err(p.error_at(start, "expected function with 0 or 1 result")),
            [result] if is::<VoidType>(result) => return Err(p.error_at(start, "expected a non-void result type")),
            _ => {}
        }
        inputs.store(state, "arg_attrs");
        results.store(state, "res_attrs");
        types.extend(inputs.types);
        let location = p.name_location();
        state.add_operands(p.resolve_all(&self.names, &types, location)?).add_result_types(results.types);
        Ok(types.len())
    }
}

/// `vararg(!llvm.func<void (...)>)`, if it is next.
pub(super) fn parse_vararg(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
    if p.eat("vararg") {
        p.expect("(")?;
        state.set_attr("var_callee_type", p.ty()?);
        p.expect(")")?;
    }
    Ok(())
}

/// A call, taken apart for printing.
pub(super) struct Site<'a> {
    pub(super) op: Op,
    /// The callee, if it is a value.
    pub(super) pointer: Option<Value>,
    pub(super) arguments: &'a [Value],
    pub(super) bundles: Vec<&'a [Value]>,
}

/// The attributes that do not go in the dictionary.
const SPELLED: &[&str] = &[
    "callee",
    "intrin",
    "CConv",
    "TailCallKind",
    "var_callee_type",
    "operandSegmentSizes",
    "op_bundle_sizes",
    "op_bundle_tags",
    "arg_attrs",
    "res_attrs",
];

impl Site<'_> {
    /// The callee and the arguments.
    pub(super) fn print_head(&self, p: &mut OpPrinter<'_>, callee: Option<Attribute>) {
        p.text(" ").values(self.pointer.as_slice());
        if let Some(callee) = callee {
            p.attribute(callee);
        }
        p.text("(").values(self.arguments).text(")");
    }

    /// All from `vararg` to the end.
    pub(super) fn print_tail(self, p: &mut OpPrinter<'_>) {
        let Self { op, pointer, arguments, bundles } = self;
        let ir = p.ir();
        if let Some(ty) = op.attr(ir, "var_callee_type") {
            p.text(" vararg(").attribute(ty).text(")");
        }
        if !bundles.is_empty() {
            print_bundles(p.text(" "), bundles, op.attr(ir, "op_bundle_tags").and_then(Attribute::cast));
        }
        p.attr_dict_if(op, false, |name, value| !SPELLED.contains(&name.as_str()) && !is_empty_fastmath(name, value));
        p.text(" : ");
        if let Some(pointer) = pointer {
            p.ty(pointer.ty(ir)).text(", ");
        }
        print_annotated(p.text("("), ir.types_of(arguments), op.attr(ir, "arg_attrs")).text(")");
        print_results(p, op.result_types(ir).next(), op.attr(ir, "res_attrs"));
    }
}

/// `["deopt"(%a : i32), "cold"()]`, or nothing.
pub(crate) struct Bundles;

impl Directive for Bundles {
    type Params = (Vec<Vec<OperandName>>, Vec<Vec<Type>>, Option<ArrayAttr>);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let mut tags = Vec::new();
        let bundles = p.collect(Delimiter::OptionalSquare, |p| {
            tags.push(Attribute::string(p.eat_string().ok_or_else(|| p.error("expect operand bundle tag"))?));
            p.expect("(")?;
            parse_typed_operands(p)
        })?;
        let (operands, types) = bundles.into_iter().unzip();
        Ok((operands, types, if tags.is_empty() { None } else { Some(ArrayAttr::new(&tags)) }))
    }

    fn print(p: &mut OpPrinter<'_>, (bundles, _, tags): Printed<'_, Self::Params>) {
        print_bundles(p, bundles, tags);
    }
}

fn print_bundles(p: &mut OpPrinter<'_>, bundles: Vec<&[Value]>, tags: Option<ArrayAttr>) {
    let tags = tags.map_or(&[][..], ArrayAttr::elements);
    p.text("[").list(tags.iter().zip(bundles), |p, (&tag, operands)| {
        p.attribute(tag).text("(");
        if !operands.is_empty() {
            p.values(operands).text(" : ").types_of(operands);
        }
        p.text(")")
    });
    p.text("]");
}

/// Adds bundles to `state`, after all other operands, and returns how many operands they hold.
pub(super) fn add_bundles(
    p: &mut OpParser<'_>,
    state: &mut OpState,
    (names, types, tags): <Bundles as Directive>::Params,
) -> Result<usize> {
    let sizes: Vec<i32> = names.iter().map(|bundle| bundle.len() as i32).collect();
    state.set_attr("op_bundle_sizes", Attribute::dense_i32_array(&sizes));
    if let Some(tags) = tags {
        state.set_attr("op_bundle_tags", tags);
    }
    let names = names.concat();
    let location = p.name_location();
    state.add_operands(p.resolve_all(&names, &types.concat(), location)?);
    Ok(names.len())
}

/// Checks that each of the `count` bundles of `op` has a tag.
pub(crate) fn verify_bundles(ir: &Ir, op: Op, count: usize) -> Result<()> {
    let tags = op.attr(ir, "op_bundle_tags").and_then(Attribute::cast).map_or(&[][..], ArrayAttr::elements);
    if tags.iter().any(|tag| tag.as_str().is_none()) {
        return Err(op.plain_error(ir, "operand bundle tag must be a StringAttr"));
    }
    if tags.len() != count {
        let message = format!("expected {count} operand bundle tags, but actually got {}", tags.len());
        return Err(op.plain_error(ir, message));
    }
    Ok(())
}
