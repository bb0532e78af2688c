//! Resolves the names in the format of a type or attribute, and checks that it spells each parameter once.

use std::mem;

use super::model::{Custom, Element, ElementKind, Group, Param, Presence, Variable};
use crate::argument::{Argument, Constant, unqualified};
use crate::error::{Error, Result, bail};
use crate::spacing::{Spacing, Whitespace};
use crate::tree::{self, Node, Shape};

const DIRECTIVES: [&str; 5] = ["custom", "params", "qualified", "ref", "struct"];

/// A format whose names are resolved.
pub(super) struct Bound {
    pub elements: Vec<Element>,
    pub directives: Vec<Custom>,
    /// For each parameter, whether the format spells it.
    pub spelled: Vec<bool>,
}

pub(super) fn bind(nodes: &[Node<'_>], params: &[Param<'_>], spacing: Spacing) -> Result<Bound> {
    let bound = vec![false; params.len()];
    let mut binder = Binder { params, bound, spacing, directives: Vec::new(), optional: false };
    let elements = binder.sequence(nodes)?;
    for (Param { name, presence }, &is_bound) in params.iter().zip(&binder.bound) {
        if !is_bound && *presence != Presence::SelfType {
            bail!("the format omits the parameter `{name}`; add `${name}` to it");
        }
    }
    Ok(Bound { elements, directives: binder.directives, spelled: binder.bound })
}

struct Binder<'a> {
    params: &'a [Param<'a>],
    bound: Vec<bool>,
    spacing: Spacing,
    directives: Vec<Custom>,
    /// Whether the current element is in an optional group.
    optional: bool,
}

impl Binder<'_> {
    fn sequence(&mut self, nodes: &[Node<'_>]) -> Result<Vec<Element>> {
        nodes.iter().map(|node| self.kind(node).map(|kind| Element { space: self.space_before(&kind), kind })).collect()
    }

    fn space_before(&mut self, kind: &ElementKind) -> bool {
        match kind {
            ElementKind::Literal(text) => self.spacing.literal(text),
            ElementKind::Whitespace(whitespace) => {
                self.spacing.wants_space = false;
                self.spacing.after_punctuation |= *whitespace == Whitespace::Glue;
                false
            }
            ElementKind::Group(_) => false,
            _ => self.spacing.value(),
        }
    }

    fn kind(&mut self, node: &Node<'_>) -> Result<ElementKind> {
        let text = node.text;
        Ok(match &node.shape {
            Shape::Literal(literal) => ElementKind::Literal((*literal).into()),
            Shape::Whitespace(whitespace) => ElementKind::Whitespace(*whitespace),
            Shape::Variable(_) => ElementKind::Variable(self.bind(self.index(node)?, text)?),
            Shape::Group(group) => ElementKind::Group(self.group(group, text)?),
            Shape::Integer(_) | Shape::Text(_) => return Err(Error::stray_constant(text)),
            Shape::Custom(path, arguments) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).collect::<Result<_>>()?;
                let custom = Custom { path: (*path).into(), arguments, position: self.directives.len() };
                self.directives.push(custom.clone());
                ElementKind::Custom(custom)
            }
            Shape::Directive("params", _) => {
                let params = self.params;
                let listed = (0..params.len()).filter(|&index| params[index].presence != Presence::SelfType);
                ElementKind::Params(listed.map(|index| self.bind(index, text)).collect::<Result<_>>()?)
            }
            Shape::Directive("struct", arguments) => {
                let mut entries = Vec::new();
                for argument in arguments {
                    match self.kind(argument)? {
                        ElementKind::Params(all) => entries.extend(all.into_iter().map(ElementKind::Variable)),
                        entry @ (ElementKind::Variable(_) | ElementKind::Custom(_)) if entry.params().len() == 1 => {
                            entries.push(entry);
                        }
                        _ => bail!("{} cannot be an entry of `struct`; name one parameter, or `params`", argument.text),
                    }
                }
                ElementKind::Struct(entries)
            }
            Shape::Directive("qualified", arguments) => match &arguments[..] {
                [argument] => {
                    ElementKind::Variable(Variable { qualified: true, ..self.bind(self.index(argument)?, text)? })
                }
                _ => bail!("`{text}` needs exactly one argument"),
            },
            Shape::Directive("ref", _) => {
                bail!("`{text}` can only be an argument of a custom directive; drop the `ref`")
            }
            Shape::Directive(name, _) => {
                return Err(Error::unknown_directive(name, &DIRECTIVES, self.params.iter().map(|param| param.name)));
            }
            Shape::Oilist(_) => bail!("`oilist` is only for ops; use `struct(..)` for parameters in any order"),
        })
    }

    fn index(&self, node: &Node<'_>) -> Result<usize> {
        let Shape::Variable(name) = node.shape else {
            bail!("{} cannot be an argument here; name a parameter with `$`", node.text)
        };
        let names = self.params.iter().map(|param| param.name);
        names.clone().position(|it| it == name).ok_or_else(|| Error::unknown_variable(name, "parameter", names))
    }

    fn bind(&mut self, index: usize, text: &str) -> Result<Variable> {
        let name = self.params[index].name;
        if mem::replace(&mut self.bound[index], true) {
            bail!("`{text}` spells the parameter `{name}` a second time; remove one of the two");
        }
        if self.optional && !self.params[index].is_optional() {
            bail!(
                "`{text}` is in an optional group, but the parameter `{name}` is required; move it outside, or \
                 make it optional"
            );
        }
        Ok(Variable { index, qualified: false })
    }

    fn argument(&mut self, node: &Node<'_>) -> Result<Argument<usize>> {
        if let Some(constant) = Constant::of(node) {
            return Ok(Argument::Constant(constant));
        }
        let node = unqualified(node);
        if let Shape::Directive("ref", arguments) = &node.shape
            && let [inner] = &arguments[..]
        {
            let index = self.index(unqualified(inner))?;
            if !self.bound[index] && self.params[index].presence != Presence::SelfType {
                bail!("`{}` refers to something not parsed yet; spell `{}` before it", node.text, inner.text);
            }
            return Ok(Argument::Ref(index));
        }
        Ok(Argument::Own(self.bind(self.index(node)?, node.text)?.index))
    }

    fn group(&mut self, source: &tree::Group<'_>, text: &str) -> Result<Group> {
        let outer = mem::replace(&mut self.optional, true);
        let spacing = self.spacing;
        let then = self.sequence(&source.then)?;
        self.spacing = spacing;
        let otherwise = self.sequence(&source.otherwise)?;
        self.optional = outer;

        let anchors = (if source.inverted { &otherwise } else { &then })[source.anchor].kind.params();
        if anchors.is_empty() {
            bail!("the anchor of {text} is always there; put the `^` after a parameter");
        }
        match then.iter().map(|element| &element.kind).find(|kind| !matches!(kind, ElementKind::Whitespace(_))) {
            Some(ElementKind::Literal(_) | ElementKind::Custom(_)) => {}
            Some(first) if first.params() == anchors => {}
            _ => bail!("the parser cannot tell whether {text} is there; start the group with a literal or its anchor"),
        }
        Ok(Group { then, otherwise, anchors, inverted: source.inverted })
    }
}
