//! Default values, from C++ expressions to Rust ones.

use super::Lowering;
use crate::source::cpp;

/// What kind of Rust value stands for an attribute or a parameter.
#[derive(Clone)]
pub(super) enum Literal {
    /// No literal does.
    None,
    Bool,
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float,
    String,
    List(Box<Self>),
    EmptyDictionary,
    /// A case of the enum with this position.
    Case(usize),
    /// Such a case, in the attribute with this module and name.
    WrappedCase(usize, usize, String),
    /// The empty set of the standard dialect's flags with this path.
    NoFlags(&'static str),
}

impl Literal {
    /// The literal for the standard constraint called `name`.
    pub(super) fn of_standard(name: &str) -> Self {
        if let Some(item) = name.strip_suffix("ArrayAttr") {
            return Self::List(Box::new(Self::of_standard(&format!("{}Attr", item.trim_start_matches("Dense")))));
        }
        let stem = name.strip_suffix("Attr").unwrap_or(name);
        match stem {
            "Bool" | "I1" | "UnitProp" => Self::Bool,
            "Index" => Self::Integer { bits: 64, is_signed: true },
            "F32" | "F64" => Self::Float,
            "Str" | "SymbolName" | "SymbolRef" | "FlatSymbolRef" => Self::String,
            "Dictionary" => Self::EmptyDictionary,
            _ if let Ok(bits) = stem.trim_start_matches(['S', 'U', 'I']).parse() => {
                Self::Integer { bits, is_signed: !stem.starts_with('U') }
            }
            _ => Self::None,
        }
    }
}

impl Lowering<'_> {
    /// A Rust expression for the C++ `value`, if it is a simple one.
    pub(super) fn default_value(&mut self, literal: &Literal, value: &str) -> Option<String> {
        let code = cpp::normalize(value);
        match *literal {
            Literal::None => None,
            Literal::Bool => match code.as_str() {
                "true" | "1" => Some("true".into()),
                "false" | "0" => Some("false".into()),
                _ => None,
            },
            Literal::Integer { bits, is_signed } => {
                let number = i128::from(cpp::integer(&code)?);
                let range = if is_signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1 << bits };
                range.contains(&number).then(|| number.to_string())
            }
            Literal::Float => {
                let number: f64 = code.trim_end_matches(['f', 'F']).parse().ok()?;
                (number.abs() <= f32::MAX.into()).then(|| format!("{number:?}"))
            }
            Literal::String => cpp::string(value).map(|text| format!("{text:?}")),
            Literal::List(ref item) => {
                let items = cpp::between(value.trim(), "{", "}")?.trim();
                let items = cpp::split(items, ",").into_iter().filter(|_| !items.is_empty());
                let items: Option<Vec<_>> = items.map(|value| self.default_value(item, value)).collect();
                Some(format!("[{}]", items?.join(", ")))
            }
            Literal::EmptyDictionary => (code == "{}").then(|| "Dictionary::empty()".into()),
            Literal::Case(index) => self.cases(index, &code),
            Literal::WrappedCase(index, module, ref name) => {
                let value = self.enum_value(index, &code)?;
                Some(format!("{} {{ value: {value} }}", self.path(module, name)))
            }
            Literal::NoFlags(path) => (cpp::unqualified(&code) == "none").then(|| format!("{path}::None")),
        }
    }

    /// The case, or the union of cases, that normalized `code` names.
    fn cases(&mut self, index: usize, code: &str) -> Option<String> {
        let path = self.enum_path(index);
        let case = |symbol| Some(format!("{path}::{}", self.enums[index].variant(cpp::unqualified(symbol))?));
        Some(code.split('|').map(case).collect::<Option<Vec<_>>>()?.join(" | "))
    }

    /// The same as a parameter holds it, which for a bit enum is a set.
    pub(super) fn enum_value(&mut self, index: usize, code: &str) -> Option<String> {
        let cases = self.cases(index, code)?;
        Some(if self.enums[index].is_bits() && !cases.contains('|') { cases + ".into()" } else { cases })
    }
}
