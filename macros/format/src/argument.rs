//! The arguments of a custom directive, in either kind of format.

use crate::tree::{Node, Shape};

/// An argument of a custom directive. `T` says what part of the op, type or attribute it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument<T> {
    /// A part that the directive reads and writes.
    Own(T),
    /// `ref(..)`: a part that was read earlier, and that the directive only looks at.
    Ref(T),
    /// A value that the format gives.
    Constant(Constant),
}

/// A constant argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constant {
    /// `4`
    Integer(i64),
    /// `true` or `false`
    Bool(bool),
    /// `"text"`, or a literal in backticks.
    Text(String),
}

impl<T: Copy> Argument<T> {
    /// The part, if the directive reads and writes it.
    pub fn own(&self) -> Option<T> {
        if let Self::Own(part) = *self { Some(part) } else { None }
    }

    /// Whether the directive is only given this argument.
    pub fn is_input(&self) -> bool {
        self.own().is_none()
    }
}

impl Constant {
    pub(crate) fn of(node: &Node<'_>) -> Option<Self> {
        Some(match node.shape {
            Shape::Integer(value) => Self::Integer(value),
            Shape::Text(text) | Shape::Literal(text) => Self::Text(text.into()),
            Shape::Directive("true", _) => Self::Bool(true),
            Shape::Directive("false", _) => Self::Bool(false),
            _ => return None,
        })
    }
}

/// An argument without the `qualified(..)` around it, which ODS allows. The directive decides how it is spelled.
pub(crate) fn unqualified<'n, 'a>(node: &'n Node<'a>) -> &'n Node<'a> {
    match &node.shape {
        Shape::Directive("qualified", arguments) if arguments.len() == 1 => &arguments[0],
        _ => node,
    }
}
