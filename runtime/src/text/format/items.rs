//! How operands, types, regions, successors and attributes travel between a directive and its op.

use opdef_format::op::Subject;

use super::Plan;
use super::directive::Target;
use super::parsed::Parsed;
use super::shape::Sort;
use crate::affine::{AffineMap, IntegerSet};
use crate::attributes::{
    ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, ElementsAttr,
    FlatSymbolRefAttr, FloatAttr, IntegerAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
};
use crate::constraints::{AttrClass, AttrConstraint, Stores};
use crate::parametric::Flags;
use crate::syntax::OperandName;
use crate::{Attribute, Block, Dictionary, Ir, Location, Op, Region, Str, Type, Value};

/// What a parameter holds one or several of.
pub trait Item: Sized + 'static {
    type Printed;
    type List<'a>;
    const SORT: Sort;

    fn store(items: impl IntoIterator<Item = Self>, parsed: &mut Parsed<'_>, target: Target);
    fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self>;
    fn all_of_op(ir: &Ir, op: Op, target: Target) -> Self::List<'_>;
    fn first_of_op(ir: &Ir, op: Op, target: Target) -> Option<Self::Printed>;
}

/// The field of a target that the checks have found to have one.
pub(super) fn field(target: Target) -> usize {
    let Target::Field(field) = target else { unreachable!("only an attribute can be a dictionary or a constant") };
    field
}

macro_rules! pooled_items {
    ($($item:ty => $printed:ty, $sort:ident, $pool:ident, $read:ident;)*) => {$(
        impl Item for $item {
            type Printed = $printed;
            type List<'a> = &'a [$printed];
            const SORT: Sort = Sort::$sort;

            fn store(items: impl IntoIterator<Item = Self>, parsed: &mut Parsed<'_>, target: Target) {
                let start = parsed.$pool.len();
                parsed.$pool.extend(items);
                parsed.slot_mut(Subject::Field(field(target))).items = (start..parsed.$pool.len()).into();
            }

            fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self> {
                parsed.$pool[parsed.slot(Subject::Field(field(target))).items.range()].to_vec()
            }

            fn all_of_op(ir: &Ir, op: Op, target: Target) -> &[$printed] {
                op.$read(ir, field(target))
            }

            fn first_of_op(ir: &Ir, op: Op, target: Target) -> Option<$printed> {
                op.$read(ir, field(target)).first().copied()
            }
        }
    )*};
}

pooled_items! {
    OperandName => Value, Operand, operands, field_values;
    Region => Region, Region, regions, field_regions;
    Block => Block, Successor, successors, field_successors;
}

impl Item for Type {
    type Printed = Self;
    type List<'a> = Vec<Self>;
    const SORT: Sort = Sort::Type;

    fn store(items: impl IntoIterator<Item = Self>, parsed: &mut Parsed<'_>, target: Target) {
        let start = parsed.types.len();
        parsed.types.extend(items);
        parsed.slot_mut(Subject::Field(field(target))).types = (start..parsed.types.len()).into();
    }

    fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self> {
        parsed.types_of(Subject::Field(field(target))).to_vec()
    }

    fn all_of_op(ir: &Ir, op: Op, target: Target) -> Vec<Self> {
        op.field_types(ir, field(target)).collect()
    }

    fn first_of_op(ir: &Ir, op: Op, target: Target) -> Option<Self> {
        op.field_types(ir, field(target)).next()
    }
}

/// A Rust value that stands for an attribute in the parameters of a directive.
pub trait AttrItem: Sized + 'static {
    /// What it can stand for.
    const SORT: Sort;

    /// The value in `attr`.
    fn from_attr(attr: Attribute) -> Option<Self>;

    /// The attribute that holds the value.
    fn into_attr(self) -> Attribute;
}

impl<A: AttrItem> Item for A {
    type Printed = Self;
    type List<'a> = Vec<Self>;
    const SORT: Sort = <A as AttrItem>::SORT;

    fn store(items: impl IntoIterator<Item = Self>, parsed: &mut Parsed<'_>, target: Target) {
        for value in items.into_iter().map(Self::into_attr) {
            match target {
                Target::Field(field) => parsed.set_attr(field, value),
                _ => _ = parsed.state.set_attrs(value.cast().unwrap_or_default()),
            }
        }
    }

    fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self> {
        load_attr(parsed, target).and_then(Self::from_attr).into_iter().collect()
    }

    fn all_of_op(ir: &Ir, op: Op, target: Target) -> Vec<Self> {
        Self::first_of_op(ir, op, target).into_iter().collect()
    }

    fn first_of_op(ir: &Ir, op: Op, target: Target) -> Option<Self> {
        Self::from_attr(attr_of_op(ir, op, target)?)
    }
}

impl<E: AttrConstraint<Value = Self> + Stores<Self> + 'static> AttrItem for Flags<E> {
    const SORT: Sort = Sort::Derived(E::DEF, "Flags<..>");

    fn from_attr(attr: Attribute) -> Option<Self> {
        E::read(attr)
    }

    fn into_attr(self) -> Attribute {
        E::store(self)
    }
}

pub(super) fn load_attr(parsed: &Parsed<'_>, target: Target) -> Option<Attribute> {
    let state = &*parsed.state;
    let properties = state.name().property_names().iter().zip(&state.properties);
    match target {
        Target::Field(field) => parsed.attr(field).or_else(|| parsed.fields[field].default_value()),
        Target::PropDict => Some(Dictionary::new(properties.filter_map(|(&name, &it)| Some((name, it?)))).into()),
        Target::AttrDict => Some(Dictionary::new(state.attributes.iter().copied()).into()),
        Target::Constant(value) => value,
    }
}

pub(super) fn attr_of_op(ir: &Ir, op: Op, target: Target) -> Option<Attribute> {
    let name = op.name(ir);
    match target {
        Target::Field(field) => op.field_attr(ir, field).or_else(|| name.fields()[field].default_value()),
        Target::PropDict => Some(Plan::of(name).print.leftovers.prop_dict(ir, op).into()),
        Target::AttrDict => Some(Plan::of(name).print.leftovers.attr_dict(ir, op).into()),
        Target::Constant(value) => value,
    }
}

macro_rules! attribute_items {
    ($($view:ident: $class:ident,)*) => {$(
        impl AttrItem for $view {
            const SORT: Sort = Sort::Attr(AttrClass::$class, stringify!($view));

            fn from_attr(attr: Attribute) -> Option<Self> {
                attr.cast()
            }

            fn into_attr(self) -> Attribute {
                self.into()
            }
        }
    )*};
}

attribute_items! {
    Attribute: ALL,
    AffineMap: AFFINE_MAP,
    ArrayAttr: ARRAY,
    BoolAttr: BOOL,
    DenseBoolArrayAttr: DENSE_ARRAY,
    DenseElementsAttr: ELEMENTS,
    DenseI32ArrayAttr: DENSE_I32_ARRAY,
    DenseI64ArrayAttr: DENSE_I64_ARRAY,
    Dictionary: DICTIONARY,
    ElementsAttr: ELEMENTS,
    FlatSymbolRefAttr: FLAT_SYMBOL_REF,
    FloatAttr: FLOAT,
    IntegerAttr: INTEGER,
    IntegerSet: INTEGER_SET,
    Location: LOCATION,
    Str: STRING,
    StridedLayoutAttr: STRIDED_LAYOUT,
    StringAttr: STRING,
    SymbolRefAttr: SYMBOL_REF,
    TypeAttr: TYPE,
    UnitAttr: UNIT,
}
