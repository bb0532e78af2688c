//! Bulk data goes with the last `Ir` that held it, and not before.
//!
//! The store is shared by the whole process, so each test has numbers of its own.

use std::panic::catch_unwind;
use std::sync::Arc;

use opdef::attributes::{AttrKind, DenseElementsAttr, Hold};
use opdef::builtin::ModuleOp;
use opdef::ir::Mapping;
use opdef::pass::Pipeline;
use opdef::prelude::*;
use opdef::types::RankedTensorType;
use opdef_arith::ConstantOp;

fn new_ir() -> Ir {
    Ir::new(opdef_opt::driver().into_context())
}

fn numbers(first: i64) -> Vec<i64> {
    (first..first + 100).collect()
}

fn dense(first: i64) -> DenseElementsAttr {
    DenseElementsAttr::from_i64s(Type::I64, &numbers(first)).unwrap()
}

fn constant_text(first: i64) -> String {
    format!("arith.constant dense<{:?}> : tensor<100xi64>", numbers(first))
}

fn store(ir: &mut Ir, attr: impl Into<Attribute>) -> ModuleOp {
    let module = ModuleOp::create(ir, Location::UNKNOWN);
    ir.set_attr(module, "test.data", attr);
    module
}

fn first_constant(ir: &Ir, root: Op) -> Attribute {
    root.walk(ir).find_map(|op| op.cast::<ConstantOp>(ir)).unwrap().value(ir)
}

/// The first element, or `None` if the data is freed.
fn read(attr: impl Into<Attribute>) -> Option<i64> {
    let dense: DenseElementsAttr = attr.into().cast().unwrap();
    catch_unwind(std::panic::AssertUnwindSafe(|| dense.values().unwrap().next().unwrap())).ok()
}

#[test]
fn a_constant_lives_until_the_last_ir_goes_and_is_revived_when_made_again() {
    let table = dense(1_000);
    let mut first = new_ir();
    let mut second = new_ir();
    store(&mut first, table);
    store(&mut second, Attribute::array(&[table.into()]));
    drop(first);
    assert_eq!(read(table), Some(1_000));
    drop(second);
    assert_eq!(read(table), None);
    assert_eq!(dense(1_000), table);
    assert_eq!(read(table), Some(1_000));
}

#[test]
#[should_panic = "freed with the last `Ir` that held it"]
fn freed_data_cannot_be_stored() {
    let table = dense(2_000);
    store(&mut new_ir(), table);
    store(&mut new_ir(), table);
}

#[test]
fn a_hold_outlives_the_ir() {
    let table = Hold::new(dense(3_000));
    store(&mut new_ir(), table.get());
    let attr = table.get();
    assert_eq!(read(attr), Some(3_000));
    drop(table);
    assert_eq!(read(attr), None);
}

#[test]
fn a_fresh_constant_survives_an_ir_that_has_an_equal_one() {
    let table = dense(4_000);
    new_ir().parse(format!("%0 = {}", constant_text(4_000)), "a").unwrap();
    std::thread::spawn(|| store(&mut new_ir(), dense(4_000))).join().unwrap();
    assert_eq!(read(table), Some(4_000));
}

#[test]
fn a_constant_made_on_one_thread_is_freed_by_another() {
    let table = std::thread::spawn(|| dense(5_000)).join().unwrap();
    store(&mut new_ir(), table);
    assert_eq!(read(table), None);
}

#[test]
fn erasing_a_module_frees_its_data_but_erasing_a_function_does_not() {
    for (first, wrapper) in [(6_000, "module"), (7_000, "module {} module")] {
        let mut ir = new_ir();
        let text = format!("{wrapper} {{ func.func @f() {{ %0 = {}  return }} }}", constant_text(first));
        let module = ir.parse(text, "a").unwrap();
        let table = first_constant(&ir, module);
        let function = module.walk(&ir).find(|op| op.is::<opdef_func::FuncOp>(&ir)).unwrap();
        ir.erase_op(function).unwrap();
        assert_eq!(read(table), Some(first));
        ir.erase_op(module).unwrap();
        assert_eq!(read(table), None);
        assert!(module.is_erased(&ir) && function.is_erased(&ir));
    }
}

