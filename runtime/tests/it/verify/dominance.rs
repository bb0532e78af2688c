use opdef::analysis::{Dominance, DominatorTree, PostDominance};
use opdef::prelude::*;

use super::{find, parse};

const DIAMOND: &str = r#"
"x.function"() ({
  %0 = "x.first"() : () -> i1
  "x.entry"()[^left, ^right] : () -> ()
^left:
  %1 = "x.holder"() ({ "x.inner"() : () -> () }) : () -> i1
  "x.left"()[^join] : () -> ()
^right:
  "x.right"()[^join, ^spin] : () -> ()
^join:
  "x.join"() : () -> ()
^spin:
  "x.spin"()[^spin] : () -> ()
^lost:
  "x.lost"()[^join] : () -> ()
}) : () -> ()"#;

#[test]
fn dominance_follows_branches_and_nesting() {
    let (ir, module) = parse(DIAMOND);
    let op = |name| find(&ir, module, name);
    let block = |name| op(name).block(&ir).unwrap();
    let mut dominance = Dominance::new();
    for (a, b, expected) in [
        ("first", "entry", true),
        ("entry", "first", false),
        ("entry", "inner", true),
        ("holder", "inner", true),
        ("inner", "left", false),
        ("left", "join", false),
        ("right", "spin", true),
        ("left", "lost", true),
        ("lost", "join", false),
        ("join", "join", false),
    ] {
        assert_eq!(dominance.properly_dominates(&ir, op(a), op(b)), expected, "{a} and {b}");
    }
    assert!(dominance.dominates(&ir, op("join"), op("join")));
    assert!(!dominance.value_dominates(&ir, op("holder").results(&ir)[0], op("inner")));
    assert!(!dominance.is_reachable(&ir, block("lost")));
    assert_eq!(dominance.common_dominator(&ir, block("inner"), block("spin")), Some(block("entry")));

    let tree = DominatorTree::new(&ir, op("function").regions(&ir)[0]);
    assert!(tree.children(block("entry")).eq(["left", "join", "right"].map(block)));
    assert!(tree.pre_order().eq(["entry", "left", "join", "right", "spin"].map(block)));
    assert_eq!([tree.parent(block("spin")), tree.parent(block("entry"))], [Some(block("right")), None]);
}

#[test]
fn an_endless_loop_counts_as_a_way_out() {
    let (ir, module) = parse(DIAMOND);
    let mut dominance = PostDominance::new();
    for (a, b, expected) in [
        ("entry", "first", true),
        ("first", "entry", false),
        ("join", "inner", true),
        ("join", "lost", true),
        ("join", "right", false),
        ("join", "spin", false),
    ] {
        assert_eq!(dominance.post_dominates(&ir, find(&ir, module, a), find(&ir, module, b)), expected, "{a} and {b}");
    }
    let [join, left, right] = ["join", "left", "right"].map(|name| find(&ir, module, name).block(&ir).unwrap());
    assert!(dominance.block_post_dominates(&ir, join, left));
    assert!(!dominance.block_post_dominates(&ir, join, right));
}

#[test]
fn a_changed_branch_is_seen_after_invalidation() {
    let (mut ir, module) = parse(DIAMOND);
    let [entry, right, lost] = ["entry", "right", "lost"].map(|name| find(&ir, module, name));
    let (target, mut dominance): (Block, _) = (lost.block(&ir).unwrap(), Dominance::new());
    assert!(!dominance.is_reachable(&ir, target));
    ir.set_successor(right, 1, target);
    dominance.invalidate(entry.parent_region(&ir).unwrap());
    assert!(dominance.is_reachable(&ir, target));
}
