//! The body of a type or attribute whose syntax the definition does not describe.

use super::Parameter;
use crate::constraints::{AttrConstraint, AttrConstraintDef, AttrSyntax, StrAttr};
use crate::{Attribute, Str};

/// All that follows the mnemonic of a type or attribute, as text.
///
/// Aliases in the text are expanded, and each run of spaces and comments becomes one space. Two instances are equal if
/// their texts are.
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

impl Parameter for KeptText {
    const DEF: &'static AttrConstraintDef = &<StrAttr as AttrConstraint>::DEF.spelled(AttrSyntax::Kept);

    fn encode(self) -> Attribute {
        Attribute::string(self.0)
    }

    fn decode(attr: Attribute) -> Option<Self> {
        attr.as_str().map(Self)
    }

    fn placeholder() -> Self {
        Self(Str::EMPTY)
    }
}
