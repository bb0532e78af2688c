//! The formats of types, attributes and records.

mod bind;
mod commas;
mod grammar;
mod model;

pub use self::model::{Custom, Element, ElementKind, Group, Param, Presence, Variable};
use crate::error::Error;
use crate::hazard::{Overlap, Start};
use crate::spacing::{Spacing, Whitespace};
use crate::{lookahead, tree};

/// What a format is the syntax of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A type or attribute. The text follows its mnemonic.
    Definition,
    /// A type or attribute whose mnemonic is empty or ends in a dot. The text goes on with the mnemonic.
    OpenMnemonic,
    /// A parameter that has parameters of its own. A comma may follow the text.
    Record,
}

impl Owner {
    /// The owner of the format of a type or attribute with this mnemonic.
    pub const fn of_mnemonic(mnemonic: &str) -> Self {
        if let [] | [.., b'.'] = mnemonic.as_bytes() { Self::OpenMnemonic } else { Self::Definition }
    }
}

/// The checked format of a type, attribute or record. It refers to parameters by index.
#[derive(Clone, Debug)]
pub struct ParamFormat {
    elements: Vec<Element>,
    directives: Vec<Custom>,
    spelled: Vec<bool>,
    overlaps: Vec<Overlap>,
}

impl ParamFormat {
    /// The format of what has these parameters and gives none.
    pub fn implicit(params: &[Param<'_>]) -> &'static str {
        if params.iter().all(|param| param.presence == Presence::SelfType) { "" } else { "`<` params `>`" }
    }

    /// Parses and checks a format against these parameters.
    pub fn parse(text: &str, params: &[Param<'_>], owner: Owner) -> Result<Self, Error> {
        let nodes = tree::parse(text)?;
        let mut spacing = Spacing::START;
        if owner != Owner::Definition {
            spacing.whitespace(Whitespace::Glue);
        }
        let bind::Bound { elements, directives, spelled } = bind::bind(&nodes, params, spacing)?;
        let ends_at_comma = owner == Owner::Record;
        let follower = ends_at_comma.then(|| (Start::Literal(",".into()), "`,`"));
        let mut overlaps = lookahead::check(&grammar::of(&elements, &nodes, params, &[]), follower)?.overlaps;
        overlaps.extend(commas::overlaps(&elements, params, ends_at_comma));
        Ok(Self { elements, directives, spelled, overlaps })
    }

    /// The top-level elements.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// Each use of a custom directive, in order.
    pub fn directives(&self) -> impl Iterator<Item = &Custom> {
        self.directives.iter()
    }

    /// Whether the format spells the parameter. Only an attribute's own type may be left out.
    pub fn spells(&self, param: usize) -> bool {
        self.spelled.get(param) == Some(&true)
    }

    /// The choices whose soundness depends on what a parameter looks like.
    pub fn overlaps(&self) -> &[Overlap] {
        &self.overlaps
    }

    /// The literals that the text can begin with, or `None` if it can begin with anything else.
    pub fn first_literals(&self) -> Option<Vec<&str>> {
        let mut literals = Vec::new();
        add_first_literals(&self.elements, &mut literals)?;
        Some(literals)
    }
}

fn add_first_literals<'a>(elements: &'a [Element], literals: &mut Vec<&'a str>) -> Option<()> {
    for element in elements {
        match &element.kind {
            ElementKind::Whitespace(_) => {}
            ElementKind::Literal(text) => {
                literals.push(text);
                break;
            }
            ElementKind::Group(group) => {
                add_first_literals(&group.then, literals)?;
                add_first_literals(&group.otherwise, literals)?;
            }
            _ => return None,
        }
    }
    Some(())
}
