//! Families from a crate that calls `opdef` by another name, with none of the names in them imported.

use opdef::effects::Pure;
use opdef::{Context, Dialect, Ir, op, op_family};
use opdef_renamed::Cost;
use opdef_renamed::families::Sliced as Imported;

#[derive(Dialect)]
#[dialect(name = "t", ops = [SliceOp, NarrowOp, TaggedOp, LocalOp, ScopeOp])]
struct Test;

#[op(extends = opdef_renamed::families::Sliced)]
struct SliceOp;

#[op(extends = Imported)]
struct NarrowOp {
    input: opdef::definition::Operand<opdef::constraints::I32>,
    step: opdef::definition::Attr<opdef::constraints::I32Attr>,
}

mod public {
    use opdef::prelude::*;
    use opdef_renamed::families::Sliced;

    #[op_family(extends = Sliced)]
    pub struct Tagged {
        tag: Flag,
    }
}

#[op(extends = public::Tagged)]
struct TaggedOp;

#[op_family(extends = Imported)]
struct Local;

#[op(extends = Local)]
struct LocalOp;

#[op(extends = opdef_renamed::families::nested::Scope)]
struct ScopeOp;

impl Cost for SliceOp {}
impl Cost for NarrowOp {}
impl Cost for TaggedOp {}
impl Cost for LocalOp {}
impl Cost for ScopeOp {}

#[test]
fn members_have_the_traits_of_their_family() {
    use opdef::definition::TypedOp;

    for name in [SliceOp::NAME, NarrowOp::NAME, TaggedOp::NAME, LocalOp::NAME] {
        assert!(name.has_trait::<Pure>());
    }
    assert!(!ScopeOp::NAME.has_trait::<Pure>());
}

#[test]
fn members_have_the_format_and_the_defaults_of_their_family() -> opdef::Result<()> {
    let mut context = Context::new();
    context.register(Test);
    let mut ir = Ir::new(context);
    let module = ir.parse("%x = t.slice %x [1, 2] : i8\n%y = t.narrow %y [3] : i32", "test.mlir")?;

    let slice = module.children(&ir).find_map(|op| op.cast::<SliceOp>(&ir)).unwrap();
    assert_eq!((slice.step(&ir), slice.limit(&ir), slice.exact(&ir)), (4, -1, false));
    assert_eq!(slice.cast::<dyn Cost>(&ir).map(|op| op.cost()), Some(1));

    let narrow = module.children(&ir).find_map(|op| op.cast::<NarrowOp>(&ir)).unwrap();
    assert_eq!(narrow.step(&ir), 4);
    Ok(())
}
