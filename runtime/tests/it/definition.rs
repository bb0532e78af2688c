//! What `#[op]`, `#[interface]` and the derives generate.

use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [BoxOp, AddOp, MixedOp, WideOp], interfaces = [Motto])]
struct Test;

#[interface(dialect)]
trait Motto {
    fn motto(&self) -> &'static str;
}

impl Motto for Test {
    fn motto(&self) -> &'static str {
        "tables"
    }
}

#[interface]
trait Cost {
    fn cost(&self, ir: &Ir) -> usize {
        self.as_op().operands(ir).len()
    }
}

#[interface]
trait Inputs: Cost {
    fn inputs<'a>(&self, ir: &'a Ir) -> &'a [Value];
}

#[derive(OpTrait)]
#[op_trait(implies = [SameOperandsAndResultType], fact = 7_u8)]
struct Uniform;

#[op(traits = [IsolatedFromAbove])]
struct BoxOp {
    body: Region,
}

#[op_family(traits = [Uniform])]
struct Binary {
    lhs: Operand<AnyType>,
    rhs: Operand<AnyType>,
    result: OpResult<AnyType>,
}

#[op(extends = Binary, interfaces = [Inputs])]
struct AddOp;

impl Cost for AddOp {}

impl Inputs for AddOp {
    fn inputs<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.operands(ir)
    }
}

#[op(traits = [AttrSizedOperandSegments, AllTypesMatch<ir, op>])]
struct MixedOp {
    first: Option<Operand<I32>>,
    #[segments = sizes]
    lists: Variadic<Variadic<Operand<AnyType>>>,
    ir: Operand<AnyType>,
    sizes: Attr<DenseI32ArrayAttr>,
    r#type: Option<Attr<StrAttr>>,
    #[default = 4]
    width: Attr<I32Attr>,
    exact: Flag,
    op: OpResult<AnyType>,
}

#[op]
struct WideOp {
    results: Variadic<OpResult<AnyType>>,
    cases: Variadic<Region<SizedRegion<1>>>,
}

impl Cost for WideOp {
    fn cost(&self, ir: &Ir) -> usize {
        self.cases(ir).len()
    }
}

/// Runs `test` with a builder in a block that has two `i32` arguments.
fn with_builder(test: impl FnOnce(&mut Builder<'_>, Value, Value)) {
    let mut context = Context::new();
    context.register(Test).attach::<dyn Cost, WideOp>();
    let mut ir = Ir::new(context);
    let mut top = Builder::new(&mut ir, InsertPoint::Detached, Location::UNKNOWN);
    let body = top.create(BoxOp::build()).body(&top);
    let (block, mut builder) = top.fill(body, [Type::I32; 2]);
    let &[a, b] = block.arguments(&builder) else { unreachable!() };
    test(&mut builder, a, b);
}

#[test]
fn a_family_gives_its_fields_and_traits() {
    fn is_uniform<O: HasTrait<SameOperandsAndResultType>>(op: O, ir: &Ir) -> bool {
        op.has_trait::<SameOperandsAndResultType>(ir)
    }
    with_builder(|b, x, y| {
        let add = b.create(AddOp::build(x, y));
        assert_eq!((add.rhs(b), add.result_type(b)), (y, Type::I32));
        assert!(is_uniform(add, b) && !add.has_trait::<Terminator>(b));
        assert_eq!(AddOp::NAME.as_str(), "t.add");
        assert_eq!(AddOp::NAME.facts::<u8>().collect::<Vec<_>>(), [&7]);
        assert_eq!((add.cast::<AddOp>(b), add.cast::<BoxOp>(b)), (Some(add), None));
    });
}

#[test]
fn segments_follow_builders_and_setters() {
    with_builder(|b, x, y| {
        let mixed = b.create(MixedOp::build(&[vec![x, y], vec![], vec![y]], x).first(y).r#type("name").exact(true));
        assert_eq!((mixed.first(b), mixed.ir(b), mixed.op_type(b)), (Some(y), x, Type::I32));
        assert_eq!(mixed.lists(b), [&[x, y][..], &[], &[y]]);
        assert_eq!((mixed.width(b), mixed.exact(b)), (4, true));
        assert_eq!(mixed.r#type(b), Some("name".into()));

        mixed.set_first(b, None);
        b.erase_operands(*mixed, |index| index == 0);
        assert_eq!((mixed.first(b), mixed.ir(b)), (None, x));
        assert_eq!(mixed.lists(b), [&[y][..], &[], &[y]]);
    });
}

#[test]
fn accessors_survive_invalid_ops() {
    with_builder(|b, _, _| {
        let empty = b.create_from(OpState::new(MixedOp::NAME, Location::UNKNOWN)).cast::<MixedOp>(b).unwrap();
        assert_eq!(empty.ir_type(b), Type::NONE);
        assert!(empty.lists(b).is_empty() && empty.sizes(b).is_empty());
    });
}

#[test]
fn interfaces_inherit_and_attach() {
    with_builder(|b, x, y| {
        let add = *b.create(AddOp::build(x, y));
        let inputs = add.cast::<dyn Inputs>(b).unwrap();
        assert_eq!((inputs.inputs(b), inputs.cost(b)), (&[x, y][..], 2));
        assert!(add.is::<dyn Cost>(b));

        let wide = *b.create(WideOp::build(3).returning([Type::F32, Type::I1]));
        assert_eq!(wide.cast::<dyn Cost>(b).map(|it| it.cost(b)), Some(3));
        assert!(!wide.is::<dyn Inputs>(b));
        assert_eq!(b.context().dialect_interface::<dyn Motto>("t").map(|it| it.motto()), Some("tables"));
    });
}

#[interface(verify = |ir, op| if op.results(ir).len() == 2 { Ok(()) } else { Err(op.error(ir, "is no pair")) })]
trait Pair {}

impl Pair for WideOp {}

#[test]
fn an_attached_interface_is_verified_in_its_context_alone() {
    let complaint = |attach: bool, source: &str| {
        let mut context = Context::new();
        context.register(Test);
        if attach {
            context.attach::<dyn Pair, WideOp>();
        }
        let mut ir = Ir::new(context);
        let verified = ir.parse(source, "test.mlir").and_then(|module| module.verify(&ir));
        verified.err().map(|error| error.message().to_owned())
    };
    let (one, two) = (r#""t.wide"() : () -> i1"#, r#""t.wide"() : () -> (i1, i1)"#);
    assert_eq!(complaint(true, one).as_deref(), Some("'t.wide' op is no pair"));
    assert_eq!((complaint(true, two), complaint(false, one)), (None, None));
}

#[interface(conflicts = [SameOperandsAndResultType])]
trait Converts {}

impl Converts for AddOp {}

#[test]
#[should_panic = "cannot attach to 't.add': `Uniform` implies `SameOperandsAndResultType`, which conflicts with"]
fn an_interface_is_not_attached_against_a_trait() {
    Context::new().register(Test).attach::<dyn Converts, AddOp>();
}
