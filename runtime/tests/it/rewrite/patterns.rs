use opdef::rewrite::{Match, PatternEngine};

use super::*;

/// A pattern that signs its root, once.
fn sign(name: &'static str) -> impl Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync {
    move |op, rw| {
        let before = op.attr(rw, "by").and_then(Attribute::as_str).map_or("", |names| names.as_str());
        (op.is::<AddOp>(rw) && !before.contains(name))
            .then(|| rw.set_attr(op, "by", Str::new(format!("{before}{name}"))))
    }
}

struct Engine;

impl PatternEngine for Engine {
    fn find<'a>(&'a self, _: &Ir, root: Op, matches: &mut Vec<Match<'a>>) {
        matches.push(Match::new("low".into(), 1, move |rw| sign("g")(root, rw)));
        matches.push(Match::new("high".into(), 3, move |rw| sign("b")(root, rw)));
    }
}

#[test]
fn patterns_go_by_benefit_then_by_kind_then_in_order() {
    let mut patterns = Patterns::new();
    patterns
        .add_engine(Engine)
        .add(sign("f"))
        .add(Pattern::for_trait::<Commutative, _>(sign("d")))
        .add(Pattern::for_trait::<Involution, _>(sign("never")))
        .add(Pattern::for_name(AddOp::NAME, sign("e")))
        .add(Pattern::for_name(AddOp::NAME, sign("c")).benefit(2))
        .add(Pattern::new(sign("a")).benefit(3));
    check(
        Patterns::new().include(&patterns),
        "%x = r.input  %y = r.add %x, %x  r.sink %y : i64",
        r#"%x = r.input  %y = r.add %x, %x {by = "abcdefg"}  r.sink %y : i64"#,
    );
}

pattern! {
    fn cancel(ir) {
        SubOp { lhs: AddOp { lhs: x, rhs: y }, rhs: y } | SubOp { lhs: AddOp { lhs: y, rhs: x }, rhs: y } => x,
        SubOp { lhs: x, rhs: x } => Attribute::integer(Type::I64, 0),
        SubOp { lhs: const 0, rhs } => NegOp::build(rhs),
    }

    fn reassociate(ir) {
        AddOp { lhs: inner @ AddOp { lhs: x, rhs: const IntegerAttr(a) }, rhs: const b }
            if inner.has_one_use(ir) && let Some(sum) = a.to_i64().checked_add(b.as_i64()?)
            => AddOp::build(x, NumberOp::build(sum)),
    }

    #[pattern(label = "unpack")]
    fn simplify_pack(ir) {
        PackOp { items: [], fallback: Some(x) } => x,
        PackOp { items: [NumberOp { value: 7 | 8 }, ..], fallback: None } => NumberOp::build(-1),
        PackOp { items, fallback: Some(NegOp { input }) } => PackOp::build(&items).fallback(AbsOp::build(input)),
    }

    fn skip_wrapper(ir) {
        outer @ WrapOp { input: WrapOp { input: x } } if outer.result_type(ir) != x.ty(ir) => WrapOp::build(x),
    }
}

#[test]
fn a_name_that_recurs_means_the_same_value() {
    check(
        &only(cancel),
        "%x = r.input  %y = r.input  %s = r.add %x, %y  %a = r.sub %s, %y  %b = r.sub %s, %x  %c = r.sub %s, %s
         %d = r.sub %c, %x  %e = r.sub %x, %y  r.sink %a, %b, %d, %e : i64, i64, i64, i64",
        "%x = r.input  %y = r.input  %d = r.neg %x  %e = r.sub %x, %y  r.sink %x, %y, %d, %e : i64, i64, i64, i64",
    );
}

#[test]
fn guards_bind_and_refuse() {
    let source = |first: i64| {
        format!(
            "%a = r.number {first}  %b = r.number 2  %x = r.input  %s = r.add %x, %a  %t = r.add %s, %b  r.sink %t : i64"
        )
    };
    check(&only(reassociate), &source(1), "%c = r.number 3  %x = r.input  %t = r.add %x, %c  r.sink %t : i64");
    check(&only(reassociate), &source(i64::MAX), &source(i64::MAX));
}

#[test]
fn trees_reach_into_optional_and_variadic_fields() {
    let source = "%n = r.number 8  %x = r.input  %m = r.neg %x
        %a = r.pack() or %x  %b = r.pack(%n, %x)  %c = r.pack(%x, %x) or %m  r.sink %a, %b, %c : i64, i64, i64";
    let expected =
        "%b = r.number -1  %x = r.input  %m = r.abs %x  %c = r.pack(%x, %x) or %m  r.sink %x, %b, %c : i64, i64, i64";
    check(&only(simplify_pack), source, expected);
    assert!(!check(only(simplify_pack).retain(|label| label != "unpack"), source, source).changed);
}

#[test]
fn a_replacement_takes_the_types_of_the_root() {
    check(
        &only(skip_wrapper),
        "%x = r.input  %a = r.wrap %x : i64 to i8  %b = r.wrap %a : i8 to f32  r.sink %b : f32",
        "%x = r.input  %b = r.wrap %x : i64 to f32  r.sink %b : f32",
    );
}

#[test]
fn one_walk_leaves_new_and_dead_ops_alone() {
    let (mut ir, module) = parse("%x = r.input  %a = r.neg %x  %b = r.abs %x");
    let mut patterns = Patterns::new();
    patterns.add(|op: NegOp, rw: &mut Rewriter<'_>| rw.replace(op, AbsOp::build(op.input(rw))));
    patterns.add(|op: AbsOp, rw: &mut Rewriter<'_>| rw.replace(op, NegOp::build(op.input(rw))));
    assert!(patterns.apply_once(&mut ir, module).unwrap());
    assert_ir(&ir, module, "%x = r.input  %a = r.abs %x  %b = r.neg %x");
}

#[track_caller]
fn misuse(pattern: fn(NegOp, &mut Rewriter<'_>) -> Option<()>) -> Diagnostic {
    let source = "%x = r.input  %y = r.neg %x  r.sink %y : i64";
    let (mut ir, module) = parse(source);
    let error = only(Pattern::new(pattern).label("bad")).apply_once(&mut ir, module).unwrap_err();
    assert_ir(&ir, module, source);
    error
}

#[test]
fn misuse_is_an_error_that_names_the_pattern_and_leaves_the_ir_whole() {
    let error = misuse(|op, rw| rw.erase(op));
    assert_eq!(error.message(), "'r.neg' op cannot be erased while it has uses");
    assert_eq!(error.notes().last().unwrap().message(), "while applying the pattern 'bad'");

    let message = |pattern| misuse(pattern).message().to_owned();
    assert_eq!(
        message(|op, rw| rw.replace(op, [op.input(rw); 2])),
        "'r.neg' op has 1 results and cannot be replaced by 2 values"
    );
    assert!(message(|op, rw| rw.replace(op, op)).contains("a value that is erased with it"));
    assert!(message(|op, rw| rw.replace(op, Attribute::unit())).contains("its dialect has no constant"));
    assert_eq!(
        message(|op, rw| {
            let input = op.input(rw);
            op.set_input(rw, input);
            None
        }),
        "the pattern 'bad' changed the IR and then reported that it does not apply"
    );
}
