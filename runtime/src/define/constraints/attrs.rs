//! Constraints on the simple builtin attributes, and the ways to combine attribute constraints.

use super::declare::{attr_constraints, base_constraints, constraint_type};
use super::{
    AnyType, AttrClass, AttrConstraint, AttrConstraintDef, AttrForm, AttrSyntax, NoneType, Stores, TypeConstraint,
};
use crate::affine::{AffineMap, IntegerSet};
use crate::attributes::{
    AffineMapAttr, FlatSymbolRefAttr, IntegerSetAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
};
use crate::{AttrView, Attribute, Dictionary, Location, Str, Type, TypeView};

pub(super) const fn class(class: AttrClass) -> AttrConstraintDef {
    AttrConstraintDef::new(AttrForm::Class(class))
}

pub(super) const fn all_of(parts: &'static [&'static AttrConstraintDef]) -> AttrConstraintDef {
    AttrConstraintDef::new(AttrForm::AllOf(parts))
}

pub(super) const fn such_that(test: &'static (dyn Fn(Attribute) -> bool + Sync)) -> AttrConstraintDef {
    AttrConstraintDef::new(AttrForm::Predicate(test))
}

pub(super) const fn typed<T: TypeConstraint>() -> AttrConstraintDef {
    AttrConstraintDef::new(AttrForm::Typed(T::DEF))
}

/// `parts` without the places at its end that were left at `()`.
pub(super) const fn given(mut parts: &'static [&'static AttrConstraintDef]) -> &'static [&'static AttrConstraintDef] {
    while let [rest @ .., last] = parts
        && matches!(last.form(), AttrForm::AllOf([]))
    {
        parts = rest;
    }
    parts
}

constraint_type! {
    /// Any attribute.
    AnyAttr<>[]
}

impl AttrConstraint for AnyAttr {
    type Value = Attribute;
    const DEF: &'static AttrConstraintDef = &class(AttrClass::ALL).described("any attribute");

    fn read(attr: Attribute) -> Option<Attribute> {
        Some(attr)
    }

    fn placeholder() -> Attribute {
        Attribute::unit()
    }
}

impl<T: Into<Attribute>> Stores<T> for AnyAttr {
    fn store(value: T) -> Attribute {
        value.into()
    }
}

constraint_type! {
    /// A string.
    StrAttr<>[]
}

constraint_type! {
    /// `{name = value}`
    DictionaryAttr<>[]
}

constraint_type! {
    /// `loc(..)`
    LocationAttr<>[]
}

constraint_type! {
    /// A flag that is stored even when it is off: as a unit attribute, or else as `false`. Most ops want a `Flag`.
    UnitProp<>[]
}

base_constraints! {
    UnitProp = class(AttrClass::UNIT.or(AttrClass::BOOL)).described("unit property")
        .stored_as(super::NativeStorage::Unit),
        read bool = |attr| attr.cast().map(super::BoolAttr::value).or(attr.is::<UnitAttr>().then_some(true)), or false,
        store bool = |is_on| if is_on { Attribute::unit() } else { Attribute::bool(false) };
    () = all_of(&[]), read () = |_| Some(()), or ();
    UnitAttr = class(AttrClass::UNIT).described("unit attribute"),
        read () = |attr| if attr.is::<UnitAttr>() { Some(()) } else { None }, or (),
        store () = |()| Attribute::unit();
    StrAttr = class(AttrClass::STRING).described("string attribute").spelled(AttrSyntax::OfType(NoneType::DEF)),
        read Str = Attribute::cast, or Str::EMPTY,
        store &str = Attribute::string, store String = Attribute::string, store Str = Attribute::string,
        store StringAttr = Attribute::from;
    DictionaryAttr = class(AttrClass::DICTIONARY).described("dictionary of named attribute values"),
        read Dictionary = Attribute::cast, or Dictionary::empty(),
        store Dictionary = Attribute::from;
    LocationAttr = class(AttrClass::LOCATION).described("location attribute"),
        read Location = Attribute::cast, or Location::UNKNOWN,
        store Location = Attribute::from;
    AffineMapAttr = class(AttrClass::AFFINE_MAP).described("AffineMap attribute"),
        read AffineMap = Attribute::cast, or AttrView::placeholder(),
        store AffineMap = Attribute::from;
    IntegerSetAttr = class(AttrClass::INTEGER_SET).described("IntegerSet attribute"),
        read IntegerSet = Attribute::cast, or AttrView::placeholder(),
        store IntegerSet = Attribute::from;
    StridedLayoutAttr = class(AttrClass::STRIDED_LAYOUT).described("strided layout attribute"),
        read StridedLayoutAttr = Attribute::cast, or AttrView::placeholder(),
        store StridedLayoutAttr = Attribute::from;
    SymbolRefAttr = class(AttrClass::SYMBOL_REF).described("symbol reference attribute"),
        read SymbolRefAttr = Attribute::cast, or AttrView::placeholder(),
        store &str = Attribute::symbol_ref, store Str = Attribute::symbol_ref,
        store SymbolRefAttr = Attribute::from, store FlatSymbolRefAttr = Attribute::from;
    FlatSymbolRefAttr = class(AttrClass::FLAT_SYMBOL_REF).described("flat symbol reference attribute"),
        read Str = |attr| attr.cast().map(FlatSymbolRefAttr::name), or Str::EMPTY,
        store &str = Attribute::symbol_ref, store Str = Attribute::symbol_ref,
        store FlatSymbolRefAttr = Attribute::from;
    TypeAttr = TypeAttrOf::<AnyType>::DEF.described("any type attribute"),
        read Type = Attribute::cast, or Type::NONE,
        store Type = Attribute::from;
}

attr_constraints! {
    /// What meets at least one of up to eight constraints. Nest it for more.
    AnyAttrOf<
        A: AttrConstraint, B: AttrConstraint, C: AttrConstraint = (), D: AttrConstraint = (),
        E: AttrConstraint = (), F: AttrConstraint = (), G: AttrConstraint = (), H: AttrConstraint = ()
    > -> AnyAttr = AttrConstraintDef::new(AttrForm::AnyOf(
        given(&[A::DEF, B::DEF, C::DEF, D::DEF, E::DEF, F::DEF, G::DEF, H::DEF])
    ));
    /// An attribute that has a type.
    TypedAttr -> AnyAttr = typed::<AnyType>().described("TypedAttr instance");
    /// A string that formats spell as `@name`.
    SymbolNameAttr -> StrAttr = StrAttr::DEF.spelled(AttrSyntax::SymbolName);
    /// A string whose type meets `T`.
    TypedStrAttr<T: TypeConstraint> -> StrAttr = all_of(&[StrAttr::DEF, &typed::<T>()])
        .described_by(&|| format!("string attribute of {}", T::DEF.summary()))
        .spelled(AttrSyntax::OfType(T::DEF));
}

constraint_type! {
    /// A type that meets `T`, as an attribute.
    TypeAttrOf<T>[]
}

impl<T: TypeConstraint> AttrConstraint for TypeAttrOf<T> {
    type Value = T::View;
    const DEF: &'static AttrConstraintDef = &AttrConstraintDef::new(AttrForm::HoldsType(T::DEF))
        .described_by(&|| format!("type attribute of {}", T::DEF.summary()));

    fn read(attr: Attribute) -> Option<T::View> {
        T::DEF.look_through(attr.cast()?).cast()
    }

    fn placeholder() -> T::View {
        TypeView::placeholder()
    }
}

impl<T, V: Into<Type>> Stores<V> for TypeAttrOf<T> {
    fn store(value: V) -> Attribute {
        value.into().into()
    }
}
