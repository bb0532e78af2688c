//! Ops that are defined at run time: no pass can tell them from compiled ones, and the same rules stop wrong ones.

use std::sync::Arc;

use opdef::Driver;
use opdef::definition::{Arity, Kind};
use opdef::dynamic::{DialectSpec, FieldSpec, Matcher, NamedDraft, OpSpec, ParametricSpec, TraitSpec};
use opdef::interface::Model;
use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "twin", ops = [NumberOp, AddOp, DivideOp, PeekOp, PokeOp, ScopeOp, EndOp], interfaces = [MaterializeConstant])]
struct Twin;

impl MaterializeConstant for Twin {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, _: Type) -> Option<Op> {
        let draft = NamedDraft::new(builder.context().find_op("twin.number")?).attr("value", value).ok()?;
        Some(builder.create_from(draft.into_state()))
    }
}

#[op(traits = [Pure, ConstantLike], format = "$value attr-dict")]
struct NumberOp {
    value: Attr<I32Attr>,
    result: OpResult<I32>,
}

#[op_family(format = "$lhs `,` $rhs attr-dict")]
struct Binary {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    result: OpResult<I32>,
}

#[op(extends = Binary, traits = [Pure, Commutative])]
struct AddOp;

#[op(extends = Binary, traits = [NoMemoryEffect], interfaces = [ConditionallySpeculatable])]
struct DivideOp;

#[op(traits = [MemRead], format = "attr-dict")]
struct PeekOp {
    result: OpResult<I32>,
}

#[op(interfaces = [MemoryEffects], format = "$input attr-dict")]
struct PokeOp {
    input: Operand<I32>,
}

#[op(traits = [RecursivelyPure, SingleBlockImplicitTerminator<EndOp>], format = "$body attr-dict")]
struct ScopeOp {
    body: Region,
}

#[op(traits = [Pure, Terminator, HasParent<ScopeOp>], format = "attr-dict")]
struct EndOp;

fn constant(ir: &Ir, op: Op, operand: usize) -> Option<i64> {
    op.operands(ir)[operand].constant(ir)?.as_i64()
}

fn fold_number(ir: &Ir, op: Op) -> Option<Folded> {
    op.attr(ir, "value").map(Into::into)
}

fn fold_add(ir: &Ir, op: Op) -> Option<Folded> {
    Some(Attribute::integer(Type::I32, constant(ir, op, 0)? + constant(ir, op, 1)?).into())
}

fn divides_safely(ir: &Ir, op: Op) -> Speculatability {
    Speculatability::Speculatable.only_if(constant(ir, op, 1).is_some_and(|divisor| divisor > 0))
}

impl Fold for NumberOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold_number(ir, *self)
    }
}

impl Fold for AddOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold_add(ir, *self)
    }
}

impl ConditionallySpeculatable for DivideOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        divides_safely(ir, **self)
    }
}

impl MemoryEffects for PokeOp {
    fn list_effects(&self, _: &Ir) -> Vec<Effect> {
        vec![Effect::write()]
    }
}

fn int() -> Matcher {
    Matcher::is(Type::I32)
}

fn binary() -> OpSpec {
    let operands = OpSpec::new("").operand("lhs", Arity::Single, int()).operand("rhs", Arity::Single, int());
    operands.result("result", Arity::Single, int()).with_format("$lhs `,` $rhs attr-dict")
}

fn twin() -> DialectSpec {
    let number = OpSpec::new("number").attr("value", Arity::Single, Matcher::of_attr(I32Attr::DEF));
    let number = number.result("result", Arity::Single, int()).with_trait("Pure").with_trait("ConstantLike");
    let poke = OpSpec::new("poke").operand("input", Arity::Single, int()).with_format("$input attr-dict");
    let scope = OpSpec::new("scope").region("body", Arity::Single).with_trait(RecursivelyPure::DEF);
    let end = OpSpec::new("end").with_trait("Pure").with_trait("Terminator").with_trait("HasParent<twin.scope>");
    DialectSpec::new("twin")
        .model(Model::new::<dyn MaterializeConstant, _>(|()| Twin))
        .op(number.with_format("$value attr-dict").fold(fold_number))
        .op(binary().derive("add").with_trait("Pure").with_trait("Commutative").fold(fold_add))
        .op(binary().derive("divide").with_trait("NoMemoryEffect").speculatability(divides_safely))
        .op(OpSpec::new("peek").result("result", Arity::Single, int()).with_trait("MemRead").with_format("attr-dict"))
        .op(poke.effects(|_, _| vec![Effect::write()]))
        .op(scope.with_trait("SingleBlockImplicitTerminator<end>").with_format("$body attr-dict"))
        .op(end.with_format("attr-dict"))
}

