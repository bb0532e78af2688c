use super::*;

#[test]
fn constants_fold_merge_and_move_to_the_start() {
    check(
        &Patterns::new(),
        "%x = r.input  %a = r.number 2  r.loop { %b = r.number 2  %c = r.add %a, %b  r.sink %x, %b, %c : i64, i64, i64 }",
        "%c = r.number 4  %a = r.number 2  %x = r.input  r.loop { r.sink %x, %a, %c : i64, i64, i64 }",
    );
}

#[test]
fn a_constant_stays_in_an_op_that_may_be_isolated() {
    let source = r#""x.unknown"() ({ %a = r.number 2  r.sink %a : i64 }) : () -> ()"#;
    assert!(!check(&Patterns::new(), source, source).changed);
}

#[test]
fn traits_fold() {
    check(
        &Patterns::new(),
        "%x = r.input  %one = r.number 1  %a = r.neg %x  %b = r.neg %a  %c = r.abs %b  %d = r.abs %c
         %e = r.add %one, %d  r.sink %e : i64",
        "%one = r.number 1  %x = r.input  %c = r.abs %x  %e = r.add %c, %one  r.sink %e : i64",
    );
}

#[test]
fn a_fold_is_done_whole_or_not_at_all() {
    check(
        &Patterns::new(),
        r#"%a:2 = r.pair 7  %b:2 = r.pair "no number"  r.sink %a#1, %b#0 : i64, i64"#,
        r#"%a = r.number 7  %b:2 = r.pair "no number"  r.sink %a, %b#0 : i64, i64"#,
    );
}

#[test]
fn an_op_that_folds_to_itself_stays() {
    let source = "%zero = r.number 0  %a = r.add %a, %zero  r.sink %a : i64";
    assert!(check(&Patterns::new(), source, source).converged);
}

#[test]
fn a_fold_to_another_type_is_an_error() {
    let source = "%x = r.input  %y = r.faulty %x  r.sink %y : f32";
    let (mut ir, module) = parse(source);
    let error = Greedy::new(&Patterns::new()).run(&mut ir, module).unwrap_err();
    assert_eq!(error.message(), "'r.faulty' op folded a result of type 'f32' to a value of type 'i64'");
    assert_ir(&ir, module, source);
}

#[test]
fn ops_fold_as_they_are_created() {
    let (mut ir, module) = parse("%x = r.input  r.sink %x : i64");
    let sink = module.children(&ir).last().unwrap();
    let x = sink.operands(&ir)[0];
    let mut builder = Builder::before(&mut ir, sink);
    let zero = builder.create_or_fold(NumberOp::build(0));
    assert_eq!(builder.create_or_fold(AddOp::build(zero, x)), x);
    assert_ir(&ir, module, "%x = r.input  %zero = r.number 0  r.sink %x : i64");
}
