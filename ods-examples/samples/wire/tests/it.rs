//! Tests of the sample dialect.

use opdef::Driver;
use opdef::definition::Arity;
use opdef::dynamic::{DialectSpec, Matcher, OpSpec};
use opdef::prelude::*;
use opdef::types::RankedTensorType;
use wire::{BankedAttr, Delay, FormulaAttr, IntType, Operator, SliceOp, TreeOfGates, Wire};

fn driver() -> Driver {
    Driver::new().dialect(Wire)
}

#[test]
fn files() {
    opdef::testing::Suite::new("wire-opt", driver).check_folder("tests/mlir");
}

#[test]
fn examples_verify() {
    opdef::testing::check_examples(driver().into_context());
}

#[test]
fn a_type_that_is_built_gets_its_normal_form() {
    let terms = [2, 3].map(|term| Attribute::integer(Type::I64, term)).to_vec();
    let width = FormulaAttr { operator: Operator::Product, terms }.into();
    assert_eq!(Type::from(IntType { width }), Type::integer(6));
}

#[test]
fn an_accessor_sees_through_an_alias() -> Result<()> {
    let mut ir = Ir::new(driver().into_context());
    let source = "%x = unrealized_conversion_cast to !wire.alias<@a, !wire.alias<@b, i12>>
                  %y = wire.slice %x from 2 : !wire.alias<@a, !wire.alias<@b, i12>> to i3";
    let module = ir.parse(source, "a.mlir")?;
    let slice = module.children(&ir).find_map(|op| op.cast::<SliceOp>(&ir)).unwrap();
    assert_eq!(slice.input_type(&ir).width(), 12);
    Ok(())
}

#[test]
fn the_verifier_asks_the_encoding_of_a_tensor_that_was_built() -> Result<()> {
    let mut ir = Ir::new(driver().into_context());
    let module = ir.parse("%x = unrealized_conversion_cast to i1", "a.mlir")?;
    let result = module.children(&ir).next().unwrap().results(&ir)[0];
    ir.set_type(result, RankedTensorType::with_encoding(&[5], Type::I8, Some(BankedAttr { banks: 2 }.into())).into());
    assert!(module.verify(&ir).unwrap_err().message().ends_with("a known multiple of the 2 banks"));
    Ok(())
}

#[test]
fn a_trait_brings_its_interface_to_compiled_and_run_time_ops() -> Result<()> {
    let parity = OpSpec::new("parity").operand("input", Arity::Single, Matcher::any()).with_trait(TreeOfGates::DEF);
    let mut context = driver().into_context();
    context.load(DialectSpec::extending("wire").op(parity.with_format("$input attr-dict `:` type($input)")))?;
    let mut ir = Ir::new(context);
    let module = ir.parse("%x = wire.constant 0 : i20  %y = wire.ones %x : i20  wire.parity %x : i20", "a.mlir")?;
    let delays: Vec<_> = module.children(&ir).map(|op| op.cast::<dyn Delay>(&ir).map(|op| op.gates(&ir))).collect();
    assert_eq!(delays, [None, Some(5), Some(5)]);
    Ok(())
}
