use opdef::ir::Change;
use opdef::rewrite::{Simplify, Strictness};

use super::*;

fn neg_to_abs(op: NegOp, rw: &mut Rewriter<'_>) -> Option<()> {
    rw.replace(op, AbsOp::build(op.input(rw)))
}

fn abs_to_neg(op: AbsOp, rw: &mut Rewriter<'_>) -> Option<()> {
    rw.replace(op, NegOp::build(op.input(rw)))
}

fn abs_to_sub(op: AbsOp, rw: &mut Rewriter<'_>) -> Option<()> {
    rw.replace(op, SubOp::build(op.input(rw), op.input(rw)))
}

const TWO_NEGATIONS: &str = "%x = r.input  %a = r.neg %x  %b = r.neg %x  r.sink %a, %b : i64, i64";

#[test]
fn patterns_that_undo_each_other_end_with_a_warning() {
    let (mut ir, module) = parse(TWO_NEGATIONS);
    let outcome = Greedy::new(only(neg_to_abs).add(abs_to_neg)).max_iterations(None).run(&mut ir, module).unwrap();
    assert!(outcome.changed && !outcome.converged);
    assert_eq!(
        outcome.warning.unwrap().message(),
        "rewriting does not converge and was stopped; the pattern 'abs_to_neg' applied last"
    );
    module.verify(&ir).unwrap();
}

#[test]
fn the_direction_and_the_limits_decide_what_is_rewritten() {
    for (top_down, first, second) in [(true, "abs", "neg"), (false, "neg", "abs")] {
        let (mut ir, module) = parse(TWO_NEGATIONS);
        let patterns = only(neg_to_abs);
        let mut driver = Greedy::new(&patterns).top_down(top_down).max_iterations(Some(1)).max_rewrites(Some(1));
        let outcome = driver.run(&mut ir, module).unwrap();
        assert!(!outcome.converged && outcome.warning.is_none());
        assert_ir(
            &ir,
            module,
            &format!("%x = r.input  %a = r.{first} %x  %b = r.{second} %x  r.sink %a, %b : i64, i64"),
        );
    }
}

#[test]
fn strictness_keeps_the_driver_to_its_ops() {
    for (strictness, first) in [(Strictness::ExistingOps, "abs %x"), (Strictness::ExistingAndNewOps, "sub %x, %x")] {
        let (mut ir, module) = parse(TWO_NEGATIONS);
        let op = module.children(&ir).nth(1).unwrap();
        Greedy::new(only(neg_to_abs).add(abs_to_sub)).strictness(strictness).run_on_ops(&mut ir, &[op]).unwrap();
        assert_ir(&ir, module, &format!("%x = r.input  %a = r.{first}  %b = r.neg %x  r.sink %a, %b : i64, i64"));
    }
}

#[test]
fn a_listener_can_follow_an_op_through_its_replacements() {
    let (mut ir, module) = parse(TWO_NEGATIONS);
    let (mut followed, mut labels) = (module.children(&ir).nth(1).unwrap(), Vec::new());
    Greedy::new(only(neg_to_abs).add(abs_to_sub))
        .listener(|ir, step| {
            for change in step.changes {
                if let Change::OpReplaced(op, values) = change
                    && *op == followed
                {
                    followed = values[0].defining_op(ir).unwrap();
                    labels.extend(step.pattern.map(|label| label.as_str()));
                }
            }
        })
        .run(&mut ir, module)
        .unwrap();
    assert_eq!(Some(followed), module.children(&ir).nth(1));
    assert_eq!(labels, ["neg_to_abs", "abs_to_sub"]);
}

#[test]
fn dead_ops_go_by_their_effects_and_dead_cycles_with_the_simplification() {
    let source = "%x = r.input  r.loop { %y = r.neg %x }  %a = r.sub %b, %x  %b = r.sub %a, %x";
    check(&Patterns::new(), source, "%x = r.input");

    let (mut ir, module) = parse(source);
    Greedy::new(&Patterns::new()).simplify(Simplify::Disabled).run(&mut ir, module).unwrap();
    assert_ir(&ir, module, "%x = r.input  %a = r.sub %b, %x  %b = r.sub %a, %x");
}

#[test]
fn a_huge_loop_is_not_visited_for_every_change_inside_it() {
    use std::sync::atomic::{AtomicUsize, Ordering};
    static VISITS: AtomicUsize = AtomicUsize::new(0);

    let body: String = (0..3000).map(|n| format!("%v{n} = r.neg %x  r.sink %v{n} : i64\n")).collect();
    let (mut ir, module) = parse(&format!("%x = r.input  r.loop {{ {body} }}"));
    let mut patterns = only(neg_to_abs);
    patterns.add(|_: LoopOp, _: &mut Rewriter<'_>| {
        VISITS.fetch_add(1, Ordering::Relaxed);
        None
    });
    assert!(Greedy::new(&patterns).top_down(true).run(&mut ir, module).unwrap().converged);
    assert!((2..300).contains(&VISITS.load(Ordering::Relaxed)));
}