const PROGRAM: &str = r#"
module @ir {
  func.func @f(%x: i32, %n: index) {
    %one = twin.number 1
    %two = twin.add %one, %one
    scf.for %i = %n to %n step %n {
      %a = twin.add %x, %two
      %b = twin.add %two, %x
      %safe = twin.divide %a, %one
      %risky = twin.divide %b, %x
      %unused = twin.peek
      twin.scope { %c = twin.peek }
      twin.scope { twin.poke %safe }
      twin.poke %risky
    }
    return
  }
}
module @patterns {
  pdl.pattern : benefit(1) {
    %lhs = operand
    %rhs = operand
    %type = type
    %root = operation "twin.divide"(%lhs, %rhs : !pdl.value, !pdl.value) -> (%type : !pdl.type)
    rewrite %root {
      %sum = operation "twin.add"(%lhs, %rhs : !pdl.value, !pdl.value)
      replace %root with %sum
    }
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %loop : !transform.any_op
    transform.yield
  }
}"#;

fn run(driver: Driver, flag: &str, input: &str) -> (String, String) {
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let _ = driver.run_with(["opdef-opt", flag], input.as_bytes(), &mut output, &mut errors);
    (String::from_utf8(output).unwrap(), String::from_utf8(errors).unwrap())
}

fn run_both_ways(flag: &str, input: &str) -> (String, String) {
    let compiled = run(opdef_opt::driver().dialect(Twin), flag, input);
    let loaded = run(opdef_opt::driver().setup(|context| context.load(twin()).unwrap()), flag, input);
    assert_eq!(compiled, loaded, "{flag}");
    loaded
}

#[test]
fn passes_cannot_tell_the_two_kinds_apart() {
    let (unchanged, _) = run_both_ways("-verify-each", PROGRAM);
    for pass in
        ["cse", "trivial-dce", "loop-invariant-code-motion", "canonicalize", "apply-pdl", "transform-interpreter"]
    {
        let (output, errors) = run_both_ways(&format!("-{pass}"), PROGRAM);
        assert!(errors.is_empty() && output != unchanged, "-{pass} did nothing: {errors}");
    }
    let (_, errors) = run_both_ways("-verify-each", "module { twin.end }");
    assert!(errors.contains("'twin.end' op expects parent op 'twin.scope'"), "{errors}");
}

#[test]
fn a_wrong_definition_is_an_error_and_changes_nothing() {
    let mut default = FieldSpec::new("size", Kind::Attr, Arity::Single, Matcher::of_attr(I32Attr::DEF));
    default.default = Some(Attribute::string("four"));
    let deep = (0..2000).fold(Matcher::any(), |inner, _| Matcher::any_of([inner.clone(), inner]));
    let mistakes = [
        (
            binary().with_trait("Pure").with_trait("MemWrite"),
            "`MemWrite` conflicts with `NoMemoryEffect` (implied by `Pure`)",
        ),
        (binary().with_trait("Pure").effects(|_, _| Vec::new()), "conflicts with the interface `MemoryEffects`"),
        (binary().with_trait("Comutative"), "there is no trait `Comutative`; did you mean `Commutative`?"),
        (binary().with_trait("MemRead<lsh>"), "there is no field `lsh`; did you mean `lhs`?"),
        (binary().with_trait("SingleBlock"), "`SingleBlock` needs a region"),
        (binary().with_trait("HasParent<wrong>"), "names an op that has no region"),
        (binary().with_format("$lhs attr-dict"), "the format omits the operand `rhs`"),
        (binary().operand("lhs", Arity::Single, int()), "two fields are called `lhs`"),
        (binary().result("more", Arity::Single, Matcher::any()), "leaves the type of the result `more` unknown"),
        (binary().field(default), "the default of `size` does not meet"),
        (binary().attr("tag", Arity::Single, Matcher::base("#no.such")), "no registered attribute with name #no.such"),
        (binary().attr("tag", Arity::Single, deep), "more than the limit of 1000 parts"),
        (OpSpec::new("").result("result", Arity::Single, int()).with_trait("ConstantLike"), "has no folder"),
    ];
    let mut context = Context::new();
    for (op, expected) in mistakes {
        let error =
            context.load(DialectSpec::new("d").ty(ParametricSpec::new("t")).op(op.derive("wrong"))).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
        assert!(!context.has_dialect("d") && context.type_def("d", "t").is_none());
    }
    context.load(DialectSpec::new("d").op(binary().derive("first"))).unwrap();
    let error = context.load(DialectSpec::new("d").op(binary().derive("second"))).unwrap_err();
    assert_eq!(error.message(), "the dialect 'd' is already loaded");
    assert!(context.find_op("d.first").is_some() && context.find_op("d.second").is_none());
}

