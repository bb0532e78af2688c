//! Printing a part of the IR, leaving data out, and constants in the forms that bindings pass.

use opdef::attributes::DenseElementsAttr;
use opdef::pass::Pipeline;
use opdef::syntax::{Parser, PrintOptions};
use opdef::types::{RankedTensorType, UnrankedTensorType};
use opdef::{Attribute, Context, Ir, Op, Type};

fn attr(text: &str) -> Attribute {
    Parser::new(&Context::new(), text.as_bytes(), "test".into()).attribute().unwrap()
}

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(Context::new());
    let module = ir.parse(text, "test").unwrap();
    (ir, module)
}

#[test]
fn prints_a_block_and_the_name_of_a_value() {
    let (ir, module) = parse("%x, %y = unrealized_conversion_cast to i1, i2");
    let block = module.regions(&ir)[0].entry(&ir).unwrap();
    assert_eq!(module.display(&ir).block(block), "^bb0:\n  %0:2 = unrealized_conversion_cast to i1, i2\n");
    assert_eq!(module.display(&ir).value_names()(block.first_op(&ir).unwrap().results(&ir)[1]), "%0#1");
}

#[test]
fn elides_large_constants_beside_aliases_too() {
    let (ir, module) = parse(
        "module attributes {a.a = [affine_map<() -> ()>, dense<[1, 2, 3]> : tensor<3xi8>], a.b = dense<1> : tensor<3xi8>} {}",
    );
    let text = |most| module.display(&ir).with(PrintOptions::new().elide_elements_above(Some(most))).to_string();
    assert!(text(2).contains("[#map, dense_resource<__elided__> : tensor<3xi8>], a.b = dense<1>"));
    assert!(text(3).contains("dense<[1, 2, 3]>"));
}

#[test]
fn constants_from_bytes_equal_those_from_text() {
    assert_eq!(Attribute::dense_array_from_bytes(Type::I16, &[1, 0, 255, 255]), Some(attr("array<i16: 1, -1>")));
    assert_eq!(Attribute::dense_array_from_bytes(Type::I32, &[2, 0, 0, 0]), Some(attr("array<i32: 2>")));
    assert_eq!(Attribute::dense_array_from_bytes(Type::I32, &[2]), None);
    for text in
        ["dense<true> : tensor<9xi1>", "dense<[true, false, true]> : tensor<3xi1>", "dense<[1, 2]> : tensor<2xi7>"]
    {
        let dense: DenseElementsAttr = attr(text).cast().unwrap();
        assert_eq!(DenseElementsAttr::from_raw_data(dense.ty(), dense.raw_data().unwrap().to_vec()), Some(dense));
    }
}

#[test]
fn checks_what_is_built() {
    let values = attr("dense<7> : tensor<1xi8>").cast().unwrap();
    let indices = attr("dense<2> : tensor<1x1xi64>").cast().unwrap();
    let sparse = |size| Attribute::sparse(RankedTensorType::new(&[size], Type::I8).into(), indices, values);
    assert_eq!(sparse(3), Ok(attr("sparse<2, 7> : tensor<3xi8>")));
    assert!(sparse(2).is_err());
    assert!(Type::from(UnrankedTensorType::new(Type::NONE)).verified().is_err());
}

#[test]
fn appends_one_pipeline_to_another() {
    let parse = |text| Pipeline::parse_passes(text, &Context::new()).unwrap();
    assert_eq!(parse("cse").append(parse("any(cse),symbol-dce")).to_string(), "any(cse,any(cse),symbol-dce)");
}
