//! Locations.

use super::elements::Request;
use super::{Printer, Style};
use crate::{Location, LocationKind};

impl Printer {
    /// Asks for the alias of an op's location, which may be defined at the end of the file. MLIR
    /// does so before it looks at the op.
    pub(crate) fn visit_op_location(&mut self, location: Location) -> &mut Self {
        self.leave_hole(location.into(), Style::Invisible, Request::BeforeOrAfter);
        self
    }

    /// ` loc(...)` after an op or an argument. Only the parts of an argument's location may be aliases.
    pub(crate) fn trailing_location(&mut self, location: Location, is_op: bool) -> &mut Self {
        let element = location.into();
        self.text(" loc(");
        if !is_op {
            self.element(element, Style::ExpandedLocation);
        } else if !self.leave_hole(element, Style::BareLocation, Request::None) {
            self.element(element, Style::BareLocation);
        }
        self.text(")")
    }

    fn bare_location(&mut self, location: Location) -> &mut Self {
        self.element(location.into(), Style::BareLocation)
    }

    pub(super) fn expand_location(&mut self, location: LocationKind<'_>) -> &mut Self {
        match location {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::File { file, line, column, end_line, end_column } => {
                self.string(file).text(":").integer(line).text(":").integer(column);
                match (end_line == line, end_column == column) {
                    (true, true) => self,
                    (true, false) => self.text(" to :").integer(end_column),
                    (false, _) => self.text(" to ").integer(end_line).text(":").integer(end_column),
                }
            }
            LocationKind::Named { name, child } if child.is_unknown() => self.string(name),
            LocationKind::Named { name, child } => self.string(name).text("(").bare_location(child).text(")"),
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(").bare_location(callee).text(" at ").bare_location(caller).text(")")
            }
            LocationKind::Fused { locations, metadata } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attribute(metadata).text(">");
                }
                self.text("[").list(locations.iter().copied(), Self::bare_location).text("]")
            }
        }
    }
}