#[test]
fn a_failed_parse_leaves_nothing() {
    let table = Hold::new(dense(8_000));
    let mut ir = new_ir();
    let before = format!("{ir:?}");
    ir.parse(format!("func.func @f() {{ %0 = {}  return }} oops", constant_text(8_000)), "a").unwrap_err();
    assert_eq!(format!("{ir:?}"), before);
    let attr = table.get();
    drop(table);
    assert_eq!(read(attr), None);
}

#[test]
fn what_is_folded_on_worker_threads_goes_with_the_ir() {
    let function = |n: i64| {
        let constant = constant_text(9_000 + n);
        format!(
            "func.func @f{n}() -> tensor<100xi64> {{\n%0 = {constant}\n%1 = arith.addi %0, %0 : tensor<100xi64>\nreturn %1 : tensor<100xi64> }}\n"
        )
    };
    let mut ir = new_ir();
    let module = ir.parse((0..800).map(function).collect::<String>(), "a").unwrap();
    Pipeline::parse_passes("func.func(canonicalize)", ir.context()).unwrap().run(&mut ir, module).unwrap();
    let last = first_constant(&ir, module.children(&ir).last().unwrap());
    assert_eq!(read(last), Some(2 * 9_799));
    drop(ir);
    assert_eq!(read(last), None);
}

#[test]
fn a_blob_goes_with_its_last_copy() {
    let text = r#"%0 = arith.constant dense_resource<blob> : tensor<1xi8>
        {-# dialect_resources: { builtin: { blob: "0x010000002A" } } #-}"#;
    let mut ir = new_ir();
    let module = ir.parse(text, "a").unwrap();
    let AttrKind::DenseResource { resource, .. } = first_constant(&ir, module).kind() else { panic!("a resource") };
    let blob = Arc::downgrade(&resource.blob().unwrap());

    let mut other = new_ir();
    let copy = other.import_op(&ir, module, InsertPoint::Detached, &mut Mapping::default()).unwrap();
    drop(ir);
    assert!(copy.display(&other).to_string().contains("0x010000002A"));
    drop(other);
    assert!(blob.upgrade().is_none());
}

#[test]
fn a_type_keeps_the_constant_in_it() {
    let ty = RankedTensorType::with_encoding(&[1], Type::I1, Some(dense(11_000).into()));
    store(&mut new_ir(), ty.encoding().unwrap());
    assert_eq!(read(ty.encoding().unwrap()), Some(11_000));
}

#[test]
fn compiled_patterns_keep_their_constants() {
    let text = format!(
        r#"pdl.pattern : benefit(1) {{
          %root = operation "builtin.unrealized_conversion_cast"
          rewrite %root {{
            %table = attribute = dense<{:?}> : tensor<100xi64>
            %type = type : tensor<100xi64>
            %new = operation "arith.constant" {{"value" = %table}} -> (%type : !pdl.type)
            erase %root
          }}
        }}"#,
        numbers(12_000)
    );
    let mut ir = new_ir();
    let module = ir.parse(text, "a").unwrap();
    let table = module.walk(&ir).find_map(|op| op.attr(&ir, "value")).unwrap();
    let patterns = opdef_pdl_interp::PdlPatterns::load(&ir, module).unwrap();
    drop(ir);
    assert_eq!(read(table), Some(12_000));
    drop(patterns);
    assert_eq!(read(table), None);
}

#[test]
fn rust_numbers_stand_only_for_their_own_types() {
    let ty = |element| RankedTensorType::new(&[3], element).shaped();
    let floats = DenseElementsAttr::from_values(ty(Type::F32), &[0.5f32, -2.0, 0.5]).unwrap();
    assert_eq!(floats.to_string(), "dense<[5.000000e-01, -2.000000e+00, 5.000000e-01]> : tensor<3xf32>");
    assert!(floats.values::<i32>().is_none() && floats.values::<f64>().is_none());
    assert!(DenseElementsAttr::from_values(ty(Type::I32), &[1i64, 2, 3]).is_none());
    assert!(DenseElementsAttr::from_values(ty(Type::I32), &[1i32, 2]).is_none());

    let splat = DenseElementsAttr::from_values(ty(Type::I1), &[true; 3]).unwrap();
    assert_eq!(splat.stored_values::<bool>().unwrap().len(), 1);
    assert!(splat.values::<bool>().unwrap().eq([true; 3]));
}
