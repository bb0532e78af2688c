//! Resolves the names in an op's format, and checks that it spells each thing once and in a fit place.

use std::mem;

use super::model::{Arity, Custom, Element, Field, Group, Kind, Subject, Target};
use crate::argument::{Argument, Constant, unqualified};
use crate::error::{Error, Result, bail};
use crate::tree::{self, Node, Shape};

const DIRECTIVES: [&str; 13] = [
    "attr-dict",
    "attr-dict-with-keyword",
    "custom",
    "functional-type",
    "oilist",
    "operands",
    "prop-dict",
    "qualified",
    "ref",
    "regions",
    "results",
    "successors",
    "type",
];

/// A format whose names are resolved.
pub(super) struct Bound {
    pub elements: Vec<Element>,
    /// For each field, whether the format spells it.
    pub spelled: Vec<bool>,
    /// For each field, whether the format spells its type.
    pub typed: Vec<bool>,
}

/// What a format is the syntax of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Op,
    /// A field of the kind `Result` stands for types here, and `$name` spells them.
    Directive,
}

pub(super) fn bind(nodes: &[Node<'_>], fields: &[Field<'_>], scope: Scope) -> Result<Bound> {
    let unbound = vec![false; fields.len()];
    let mut binder = Binder {
        fields,
        scope,
        directive_count: 0,
        spelled: unbound.clone(),
        typed: unbound,
        attr_dict: false,
        prop_dict: false,
        optional: false,
    };
    let elements = binder.sequence(nodes)?;
    for (index, Field { name, kind, .. }) in fields.iter().enumerate() {
        match scope {
            Scope::Op if !binder.spelled[index] && !matches!(kind, Kind::Attr | Kind::Result) => {
                bail!("the format omits the {} `{name}`; add `${name}` to it", kind.noun())
            }
            Scope::Directive if !binder.spelled[index] && !binder.typed[index] => {
                bail!("the format omits the field `{name}`; add `${name}` to it")
            }
            _ => {}
        }
    }
    if scope == Scope::Op && !binder.attr_dict {
        bail!("the format has no `attr-dict`, so it would drop attributes; add one, usually just before the types");
    }
    Ok(Bound { elements, spelled: binder.spelled, typed: binder.typed })
}

struct Binder<'a> {
    fields: &'a [Field<'a>],
    scope: Scope,
    directive_count: usize,
    spelled: Vec<bool>,
    typed: Vec<bool>,
    attr_dict: bool,
    prop_dict: bool,
    /// Whether the current element is in an optional group or clause.
    optional: bool,
}

