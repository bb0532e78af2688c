//! The order and the form in which an op's inherent attributes are stored, which follow from its definition.
//!
//! The file has no names for them. MLIR's generated code writes those that are attributes in the order of their names,
//! then the native ones in the order of the definition, and then the segment sizes.

use opdef::constraints::{AttrConstraintDef, NativeStorage};
use opdef::definition::{Arity, Constraint, FieldDef, Kind};
use opdef::{Context, OpName};

use crate::Bytecode;
use crate::format::since;

pub(crate) struct Layout {
    /// What the op's entry of properties has, in order.
    pub(crate) by_position: Vec<Property>,
    /// The positions in `OpName::property_names` of those that are in the op's dictionary instead.
    pub(crate) by_name: Vec<usize>,
}

/// One stored item.
#[derive(Clone, Copy)]
pub(crate) struct Property {
    /// The position in `OpName::property_names`.
    pub(crate) index: usize,
    pub(crate) form: Form,
}

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Required,
    Optional,
    Integer(&'static AttrConstraintDef),
    Unit,
    /// With the number of segments.
    Segments(usize),
}

/// The name of each kind of segment sizes, and the name by which version 5 sorts it among the attributes.
const SEGMENTS: [(Kind, &str, &str); 2] = [
    (Kind::Operand, "operandSegmentSizes", "operand_segment_sizes"),
    (Kind::Result, "resultSegmentSizes", "result_segment_sizes"),
];

impl Layout {
    /// How a file of `version` stores the inherent attributes of `op`.
    pub(crate) fn new(context: &Context, op: OpName, version: u64) -> Self {
        let hooks = context.dialect_interface::<dyn Bytecode>(op.dialect());
        let named = hooks.map(|hooks| hooks.attrs_stored_by_name(op)).unwrap_or_default();
        let is_named = |index: usize| op.is_like_irdl() || named.contains(&op.property_names()[index].as_str());
        let mut by_position = in_order(op, version);
        by_position.retain(|property| !is_named(property.index));
        Self { by_position, by_name: (0..op.property_names().len()).filter(|&index| is_named(index)).collect() }
    }
}

fn in_order(op: OpName, version: u64) -> Vec<Property> {
    let fields = |kind| op.fields().iter().filter(move |field| field.kind == kind);
    let mut sorted = Vec::new();
    let mut native = Vec::new();
    for (index, field) in fields(Kind::Attr).enumerate() {
        match form_of(field) {
            form @ (Form::Required | Form::Optional) => sorted.push((field.name, Property { index, form })),
            form => native.push(Property { index, form }),
        }
    }
    let declared = fields(Kind::Attr).count();
    for (kind, name, earlier_name) in SEGMENTS {
        let Some(index) = op.property_index(name).filter(|&index| index >= declared) else { continue };
        if version >= since::NATIVE_SEGMENT_SIZES {
            native.push(Property { index, form: Form::Segments(fields(kind).count()) });
        } else {
            sorted.push((earlier_name, Property { index, form: Form::Required }));
        }
    }
    sorted.sort_by_key(|&(name, _)| name);
    sorted.into_iter().map(|(_, property)| property).chain(native).collect()
}

fn form_of(field: &FieldDef) -> Form {
    match field.constraint {
        Constraint::Attr(constraint) if let Some(storage) = constraint.native_storage() => match storage {
            NativeStorage::Unit => Form::Unit,
            _ => Form::Integer(constraint),
        },
        _ if field.arity == Arity::Single => Form::Required,
        _ => Form::Optional,
    }
}
