//! The formats of ops.

mod bind;
mod directive;
mod grammar;
mod model;
mod usage;

use self::bind::Scope;
pub use self::directive::DirectiveFormat;
pub use self::model::{Arity, Custom, Element, Field, Group, Kind, Subject, Target, walk};
pub use self::usage::{Passed, Source, Usage};
use crate::error::Error;
use crate::hazard::{Overlap, Start};
use crate::lookahead::{self, Findings};
use crate::tree;

/// The checked format of an op. It refers to fields by their index in the list it was parsed against.
#[derive(Clone, Debug)]
pub struct OpFormat {
    elements: Vec<Element>,
    spelled: Vec<bool>,
    typed: Vec<bool>,
    findings: Findings,
}

impl OpFormat {
    /// Parses and checks the format of an op with these fields.
    pub fn parse(text: &str, fields: &[Field<'_>]) -> Result<Self, Error> {
        Self::parse_in(Scope::Op, text, fields)
    }

    fn parse_in(scope: Scope, text: &str, fields: &[Field<'_>]) -> Result<Self, Error> {
        let nodes = tree::parse(text)?;
        let bind::Bound { elements, spelled, typed } = bind::bind(&nodes, fields, scope)?;
        let follower = (scope == Scope::Directive).then_some((Start::End, ""));
        let findings = lookahead::check(&grammar::of(&elements, &nodes, fields), follower)?;
        Ok(Self { elements, spelled, typed, findings })
    }

    /// The top-level elements.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// Every element, each before those nested in it.
    pub fn walk(&self) -> impl Iterator<Item = &Element> {
        walk(&self.elements)
    }

    /// Each use of a custom directive, in order.
    pub fn directives(&self) -> impl Iterator<Item = &Custom> {
        self.walk().filter_map(|element| if let Element::Custom(custom) = element { Some(custom) } else { None })
    }

    /// Whether the format spells the field, as opposed to leaving it to a dictionary.
    pub fn spells(&self, field: usize) -> bool {
        self.spelled.get(field) == Some(&true)
    }

    /// Whether the format spells the type of this operand or result. If not, it must be inferred.
    pub fn spells_type(&self, field: usize) -> bool {
        self.typed.get(field) == Some(&true)
    }

    /// One bit for each of the first 128 fields, set if the format spells its type.
    pub fn spelled_types(&self) -> u128 {
        (0..128).filter(|&field| self.spells_type(field)).map(|field| 1 << field).sum()
    }

    /// The choices whose soundness depends on what an attribute looks like.
    pub fn overlaps(&self) -> &[Overlap] {
        &self.findings.overlaps
    }
}
