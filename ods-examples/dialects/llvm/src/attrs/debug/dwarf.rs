//! The names of DWARF's constants. An attribute holds the name, which is also what LLVM IR spells.

use opdef::constraints::AttrForm;
use opdef::parametric::Parameter;
use opdef::prelude::*;
use opdef::syntax::Parser;

use super::numbers::{CONVENTIONS, ENCODINGS, LANGUAGES, OPERATIONS, TAGS};

/// Declares parameters that are the name of a constant.
macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident: $noun:literal in $constants:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub Str);

        impl $name {
            fn is_known(attr: Attribute) -> bool {
                attr.as_str().is_some_and(|keyword| $constants.number(&keyword).is_some())
            }

            pub(super) fn parse(p: &mut Parser<'_>) -> Result<Self> {
                let start = p.location();
                let keyword = p.keyword()?;
                if $constants.number(keyword).is_none() {
                    return Err(p.error_at(start, format_args!("invalid debug info debug info {} name: {keyword}", $noun)));
                }
                Ok(Self(keyword.into()))
            }
        }

        impl Parameter for $name {
            const DEF: &'static AttrConstraintDef = &AttrConstraintDef::new(AttrForm::AllOf(&[
                <StrAttr as AttrConstraint>::DEF,
                &AttrConstraintDef::new(AttrForm::Predicate(&Self::is_known)),
            ]))
            .described(concat!("name of a DWARF ", $noun))
            .spelled(AttrSyntax::Custom {
                starts: Starts::ALL,
                parse: &|p| Self::parse(p).map(Self::encode),
                print: &|p, attr| _ = p.keyword_or_string(attr.as_str().unwrap_or_default()),
            });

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
    )*};
}

keywords! {
    /// What kind of thing a node describes, such as `DW_TAG_member`.
    DwarfTag: "tag" in TAGS;
    /// A source language, such as `DW_LANG_Rust`.
    DwarfLanguage: "language" in LANGUAGES;
    /// How to read the bits of a basic type, such as `DW_ATE_signed`.
    DwarfEncoding: "encoding" in ENCODINGS;
    /// A calling convention, such as `DW_CC_normal`.
    DwarfConvention: "calling convention" in CONVENTIONS;
    /// A step of an expression, such as `DW_OP_deref`.
    DwarfOperation: "operation encoding" in OPERATIONS;
}
