//! The two ways to write a map with its operands.

use opdef::affine::AffineMap;
use opdef::prelude::*;
use opdef::syntax::OperandNames;

/// `[%i + 1, symbol(%n)]`
pub(crate) struct Subscripts;

impl Directive for Subscripts {
    type Params = (AffineMap, Vec<OperandName>);

    fn parse(p: &mut OpParser) -> Result<Self::Params> {
        p.affine_map_of_values(Delimiter::Square)
    }

    fn print(p: &mut OpPrinter, (map, operands): Printed<Self::Params>) {
        p.text("[").affine_map_of_values(map, operands).text("]");
    }
}

/// `#map(%i)[%n]`. If `EXACT`, the brackets must divide the operands as the map does.
pub(crate) struct Application<const EXACT: bool>;

impl<const EXACT: bool> Directive for Application<EXACT> {
    type Params = (AffineMap, OperandNames);

    fn parse(p: &mut OpParser) -> Result<Self::Params> {
        let map: AffineMap = attribute_of_kind(p, None)?;
        let (names, miscounted) = parse_inputs(p, map)?;
        if EXACT && miscounted.is_some() {
            return Err(p.error_at(p.name_location(), "dimension or symbol index mismatch"));
        }
        Ok((map, names))
    }

    fn print(p: &mut OpPrinter, (map, operands): Printed<Self::Params>) {
        print_inputs(p.attribute(map), map, operands);
    }
}

/// An attribute that must be a `V`. A literal has the type `ty`, if that is given.
pub(crate) fn attribute_of_kind<V: AttrView>(p: &mut OpParser, ty: Option<Type>) -> Result<V> {
    let start = p.location();
    let attr = if let Some(ty) = ty { p.attribute_of(ty) } else { p.attribute() }?;
    attr.cast().ok_or_else(|| p.error_at(start, "invalid kind of attribute specified"))
}

/// `(%i)[%n]`, and the kind of input for which the count is wrong.
fn parse_inputs(p: &mut OpParser, map: AffineMap) -> Result<(OperandNames, Option<&'static str>)> {
    let mut names = p.operands(Delimiter::Paren)?;
    let symbols = p.operands(Delimiter::OptionalSquare)?;
    let counts = [("dim", names.len(), map.num_dims()), ("symbol", symbols.len(), map.num_symbols())];
    names.extend(symbols);
    Ok((names, counts.into_iter().find(|&(_, found, needed)| found != needed as usize).map(|(kind, ..)| kind)))
}

/// `(%i)[%n]`, after a map or a set, which errors call a `noun`.
pub(crate) fn parse_inputs_of(p: &mut OpParser, map: AffineMap, noun: &str) -> Result<Vec<Value>> {
    let (names, miscounted) = parse_inputs(p, map)?;
    let operands = p.resolve_each(&names, Type::INDEX)?;
    let Some(kind) = miscounted else { return Ok(operands.into_vec()) };
    Err(p.error_at(p.name_location(), format_args!("{kind} operand count and {noun} {kind} count must match")))
}

/// `(%i)[%n]`
pub(crate) fn print_inputs(p: &mut OpPrinter, map: AffineMap, operands: &[Value]) {
    let (dims, symbols) = operands.split_at(operands.len().min(map.num_dims() as usize));
    p.text("(").values(dims).text(")");
    if !symbols.is_empty() {
        p.text("[").values(symbols).text("]");
    }
}
