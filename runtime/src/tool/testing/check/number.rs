//! Numeric blocks, `[[#%FORMAT, NAME: == EXPRESSION]]`, of which every part is optional.

use num_bigint::{BigInt, Sign};

use super::expression::Expression;
use super::variables::{Declarations, whole_name};

pub(super) struct Block<'a> {
    pub(super) format: Format,
    /// The variable that it defines.
    pub(super) name: Option<&'a str>,
    /// Without one, it matches any number.
    pub(super) expression: Option<Expression>,
}

impl<'a> Block<'a> {
    /// Reads what follows the `#`, on line number `line` of the file if it is in one.
    pub(super) fn parse(text: &'a str, line: Option<u32>, declared: &mut Declarations) -> Result<Self, String> {
        // A comma after a parenthesis is between the arguments of a function.
        let (specifier, text) = text.split_once(',').filter(|(head, _)| !head.contains('(')).unwrap_or(("%", text));
        let (written, has_conversion) = Format::parse(specifier.trim_ascii())?;
        let (name, text) = match text.split_once(':') {
            Some((name, rest)) => (Some(whole_name(name.trim_ascii())?), rest.trim_ascii()),
            None => (None, text.trim_ascii()),
        };
        let expression = match text {
            "" => None,
            _ => Some(Expression::parse(text.strip_prefix("==").unwrap_or(text), line, declared)?),
        };
        let format = match &expression {
            Some(expression) if !has_conversion => expression.format()?.unwrap_or(written),
            _ => written,
        };
        if let Some(name) = name {
            declared.define_number(name, format)?;
        }
        Ok(Self { format, name, expression })
    }
}

/// How a number is written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Format {
    conversion: Conversion,
    /// The least number of digits.
    precision: u8,
    /// `0x`
    has_prefix: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Conversion {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

impl Format {
    /// Reads a specifier such as `%#.8x`, and says whether it ends in a letter.
    fn parse(specifier: &str) -> Result<(Self, bool), String> {
        let invalid = || format!("invalid format `{specifier}`; it is `%u`, `%d`, `%x` or `%X`, as in `%.4u` or `%#x`");
        let rest = specifier.strip_prefix('%').ok_or_else(invalid)?;
        let (has_prefix, rest) = rest.strip_prefix('#').map_or((false, rest), |rest| (true, rest));
        let (precision, letter) = rest.split_at(rest.trim_end_matches(char::is_alphabetic).len());
        let precision = match precision.strip_prefix('.') {
            Some(digits) if !digits.starts_with('+') => digits.parse().map_err(|_| invalid())?,
            None if precision.is_empty() => 0,
            _ => return Err(invalid()),
        };
        let conversion = match (letter, has_prefix) {
            ("" | "u", false) => Conversion::Unsigned,
            ("d", false) => Conversion::Signed,
            ("x", _) => Conversion::LowerHex,
            ("X", _) => Conversion::UpperHex,
            _ => return Err(invalid()),
        };
        Ok((Self { conversion, precision, has_prefix }, !letter.is_empty()))
    }

    fn radix(self) -> u32 {
        if matches!(self.conversion, Conversion::LowerHex | Conversion::UpperHex) { 16 } else { 10 }
    }

    fn prefix(self) -> &'static str {
        if self.has_prefix { "0x" } else { "" }
    }

    /// The regex for any number.
    pub(super) fn regex(self) -> String {
        let (lead, letters) = match self.conversion {
            Conversion::Unsigned => ("", ""),
            Conversion::Signed => ("-?", ""),
            Conversion::LowerHex => (self.prefix(), "a-f"),
            Conversion::UpperHex => (self.prefix(), "A-F"),
        };
        match self.precision {
            0 => format!("{lead}[0-9{letters}]+"),
            least => format!("{lead}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{least}}}"),
        }
    }

    /// The value of a match of [`Self::regex`].
    pub(super) fn read(self, text: &[u8]) -> Option<BigInt> {
        BigInt::parse_bytes(text.strip_prefix(self.prefix().as_bytes())?, self.radix())
    }

    pub(super) fn write(self, value: &BigInt) -> Result<String, String> {
        let sign = match value.sign() {
            Sign::Minus if self.conversion == Conversion::Signed => "-",
            Sign::Minus => return Err(format!("the value {value} is negative, which needs the format `%d`")),
            _ => "",
        };
        let mut digits = value.magnitude().to_str_radix(self.radix());
        if self.conversion == Conversion::UpperHex {
            digits.make_ascii_uppercase();
        }
        Ok(format!("{sign}{}{digits:0>width$}", self.prefix(), width = self.precision.into()))
    }
}
