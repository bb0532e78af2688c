//! Pieces that the hand-written parsers and printers share.

use opdef::prelude::*;

use crate::FastMath;

/// The case of `E` whose keyword is next, or else `default`.
pub(super) fn keyword_or<E: Enum>(p: &mut OpParser<'_>, default: E) -> E {
    let Some(case) = p.peek_keyword().and_then(E::from_keyword) else { return default };
    p.eat_any_keyword();
    case
}

/// Writes the keyword of `case` after a space, unless it is the `default`.
pub(super) fn print_unless<E: Enum + PartialEq>(p: &mut OpPrinter<'_>, case: E, default: E) {
    if case != default {
        p.text(" ").text(case.keyword());
    }
}

/// Reads `{name = value, ..}` if it is next.
pub(super) fn attr_dict(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
    let attrs = p.optional_dictionary()?.unwrap_or_default();
    p.add_new_attrs(state, attrs)
}

/// `comdat(@table::@selector)`, if it is next.
pub(super) fn parse_comdat(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
    if p.eat("comdat") {
        p.expect("(")?;
        state.set_attr("comdat", p.symbol_ref()?);
        p.expect(")")?;
    }
    Ok(())
}

pub(super) fn print_comdat(p: &mut OpPrinter<'_>, comdat: Option<Attribute>) {
    if let Some(comdat) = comdat {
        p.text(" comdat(").attribute(comdat).text(")");
    }
}

pub(super) fn is_empty_fastmath(name: Str, value: Attribute) -> bool {
    name.as_str() == "fastmathFlags" && FastMath::read(value).is_some_and(Flags::is_empty)
}
