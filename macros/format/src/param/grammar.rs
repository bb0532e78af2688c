//! Reduces the format of a type or attribute to what lookahead can see.

use super::model::{Element, ElementKind, Param};
use crate::hazard::Start;
use crate::lookahead::Grammar;
use crate::tree::{Node, Shape};

/// The grammar of `elements`, which were bound from `nodes`, where the anchor `present` cannot be absent.
pub(super) fn of<'a>(
    elements: &[Element],
    nodes: &[Node<'a>],
    params: &[Param<'_>],
    present: &[usize],
) -> Vec<Grammar<'a>> {
    let reduce = |(element, node): (&Element, &Node<'a>)| {
        let text = node.text;
        let bound = element.kind.params();
        let may_be_absent = bound != present && bound.iter().all(|&index| params[index].is_optional());
        let has_choice = bound.iter().any(|&index| params[index].is_optional());
        Some(match (&element.kind, &node.shape) {
            (ElementKind::Literal(literal), _) => Grammar::literal(literal, text),
            (ElementKind::Custom(custom), _) => Grammar::Directive(custom.position, text),
            (ElementKind::Variable(variable), _) => {
                Grammar::Token(Start::Field(variable.index), text).optional_if(may_be_absent, text)
            }
            (ElementKind::Params(_) | ElementKind::Struct(_), _) => {
                let first = *bound.first()?;
                let start = match element.kind {
                    ElementKind::Struct(_) => Start::Literal(params[first].name.into()),
                    _ => Start::Field(first),
                };
                let list = if has_choice { Grammar::List(start, text) } else { Grammar::Token(start, text) };
                list.optional_if(may_be_absent, text)
            }
            (ElementKind::Group(group), Shape::Group(source)) => {
                let given = |anchored: bool| if anchored { &group.anchors[..] } else { &[] };
                let then = of(&group.then, &source.then, params, given(!group.inverted));
                Grammar::Either(then, of(&group.otherwise, &source.otherwise, params, given(group.inverted)), text)
            }
            _ => return None,
        })
    };
    elements.iter().zip(nodes).filter_map(reduce).collect()
}
