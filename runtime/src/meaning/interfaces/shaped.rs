//! Ops on tensors and memrefs: views, slices and ops that write into a destination.

use std::ops::Range;

use super::Mixed;
use crate::attributes::DenseI64ArrayAttr;
use crate::types::{BaseMemRefType, DYNAMIC, ShapedType, TensorType};
use crate::{Attribute, Ir, Op, Result, Value, interface};

/// An op whose result shows the same buffer as one of its operands.
#[interface]
pub trait ViewLike {
    /// The buffer that is viewed. By default the first operand.
    fn view_source(&self, ir: &Ir) -> Value {
        self.as_op().operands(ir).first().copied().unwrap_or(Value::PLACEHOLDER)
    }

    /// The view. By default the first result.
    fn view_result(&self, ir: &Ir) -> Value {
        self.as_op().results(ir).first().copied().unwrap_or(Value::PLACEHOLDER)
    }
}

/// An op that gives the size of one dimension of a tensor or a memref.
#[interface]
pub trait ShapedDim {
    /// The shaped value and the number of the dimension. By default the first two operands.
    fn source_and_dimension(&self, ir: &Ir) -> [Value; 2] {
        self.as_op().operands(ir).first_chunk().copied().unwrap_or([Value::PLACEHOLDER; 2])
    }
}

/// An op that computes into given destinations. It writes to a memref, and returns an updated copy of a tensor.
#[interface(verify_regions = verify_destinations)]
pub trait DestinationStyle {
    /// The positions of the destinations among the operands.
    fn destination_range(&self, ir: &Ir) -> Range<usize>;

    /// The destinations.
    fn destinations<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.as_op().operands(ir).get(self.destination_range(ir)).unwrap_or_default()
    }

    /// The destination that `result` is an updated copy of.
    fn tied_destination(&self, ir: &Ir, result: Value) -> Option<Value> {
        let index = self.as_op().results(ir).iter().position(|&own| own == result)?;
        self.destinations(ir).get(index).copied()
    }
}

fn verify_destinations(ir: &Ir, op: Op) -> Result<()> {
    let Some(own) = op.cast::<dyn DestinationStyle>(ir) else { return Ok(()) };
    let destinations = own.destination_range(ir).zip(ir.types_of(own.destinations(ir)));
    if let Some((index, _)) = destinations.clone().find(|(_, ty)| !ty.is::<TensorType>() && !ty.is::<BaseMemRefType>())
    {
        return Err(op.error(ir, format_args!("expected that operand #{index} is a tensor or a memref")));
    }
    let tensors = destinations.filter(|(_, ty)| ty.is::<TensorType>());
    let results = op.result_types(ir).filter(|ty| ty.is::<TensorType>());
    let found = results.clone().count();
    let needed = tensors.clone().count();
    if found != needed {
        let message = format!(
            "expected the number of tensor results ({found}) to be equal to the number of output tensors ({needed})"
        );
        return Err(op.error(ir, message));
    }
    let Some(((index, ty), result)) = tensors.zip(results).find(|&((_, ty), result)| ty != result) else {
        return Ok(());
    };
    let message =
        format!("expected type of operand #{index} ('{ty}') to match type of corresponding result ('{result}')");
    Err(op.error(ir, message))
}

/// The three lists of a slice: the word for an entry, the operand field and the attribute field.
const LISTS: [[&str; 3]; 3] = [
    ["offset", "offsets", "static_offsets"],
    ["size", "sizes", "static_sizes"],
    ["stride", "strides", "static_strides"],
];

/// An op that selects a slice with an offset, a size and a stride for each dimension.
///
/// It has the variadic operands `offsets`, `sizes` and `strides`, and the `i64` arrays `static_offsets`,
/// `static_sizes` and `static_strides`, in which [`DYNAMIC`] stands for the next operand.
#[interface(verify = verify_slice)]
pub trait OffsetSizeAndStride {
    /// How many offsets, sizes and strides there must be. By default the rank of the first operand, for each.
    fn slice_ranks(&self, ir: &Ir) -> [usize; 3] {
        [self.as_op().operand_types(ir).next().and_then(|ty| ty.cast::<ShapedType>()?.rank()).unwrap_or(0); 3]
    }

    /// The offsets.
    fn mixed_offsets(&self, ir: &Ir) -> Vec<Mixed> {
        mixed(ir, self.as_op(), LISTS[0])
    }

    /// The sizes.
    fn mixed_sizes(&self, ir: &Ir) -> Vec<Mixed> {
        mixed(ir, self.as_op(), LISTS[1])
    }

    /// The strides.
    fn mixed_strides(&self, ir: &Ir) -> Vec<Mixed> {
        mixed(ir, self.as_op(), LISTS[2])
    }
}

fn parts<'a>(ir: &'a Ir, op: Op, [_, operands, attr]: [&str; 3]) -> (&'static [i64], &'a [Value]) {
    let statics = op.attr(ir, attr).and_then(Attribute::cast).map_or(&[][..], DenseI64ArrayAttr::values);
    (statics, op.name(ir).field_index(operands).map_or(&[], |field| op.field_values(ir, field)))
}

fn mixed(ir: &Ir, op: Op, list: [&str; 3]) -> Vec<Mixed> {
    let (statics, values) = parts(ir, op, list);
    Mixed::join(statics, values).collect()
}

fn verify_slice(ir: &Ir, op: Op) -> Result<()> {
    let Some(ranks) = op.cast::<dyn OffsetSizeAndStride>(ir).map(|slice| slice.slice_ranks(ir)) else { return Ok(()) };
    let lists = LISTS.map(|list| parts(ir, op, list));
    for index in [1, 2, 0] {
        let [_, operands, attr] = LISTS[index];
        let (statics, values) = lists[index];
        let found = values.len();
        let needed = statics.iter().filter(|&&entry| entry == DYNAMIC).count();
        if found != needed {
            let message = format!(
                "expected the number of '{operands}' to match the number of dynamic entries in '{attr}' ({found} vs {needed})"
            );
            return Err(op.plain_error(ir, message));
        }
    }
    let lengths = lists.map(|(statics, _)| statics.len());
    // A single offset may stand for the whole slice.
    for index in usize::from(lengths[0] == 1 && ranks[0] == 1)..2 {
        let first = LISTS[index][1];
        let second = LISTS[index + 1][1];
        let a = lengths[index];
        let b = lengths[index + 1];
        if a != b {
            let message = format!(
                "expected mixed {first} rank to match mixed {second} rank ({a} vs {b}) so the rank of the result type is \
                 well-formed."
            );
            return Err(op.plain_error(ir, message));
        }
    }
    for (([noun, ..], (statics, values)), rank) in LISTS.into_iter().zip(lists).zip(ranks) {
        Mixed::verify_list(ir, op, noun, rank, statics, values)?;
    }
    for ([_, name, _], (statics, _)) in LISTS.into_iter().zip(lists).take(2) {
        if let Some(entry) = statics.iter().find(|&&entry| entry < 0 && entry != DYNAMIC) {
            return Err(op.plain_error(ir, format_args!("expected {name} to be non-negative, but got {entry}")));
        }
    }
    Ok(())
}
