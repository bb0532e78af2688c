//! The descriptor of an attribute constraint.

use std::fmt;

use super::matching::Bindings;
use super::wording::{Wording, join};
use super::{AttrClass, EnumDef, Starts, TypeConstraintDef, base};
use crate::attributes::{AttrKind, DenseArray, IntegerAttr};
use crate::define::const_fn::same_text;
use crate::parametric::{ParametricDef, ParametricRef};
use crate::syntax::{Parser, Printer};
use crate::{Attribute, Result, Type};

/// The structure of an attribute constraint.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum AttrForm {
    /// Every attribute of these kinds.
    Class(AttrClass),
    /// Typed attributes whose type meets a constraint.
    Typed(&'static TypeConstraintDef),
    /// Type attributes that hold a type that meets a constraint.
    HoldsType(&'static TypeConstraintDef),
    /// Arrays whose elements all meet a constraint.
    Elements(&'static AttrConstraintDef),
    /// Integers from the first to the second, both included. Signless ones are read as signed.
    Range(i128, i128),
    /// Integers with exactly one bit set.
    PowerOfTwo,
    /// Integers that are values of an enum.
    Enum(&'static EnumDef),
    /// These strings.
    Strings(&'static [&'static str]),
    /// Every instance of a dialect's attribute.
    Parametric(ParametricRef),
    /// What meets at least one of these.
    AnyOf(&'static [&'static AttrConstraintDef]),
    /// What meets all of these. They are tried in order, and the first gives the syntax.
    AllOf(&'static [&'static AttrConstraintDef]),
    /// What passes a test.
    Predicate(&'static (dyn Fn(Attribute) -> bool + Sync)),
    /// This one attribute.
    Is(Attribute),
    /// Anything of one kind, by its [name](crate::dynamic::base_name), such as `!builtin.integer`.
    Base(&'static str),
    /// A dialect's type or attribute, named like a base, whose parameters each meet a constraint.
    Instance(&'static str, &'static [&'static AttrConstraintDef]),
    /// What meets the bound, and is the same wherever the name recurs in one op, type or attribute.
    Variable(&'static str, &'static AttrConstraintDef),
}

/// How a format spells an attribute.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum AttrSyntax {
    /// As in a dictionary.
    Full,
    /// Without its type, if the constraint has an exact one: `1` for `1 : i32`.
    OfType(&'static TypeConstraintDef),
    /// A string, as `@name`.
    SymbolName,
    /// A dense array with elements of an exact type, as `[1, 2]`.
    DenseArray(&'static TypeConstraintDef),
    /// An integer, as the keyword of an enum's case.
    Enum(&'static EnumDef),
    /// A dialect's attribute, without its dialect and mnemonic.
    Stripped(ParametricRef),
    /// A type attribute, as its type; a dialect's type may lack its dialect and mnemonic.
    Type(&'static TypeConstraintDef),
    /// An array, as its elements with commas between, in square brackets or bare.
    List {
        /// The syntax of each element.
        element: &'static AttrConstraintDef,
        /// Whether there are brackets.
        brackets: bool,
    },
    /// A [`KeptText`](crate::parametric::KeptText), as its text.
    Kept,
    /// Through two functions.
    Custom {
        /// How the text may begin.
        starts: Starts,
        /// Reads the attribute.
        parse: &'static (dyn Fn(&mut Parser<'_>) -> Result<Attribute> + Sync),
        /// Writes the attribute.
        print: &'static (dyn Fn(&mut Printer, Attribute) + Sync),
    },
}

/// How MLIR keeps a property that it does not keep as an attribute. Its bytecode depends on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NativeStorage {
    /// As an integer or an enum. See [`AttrConstraintDef::native`].
    Integer,
    /// As a flag, which the op holds as [`UnitProp`](super::UnitProp) does.
    Unit,
}

/// A set of attributes, with their syntax in formats and the words that describe them in diagnostics.
#[derive(Clone, Copy)]
pub struct AttrConstraintDef {
    form: AttrForm,
    wording: Wording,
    pub(super) syntax: AttrSyntax,
    /// An over-approximation: the constraint accepts no attribute outside these kinds.
    pub(crate) possible: AttrClass,
    /// For a native property, what the op holds for an attribute that the generic form gives.
    pub(crate) native: Option<fn(Attribute) -> Option<Attribute>>,
    native_storage: Option<NativeStorage>,
    pub(crate) has_variables: bool,
}

impl AttrConstraintDef {
    /// A constraint whose summary and syntax follow from its form.
    pub const fn new(form: AttrForm) -> Self {
        let (possible, syntax) = match form {
            AttrForm::Class(class) => (class, AttrSyntax::Full),
            AttrForm::Typed(_) => (AttrClass::TYPED, AttrSyntax::Full),
            AttrForm::Predicate(_) | AttrForm::Is(_) | AttrForm::Base(_) | AttrForm::Instance(..) => {
                (AttrClass::ALL, AttrSyntax::Full)
            }
            AttrForm::Variable(_, bound) => (bound.possible, bound.syntax),
            AttrForm::HoldsType(_) => (AttrClass::TYPE, AttrSyntax::Full),
            AttrForm::Elements(_) => (AttrClass::ARRAY, AttrSyntax::Full),
            AttrForm::Range(..) | AttrForm::PowerOfTwo => (AttrClass::INTEGER, AttrSyntax::Full),
            AttrForm::Enum(def) => (AttrClass::INTEGER, AttrSyntax::Enum(def)),
            AttrForm::Strings(_) => (AttrClass::STRING, AttrSyntax::Full),
            AttrForm::Parametric(own) => (AttrClass::PARAMETRIC, AttrSyntax::Stripped(own)),
            AttrForm::AnyOf(mut parts) => {
                let mut possible = AttrClass::EMPTY;
                while let [part, rest @ ..] = parts {
                    possible = possible.or(part.possible);
                    parts = rest;
                }
                (possible, AttrSyntax::Full)
            }
            AttrForm::AllOf(mut parts) => {
                let syntax = if let [first, ..] = parts { first.syntax } else { AttrSyntax::Full };
                let mut possible = AttrClass::ALL;
                while let [part, rest @ ..] = parts {
                    possible = possible.and(part.possible);
                    parts = rest;
                }
                (possible, syntax)
            }
        };
        let has_variables = match form {
            AttrForm::AnyOf(parts) | AttrForm::AllOf(parts) | AttrForm::Instance(_, parts) => {
                any!(part in parts => part.has_variables)
            }
            _ => matches!(form, AttrForm::Variable(..)),
        };
        Self { form, wording: Wording::Composed, syntax, possible, native: None, native_storage: None, has_variables }
    }

    /// The same constraint with this summary.
    #[must_use]
    pub const fn described(self, summary: &'static str) -> Self {
        Self { wording: Wording::Text(summary), ..self }
    }

    /// The same constraint with a summary that is computed when needed.
    #[must_use]
    pub const fn described_by(self, summary: &'static (dyn Fn() -> String + Sync)) -> Self {
        Self { wording: Wording::Computed(summary), ..self }
    }

    /// The same constraint with this syntax.
    #[must_use]
    pub const fn spelled(self, syntax: AttrSyntax) -> Self {
        Self { syntax, ..self }
    }

    /// The same constraint, for a field that MLIR keeps as a native property and not as an attribute.
    ///
    /// Text then sets the field only through the op's format or between `<{` and `}>`, where `convert` turns what is
    /// given into what the op holds. An entry of that name in the attribute dictionary is a discardable attribute.
    #[must_use]
    pub const fn native(self, convert: fn(Attribute) -> Option<Attribute>) -> Self {
        Self { native: Some(convert), ..self }.stored_as(NativeStorage::Integer)
    }

    #[must_use]
    pub(super) const fn stored_as(self, storage: NativeStorage) -> Self {
        Self { native_storage: Some(storage), ..self }
    }

    /// How MLIR keeps a field with this constraint, if not as an attribute.
    pub const fn native_storage(&self) -> Option<NativeStorage> {
        self.native_storage
    }

    /// What an op holds for `given`, in a field with this constraint. Only a [native](Self::native) one converts it.
    pub fn convert(&self, given: Attribute) -> Attribute {
        self.native.and_then(|convert| convert(given)).unwrap_or(given)
    }

    /// The structure.
    pub const fn form(&self) -> AttrForm {
        self.form
    }

    /// How a format spells the attribute.
    pub const fn syntax(&self) -> AttrSyntax {
        self.syntax
    }

    /// Whether `attr` is in the set.
    pub fn accepts(&self, attr: Attribute) -> bool {
        match self.form {
            _ if self.has_variables => self.check(attr, &mut Bindings::default()).is_ok(),
            AttrForm::Class(class) => class.meets(AttrClass::of(attr)),
            AttrForm::Typed(constraint) => attr.ty().is_some_and(|ty| constraint.accepts(ty)),
            AttrForm::HoldsType(constraint) => attr.cast().is_some_and(|ty| constraint.accepts(ty)),
            AttrForm::Elements(element) => {
                matches!(attr.kind(), AttrKind::Array(items) if items.iter().all(|&item| element.accepts(item)))
            }
            AttrForm::Range(min, max) => attr.cast().is_some_and(|int| (min..=max).contains(&saturated(int))),
            AttrForm::PowerOfTwo => {
                attr.cast().and_then(|int: IntegerAttr| int.value().to_u64()).is_some_and(u64::is_power_of_two)
            }
            AttrForm::Enum(def) => def.value_in(attr).is_some() && attr.ty() == Some(Type::integer(def.width)),
            AttrForm::Strings(all) => attr.as_str().is_some_and(|text| all.contains(&text.as_str())),
            AttrForm::Parametric(own) => attr.params_of(own.def()).is_some(),
            AttrForm::AnyOf(parts) => parts.iter().any(|part| part.accepts(attr)),
            AttrForm::AllOf(parts) => parts.iter().all(|part| part.accepts(attr)),
            AttrForm::Predicate(test) => test(attr),
            AttrForm::Is(expected) => attr == expected,
            AttrForm::Base(name) => base::params_if_of(name, attr).is_some(),
            AttrForm::Instance(name, parts) => base::params_if_of(name, attr).is_some_and(|params| {
                params.len() == parts.len() && parts.iter().zip(params).all(|(part, &param)| part.accepts(param))
            }),
            AttrForm::Variable(_, bound) => bound.accepts(attr),
        }
    }

    /// Whether `attr` is the kind of attribute that holds the set's values, such as any integer for `I32Attr`.
    pub(crate) fn is_storage_kind(&self, attr: Attribute) -> bool {
        if let AttrSyntax::DenseArray(element) = self.syntax {
            return matches!(attr.kind(), AttrKind::DenseArray(array) if element.accepts(array.element()));
        }
        match self.form {
            AttrForm::AnyOf(_) => true,
            AttrForm::Typed(_) => attr.ty().is_some(),
            AttrForm::Enum(_) | AttrForm::Parametric(_) | AttrForm::Predicate(_) => self.accepts(attr),
            AttrForm::AllOf(parts) if matches!(self.syntax, AttrSyntax::Enum(_)) => {
                parts.iter().all(|part| part.accepts(attr))
            }
            AttrForm::AllOf(&[first, ..]) | AttrForm::Variable(_, first) => first.is_storage_kind(attr),
            _ => self.possible.meets(AttrClass::of(attr)),
        }
    }

    /// What follows "failed to satisfy constraint:" in a diagnostic.
    pub fn summary(&self) -> String {
        self.wording.or_else(|| match self.form {
            AttrForm::Enum(def) if def.separator.is_some() => def.name.to_owned(),
            AttrForm::Enum(def) => {
                let values = join(def.cases.iter().map(|case| case.value), ", ");
                format!("allowed {}-bit signless integer cases: {values}", def.width)
            }
            AttrForm::Strings(all) => format!("whose value is {}", all.join(", or ")),
            AttrForm::Parametric(own) => format!("#{own:?}"),
            AttrForm::AnyOf(parts) => join(parts.iter().map(|part| part.summary()), " or "),
            AttrForm::AllOf(parts) => join(parts.iter().map(|part| part.summary()), " "),
            AttrForm::Is(attr) => attr.to_string(),
            AttrForm::Base(name) => name.into(),
            AttrForm::Instance(name, parts) => format!("{name}<{}>", join(parts.iter().map(|it| it.summary()), ", ")),
            AttrForm::Variable(_, bound) => bound.summary(),
            _ => String::new(),
        })
    }

    /// The dialect's attribute of which all in the set are instances.
    pub fn parametric(&self) -> Option<&'static ParametricDef> {
        match self.form {
            AttrForm::Parametric(own) => Some(own.def()),
            AttrForm::AllOf(parts) => parts.iter().find_map(|part| part.parametric()),
            AttrForm::Variable(_, bound) => bound.parametric(),
            _ => None,
        }
    }

    /// The dialect and the name of the derived attribute or enum that this narrows. A plain enum has no dialect.
    pub(crate) const fn derived_name(&self) -> Option<(&'static str, &'static str)> {
        match self.form {
            AttrForm::Parametric(own) => Some((own.dialect, own.mnemonic)),
            AttrForm::Enum(def) => Some(("", def.name)),
            AttrForm::AllOf(&[first, ..]) | AttrForm::Variable(_, first) => first.derived_name(),
            _ => None,
        }
    }

    /// What `[]` stands for: an empty array, or an empty dense array of the right type.
    #[doc(hidden)]
    pub fn empty_list(&self) -> Attribute {
        let AttrSyntax::DenseArray(element) = self.syntax else { return Attribute::array(&[]) };
        let element = element.exact().unwrap_or(Type::I64);
        match element.int_width() {
            Some(1) => Attribute::dense_bool_array(&[]),
            Some(32) => Attribute::dense_i32_array(&[]),
            Some(64) => Attribute::dense_i64_array(&[]),
            _ => Attribute::dense_array(DenseArray::Other { element, len: 0, data: &[] }),
        }
    }

    /// Whether the integer `value` may be in the set, as far as a constant can tell.
    #[doc(hidden)]
    pub const fn admits_integer(&self, value: i128) -> bool {
        match self.form {
            AttrForm::Range(min, max) => min <= value && value <= max,
            AttrForm::PowerOfTwo => value.count_ones() == 1,
            AttrForm::AnyOf(parts) => any!(part in parts => part.admits_integer(value)),
            AttrForm::AllOf(parts) => !any!(part in parts => !part.admits_integer(value)),
            // A value of the wrong Rust type has its own error.
            _ => true,
        }
    }

    /// Whether the string `value` may be in the set, as far as a constant can tell.
    #[doc(hidden)]
    pub const fn admits_string(&self, value: &str) -> bool {
        match self.form {
            AttrForm::Strings(all) => any!(text in all => same_text(text, value)),
            AttrForm::AnyOf(parts) => any!(part in parts => part.admits_string(value)),
            AttrForm::AllOf(parts) => !any!(part in parts => !part.admits_string(value)),
            _ => true,
        }
    }
}

/// The value of an integer, or the nearest end of `i128` if it takes more than 64 bits.
fn saturated(int: IntegerAttr) -> i128 {
    let value = int.value();
    if int.ty().is_unsigned_integer() {
        value.to_u64().map_or(i128::MAX, i128::from)
    } else {
        value.to_i64().map_or(if value.is_negative() { i128::MIN } else { i128::MAX }, i128::from)
    }
}

impl fmt::Debug for AttrConstraintDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AttrConstraintDef").field(&self.summary()).finish()
    }
}

impl fmt::Debug for AttrForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AttrForm").finish_non_exhaustive()
    }
}

impl fmt::Debug for AttrSyntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AttrSyntax").finish_non_exhaustive()
    }
}
