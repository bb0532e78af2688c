//! The dialect's custom directives.

use opdef::prelude::*;

use crate::{Variadicity, VariadicityArrayAttr};

/// A region whose one block may be left out when it is empty.
pub(crate) struct Body;

impl Directive for Body {
    type Params = Region;

    fn parse(p: &mut OpParser<'_>) -> Result<Region> {
        let region = p.optional_region(&[])?.unwrap_or_else(|| p.empty_region());
        if region.is_empty(p.ir()) {
            p.ir().append_block(region, []);
        }
        Ok(region)
    }

    fn print(p: &mut OpPrinter<'_>, region: Region) {
        if region.ops(p.ir()).next().is_some() {
            p.region(region, RegionStyle::FULL);
        }
    }
}

fn strings(names: Vec<Str>) -> ArrayAttr {
    ArrayAttr::new(&names.into_iter().map(Attribute::from).collect::<Vec<_>>())
}

/// Reads `(name: .., ..)`, with `value` for what follows each colon.
fn parse_named<T>(
    p: &mut OpParser<'_>,
    mut value: impl FnMut(&mut OpParser<'_>) -> Result<T>,
) -> Result<(Vec<T>, ArrayAttr)> {
    let entries = p.collect(Delimiter::Paren, |p| {
        let name = Str::new(p.keyword()?);
        p.expect(":")?;
        Ok((value(p)?, name))
    })?;
    let (values, names) = entries.into_iter().unzip();
    Ok((values, strings(names)))
}

fn print_named(p: &mut OpPrinter<'_>, values: &[Value], names: ArrayAttr, cases: &[Variadicity]) {
    p.text("(").list(values.iter().zip(names.elements()).enumerate(), |p, (index, (&value, name))| {
        p.text(&name.as_str().unwrap_or_default()).text(": ");
        if let Some(case) = cases.get(index).filter(|&&case| case != Variadicity::Single) {
            p.text(case.word()).text(" ");
        }
        p.value(value)
    });
    p.text(")");
}

/// `(name: %value, ..)`
pub(crate) struct Named;

impl Directive for Named {
    type Params = (Vec<OperandName>, ArrayAttr);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        parse_named(p, |p| p.operand())
    }

    fn print(p: &mut OpPrinter<'_>, (values, names): Printed<'_, Self::Params>) {
        print_named(p, values, names, &[]);
    }
}

/// `(name: variadic %value, ..)`
pub(crate) struct NamedWithVariadicity;

impl Directive for NamedWithVariadicity {
    type Params = (Vec<OperandName>, ArrayAttr, Attribute);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let (entries, names) =
            parse_named(p, |p| Ok((Variadicity::eat(p).unwrap_or(Variadicity::Single), p.operand()?)))?;
        let (value, operands) = entries.into_iter().unzip();
        Ok((operands, names, VariadicityArrayAttr { value }.into()))
    }

    fn print(p: &mut OpPrinter<'_>, (values, names, cases): Printed<'_, Self::Params>) {
        print_named(p, values, names, &cases.cast().map_or_else(Vec::new, |cases: VariadicityArrayAttr| cases.value));
    }
}

/// `{"name" = %value, ..}`, or nothing.
pub(crate) struct Entries;

impl Directive for Entries {
    type Params = (Vec<OperandName>, ArrayAttr);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let entries = p.collect(Delimiter::OptionalBrace, |p| {
            let name = p.string()?;
            p.expect("=")?;
            Ok((p.operand()?, name))
        })?;
        let (values, names) = entries.into_iter().unzip();
        Ok((values, strings(names)))
    }

    fn print(p: &mut OpPrinter<'_>, (values, names): Printed<'_, Self::Params>) {
        if !values.is_empty() {
            let entries = names.elements().iter().zip(values);
            p.text("{").list(entries, |p, (&name, &value)| p.attribute(name).text(" = ").value(value)).text("}");
        }
    }
}
