//! Converting the types of an op that otherwise stays the same.

use std::iter::repeat_n;

use crate::attributes::ArrayAttr;
use crate::definition::{Arity, Kind, segment_sizes};
use crate::interfaces::{Call, Callable, FunctionLike};
use crate::ir::OpState;
use crate::rewrite::{Rewriter, Root, TypeConverter};
use crate::{Attribute, Ir, Op, Type, Value};

/// A pattern that converts the types of an op's operands, results and block arguments, and a function's signature.
///
/// It suits ops that only forward values, such as functions, calls, branches and loops:
/// `patterns.add(convert_types::<CallOp>)`. With [`Op`] as the root it serves every op that is not legal.
///
/// A value that becomes several, or none, must be in a variadic field, or else the pattern does not apply. Each part
/// of an argument or a result keeps the attributes of the whole.
pub fn convert_types<R: Root>(op: R, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let op = op.into_op();
    let types = rewriter.type_converter()?;
    if types.has_legal_types(rewriter, op) || !fields_can_hold_parts(rewriter, op, types) {
        return None;
    }
    if let Some(function) = op.cast::<dyn FunctionLike>(rewriter) {
        let signature = function.signature(rewriter);
        repeat_attrs(rewriter, op, types, [signature.inputs(), signature.results()]);
        function.set_signature(rewriter, types.convert_signature(signature));
    } else if let Some(call) = op.cast::<dyn Call>(rewriter) {
        let inputs: Vec<Type> = rewriter.types_of(call.call_arguments(rewriter)).collect();
        let results: Vec<Type> = op.result_types(rewriter).collect();
        repeat_attrs(rewriter, op, types, [&inputs, &results]);
    }
    for region in op.regions(rewriter).to_vec() {
        rewriter.convert_arguments(region);
    }
    let operands = op.operands(rewriter).to_vec();
    let parts: Vec<Vec<Value>> = operands.into_iter().map(|operand| rewriter.converted_parts(operand)).collect();
    if !parts.is_empty() {
        rewriter.splice_operands(op, &parts);
    }
    if op.result_types(rewriter).all(|ty| types.is_legal(ty)) {
        return Some(());
    }
    let state = with_converted_results(rewriter, op, types);
    let new = rewriter.create_from(state);
    rewriter.move_regions(op, new)?;
    rewriter.replace(op, new)
}

/// How many values the operands or results of a field become.
fn count_parts(ir: &Ir, op: Op, field: usize, types: &TypeConverter) -> usize {
    ir.types_of(op.field_values(ir, field)).map(|ty| types.parts(ty).len()).sum()
}

fn fields_can_hold_parts(ir: &Ir, op: Op, types: &TypeConverter) -> bool {
    op.name(ir).fields().iter().enumerate().all(|(field, def)| match def.arity {
        _ if op.field_values(ir, field).is_empty() => true,
        Arity::Single => count_parts(ir, op, field, types) == 1,
        Arity::Optional => count_parts(ir, op, field, types) <= 1,
        _ => true,
    })
}

/// Repeats the attributes of each argument and result of a function or a call, once for each of its parts.
fn repeat_attrs(ir: &mut Ir, op: Op, types: &TypeConverter, signature: [&[Type]; 2]) {
    for (name, wholes) in ["arg_attrs", "res_attrs"].into_iter().zip(signature) {
        let Some(list) = op.attr(ir, name).and_then(Attribute::cast::<ArrayAttr>) else { continue };
        let entries = list.elements().iter().zip(wholes);
        let repeated: Vec<Attribute> =
            entries.flat_map(|(&attrs, &ty)| repeat_n(attrs, types.parts(ty).len())).collect();
        ir.set_attr(op, name, Attribute::array(&repeated));
    }
}

fn with_converted_results(ir: &Ir, op: Op, types: &TypeConverter) -> OpState {
    let mut state = OpState::like(ir, op);
    state.set_result_types(op.result_types(ir).flat_map(|ty| types.parts(ty)));
    if let Some(index) = op.name(ir).layout().group(Kind::Result).segments {
        let fields = op.name(ir).fields().iter().enumerate().filter(|(_, def)| def.is(Kind::Result));
        state.properties[index] = Some(segment_sizes(fields.map(|(field, _)| count_parts(ir, op, field, types))));
    }
    state
}
