//! Passes do not turn a long chain into regions that nest without bound.

use opdef::passes;
use opdef::prelude::*;

const LENGTH: usize = 600;

/// How deeply ops nest once `pass` has run on `source`.
fn depth_after(pass: fn(&mut Ir, Op) -> Result<usize>, source: &str) -> usize {
    let mut context = Context::new();
    context.register(opdef_func::Func).register(opdef_scf::Scf);
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "test.mlir").unwrap();
    pass(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    module.walk(&ir).map(|op| op.ancestors(&ir).count()).max().unwrap()
}

#[test]
fn sinking_stops_at_the_limit() {
    let link = |index: usize| {
        let next = index + 1;
        format!("%v{next} = scf.if %c -> i1 {{ scf.yield %v{index} : i1 }} else {{ scf.yield %c : i1 }}\n")
    };
    let chain: String = (0..LENGTH).map(link).collect();
    let source = format!("func.func @f(%v0: i1, %c: i1) -> i1 {{ {chain} return %v{LENGTH} : i1 }}");
    assert_eq!(depth_after(passes::sink, &source), 512);
}

#[test]
fn inlining_stops_at_the_limit() {
    let link = |index: usize| {
        let (visibility, next) = (if index == 0 { "" } else { "private" }, index + 1);
        let body = format!("scf.if %c {{ func.call @f{next}(%c) : (i1) -> () }}");
        format!("func.func {visibility} @f{index}(%c: i1) {{ {body} return }}\n")
    };
    let chain: String = (0..LENGTH).map(link).collect();
    let depth = depth_after(passes::inline, &format!("{chain} func.func private @f{LENGTH}(i1)"));
    assert_eq!(depth, 512);
}
