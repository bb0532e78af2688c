//! What handles say once the ops that they name are erased.

use opdef::ir::InsertPoint;
use opdef::prelude::*;

const MODULE: &str = "module @inner {
  %a = unrealized_conversion_cast to i1
  %b = unrealized_conversion_cast %a : i1 to i8
  %c = unrealized_conversion_cast to i16
}";

fn parse() -> (Ir, Op, Vec<Op>) {
    let mut ir = Ir::new(Context::new());
    let module = ir.parse(MODULE, "a.mlir").unwrap();
    let casts = module.children(&ir).collect();
    (ir, module, casts)
}

#[test]
fn handles_into_a_freed_body_are_still_safe_to_read() {
    let (mut ir, module, casts) = parse();
    let (value, block) = (casts[0].results(&ir)[0], casts[0].block(&ir).unwrap());
    ir.erase_op(module).unwrap();

    assert_eq!(module.symbol_name(&ir), Some("inner".into()));
    assert!(block.is_erased(&ir) && casts.iter().all(|cast| cast.is_erased(&ir)));
    assert_eq!(casts[1].display(&ir).to_string(), "\"<<erased>>\"() : () -> ()\n");
    assert_eq!((value.defining_op(&ir), value.users(&ir).count()), (None, 0));
    assert!(ir.erase_op(casts[1]).unwrap_err().message().ends_with("was already erased"));
}

#[test]
fn a_recorded_change_keeps_the_erased_ops() {
    let (mut ir, module, casts) = parse();
    ir.record(|ir| ir.erase_op(module)).0.unwrap();
    assert_eq!(casts[1].result_types(&ir).collect::<Vec<_>>(), [Type::I8]);
}

#[test]
fn a_detached_op_outlives_the_body_that_it_came_from() {
    let (mut ir, module, casts) = parse();
    ir.move_op(casts[2], InsertPoint::Detached).unwrap();
    ir.erase_op(module).unwrap();
    assert!(!casts[2].is_erased(&ir));
    assert_eq!(casts[2].result_types(&ir).collect::<Vec<_>>(), [Type::I16]);
}
