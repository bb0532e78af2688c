//! How the text of an attribute begins and ends, which tells whether a format is ambiguous.
//!
//! `Starts` approximates the FIRST set of an attribute's syntax by classes of tokens. An optional attribute is
//! ambiguous if its FIRST set meets that of the text that may follow it.

use super::class::flag_set;
use super::{AttrClass, AttrConstraintDef, AttrSyntax, EnumDef, TypeConstraintDef, TypeForm};
use crate::define::const_fn::same_text;

flag_set! {
    /// A set of ways in which text can begin.
    Starts {
        /// A number, with or without a minus sign.
        NUMBER = 1,
        /// A string.
        STRING = 1 << 1,
        /// `@name`
        SYMBOL = 1 << 2,
        /// `[`
        SQUARE = 1 << 3,
        /// `{`
        BRACE = 1 << 4,
        /// `<`
        ANGLE = 1 << 5,
        /// `true` or `false`
        BOOL = 1 << 6,
        /// A type.
        TYPE = 1 << 7,
        /// `#name`
        HASH = 1 << 8,
        /// The keyword of a builtin attribute, such as `dense`.
        BUILTIN = 1 << 9,
        /// Any other keyword or punctuation.
        OTHER = 1 << 10,
    }
}

const BUILTIN_KEYWORDS: &[&str] =
    &["affine_map", "affine_set", "array", "dense", "dense_resource", "distinct", "loc", "sparse", "strided", "unit"];
const TYPE_KEYWORDS: &[&str] = &["(", "complex", "index", "memref", "none", "tensor", "tuple", "vector"];

impl Starts {
    /// How attributes of these kinds begin. Any may be an alias.
    const fn of_class(class: AttrClass) -> Self {
        const WITH_KEYWORD: AttrClass = AttrClass::UNIT
            .or(AttrClass::AFFINE_MAP)
            .or(AttrClass::INTEGER_SET)
            .or(AttrClass::STRIDED_LAYOUT)
            .or(AttrClass::DENSE_ARRAY)
            .or(AttrClass::ELEMENTS)
            .or(AttrClass::DISTINCT)
            .or(AttrClass::LOCATION);
        let mut table: &[_] = &[
            (AttrClass::INTEGER.or(AttrClass::FLOAT), Self::NUMBER),
            (AttrClass::BOOL, Self::BOOL),
            (AttrClass::STRING, Self::STRING),
            (AttrClass::SYMBOL_REF, Self::SYMBOL),
            (AttrClass::ARRAY, Self::SQUARE),
            (AttrClass::DICTIONARY, Self::BRACE),
            (AttrClass::TYPE, Self::TYPE),
            (WITH_KEYWORD, Self::BUILTIN),
        ];
        let mut starts = Self::HASH;
        while let [(kinds, start), rest @ ..] = table {
            if class.meets(*kinds) {
                starts = starts.or(*start);
            }
            table = rest;
        }
        starts
    }

    /// How text begins that begins with any of these keywords or punctuation.
    #[doc(hidden)]
    pub const fn of_literals(literals: &[&str]) -> Self {
        let mut starts = Self::EMPTY;
        each!(literal in literals => starts = starts.or(Self::of_literal(literal)));
        starts
    }

    /// How a keyword or punctuation begins.
    pub const fn of_literal(literal: &str) -> Self {
        match literal.as_bytes() {
            // Nothing begins with a closing bracket.
            b">" | b")" | b"]" | b"}" => Self::EMPTY,
            b"-" => Self::NUMBER,
            b"[" => Self::SQUARE,
            b"{" => Self::BRACE,
            b"<" => Self::ANGLE,
            b"true" | b"false" => Self::BOOL,
            [b'i' | b'f', b'0'..=b'9', ..] | [b's' | b'u', b'i', b'0'..=b'9', ..] | b"bf16" | b"tf32" => Self::TYPE,
            _ if any!(keyword in TYPE_KEYWORDS => same_text(keyword, literal)) => Self::TYPE,
            _ if any!(keyword in BUILTIN_KEYWORDS => same_text(keyword, literal)) => Self::BUILTIN,
            _ => Self::OTHER,
        }
    }
}

