//! The check that a directive takes the arguments that a format gives it, and can be told from what stands around it.

use opdef_format::op::{Passed, Source};
use opdef_format::{Arity, Kind, Start};

use super::DirectiveDef;
use super::directive::Body;
use super::inline::FormatBody;
use crate::constraints::{AttrClass, AttrConstraintDef};
use crate::define::const_fn::same_text;
use crate::definition::ambiguity::Scope;
use crate::definition::check::{Mistake, Site, mistake};
use crate::definition::message::Message;
use crate::definition::{FieldDef, OpShape};

/// What a parameter stands for, and how many of them.
#[derive(Clone, Copy, Debug)]
pub struct Shape(pub(super) Sort, pub(super) Arity);

/// What a parameter stands for.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "public only for generated code")]
pub enum Sort {
    Operand,
    Type,
    Region,
    Successor,
    /// An attribute of these kinds, and the name of its view.
    Attr(AttrClass, &'static str),
    /// A derived attribute or enum, and its name.
    Derived(&'static AttrConstraintDef, &'static str),
    Flag,
    /// A constant integer.
    Integer,
}

/// One use of a directive: [`opdef_format::op::Usage`], in a form that a constant can hold.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "public only for generated code")]
pub struct Usage<'a> {
    pub text: &'a str,
    pub inputs: &'a [Passed<'a>],
    pub params: &'a [Passed<'a>],
    pub rivals: &'a [Start<&'a str>],
    pub followers: &'a [Start<&'a str>],
}

/// Checks one use of the directive `def` in the format of `op`.
pub const fn check_directive(op: &OpShape, def: &DirectiveDef, usage: &Usage<'_>) -> Option<Mistake> {
    check_use(Scope::Fields(op.fields), def, usage)
}

pub(crate) const fn check_use(scope: Scope<'_>, def: &DirectiveDef, usage: &Usage<'_>) -> Option<Mistake> {
    first_of!(check_arguments(scope, usage.text, "`Refs`", def.refs, usage.inputs));
    match def.body {
        Body::Code(_) => check_arguments(scope, usage.text, "`Params`", def.params, usage.params),
        Body::Format(body) => {
            first_of!(check_arguments(scope, usage.text, "fields", def.params, usage.params));
            check_body(scope, body, usage)
        }
    }
}

/// Checks the format of a directive, now that its fields have constraints and its text has neighbours.
const fn check_body(outer: Scope<'_>, body: &FormatBody, usage: &Usage<'_>) -> Option<Mistake> {
    let inner = Scope::Arguments(&outer, usage.params);
    if let Some(message) = inner.first_ambiguity(body.overlaps) {
        return mistake(Site::Format, &["in `", usage.text, "`, ", message]);
    }
    if any_alike(inner, body.starts, outer, usage.rivals) {
        let fault = "` starts like what may stand in its place; start one of them with a keyword of its own";
        return mistake(Site::Format, &["the format is ambiguous: `", usage.text, fault]);
    }
    if any_alike(inner, body.open_ends, outer, usage.followers) {
        let fault = "` would read what follows it as its own; put another literal between them";
        return mistake(Site::Format, &["the format is ambiguous: `", usage.text, fault]);
    }
    each!(nested in body.uses => first_of!(check_use(inner, &nested.0, &nested.1)));
    None
}

const fn any_alike(scope: Scope<'_>, starts: &[Start<&str>], other_scope: Scope<'_>, others: &[Start<&str>]) -> bool {
    any!(start in starts => any!(other in others => scope.first(*start).is_like(other_scope.first(*other))))
}

