//! Replacing each struct with its fields: one rule, and a pattern for each op on structs.

use opdef::convert::{Conversion, Target, TypeConverter, convert_types};
use opdef::prelude::*;

use crate::dialect::{PackOp, PickOp, RecordType};

/// Replaces each struct with its fields, in signatures, calls and loops too.
#[derive(Pass)]
#[pass(name = "pebble-flatten")]
pub(crate) struct Flatten;

impl Run for Flatten {
    fn run(&self, ir: &mut Ir, module: Op) -> Result<()> {
        let types = TypeConverter::new().parts_rule(|record: RecordType, types| {
            Some(record.fields.iter().flat_map(|&ty| types.parts(ty)).collect())
        });
        let target = Target::new().illegal_dialects(["pebble"]).others_legal_if(|ir, op| types.has_legal_types(ir, op));
        let mut patterns = Patterns::new();
        patterns.add(flatten_pack).add(flatten_pick).add(convert_types::<Op>);
        Conversion::new(&target, &patterns).types(&types).full(ir, module)
    }
}

fn flatten_pack(op: PackOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let parts = rw.converted_operands(op);
    rw.replace(op, parts)
}

fn flatten_pick(op: PickOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let types = rw.type_converter()?;
    let earlier = op.whole_type(rw).fields.into_iter().take(usize::try_from(op.index(rw)).ok()?);
    let start: usize = earlier.map(|ty| types.parts(ty).len()).sum();
    let end = start + types.parts(op.part_type(rw)).len();
    let whole = op.whole(rw);
    let parts = rw.converted_parts(whole);
    rw.replace(op, &parts[start..end])
}
