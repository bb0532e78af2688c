//! The inliner and the call graph, through their Rust API.

use std::fmt::Write;

use opdef::inline::{CallGraph, check_inlining, inline_call};
use opdef::pass::Pipeline;
use opdef::passes;
use opdef::prelude::*;
use opdef_func::{CallOp, Func};

fn parse(source: &str) -> (Ir, Op) {
    let mut context = Context::new();
    context.register(Func).register(opdef_arith::Arith);
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "test.mlir").unwrap();
    (ir, module)
}

/// A function that calls each of `callees`.
fn function(name: &str, callees: &[&str]) -> String {
    let calls: String = callees.iter().map(|callee| format!("call @{callee}() : () -> () ")).collect();
    format!("func.func @{name}() {{ {calls} return }}\n")
}

#[test]
fn components_come_after_what_they_call() {
    let functions = [function("main", &["even"]), function("even", &["odd"]), function("odd", &["even", "leaf"])];
    let (ir, module) = parse(&(functions.concat() + &function("leaf", &[])));
    let names = |ops: Vec<Op>| ops.iter().map(|op| op.symbol_name(&ir).unwrap().as_str()).collect::<Vec<_>>().join(" ");

    let graph = CallGraph::new(&ir, module);
    assert_eq!(graph.components().into_iter().map(names).collect::<Vec<_>>(), ["leaf", "odd even", "main"]);
    assert_eq!(graph.first_cycle().map(names).unwrap(), "odd even");
}

#[test]
fn one_call_is_inlined_or_refused_with_the_reason() {
    let (mut ir, module) = parse(&[function("again", &["again"]), function("main", &["again"])].concat());
    let callee = module.children(&ir).next().unwrap();
    let calls: Vec<Op> = module.walk(&ir).filter(|op| op.is::<CallOp>(&ir)).collect();

    let refusal = check_inlining(&ir, calls[0], callee).unwrap_err();
    assert_eq!(refusal.message(), "'func.call' op cannot be inlined: the call is inside the callee");

    inline_call(&mut ir, calls[1], callee).unwrap();
    assert!(calls[1].is_erased(&ir));
    assert_eq!(module.walk(&ir).filter(|op| op.is::<CallOp>(&ir)).count(), 2);
    module.verify(&ir).unwrap();
}

/// How many changes the pass makes to `source`, all of which it must flatten into one function.
fn cost_of_inlining(source: &str) -> u64 {
    let (mut ir, module) = parse(source);
    let before = ir.revision();
    passes::inline(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    assert_eq!(module.children(&ir).count(), 1);
    ir.revision() - before
}

#[test]
fn a_chain_of_calls_costs_its_length() {
    let chain = |length: usize| {
        let mut source = String::from("func.func private @f0(%x: i32) -> i32 { return %x : i32 }");
        for index in 1..=length {
            let (visibility, callee) = (if index == length { "" } else { "private" }, index - 1);
            let body =
                format!("%y = call @f{callee}(%x) : (i32) -> i32  %z = arith.addi %y, %x : i32  return %z : i32");
            writeln!(source, "func.func {visibility} @f{index}(%x: i32) -> i32 {{ {body} }}").unwrap();
        }
        cost_of_inlining(&source)
    };
    assert!(chain(2000) < 3 * chain(1000));
}

#[test]
fn many_calls_that_split_one_block_cost_their_number() {
    let callee = "func.func private @two_blocks() { cf.br ^end ^end: return }";
    let row = |length: usize| cost_of_inlining(&(function("main", &vec!["two_blocks"; length]) + callee));
    assert!(row(2000) < 3 * row(1000));
}

/// `count` functions, of which `callees` says whom each calls. Only the first is public.
fn recursion(count: usize, callees: impl Fn(usize) -> Vec<usize>) -> String {
    let member = |index: usize| {
        let visibility = if index == 0 { "" } else { "private" };
        let call = |callee: usize| format!("call @f{}(%x) : (i32) -> () ", callee % count);
        let calls: String = callees(index).into_iter().map(call).collect();
        format!("func.func {visibility} @f{index}(%x: i32) {{ {calls} arith.muli %x, %x : i32  return }}\n")
    };
    (0..count).map(member).collect()
}

/// By what factor the pass multiplies the ops of `source`, rounded up.
fn growth(source: &str) -> usize {
    let (mut ir, module) = parse(source);
    let before = module.walk(&ir).count();
    Pipeline::parse_passes("inline", ir.context()).unwrap().run(&mut ir, module).unwrap();
    module.walk(&ir).count().div_ceil(before)
}

#[test]
fn recursion_grows_in_proportion_to_the_input() {
    for count in [20, 500] {
        let tangle = recursion(count, |index| vec![index + 1, index * 7 + 3]);
        let entry = |index| format!("func.func @g{index}(%x: i32) {{ call @f{index}(%x) : (i32) -> ()  return }}\n");
        let entries: String = (0..count).map(entry).collect();
        let indirect = (0..count).fold(tangle.clone(), |source, index| {
            let through_value = format!("%f{index} = constant @f{index} : (i32) -> ()  call_indirect %f{index}(");
            source.lines().map(|line| line.replacen(&format!("call @f{index}("), &through_value, 1) + "\n").collect()
        });
        for source in [tangle.clone() + &entries, tangle.replace("private", ""), indirect, tangle] {
            assert!(growth(&source) <= 4, "{source:.200}");
        }
    }
}

#[test]
fn a_cycle_of_calls_costs_about_its_length() {
    let ring = |length: usize| {
        let (mut ir, module) = parse(&recursion(length, |index| vec![index + 1]));
        let before = ir.revision();
        passes::inline(&mut ir, module).unwrap();
        module.verify(&ir).unwrap();
        assert!(module.children(&ir).count() < 10);
        ir.revision() - before
    };
    assert!(ring(2000) < 3 * ring(1000));
}
