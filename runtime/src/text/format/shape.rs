//! The compile-time check that a directive takes the arguments that a format gives it.

use opdef_format::{Arity, Kind};

use super::DirectiveDef;
use crate::constraints::AttrClass;
use crate::definition::check::{Mistake, Site, mistake};
use crate::definition::message::Message;
use crate::definition::{FieldDef, OpShape};

/// What a parameter stands for, and how many of them.
#[derive(Clone, Copy, Debug)]
pub struct Shape(pub(super) Sort, pub(super) Arity);

/// What a parameter stands for.
#[derive(Clone, Copy, Debug)]
pub enum Sort {
    Operand,
    Type,
    Region,
    Successor,
    /// An attribute of these kinds, and the name of its view.
    Attr(AttrClass, &'static str),
    Flag,
}

/// An argument of a directive, in a format.
#[derive(Clone, Copy, Debug)]
pub struct Passed<'a> {
    /// As it is written, without any `ref`.
    pub text: &'a str,
    /// The position of its field. A dictionary has none.
    pub field: Option<usize>,
    /// Whether it is in `type(..)`.
    pub is_type: bool,
    /// Whether the directive is only printed if this field is present.
    pub is_anchor: bool,
}

/// Checks the arguments of one use, `text`, of the directive `def`.
pub const fn check_directive(
    op: &OpShape,
    def: &DirectiveDef,
    text: &str,
    refs: &[Passed<'_>],
    params: &[Passed<'_>],
) -> Option<Mistake> {
    match check(op.fields, text, "Refs", def.refs, refs) {
        None => check(op.fields, text, "Params", def.params, params),
        found => found,
    }
}

const fn check(
    fields: &[FieldDef],
    text: &str,
    list: &str,
    shapes: &[Shape],
    passed: &[Passed<'_>],
) -> Option<Mistake> {
    let mut index = 0;
    while index < shapes.len() && index < passed.len() && shapes[index].fits(fields, passed[index]) {
        index += 1;
    }
    let fault = match (shapes.split_at(index).1, passed.split_at(index).1) {
        ([], []) => return None,
        ([shape, ..], []) => shape.spell(Message::new(&["passes nothing for the `"])).and(&["`"]),
        ([], [extra, ..]) => Message::new(&["passes `", extra.text, "`, for which there is no place"]),
        ([shape, ..], [argument, ..]) => {
            shape.spell(Message::new(&["passes `", argument.text, "`, which does not fit the `"])).and(&["`"])
        }
    };
    let advice = "`; change the arguments or the directive";
    mistake(Site::Format, &["`", text, "` ", fault.as_str(), " in the directive's `", list, advice])
}

impl Shape {
    const fn fits(self, fields: &[FieldDef], argument: Passed<'_>) -> bool {
        let Self(sort, arity) = self;
        let Some(field) = argument.field else {
            return matches!(self, Self(Sort::Attr(class, _), Arity::Single) if class.meets(AttrClass::DICTIONARY));
        };
        let field = &fields[field];
        let is_of_sort = match (sort, field.attr_constraint()) {
            _ if argument.is_type => matches!(sort, Sort::Type),
            (Sort::Operand, _) => field.is(Kind::Operand),
            (Sort::Region, _) => field.is(Kind::Region),
            (Sort::Successor, _) => field.is(Kind::Successor),
            (Sort::Flag, _) => field.is_flag,
            (Sort::Attr(class, _), Some(constraint)) => class.meets(constraint.possible),
            (Sort::Attr(..) | Sort::Type, _) => false,
        };
        is_of_sort
            && match (arity, field.arity) {
                (Arity::Single, Arity::Optional) => argument.is_anchor || field.default.is_some(),
                // A region that is left out is empty.
                (Arity::Optional, Arity::Single) => field.is(Kind::Region),
                _ => arity as u8 == field.arity as u8,
            }
    }

    /// Appends the Rust type of the parameter.
    const fn spell(self, message: Message) -> Message {
        let item = match self.0 {
            Sort::Flag => return message.and(&["bool"]),
            Sort::Operand => "OperandName",
            Sort::Type => "Type",
            Sort::Region => "Region",
            Sort::Successor => "Block",
            Sort::Attr(_, view) => view,
        };
        match self.1 {
            Arity::Single => message.and(&[item]),
            Arity::Optional => message.and(&["Option<", item, ">"]),
            Arity::Variadic => message.and(&["Vec<", item, ">"]),
            Arity::Nested => message.and(&["Vec<Vec<", item, ">>"]),
        }
    }
}
