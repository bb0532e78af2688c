use opdef::builtin::UnrealizedConversionCastOp;
use opdef::convert::{Conversion, Target, TypeConverter, convert_types};

use super::*;

pattern! {
    fn lower_sub(ir) { SubOp { lhs, rhs } => AddOp::build(lhs, NegOp::build(rhs)) }
    fn lower_neg(ir) { NegOp { input } => SubOp::build(NumberOp::build(0), input) }
}

const SUBTRACTION: &str = "%x = r.input\n%y = r.sub %x, %x\nr.sink %y : i64";

#[test]
fn a_partial_conversion_leaves_what_the_target_is_silent_on() {
    let (mut ir, module) = parse(SUBTRACTION);
    let (target, patterns) = (Target::new().illegal::<SubOp>(), only(lower_sub));
    let conversion = Conversion::new(&target, &patterns);
    conversion.partial(&mut ir, module).unwrap();
    assert_ir(&ir, module, "%x = r.input  %n = r.neg %x  %y = r.add %x, %n  r.sink %y : i64");
    assert_eq!(conversion.full(&mut ir, module).unwrap_err().message(), "failed to legalize operation 'r.input'");
}

#[test]
fn a_failure_names_the_op_and_where_it_came_from() {
    let (mut ir, module) = parse(SUBTRACTION);
    let target = Target::new().legal_dialects(["r"]).illegal::<SubOp>().illegal::<NegOp>();
    let error = Conversion::new(&target, &only(lower_sub)).partial(&mut ir, module).unwrap_err();
    assert_eq!(
        error.to_string(),
        "test.mlir:2:6: error: failed to legalize operation 'r.neg' that was explicitly marked illegal\n\
         test.mlir:2:6: note: created while lowering 'r.sub'"
    );
}

#[test]
fn patterns_that_form_a_cycle_fail() {
    let (mut ir, module) = parse(SUBTRACTION);
    let target = Target::new().legal_dialects(["r"]).illegal::<SubOp>().illegal::<NegOp>();
    let error = Conversion::new(&target, only(lower_sub).add(lower_neg)).partial(&mut ir, module).unwrap_err();
    assert!(error.message().ends_with("the conversion patterns form a cycle: r.sub, r.neg, r.sub"), "{error}");
}

#[test]
fn an_op_may_be_legal_on_a_condition() {
    let (mut ir, module) = parse("%x = r.input  %a = r.sub %x, %x  %b = r.sub %a, %x");
    let target = Target::new().legal_dialects(["r"]).legal_if(|ir, op: SubOp| op.lhs(ir) == op.rhs(ir));
    Conversion::new(&target, &only(lower_sub)).full(&mut ir, module).unwrap();
    assert_ir(&ir, module, "%x = r.input  %a = r.sub %x, %x  %n = r.neg %x  %b = r.add %a, %n");
}

fn widening() -> TypeConverter {
    TypeConverter::new().rule(|ty: Type, _| (ty == Type::F16).then_some(Type::F32))
}

const NARROW: &str = r#"%a = "x.make"() : () -> f16
    %b = "x.loop"(%a) ({ ^entry(%c: f16): r.sink %c : f16 }) : (f16) -> f16
    "y.use"(%b) : (f16) -> ()"#;

#[test]
fn types_change_and_casts_stay_only_where_unconverted_ops_need_them() {
    let (mut ir, module) = parse(NARROW);
    let types = widening();
    let target = Target::new().legal_dialects(["y"]).others_legal_if(|ir, op| types.has_legal_types(ir, op));
    let target = target.legal::<UnrealizedConversionCastOp>();
    Conversion::new(&target, &only(convert_types::<Op>)).types(&types).full(&mut ir, module).unwrap();
    let expected = r#"%a = "x.make"() : () -> f32
        %b = "x.loop"(%a) ({ ^entry(%c: f32): r.sink %c : f32 }) : (f32) -> f32
        %d = builtin.unrealized_conversion_cast %b : f32 to f16
        "y.use"(%d) : (f16) -> ()"#;
    assert_ir(&ir, module, expected);
}

#[test]
fn a_cast_that_stays_is_materialized_or_refused() {
    let convert = |types: TypeConverter| {
        let (mut ir, module) = parse(r#"%a = "x.make"() : () -> f16  "y.use"(%a) : (f16) -> ()"#);
        let target = Target::new().legal_dialects(["y"]).dialect_legal_if("x", |ir, op| types.has_legal_types(ir, op));
        let outcome = Conversion::new(&target, &only(convert_types::<Op>)).types(&types).full(&mut ir, module);
        outcome.map(|()| (ir, module))
    };
    assert_eq!(
        convert(widening()).unwrap_err().message(),
        "failed to legalize unresolved materialization from ('f32') to ('f16') that remained live after conversion"
    );
    let wrapping = widening().cast(|builder, value, ty| Some(builder.create_value(WrapOp::build(value).returning(ty))));
    let (ir, module) = convert(wrapping).unwrap();
    assert_ir(&ir, module, r#"%a = "x.make"() : () -> f32  %b = r.wrap %a : f32 to f16  "y.use"(%b) : (f16) -> ()"#);
}