const fn check_arguments(
    scope: Scope<'_>,
    text: &str,
    list: &str,
    shapes: &[Shape],
    passed: &[Passed<'_>],
) -> Option<Mistake> {
    let mut index = 0;
    while index < shapes.len() && index < passed.len() && shapes[index].fits(scope, passed[index]) {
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
    let advice = "; change the arguments or the directive";
    mistake(Site::Format, &["`", text, "` ", fault.as_str(), " in the directive's ", list, advice])
}

impl Shape {
    /// This shape, which `#[derive(Directive)]` took for `kind` and `arity` by the spelling of its type.
    #[track_caller]
    #[must_use]
    pub const fn spelled_as(self, kind: Kind, arity: Arity) -> Self {
        let is_right = self.kind() as u8 == kind as u8 && self.1 as u8 == arity as u8;
        assert!(
            is_right && !matches!(self.0, Sort::Integer),
            "this cannot be a field of a directive, or it is an alias"
        );
        self
    }

    /// The kind of field that this is in the format of a directive.
    pub(super) const fn kind(self) -> Kind {
        match self.0 {
            Sort::Operand => Kind::Operand,
            Sort::Type => Kind::Result,
            Sort::Region => Kind::Region,
            Sort::Successor => Kind::Successor,
            Sort::Attr(..) | Sort::Derived(..) | Sort::Flag | Sort::Integer => Kind::Attr,
        }
    }

    const fn fits(self, scope: Scope<'_>, argument: Passed<'_>) -> bool {
        let (index, is_of_sort) = match argument.source {
            Source::Dictionary => return self.is_attr_of(AttrClass::DICTIONARY),
            Source::Text => return self.is_attr_of(AttrClass::STRING),
            Source::Integer => return matches!(self.0, Sort::Integer),
            Source::Bool => return matches!(self.0, Sort::Flag),
            Source::Types(index) => (index, matches!(self.0, Sort::Type)),
            Source::Field(index) => (index, matches!(scope.field(index), Some(field) if self.0.fits(field))),
        };
        let Some(field) = scope.field(index) else { return false };
        let is_anchor_outside = matches!(scope, Scope::Arguments(_, outer) if outer[index].is_anchor);
        is_of_sort
            && match (self.1, field.arity) {
                (Arity::Single, Arity::Optional) => argument.is_anchor || is_anchor_outside || field.default.is_some(),
                // A region that is left out is empty.
                (Arity::Optional, Arity::Single) => field.is(Kind::Region),
                _ => self.1 as u8 == field.arity as u8,
            }
    }

    const fn is_attr_of(self, kinds: AttrClass) -> bool {
        matches!(self, Self(Sort::Attr(class, _), Arity::Single) if class.meets(kinds))
    }

    /// Appends the Rust type of the parameter.
    const fn spell(self, message: Message) -> Message {
        let item = match self.0 {
            Sort::Flag => return message.and(&["bool"]),
            Sort::Integer => "i64",
            Sort::Operand => "OperandName",
            Sort::Type => "Type",
            Sort::Region => "Region",
            Sort::Successor => "Block",
            Sort::Attr(_, view) | Sort::Derived(_, view) => view,
        };
        match self.1 {
            Arity::Single => message.and(&[item]),
            Arity::Optional => message.and(&["Option<", item, ">"]),
            Arity::Variadic => message.and(&["Vec<", item, ">"]),
            Arity::Nested => message.and(&["Vec<Vec<", item, ">>"]),
        }
    }
}

impl Sort {
    /// Whether this can stand for the items of `field`.
    const fn fits(self, field: &FieldDef) -> bool {
        match (self, field.attr_constraint()) {
            (Self::Operand, _) => field.is(Kind::Operand),
            (Self::Region, _) => field.is(Kind::Region),
            (Self::Successor, _) => field.is(Kind::Successor),
            (Self::Flag, _) => field.is_flag,
            (Self::Attr(class, _), Some(constraint)) => class.meets(constraint.possible),
            (Self::Derived(own, _), Some(constraint)) => match (own.derived_name(), constraint.derived_name()) {
                (Some(own), Some(other)) => same_text(own.0, other.0) && same_text(own.1, other.1),
                _ => own.possible.meets(constraint.possible),
            },
            (Self::Attr(..) | Self::Derived(..) | Self::Type | Self::Integer, _) => false,
        }
    }
}
