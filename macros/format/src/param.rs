//! The formats of types and attributes.

use std::mem;

use crate::error::{Error, Result, bail};
use crate::lookahead::{self, Grammar, Overlap, Start};
use crate::spacing::{Spacing, Whitespace};
use crate::tree::{self, Node, Shape};

const DIRECTIVES: [&str; 5] = ["custom", "params", "qualified", "ref", "struct"];

/// What a format needs to know of one parameter of a type or attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param<'a> {
    /// The name that follows `$`.
    pub name: &'a str,
    /// Whether it is optional or has a default.
    pub optional: bool,
}

/// A piece of a type's or attribute's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// Whether a space precedes it, if it prints anything.
    pub space: bool,
    /// What it is.
    pub kind: ElementKind,
}

/// The kinds of [`Element`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ElementKind {
    /// A keyword or punctuation.
    Literal(String),
    /// A literal that only steers the printer.
    Whitespace(Whitespace),
    /// `$name`.
    Variable(Variable),
    /// `params`: every parameter in order, with commas between.
    Params(Vec<Variable>),
    /// `struct(..)`: `name = value` pairs in any order. Each entry is a variable, or a custom directive that
    /// binds one.
    Struct(Vec<ElementKind>),
    /// `custom<..>(..)`.
    Custom(Custom),
    /// `(..)?` or `(..):(..)?`.
    Group(Group),
}

/// A use of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// The parameter's index.
    pub index: usize,
    /// Whether it keeps its dialect prefix and mnemonic.
    pub qualified: bool,
}

/// A use of a custom directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Custom {
    /// The Rust type between the angle brackets.
    pub path: String,
    /// What it is given.
    pub arguments: Vec<Argument>,
}

/// An argument of a custom directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// The parameter's index.
    pub index: usize,
    /// Whether it is wrapped in `ref(..)`: parsed earlier, and only read by the directive.
    pub by_ref: bool,
}

/// An optional group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// What is parsed if its first element is there.
    pub then: Vec<Element>,
    /// What is parsed if not.
    pub otherwise: Vec<Element>,
    /// The parameters of the anchor. Its branch is printed if any of them is present.
    pub anchors: Vec<usize>,
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
}

impl ElementKind {
    /// The indices of the parameters that it parses, not counting those in nested groups.
    pub fn params(&self) -> Vec<usize> {
        match self {
            Self::Variable(variable) => vec![variable.index],
            Self::Params(variables) => variables.iter().map(|variable| variable.index).collect(),
            Self::Struct(entries) => entries.iter().flat_map(Self::params).collect(),
            Self::Custom(custom) => custom.arguments.iter().filter(|it| !it.by_ref).map(|it| it.index).collect(),
            Self::Literal(_) | Self::Whitespace(_) | Self::Group(_) => Vec::new(),
        }
    }
}

/// The checked format of a type or attribute. It refers to parameters by index.
#[derive(Clone, Debug)]
pub struct ParamFormat {
    elements: Vec<Element>,
    directives: Vec<Custom>,
    overlaps: Vec<Overlap>,
}

impl ParamFormat {
    /// Parses and checks the format of a type or attribute with these parameters.
    pub fn parse(text: &str, params: &[Param<'_>]) -> Result<Self, Error> {
        let nodes = tree::parse(text)?;
        let bound = vec![false; params.len()];
        let mut binder = Binder { params, bound, spacing: Spacing::START, directives: Vec::new(), optional: false };
        let elements = binder.sequence(&nodes)?;
        if let Some((Param { name, .. }, _)) = params.iter().zip(&binder.bound).find(|&(_, &bound)| !bound) {
            bail!("the format omits the parameter `{name}`; add `${name}` to it");
        }
        let overlaps = lookahead::check(&grammar(&elements, &nodes, params, &[]))?;
        Ok(Self { elements, directives: binder.directives, overlaps })
    }

    /// The top-level elements.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// Each use of a custom directive, in order.
    pub fn directives(&self) -> impl Iterator<Item = &Custom> {
        self.directives.iter()
    }

    /// The choices whose soundness depends on what a parameter looks like.
    pub fn overlaps(&self) -> &[Overlap] {
        &self.overlaps
    }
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
            Shape::Custom(path, arguments) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).collect::<Result<_>>()?;
                let custom = Custom { path: (*path).into(), arguments };
                self.directives.push(custom.clone());
                ElementKind::Custom(custom)
            }
            Shape::Directive("params", _) => {
                ElementKind::Params((0..self.params.len()).map(|index| self.bind(index, text)).collect::<Result<_>>()?)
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
        let Param { name, optional } = self.params[index];
        if mem::replace(&mut self.bound[index], true) {
            bail!("`{text}` spells the parameter `{name}` a second time; remove one of the two");
        }
        if self.optional && !optional {
            bail!(
                "`{text}` is in an optional group, but the parameter `{name}` is required; move it outside, or \
                 make it optional"
            );
        }
        Ok(Variable { index, qualified: false })
    }

    fn argument(&mut self, node: &Node<'_>) -> Result<Argument> {
        if let Shape::Directive("ref", arguments) = &node.shape
            && let [inner] = &arguments[..]
        {
            let index = self.index(inner)?;
            if !self.bound[index] {
                bail!("`{}` refers to something not parsed yet; spell `{}` before it", node.text, inner.text);
            }
            return Ok(Argument { index, by_ref: true });
        }
        Ok(Argument { index: self.bind(self.index(node)?, node.text)?.index, by_ref: false })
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

/// The grammar of `elements`, which were bound from `nodes`, where the anchor `present` cannot be absent.
fn grammar<'a>(elements: &[Element], nodes: &[Node<'a>], params: &[Param<'_>], present: &[usize]) -> Vec<Grammar<'a>> {
    let reduce = |(element, node): (&Element, &Node<'a>)| {
        let text = node.text;
        let bound = element.kind.params();
        let may_be_absent = bound != present && bound.iter().all(|&index| params[index].optional);
        let has_choice = bound.iter().any(|&index| params[index].optional);
        Some(match (&element.kind, &node.shape) {
            (ElementKind::Literal(literal), _) => Grammar::literal(literal, text),
            (ElementKind::Custom(_), _) => Grammar::Opaque,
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
                let then = grammar(&group.then, &source.then, params, given(!group.inverted));
                Grammar::Either(then, grammar(&group.otherwise, &source.otherwise, params, given(group.inverted)), text)
            }
            _ => return None,
        })
    };
    elements.iter().zip(nodes).filter_map(reduce).collect()
}
