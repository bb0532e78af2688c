//! Finds the parameters that must not read a comma, and those that must not be taken for a neighbour.

use super::model::{Element, ElementKind, Param, Presence};
use crate::hazard::{Hazard, Overlap};

/// The hazards in `elements`, which a comma follows if `ends_at_comma`.
pub(super) fn overlaps(elements: &[Element], params: &[Param<'_>], ends_at_comma: bool) -> Vec<Overlap> {
    let mut finder = Finder { params, found: Vec::new() };
    finder.sequence(elements, ends_at_comma);
    finder.found
}

struct Finder<'a> {
    params: &'a [Param<'a>],
    found: Vec<Overlap>,
}

impl Finder<'_> {
    fn sequence(&mut self, elements: &[Element], ends_at_comma: bool) {
        let mut before_comma = ends_at_comma;
        for element in elements.iter().rev() {
            match &element.kind {
                ElementKind::Whitespace(_) => continue,
                ElementKind::Variable(variable) if before_comma => self.comma(Hazard::Comma, variable.index),
                ElementKind::Struct(entries) if entries.len() > 1 => {
                    for entry in entries {
                        if let ElementKind::Variable(variable) = entry {
                            self.comma(Hazard::CommaAfterBrackets, variable.index);
                        }
                    }
                }
                ElementKind::Params(_) | ElementKind::Struct(_) => self.list(&element.kind.params(), before_comma),
                ElementKind::Group(group) => {
                    self.sequence(&group.then, before_comma);
                    self.sequence(&group.otherwise, before_comma);
                }
                _ => {}
            }
            let may_be_absent = matches!(element.kind, ElementKind::Group(_));
            before_comma = starts_with_comma(element) || (before_comma && may_be_absent);
        }
    }

    fn comma(&mut self, hazard: fn(usize) -> Hazard, index: usize) {
        let name = self.params[index].name;
        let message = format!("`${name}` would read the `,` after it as its own; put it in brackets");
        self.found.push(Overlap { hazard: hazard(index), message });
    }

    /// Parameters with commas between.
    fn list(&mut self, indices: &[usize], before_comma: bool) {
        let Some((&last, leading)) = indices.split_last() else { return };
        for &index in leading {
            self.comma(Hazard::CommaAfterBrackets, index);
        }
        if before_comma {
            self.comma(Hazard::Comma, last);
        }
        for (position, &absent) in indices.iter().enumerate() {
            if self.params[absent].presence == Presence::Optional {
                self.stand_ins(absent, &indices[position + 1..]);
            }
        }
    }

    /// Where `absent` is left out, any of the `later` parameters up to the first that is always printed comes next.
    fn stand_ins(&mut self, absent: usize, later: &[usize]) {
        for &next in later {
            let message = format!(
                "the format is ambiguous: where `{}` is absent, `{}` would be read in its place; use `struct(params)`",
                self.params[absent].name, self.params[next].name,
            );
            self.found.push(Overlap { hazard: Hazard::StandIn(absent, next), message });
            if self.params[next].presence != Presence::Optional {
                return;
            }
        }
    }
}

fn starts_with_comma(element: &Element) -> bool {
    match &element.kind {
        ElementKind::Literal(text) => text == ",",
        ElementKind::Group(group) => {
            [&group.then, &group.otherwise].iter().any(|it| it.first().is_some_and(starts_with_comma))
        }
        _ => false,
    }
}
