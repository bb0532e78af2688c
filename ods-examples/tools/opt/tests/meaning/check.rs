//! The check itself: it notices each way in which a pass can go wrong, and blames the right rewrite.

use opdef::prelude::*;
use opdef::rewrite::Greedy;
use opdef::{Driver, Severity};
use opdef_arith::{AddIOp, DivUIOp, Overflow, SubIOp};
use opdef_interpret::{Check, Flow, Interpret, Limits, Machine, Outcome, Report};

/// Ops and passes that are wrong on purpose.
#[derive(Dialect)]
#[dialect(name = "wrong", ops = [SameOp, OpaqueOp])]
struct Wrong;

/// Gives its input, but folds to the other operand.
#[op(traits = [Pure], interfaces = [Interpret], format = "$input `,` $other attr-dict")]
struct SameOp {
    input: Operand<I8>,
    other: Operand<I8>,
    result: OpResult<I8>,
}

impl Interpret for SameOp {
    fn interpret(&self, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
        Ok(machine.get(self.input(ir))?.into())
    }
}

impl Fold for SameOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.other(ir).into())
    }
}

/// Has no meaning.
#[op(format = "attr-dict")]
struct OpaqueOp;

/// Applies wrong patterns.
#[derive(Pass)]
struct Miscompile;

fn swap_subtraction(op: SubIOp, rw: &mut Rewriter<'_>) -> Option<()> {
    op.lhs(rw).constant(rw)?;
    rw.replace(op, SubIOp::build(op.rhs(rw), op.lhs(rw)))
}

fn promise_no_wrap(op: AddIOp, rw: &mut Rewriter<'_>) -> Option<()> {
    if !op.overflow(rw).is_empty() {
        return None;
    }
    rw.replace(op, AddIOp::build(op.lhs(rw), op.rhs(rw)).overflow(Overflow::Nsw))
}

fn divide_by_quotient(op: DivUIOp, rw: &mut Rewriter<'_>) -> Option<()> {
    op.rhs(rw).constant(rw)?;
    rw.replace(op, DivUIOp::build(op.lhs(rw), op.lhs(rw)))
}

impl Run for Miscompile {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let mut patterns = Patterns::new();
        patterns.add(swap_subtraction).add(promise_no_wrap).add(divide_by_quotient);
        Greedy::new(&patterns).fold(false).run(ir, root)?;
        Ok(())
    }
}

/// Erases each op that is marked `erase`, and moves each that is marked `sink` into the region of the next.
#[derive(Pass)]
struct Obey;

impl Run for Obey {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        for op in root.walk(ir).collect::<Vec<_>>() {
            if op.attr(ir, "erase").is_some() {
                ir.erase_op(op)?;
            } else if op.attr(ir, "sink").is_some() {
                let body = op.next(ir).unwrap().regions(ir)[0].entry(ir).unwrap();
                ir.move_op(op, InsertPoint::Start(body))?;
            }
        }
        Ok(())
    }
}

fn driver() -> Driver {
    opdef_opt::driver().dialect(Wrong).pass::<Miscompile>().pass::<Obey>()
}

fn check(text: &str, passes: &str) -> Result<Report> {
    Check::new().run_on_text(driver().into_context(), text, passes)
}

#[track_caller]
fn assert_caught(text: &str, passes: &str, phrases: &[&str]) {
    let error = check(text, passes).expect_err("the passes are wrong").to_string();
    for phrase in phrases {
        assert!(error.contains(phrase), "`{phrase}` is not in:\n{error}");
    }
}

#[test]
fn a_wrong_value_is_blamed_on_its_pattern_among_right_passes() {
    let text = "func.func @f(%x: i2) -> i2 {
        %one = arith.constant 1 : i2
        %y = arith.subi %one, %x : i2
        return %y : i2
    }";
    let blame = "at fault is the pattern 'swap_subtraction' on 'arith.subi', in the pass 'miscompile'";
    let phrases = ["the meaning of @f", "on the input (0)", "before, it returns (1)", "after, it returns (-1)", blame];
    assert_caught(text, "cse,miscompile,canonicalize", &phrases);
}

#[test]
fn a_wrong_folder_is_blamed() {
    let text =
        "func.func @f(%x: i8) -> i8 { %zero = arith.constant 0 : i8  %y = wrong.same %x, %zero  return %y : i8 }";
    assert_caught(text, "canonicalize", &["at fault is the folder of 'wrong.same', in the pass 'canonicalize'"]);
}

#[test]
fn a_value_may_not_become_poison() {
    let text = "func.func @f(%x: i64, %y: i64) -> i64 { %z = arith.addi %x, %y : i64  return %z : i64 }";
    assert_caught(text, "miscompile", &["after, it returns (poison)", "'promise_no_wrap'"]);
}

