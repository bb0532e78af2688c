//! A list that has no brackets, even among `name = value` pairs.

use opdef::attributes::ArrayAttr;
use opdef::parametric::Parameter;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

/// A parameter that is a list with commas. It takes every comma that follows, so it is written last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Parameter + 'static> Parameter for List<T> {
    const DEF: &'static AttrConstraintDef =
        &<Vec<T>>::DEF.spelled(AttrSyntax::Custom { starts: Starts::ALL, parse: &parse::<T>, print: &print::<T> });

    fn encode(self) -> Attribute {
        self.0.encode()
    }

    fn decode(attr: Attribute) -> Option<Self> {
        Vec::decode(attr).map(Self)
    }

    fn placeholder() -> Self {
        Self::default()
    }
}

fn parse<T: Parameter>(p: &mut Parser<'_>) -> Result<Attribute> {
    Ok(Attribute::array(&p.collect(Delimiter::None, |p| T::DEF.parse(p, "element"))?))
}

fn print<T: Parameter>(p: &mut Printer, list: Attribute) {
    p.list(list.cast().map_or(&[][..], ArrayAttr::elements), |p, &element| {
        T::DEF.print(p, element);
        p
    });
}
