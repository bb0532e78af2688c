//! How operands, types, regions, successors and attributes travel between a directive and its op.

use std::ops::Deref;

use opdef_format::op::{Subject, Target};
use smallvec::SmallVec;

use super::Plan;
use super::parsed::Parsed;
use super::shape::Sort;
use crate::affine::{AffineMap, IntegerSet};
use crate::attributes::{
    ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, ElementsAttr,
    FlatSymbolRefAttr, FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
};
use crate::constraints::AttrClass;
use crate::syntax::OperandName;
use crate::{Attribute, Block, Dictionary, Ir, Op, Region, Str, Type, Value};

/// What a parameter holds one or several of.
pub trait Item: Copy + 'static {
    type Printed: Copy;
    type List<'a>: Deref<Target = [Self::Printed]>;
    const SORT: Sort;

    fn store(items: &[Self], parsed: &mut Parsed<'_>, target: Target);
    fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self>;
    fn of_op(ir: &Ir, op: Op, target: Target) -> Self::List<'_>;
}

/// The field of a target that the checks have found to have one.
pub(super) fn field(target: Target) -> usize {
    target.field().expect("only a dictionary has no field")
}

macro_rules! pooled_items {
    ($($item:ty => $printed:ty, $sort:ident, $pool:ident, $read:ident;)*) => {$(
        impl Item for $item {
            type Printed = $printed;
            type List<'a> = &'a [$printed];
            const SORT: Sort = Sort::$sort;

            fn store(items: &[Self], parsed: &mut Parsed<'_>, target: Target) {
                let start = parsed.$pool.len();
                parsed.$pool.extend_from_slice(items);
                parsed.slot_mut(Subject::Field(field(target))).items = (start..start + items.len()).into();
            }

            fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self> {
                parsed.$pool[parsed.slot(Subject::Field(field(target))).items.range()].to_vec()
            }

            fn of_op(ir: &Ir, op: Op, target: Target) -> &[$printed] {
                op.$read(ir, field(target))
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

    fn store(items: &[Self], parsed: &mut Parsed<'_>, target: Target) {
        parsed.set_types(Subject::Field(field(target)), items);
    }

    fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self> {
        parsed.types_of(Subject::Field(field(target))).to_vec()
    }

    fn of_op(ir: &Ir, op: Op, target: Target) -> Vec<Self> {
        op.field_types(ir, field(target)).collect()
    }
}

fn store_attr(value: Attribute, parsed: &mut Parsed<'_>, target: Target) {
    match target {
        Target::Field(field) => parsed.set_attr(field, value),
        _ => _ = parsed.state.set_attrs(value.cast().unwrap_or_default()),
    }
}

pub(super) fn load_attr(parsed: &Parsed<'_>, target: Target) -> Option<Attribute> {
    let state = &*parsed.state;
    let properties = state.name().property_names().iter().zip(&state.properties);
    match target {
        Target::Field(field) => parsed.attr(field).or_else(|| parsed.fields[field].default_value()),
        Target::PropDict => Some(Dictionary::new(properties.filter_map(|(&name, &it)| Some((name, it?)))).into()),
        _ => Some(Dictionary::new(state.attributes.iter().copied()).into()),
    }
}

pub(super) fn attr_of_op(ir: &Ir, op: Op, target: Target) -> Option<Attribute> {
    let name = op.name(ir);
    match target {
        Target::Field(field) => op.field_attr(ir, field).or_else(|| name.fields()[field].default_value()),
        Target::PropDict => Some(Plan::of(name).print.leftovers.prop_dict(ir, op).into()),
        _ => Some(Plan::of(name).print.leftovers.attr_dict(ir, op).into()),
    }
}

macro_rules! attribute_items {
    ($($view:ident: $class:ident,)*) => {$(
        impl Item for $view {
            type Printed = Self;
            type List<'a> = SmallVec<[Self; 1]>;
            const SORT: Sort = Sort::Attr(AttrClass::$class, stringify!($view));

            fn store(items: &[Self], parsed: &mut Parsed<'_>, target: Target) {
                items.iter().for_each(|&value| store_attr(value.into(), parsed, target));
            }

            fn load(parsed: &Parsed<'_>, target: Target) -> Vec<Self> {
                load_attr(parsed, target).and_then(Attribute::cast).into_iter().collect()
            }

            fn of_op(ir: &Ir, op: Op, target: Target) -> SmallVec<[Self; 1]> {
                attr_of_op(ir, op, target).and_then(Attribute::cast).into_iter().collect()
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
    Str: STRING,
    StringAttr: STRING,
    SymbolRefAttr: SYMBOL_REF,
    TypeAttr: TYPE,
    UnitAttr: UNIT,
}
