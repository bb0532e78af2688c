//! A standard interface takes effect whether or not its implementor lists it.

use opdef::prelude::*;
use opdef::types::{MemRefElement, MemRefType};

#[derive(Dialect)]
#[dialect(name = "u", ops = [UseOp, OwnSyntaxOp], types = [CellType])]
struct Unlisted;

impl Inliner for Unlisted {}

#[op(format = "$target attr-dict")]
struct UseOp {
    target: Attr<FlatSymbolRefAttr>,
}

impl SymbolUser for UseOp {
    fn verify_symbol_uses(&self, ir: &Ir, _: &mut SymbolTables) -> Result<()> {
        Err(self.error(ir, "dangles"))
    }
}

#[derive(Clone, Type)]
struct CellType;

impl MemRefElement for CellType {}

#[op_family(format = "`family` attr-dict")]
struct WithFormat {}

#[op(extends = WithFormat)]
struct OwnSyntaxOp;

impl Syntax for OwnSyntaxOp {
    fn parse(p: &mut OpParser, _: &mut OpState) -> Result<()> {
        p.expect("own")
    }

    fn print(self, _: &Ir, p: &mut OpPrinter) {
        p.text(" own");
    }
}

fn ir() -> Ir {
    let mut context = Context::new();
    context.register(Unlisted);
    Ir::new(context)
}

#[test]
fn an_op_a_type_and_a_dialect_have_what_they_implement() -> Result<()> {
    let mut ir = ir();
    let module = ir.parse("u.use @nothing  %m = unrealized_conversion_cast to memref<2x!u.cell>", "a.mlir")?;
    assert_eq!(module.verify(&ir).unwrap_err().message(), "'u.use' op dangles");
    assert!(module.children(&ir).flat_map(|op| op.result_types(&ir)).all(|ty| ty.is::<MemRefType>()));
    assert!(ir.context().dialect_interface::<dyn Inliner>("u").is_some());
    assert_eq!(UseOp::NAME.models().len(), 1);
    Ok(())
}

#[test]
fn a_member_may_have_its_own_syntax_in_place_of_the_format_of_its_family() -> Result<()> {
    assert_eq!(OwnSyntaxOp::NAME.format(), None);
    ir().parse("u.own_syntax own", "a.mlir").map(drop)
}
