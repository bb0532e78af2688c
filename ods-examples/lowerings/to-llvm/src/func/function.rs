//! `func.func`

use opdef::convert::TypeConverter;
use opdef::prelude::*;
use opdef_func::FuncOp;
use opdef_llvm as llvm;

use super::convention::{Convention, Conventions};
use super::signature::Signature;
use super::{EMIT_C_INTERFACE, c_interface};
use crate::blocks::{cast_to, convert_arguments};

const LINKAGE: &str = "llvm.linkage";
const VARIADIC: &str = "func.varargs";

/// Replaces `function` with an `llvm.func` of the same body, unless its signature cannot be lowered.
pub(crate) fn lower_function(
    ir: &mut Ir,
    function: FuncOp,
    types: &TypeConverter,
    conventions: &Conventions,
) -> Result<()> {
    let attrs = function.discardable_attrs(ir);
    let convention = conventions.of(ir, *function, function.sym_name(ir));
    let original = function.signature(ir);
    let Some(signature) = Signature::new(original.inputs(), original.results(), convention, types) else {
        return Ok(());
    };
    let mut ty = signature.function_type();
    ty.is_variadic = attrs.get(VARIADIC) == Some(Attribute::bool(true));
    // C can call a function of bare pointers as it is.
    let has_c_interface = attrs.contains(EMIT_C_INTERFACE) && convention == Convention::Descriptors;
    if has_c_interface && ty.is_variadic {
        return Err(function.error(ir, "is variadic, so it cannot have a C interface"));
    }

    let mut draft = llvm::FuncOp::build(function.sym_name(ir), ty)
        .sym_visibility_attr(function.sym_visibility_attr(ir))
        .arg_attrs_attr(signature.argument_attrs(ir, *function))
        .res_attrs_attr(signature.result_attrs(ir, *function))
        .no_inline(function.no_inline(ir))
        .with_attrs(attrs.without(LINKAGE).without(VARIADIC));
    if let Some(linkage) = attrs.get(LINKAGE) {
        draft = draft.with_attr("linkage", linkage);
    }
    let lowered = Builder::before(ir, function).create(draft);
    ir.move_blocks(function.body(ir), lowered.body(ir), None)?;
    if let Some(entry) = lowered.body(ir).entry(ir) {
        convert_entry(ir, entry, &signature)?;
        convert_unreachable(ir, lowered.body(ir), types);
    }
    if has_c_interface {
        c_interface::add(ir, lowered, &signature);
    }
    ir.erase_op(function)
}

/// Gives `entry` the arguments of the LLVM function. The users of the old ones get those through casts.
fn convert_entry(ir: &mut Ir, entry: Block, signature: &Signature) -> Result<()> {
    let originals = entry.arguments(ir).to_vec();
    let b = &mut Builder::new(ir, InsertPoint::Start(entry), Location::UNKNOWN);
    for (&original, parameter) in originals.iter().zip(&signature.parameters) {
        let location = original.location(b);
        let parts: Vec<Value> =
            parameter.part_types().into_iter().map(|ty| b.add_argument(entry, ty, location)).collect();
        let value = parameter.put_together(b.locate(location), &parts);
        let as_before = cast_to(b, value, original.ty(b));
        b.replace_all_uses(original, as_before);
    }
    ir.erase_arguments(entry, |index| index < originals.len())
}

/// Converts the arguments of the blocks that no branch would.
fn convert_unreachable(ir: &mut Ir, body: Region, types: &TypeConverter) {
    let unreachable: Vec<Block> = body.blocks(ir).skip(1).filter(|block| block.uses(ir).next().is_none()).collect();
    for block in unreachable {
        let location = body.parent(ir).map_or(Location::UNKNOWN, |function| function.location(ir));
        convert_arguments(&mut Builder::new(ir, InsertPoint::Start(block), location), block, types);
    }
}
