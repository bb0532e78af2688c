//! The body of a type or attribute whose syntax the definition does not describe.

use super::Parameter;
use crate::attributes::{ArrayAttr, SymbolRefAttr};
use crate::constraints::{AnyAttr, AttrConstraint, AttrConstraintDef, AttrSyntax};
use crate::{Attribute, Str};

/// All that follows the mnemonic of a type or attribute, as text.
///
/// Aliases in the text are expanded, and each run of spaces and comments becomes one space. Two instances are equal if
/// their texts are. A symbol that the text names counts as used, but renaming the symbol does not change the text.
///
/// ```
/// use opdef::parametric::KeptText;
/// use opdef::prelude::*;
/// use opdef::syntax::Parser;
///
/// #[derive(Dialect)]
/// #[dialect(name = "geo", types = [MeshType])]
/// struct Geo;
///
/// #[derive(Type)]
/// #[type_def(format = "`` $text")]
/// struct MeshType {
///     text: KeptText,
/// }
///
/// let mut context = Context::new();
/// context.register(Geo);
/// let ty = Parser::new(&context, b"!geo.mesh<3 of   [a, b]>", "a.mlir".into()).ty()?;
/// assert_eq!(ty.cast::<MeshType>().unwrap().text.0.as_str(), "<3 of [a, b]>");
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeptText(pub Str);

/// Held as a string. If the text refers to symbols, it is held as an array of the string and the references, so that
/// passes see those symbols as used.
impl Parameter for KeptText {
    const DEF: &'static AttrConstraintDef = &<AnyAttr as AttrConstraint>::DEF.spelled(AttrSyntax::Kept);

    fn encode(self) -> Attribute {
        let mut held = vec![Attribute::string(self.0)];
        held.extend(references(self.0.as_str()));
        if held.len() == 1 { held[0] } else { Attribute::array(&held) }
    }

    fn decode(attr: Attribute) -> Option<Self> {
        let first = attr.cast::<ArrayAttr>().and_then(|array| array.elements().first().copied());
        first.unwrap_or(attr).as_str().map(Self)
    }

    fn placeholder() -> Self {
        Self(Str::EMPTY)
    }
}

/// Each `@name` and `@root::@nested` in `text` that is outside a string.
fn references(mut text: &str) -> Vec<Attribute> {
    let mut found = Vec::new();
    while let Some(start) = text.find(['@', '"']) {
        text = &text[start..];
        let mut names: Vec<Str> = Vec::new();
        while let Some(rest) = text.strip_prefix(if names.is_empty() { "@" } else { "::@" }) {
            let (name, after) = split_name(rest);
            names.push(name.into());
            text = after;
        }
        match names.split_first() {
            Some((&root, nested)) => found.push(Attribute::from(SymbolRefAttr::new(root, nested))),
            None => text = split_name(text).1,
        }
    }
    found
}

/// The word or the contents of the string that `text` starts with, and what follows it.
fn split_name(text: &str) -> (&str, &str) {
    let Some(body) = text.strip_prefix('"') else {
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !"_$.".contains(c));
        return text.split_at(end.unwrap_or(text.len()));
    };
    let mut is_escaped = false;
    let end = body.find(|c: char| {
        let is_closing = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_closing
    });
    end.map_or((body, ""), |end| (&body[..end], &body[end + 1..]))
}
