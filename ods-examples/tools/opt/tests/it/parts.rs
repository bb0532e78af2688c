//! Conversions in which one type becomes several, or none.

use opdef::convert::{Conversion, Target, TypeConverter, convert_types};
use opdef::prelude::*;
use opdef::types::TupleType;

use crate::dataflow::parse;

fn tuples() -> TypeConverter {
    TypeConverter::new()
        .parts_rule(|tuple: TupleType, types| Some(tuple.types().iter().flat_map(|&ty| types.parts(ty)).collect()))
}

fn flatten(source: &str, types: &TypeConverter) -> Result<String> {
    let (mut ir, module) = parse(source);
    let target =
        Target::new().legal_dialects(["old", "builtin"]).others_legal_if(|ir, op| types.has_legal_types(ir, op));
    let mut patterns = Patterns::new();
    patterns.add(convert_types::<Op>);
    Conversion::new(&target, &patterns).types(types).full(&mut ir, module)?;
    module.verify(&ir)?;
    Ok(module.display(&ir).to_string())
}

#[track_caller]
fn assert_flattens(source: &str, types: &TypeConverter, expected: &str) {
    let (ir, module) = parse(expected);
    assert_eq!(flatten(source, types).unwrap(), module.display(&ir).to_string());
}

#[test]
fn one_type_becomes_several_or_none_through_calls_branches_and_loops() {
    let source = "!pair = tuple<i8, tuple<f32>>
        func.func @f(%none: tuple<> {my.none}, %pair: !pair {my.pair}, %p: i1 {my.flag}, %n: index) -> (!pair, tuple<>) {
          %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %none, %y = %pair) -> (tuple<>, !pair) {
            %s:2 = func.call @f(%x, %y, %p, %i) : (tuple<>, !pair, i1, index) -> (!pair, tuple<>)
            scf.yield %s#1, %s#0 : tuple<>, !pair
          }
          %w = scf.while (%x = %r#1) : (!pair) -> !pair { scf.condition(%p) %x : !pair }
            do { ^bb0(%x: !pair): scf.yield %x : !pair }
          cf.switch %p : i1, [default: ^exit(%none, %pair : tuple<>, !pair), 0: ^other(%w : !pair)]
        ^other(%c: !pair):
          cf.cond_br %p, ^exit(%none, %c : tuple<>, !pair), ^other(%pair : !pair)
        ^exit(%a: tuple<>, %b: !pair):
          return %b, %a : !pair, tuple<>
        }";
    let expected = "func.func @f(%u: i8 {my.pair}, %v: f32 {my.pair}, %p: i1 {my.flag}, %n: index) -> (i8, f32) {
          %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %u, %y = %v) -> (i8, f32) {
            %s:2 = func.call @f(%x, %y, %p, %i) : (i8, f32, i1, index) -> (i8, f32)
            scf.yield %s#0, %s#1 : i8, f32
          }
          %w, %z = scf.while (%x = %r#0, %y = %r#1) : (i8, f32) -> (i8, f32) { scf.condition(%p) %x, %y : i8, f32 }
            do { ^bb0(%x: i8, %y: f32): scf.yield %x, %y : i8, f32 }
          cf.switch %p : i1, [default: ^exit(%u, %v : i8, f32), 0: ^other(%w, %z : i8, f32)]
        ^other(%c: i8, %d: f32):
          cf.cond_br %p, ^exit(%c, %d : i8, f32), ^other(%u, %v : i8, f32)
        ^exit(%a: i8, %b: f32):
          return %a, %b : i8, f32
        }";
    assert_flattens(source, &tuples(), expected);
}

#[test]
fn casts_join_and_split_the_parts_for_unconverted_ops() {
    let source = r#"func.func @f(%x: tuple<i8, i1>) -> tuple<i8, i1> {
        %y = "old.op"(%x) : (tuple<i8, i1>) -> tuple<i8, i1>
        return %y : tuple<i8, i1>
    }"#;
    let expected = r#"func.func @f(%a: i8, %b: i1) -> (i8, i1) {
        %x = "CAST"(%a, %b) : (i8, i1) -> tuple<i8, i1>
        %y = "old.op"(%x) : (tuple<i8, i1>) -> tuple<i8, i1>
        %c:2 = "CAST"(%y) : (tuple<i8, i1>) -> (i8, i1)
        return %c#0, %c#1 : i8, i1
    }"#;
    assert_flattens(source, &tuples(), &expected.replace("CAST", "builtin.unrealized_conversion_cast"));

    let own = tuples().parts_cast(|builder, values, types| {
        let mut state = OpState::new(builder.context().op_name("old.cast"), builder.location());
        state.add_operands(values.iter().copied()).add_result_types(types.iter().copied());
        Some(builder.create_from(state).results(builder).to_vec())
    });
    assert_flattens(source, &own, &expected.replace("CAST", "old.cast"));
}

#[test]
fn a_field_for_one_value_does_not_take_several() {
    let source = "func.func @f(%p: i1, %x: tuple<i8, i1>, %y: tuple<i8, i1>) {
        %z = arith.select %p, %x, %y : tuple<i8, i1>
        return
    }";
    assert_eq!(flatten(source, &tuples()).unwrap_err().message(), "failed to legalize operation 'arith.select'");
}