#[test]
fn only_a_load_that_succeeds_keeps_the_description() {
    let held = Arc::new(());
    let dialect = |last: &str| {
        let own = Arc::clone(&held);
        let first = binary().derive("first").effects(move |_, _| vec![Effect::write(); Arc::strong_count(&own)]);
        DialectSpec::new("d").op(first).op(binary().derive("last").with_trait(last))
    };
    let mut context = Context::new();
    context.load(dialect("SingleBlock")).unwrap_err();
    context.check(dialect("Pure")).unwrap();
    assert_eq!(Arc::strong_count(&held), 1);
    context.load(dialect("Pure")).unwrap();
    assert_eq!(Arc::strong_count(&held), 2);
}

#[test]
fn a_matcher_that_is_too_large_to_load_still_matches() {
    let number = |value| Attribute::integer(Type::I32, value);
    let wide = Matcher::any_of((0..5000).map(|value| Matcher::is(number(value))).collect::<Vec<_>>());
    assert!(wide.accepts(number(4999)));
    assert!(!wide.accepts(number(5000)));
}

#[test]
#[should_panic = "a matcher has at most"]
fn a_matcher_that_is_too_large_to_match_says_so() {
    (0..64).fold(int(), |inner, _| Matcher::all_of([inner.clone(), inner])).accepts(Type::F32);
}

#[test]
fn verifiers_run_before_and_after_the_regions() {
    let refuse =
        |when: &'static str| move |ir: &Ir, op: Op| op.attr(ir, when).map_or(Ok(()), |_| Err(op.error(ir, when)));
    let picky = TraitSpec::define("Picky", refuse("before"), refuse("after"));
    let op = OpSpec::new("op").region("body", Arity::Optional).with_trait("NoTerminator").with_trait(picky);
    let spec = DialectSpec::new("d").op(op.verify(refuse("inner")).with_format("attr-dict-with-keyword $body"));
    for (outer, expected) in [("before", "'d.op' op before"), ("after", "'d.op' op inner")] {
        let driver = Driver::new().setup(|context| context.load(spec.clone()).unwrap());
        let (_, errors) =
            run(driver, "-verify-each", &format!("d.op attributes {{{outer}}} {{ d.op attributes {{inner}} }}"));
        assert!(errors.lines().next().is_some_and(|line| line.ends_with(expected)), "{errors}");
    }
}

#[test]
fn every_export_loads_and_exports_to_the_same_text() {
    let context = opdef_opt::driver().into_context();
    for dialect in context.dialects() {
        let first = opdef_irdl::export(&context, dialect, "copy").unwrap();
        let mut other = opdef_opt::driver().into_context();
        opdef_irdl::load(&mut other, first.text.as_bytes(), dialect).unwrap();
        assert_eq!(opdef_irdl::export(&other, "copy", "copy").unwrap().text, first.text);
    }
}

#[test]
fn a_script_runs_a_transform_op_that_was_defined_at_run_time() {
    use opdef_transform::{OpHandle, Outcome, State, TransformOp};

    #[derive(Clone, Copy)]
    struct Stamp(Op);

    impl From<Stamp> for Op {
        fn from(stamp: Stamp) -> Self {
            stamp.0
        }
    }

    impl TransformOp for Stamp {
        fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
            state.for_each_op(ir, self.0.operands(ir)[0], |ir, op| {
                ir.set_attr(op, "live.stamped", Attribute::unit());
                Ok(())
            })
        }
    }

    let stamp = OpSpec::new("stamp").operand("target", Arity::Single, Matcher::of_type(OpHandle::DEF));
    let stamp = stamp.with_trait("MemRead").model(Model::new::<dyn TransformOp, _>(Stamp));
    let driver = opdef_opt::driver().setup(|context| context.load(DialectSpec::new("live").op(stamp)).unwrap());
    let script = r#"module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
        "live.stamp"(%root) : (!transform.any_op) -> ()
        transform.yield
      }
    }"#;
    let (output, errors) = run(driver, "-transform-interpreter", script);
    assert!(output.starts_with("module attributes {live.stamped"), "{output}{errors}");
}
