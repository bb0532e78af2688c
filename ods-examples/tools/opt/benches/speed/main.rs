//! How fast IR is read, verified, printed, transformed and queried on one thread. An item is an op of the input.

mod input;

use std::sync::{Arc, LazyLock};

use divan::Bencher;
use divan::counter::ItemsCount;
use opdef::effects::MemoryEffects;
use opdef::interfaces::LoopLike;
use opdef::pass::Pipeline;
use opdef::syntax::PrintOptions;
use opdef::traits::Commutative;
use opdef::{Context, Ir, Op};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static TEXT: LazyLock<String> = LazyLock::new(input::module);

static CONTEXT: LazyLock<Arc<Context>> = LazyLock::new(|| {
    let mut context = opdef_opt::driver().into_context();
    context.enable_threading(false);
    Arc::new(context)
});

const PASSES: [&str; 8] = [
    "canonicalize",
    "control-flow-sink",
    "cse",
    "explain-effects",
    "inline",
    "loop-invariant-code-motion",
    "symbol-dce",
    "trivial-dce",
];

fn main() {
    let (ir, module) = parsed();
    module.verify(&ir).expect("the input is valid");
    divan::Divan::from_args().counter(ItemsCount::of_iter(module.walk(&ir))).main();
}

fn parsed() -> (Ir, Op) {
    let mut ir = Ir::new(Arc::clone(&CONTEXT));
    let module = ir.parse(&*TEXT, "input.mlir").expect("the input is well formed");
    (ir, module)
}

#[divan::bench]
fn parse() -> (Ir, Op) {
    parsed()
}

#[divan::bench]
fn verify(bencher: Bencher) {
    let (ir, module) = parsed();
    bencher.bench_local(|| module.verify(&ir));
}

#[divan::bench(args = ["custom", "generic"])]
fn print(bencher: Bencher, form: &str) {
    let (ir, module) = parsed();
    let options = PrintOptions::new().generic(form == "generic").assume_verified(true);
    bencher.bench_local(|| module.display(&ir).with(options).write_to(&mut std::io::sink()));
}

#[divan::bench(args = PASSES)]
fn pass(bencher: Bencher, name: &str) {
    let mut pipeline = Pipeline::parse_passes(name, &CONTEXT).expect("the pass exists");
    pipeline.verify_each(false);
    bencher.with_inputs(parsed).bench_local_refs(|(ir, module)| pipeline.run(ir, *module).expect("the pass succeeds"));
}

/// Asks every op a question.
fn ask(bencher: Bencher, mut question: impl FnMut(&Ir, Op) -> bool) {
    let (ir, module) = parsed();
    let ops: Vec<Op> = module.walk(&ir).collect();
    bencher.bench_local(|| divan::black_box(&ops).iter().filter(|&&op| question(&ir, op)).count());
}

#[divan::bench]
fn dispatch_trait(bencher: Bencher) {
    ask(bencher, |ir, op| op.has_trait::<Commutative>(ir));
}

#[divan::bench]
fn dispatch_interface_test(bencher: Bencher) {
    ask(bencher, |ir, op| op.is::<dyn MemoryEffects>(ir));
}

#[divan::bench]
fn dispatch_interface_method(bencher: Bencher) {
    ask(bencher, |ir, op| op.cast::<dyn LoopLike>(ir).is_some_and(|repeater| !repeater.bodies(ir).is_empty()));
}

#[divan::bench]
fn dispatch_effects(bencher: Bencher) {
    ask(bencher, |ir, op| op.is_pure(ir));
}