#[test]
fn a_value_may_not_become_undefined_behaviour() {
    let text = "func.func @f(%x: i1) -> i1 {
        %one = arith.constant true
        %y = arith.divui %x, %one : i1
        return %y : i1
    }";
    assert_caught(text, "miscompile", &["on the input (false)", "'arith.divui' op has undefined behaviour"]);
}

#[test]
fn undefined_behaviour_may_become_a_value() {
    let text = "func.func @f(%x: i2, %y: i2) { %z = arith.divui %x, %y {erase} : i2  return }";
    let report = check(text, "obey").unwrap().require_all().unwrap();
    let [verdict] = report.verdicts() else { panic!("there is one function") };
    assert!(verdict.is_exhaustive);
    // Four values and poison, each divided by 1, 2 and 3.
    assert_eq!(verdict.compared, 15);
}

#[test]
fn a_lost_store_is_seen_in_an_argument_and_in_a_global() {
    let argument = "func.func @f(%m: memref<i8>, %x: i8) { memref.store %x, %m[] {erase} : memref<i8>  return }";
    assert_caught(argument, "obey", &["in buffer #0", "at fault is the pass 'obey'"]);

    let global = "memref.global @count : memref<i8> = dense<0>
    func.func @f(%x: i8) {
        %m = memref.get_global @count : memref<i8>
        memref.store %x, %m[] {erase} : memref<i8>
        return
    }";
    assert_caught(global, "obey", &["in @count"]);
}

#[test]
fn a_lost_call_and_a_lost_assertion_are_seen() {
    let call = "func.func private @log(i1)  func.func @f(%x: i1) { call @log(%x) {erase} : (i1) -> ()  return }";
    assert_caught(call, "obey", &["before, it has @log(false) as its effect #0", "after, it has no effect #0"]);

    let assertion = r#"func.func @f(%x: i1) { cf.assert %x, "odd" {erase}  return }"#;
    assert_caught(assertion, "obey", &["aborts the program: odd", "after, it returns ()"]);
}

#[test]
fn stack_buffers_may_not_pile_up() {
    let text = "func.func @f(%from: index, %to: index, %step: index) {
        %m = memref.alloca() {sink} : memref<i8>
        scf.while (%i = %from) : (index) -> index {
            %more = arith.cmpi slt, %i, %to : index
            scf.condition(%more) %i : index
        } do {
        ^bb0(%i: index):
            %next = arith.addi %i, %step : index
            scf.yield %next : index
        }
        return
    }";
    assert_caught(text, "obey", &["before, it has at most 1 live stack buffers", "after, it piles up"]);
}

#[test]
fn a_function_that_cannot_be_run_is_named_with_the_reason() {
    let text = "func.func @fine() { return }
    func.func @opaque() { wrong.opaque  return }
    func.func @endless() { cf.br ^again  ^again: cf.br ^again }";
    let limits = Limits { steps: 100, ..Limits::default() };
    let report = Check::new().limits(limits).run_on_text(driver().into_context(), text, "cse").unwrap();
    let gaps: Vec<_> = report.verdicts().iter().map(|verdict| verdict.gap.as_ref().map(Diagnostic::severity)).collect();
    assert_eq!(gaps, [None, Some(Severity::Warning), Some(Severity::Warning)]);

    let error = report.require_all().unwrap_err().to_string();
    assert!(error.contains("the meaning of @opaque is not checked"), "{error}");
    assert!(error.contains("'wrong.opaque' op cannot be interpreted: it has no meaning"), "{error}");
    assert!(error.contains("the run takes over 100 steps"), "{error}");
}

#[test]
fn a_rewrite_counts_as_checked_only_where_a_run_has_reached_it() {
    let folds = |condition: &str| {
        let text = format!(
            "func.func @f(%x: i4) -> i4 {{
                %zero = arith.constant 0 : i4
                %taken = arith.cmpi {condition}, %x, %zero : i4
                cf.cond_br %taken, ^sum, ^plain
            ^sum:
                %y = arith.addi %x, %zero : i4
                return %y : i4
            ^plain:
                return %x : i4
            }}"
        );
        check(&text, "canonicalize").unwrap().has_checked_folder(AddIOp::NAME)
    };
    assert!(folds("eq"));
    assert!(!folds("ult"));
}

#[test]
fn the_flag_fails_the_tool_and_prints_no_ir() {
    let run = |flags: &[&str]| {
        let input = "func.func @f(%x: i4) -> i4 { %y = arith.addi %x, %x : i4  return %y : i4 }";
        let mut output = Vec::new();
        let mut errors = Vec::new();
        driver().run_with(["opt", "-miscompile"].iter().chain(flags), input.as_bytes(), &mut output, &mut errors);
        (String::from_utf8(output).unwrap(), String::from_utf8(errors).unwrap())
    };
    assert!(run(&[]).0.contains("overflow<nsw>"));

    let (output, errors) = run(&["-verify-meaning"]);
    assert_eq!(output, "");
    assert!(errors.starts_with("<stdin>:1:1: error: the passes change the meaning of @f"), "{errors}");
}