impl Binder<'_> {
    fn sequence(&mut self, nodes: &[Node<'_>]) -> Result<Vec<Element>> {
        tree::check_literals_stay_apart(nodes)?;
        nodes.iter().map(|node| self.element(node)).collect()
    }

    fn optional_sequence(&mut self, nodes: &[Node<'_>]) -> Result<Vec<Element>> {
        let outer = mem::replace(&mut self.optional, true);
        let elements = self.sequence(nodes);
        self.optional = outer;
        elements
    }

    /// Refuses what only the format of a whole op can spell.
    fn check_scope(&self, node: &Node<'_>) -> Result<()> {
        match node.shape {
            _ if self.scope == Scope::Op => Ok(()),
            Shape::Directive("type", _) => {
                bail!("a directive takes `{}` as a field of its own; add one that is a `Type`", node.text)
            }
            Shape::Directive("functional-type" | "qualified" | "ref", _) => Ok(()),
            Shape::Directive(name, _) if DIRECTIVES.contains(&name) => {
                bail!("`{name}` belongs in the format of the op; a directive spells only its own fields")
            }
            _ => Ok(()),
        }
    }

    fn is_list_of_types(&self, node: &Node<'_>) -> Result<bool> {
        Ok(self.scope == Scope::Directive && self.kind(self.subject(node)?) == Kind::Result)
    }

    fn element(&mut self, node: &Node<'_>) -> Result<Element> {
        let text = node.text;
        self.check_scope(node)?;
        Ok(match &node.shape {
            Shape::Literal(literal) => Element::Literal((*literal).into()),
            Shape::Whitespace(whitespace) => Element::Whitespace(*whitespace),
            Shape::Group(group) => Element::Group(self.group(group, text)?),
            Shape::Oilist(clauses) => {
                if !clauses.iter().all(|clause| matches!(clause[..], [Node { shape: Shape::Literal(_), .. }, ..])) {
                    bail!("a clause of {text} does not start with a literal; give each clause a keyword");
                }
                Element::Oilist(clauses.iter().map(|clause| self.optional_sequence(clause)).collect::<Result<_>>()?)
            }
            Shape::Integer(_) | Shape::Text(_) => return Err(Error::stray_constant(text)),
            Shape::Custom(path, arguments) => Element::Custom(self.custom(path, arguments, text)?),
            Shape::Variable(_) if self.is_list_of_types(node)? => {
                Element::Types { of: self.bind_types(node, text)?, qualified: false }
            }
            Shape::Directive(name @ ("attr-dict" | "attr-dict-with-keyword"), _) => {
                self.bind(Target::AttrDict, text)?;
                Element::AttrDict { keyword: *name != "attr-dict" }
            }
            Shape::Directive("prop-dict", _) => {
                self.bind(Target::PropDict, text)?;
                Element::PropDict
            }
            Shape::Directive("type", arguments) => {
                Element::Types { of: self.bind_types(sole(arguments, text)?, text)?, qualified: false }
            }
            Shape::Directive("functional-type", arguments) => {
                let [inputs, outputs] = &arguments[..] else {
                    bail!("`{text}` needs two arguments, as in `functional-type(operands, results)`")
                };
                Element::FunctionalType(self.bind_types(inputs, text)?, self.bind_types(outputs, text)?)
            }
            Shape::Directive("qualified", arguments) => match self.element(sole(arguments, text)?)? {
                Element::Types { of, .. } => Element::Types { of, qualified: true },
                Element::Items { of, .. } if self.kind(of) == Kind::Attr => Element::Items { of, qualified: true },
                _ => bail!("`{text}` qualifies neither an attribute nor a `type(..)`; drop the `qualified`"),
            },
            Shape::Directive("ref", _) => {
                bail!("`{text}` can only be an argument of a custom directive; drop the `ref`")
            }
            Shape::Variable(_) | Shape::Directive(..) => {
                let of = self.subject(node)?;
                if self.kind(of) == Kind::Result {
                    bail!("`{text}` stands for results, of which a format spells only the types; write `type({text})`");
                }
                for field in of.fields(self.fields) {
                    self.bind(Target::Field(field), text)?;
                    self.check_omissible(field, text)?;
                }
                Element::Items { of, qualified: false }
            }
        })
    }

    fn kind(&self, subject: Subject) -> Kind {
        match subject {
            Subject::Field(field) => self.fields[field].kind,
            Subject::All(kind) => kind,
        }
    }

    fn subject(&self, node: &Node<'_>) -> Result<Subject> {
        self.check_scope(node)?;
        let names = self.fields.iter().map(|field| field.name);
        Ok(match node.shape {
            Shape::Variable(name) => Subject::Field(
                names.clone().position(|it| it == name).ok_or_else(|| Error::unknown_variable(name, "field", names))?,
            ),
            Shape::Directive("operands", _) => Subject::All(Kind::Operand),
            Shape::Directive("results", _) => Subject::All(Kind::Result),
            Shape::Directive("regions", _) => Subject::All(Kind::Region),
            Shape::Directive("successors", _) => Subject::All(Kind::Successor),
            Shape::Directive(name, _) if !DIRECTIVES.contains(&name) => {
                return Err(Error::unknown_directive(name, &DIRECTIVES, names));
            }
            _ => bail!("{} cannot be an argument here; name a field with `$`", node.text),
        })
    }

    fn typed_subject(&self, node: &Node<'_>) -> Result<Subject> {
        let subject = self.subject(node)?;
        if self.scope == Scope::Directive && self.kind(subject) != Kind::Result {
            bail!("`{}` is not a `Type`; a directive takes the types of operands as a field of their own", node.text);
        }
        if !matches!(self.kind(subject), Kind::Operand | Kind::Result) {
            bail!("`{}` has no type to spell; only operands and results do", node.text);
        }
        Ok(subject)
    }

    fn bind_types(&mut self, node: &Node<'_>, text: &str) -> Result<Subject> {
        let subject = self.typed_subject(node)?;
        for field in subject.fields(self.fields) {
            self.bind(Target::Types(field), text)?;
            self.check_omissible(field, text)?;
        }
        Ok(subject)
    }

    fn is_bound(&mut self, target: Target) -> &mut bool {
        match target {
            Target::Field(field) => &mut self.spelled[field],
            Target::Types(field) => &mut self.typed[field],
            Target::AttrDict => &mut self.attr_dict,
            Target::PropDict => &mut self.prop_dict,
        }
    }

    fn bind(&mut self, target: Target, text: &str) -> Result<()> {
        let repeated = mem::replace(self.is_bound(target), true);
        match target {
            Target::Field(field) if repeated => {
                let Field { name, kind, .. } = self.fields[field];
                bail!("`{text}` spells the {} `{name}` a second time; remove one of the two", kind.noun())
            }
            Target::Field(field) if self.fields[field].holds_segments => {
                bail!("`{text}` holds segment sizes, which the nested operand's own syntax implies; remove it")
            }
            Target::Types(field) if repeated => {
                bail!("`{text}` spells the type of `{}` a second time; remove one of the two", self.fields[field].name)
            }
            _ if repeated => bail!("the format has `{text}` twice; remove one of the two"),
            Target::AttrDict | Target::PropDict if self.optional => {
                bail!("`{text}` would be dropped with the optional part around it; move it outside")
            }
            _ => Ok(()),
        }
    }

    /// An optional part may only hold what an op can do without. A region can: it is then empty.
    fn check_omissible(&self, field: usize, text: &str) -> Result<()> {
        let Field { name, kind, arity, .. } = self.fields[field];
        if self.optional && arity == Arity::Single && kind != Kind::Region {
            bail!(
                "`{text}` is in an optional part of the format, but the {} `{name}` is required; move it \
                 outside, or make the field optional",
                kind.noun()
            );
        }
        Ok(())
    }

    fn custom(&mut self, path: &str, nodes: &[Node<'_>], text: &str) -> Result<Custom> {
        let arguments = nodes.iter().map(|node| self.argument(node)).collect::<Result<_>>()?;
        let spelling = |node: &Node<'_>| match &node.shape {
            Shape::Directive("ref", inner) => inner[0].text.to_owned(),
            _ => node.text.to_owned(),
        };
        let spellings = nodes.iter().map(spelling).collect();
        let position = self.directive_count;
        self.directive_count += 1;
        Ok(Custom { path: path.into(), arguments, spellings, text: text.into(), position, body: None })
    }

    fn argument(&mut self, node: &Node<'_>) -> Result<Argument<Target>> {
        if let Some(constant) = Constant::of(node) {
            return Ok(Argument::Constant(constant));
        }
        let node = unqualified(node);
        if let Shape::Directive("ref", arguments) = &node.shape {
            let inner = unqualified(sole(arguments, node.text)?);
            let target = self.target(inner)?;
            if !*self.is_bound(target) {
                bail!("`{}` refers to something not parsed yet; spell `{}` before it", node.text, inner.text);
            }
            return Ok(Argument::Ref(target));
        }
        let target = self.target(node)?;
        self.bind(target, node.text)?;
        if let Target::Field(field) | Target::Types(field) = target
            && self.fields[field].kind != Kind::Attr
        {
            self.check_omissible(field, node.text)?;
        }
        Ok(Argument::Own(target))
    }

    fn target(&self, node: &Node<'_>) -> Result<Target> {
        let text = node.text;
        let field = |subject| match subject {
            Subject::Field(field) => Ok(field),
            Subject::All(_) => bail!("a custom directive cannot take `{text}`; pass the fields one by one"),
        };
        self.check_scope(node)?;
        Ok(match &node.shape {
            Shape::Variable(_) if self.is_list_of_types(node)? => Target::Types(field(self.subject(node)?)?),
            Shape::Directive("attr-dict", _) => Target::AttrDict,
            Shape::Directive("prop-dict", _) => Target::PropDict,
            Shape::Directive("type", arguments) => Target::Types(field(self.typed_subject(sole(arguments, text)?)?)?),
            _ => match field(self.subject(node)?)? {
                field if self.fields[field].kind == Kind::Result => {
                    bail!("`{text}` stands for results, of which a format spells only the types; write `type({text})`")
                }
                field => Target::Field(field),
            },
        })
    }

    fn group(&mut self, source: &tree::Group<'_>, text: &str) -> Result<Group> {
        let then = self.optional_sequence(&source.then)?;
        let otherwise = self.optional_sequence(&source.otherwise)?;
        let group = Group { then, otherwise, anchor: source.anchor, inverted: source.inverted };
        let anchor = match group.anchor() {
            Element::Items { of, .. } | Element::Types { of, .. } | Element::FunctionalType(of, _) => Some(*of),
            Element::Custom(_) => None,
            _ => bail!(
                "the anchor of {text} is always there; put the `^` after a variable, a type or a custom directive"
            ),
        };
        match group.then.iter().find(|element| !matches!(element, Element::Whitespace(_))) {
            Some(Element::Literal(_) | Element::Custom(_)) => {}
            Some(Element::Items { of, .. } | Element::Types { of, .. }) if Some(*of) == anchor && !group.inverted => {}
            _ => bail!("the parser cannot tell whether {text} is there; start the group with a literal or its anchor"),
        }
        Ok(group)
    }
}

fn sole<'n, 'a>(arguments: &'n [Node<'a>], text: &str) -> Result<&'n Node<'a>> {
    match arguments {
        [argument] => Ok(argument),
        _ => bail!("`{text}` needs exactly one argument"),
    }
}