impl TypeConstraintDef {
    /// How a type may begin if it lacks its dialect and mnemonic.
    const fn stripped_starts(&self) -> Starts {
        match self.form() {
            TypeForm::Parametric(own) => own.starts,
            TypeForm::AllOf(&[first, ..]) | TypeForm::Variable(_, first) => first.stripped_starts(),
            _ => Starts::EMPTY,
        }
    }
}

impl AttrConstraintDef {
    /// How the attribute may begin in a format, apart from the keywords of an enum.
    pub(crate) const fn starts(&self) -> Starts {
        match self.syntax {
            AttrSyntax::Full | AttrSyntax::OfType(_) => match self.possible {
                AttrClass::STRING => Starts::STRING,
                AttrClass::ARRAY => Starts::SQUARE,
                AttrClass::SYMBOL_REF | AttrClass::FLAT_SYMBOL_REF => Starts::SYMBOL,
                class => Starts::of_class(class),
            },
            AttrSyntax::SymbolName => Starts::SYMBOL,
            AttrSyntax::DenseArray(_) | AttrSyntax::List { brackets: true, .. } => Starts::SQUARE,
            AttrSyntax::List { element, .. } => element.starts(),
            AttrSyntax::Enum(_) => Starts::STRING,
            AttrSyntax::Stripped(own) => own.starts.or(Starts::HASH),
            AttrSyntax::Type(ty) => Starts::TYPE.or(ty.stripped_starts()),
            AttrSyntax::Kept => Starts::ALL,
            AttrSyntax::Custom { starts, .. } => starts,
        }
    }

    /// How text may begin that begins with this attribute.
    #[doc(hidden)]
    pub const fn leading(&self) -> Starts {
        match self.syntax {
            AttrSyntax::Enum(_) | AttrSyntax::List { brackets: false, .. } => Starts::ALL,
            _ => self.starts(),
        }
    }

    /// Whether the attribute may begin with this keyword or punctuation.
    pub(crate) const fn may_start_with(&self, literal: &str) -> bool {
        match self.syntax {
            AttrSyntax::Enum(def) => any!(case in def.cases => same_text(case.keyword, literal)),
            AttrSyntax::List { element, brackets: false } => element.may_start_with(literal),
            _ => self.starts().meets(Starts::of_literal(literal)),
        }
    }

    /// Whether the two attributes may begin alike.
    pub(crate) const fn may_start_like(&self, other: &Self) -> bool {
        match (self.syntax, other.syntax) {
            (AttrSyntax::Enum(def), AttrSyntax::Enum(_)) => {
                any!(case in def.cases => other.may_start_with(case.keyword))
            }
            (AttrSyntax::Enum(def), _) => {
                other.starts().meets(Starts::STRING) || any!(case in def.cases => other.may_start_with(case.keyword))
            }
            (_, AttrSyntax::Enum(_)) => other.may_start_like(self),
            _ => self.starts().meets(other.starts()),
        }
    }

    /// Whether the attribute may begin as a type does.
    pub(crate) const fn may_start_like_type(&self) -> bool {
        match self.syntax {
            AttrSyntax::Enum(def) => any!(case in def.cases => Starts::of_literal(case.keyword).meets(Starts::TYPE)),
            _ => self.starts().meets(Starts::TYPE),
        }
    }

    /// Whether the attribute would consume a following `:` as the start of its own type.
    pub(crate) const fn reads_colon(&self) -> bool {
        let optionally_typed = AttrClass::INTEGER.or(AttrClass::FLOAT).or(AttrClass::STRING).or(AttrClass::OPAQUE);
        match self.syntax {
            AttrSyntax::Full => self.possible.meets(optionally_typed),
            AttrSyntax::OfType(ty) => !ty.is_exact(),
            AttrSyntax::List { element, brackets: false } => element.reads_colon(),
            _ => false,
        }
    }

    /// Whether the attribute, as a parameter, would consume a following `,`.
    pub(crate) const fn reads_comma(&self) -> bool {
        match self.syntax {
            AttrSyntax::List { brackets, .. } => !brackets,
            AttrSyntax::Enum(EnumDef { separator: Some(separator), .. }) => same_text(separator.trim_ascii(), ","),
            _ => false,
        }
    }

    /// The same constraint, with brackets if it is a list.
    #[must_use]
    pub(crate) const fn enclosed(self) -> Self {
        match self.syntax {
            AttrSyntax::List { element, .. } => self.spelled(AttrSyntax::List { element, brackets: true }),
            _ => self,
        }
    }
}
