//! Misuse of the API is refused, in the same way at every size.

use std::panic::{AssertUnwindSafe, catch_unwind};

use opdef::affine::{AffineExpr, AffineMap};
use opdef::builtin::ModuleOp;
use opdef::convert::{Conversion, Target};
use opdef::ir::Mapping;
use opdef::pass::Pipeline;
use opdef::prelude::*;
use opdef::types::{ComplexType, MemRefType, RankedTensorType, TupleType, VectorType};
use opdef_arith::{AddIOp, ConstantOp};
use opdef_func::{FuncOp, ReturnOp};

#[derive(Dialect)]
#[dialect(name = "rows", types = [RowType])]
struct Rows;

#[derive(Clone, Copy, Type)]
struct RowType {
    #[param(meets = [IntPositive])]
    length: i64,
}

fn context() -> Context {
    opdef_opt::driver().dialect(Rows).into_context()
}

/// Builds a module, and returns what the verifier says against it.
fn refusal(context: Context, build: impl FnOnce(&mut Builder<'_>)) -> String {
    let mut ir = Ir::new(context);
    let module = ModuleOp::create(&mut ir, Location::UNKNOWN);
    let end = InsertPoint::End(module.body_block(&ir));
    build(&mut Builder::new(&mut ir, end, Location::UNKNOWN));
    module.verify(&ir).expect_err("the module is invalid").message().into()
}

fn declare(builder: &mut Builder<'_>, ty: Type) {
    let ty = opdef::types::FunctionType::new(&[TupleType::new(&[ty]).into()], &[]);
    builder.create(FuncOp::build("f", ty).sym_visibility("private"));
}

#[test]
fn a_type_that_would_not_read_back_does_not_verify() {
    let with_layout = |result: AffineExpr| {
        MemRefType::with_layout(&[1], Type::I1, Some(AffineMap::new(1, 0, &[result]).into()), None).into()
    };
    let faults: [(Type, &str); 10] = [
        (with_layout(AffineExpr::dim(1)), "a dimension is not declared"),
        (with_layout(AffineExpr::dim(0) * AffineExpr::dim(0)), "an expression is not affine"),
        ((0..600).fold(Type::I1, |inner, _| TupleType::new(&[inner]).into()), "nest past 512 levels"),
        (MemRefType::new(&[-1], Type::F64).into(), "a size is negative"),
        (MemRefType::new(&[], Type::NONE).into(), "invalid memref element type"),
        (MemRefType::with_layout(&[1], Type::I1, Some(Attribute::unit()), None).into(), "a memref layout is"),
        (RankedTensorType::new(&[], Type::NONE).into(), "invalid tensor element type"),
        (VectorType::new(&[0], Type::I1).into(), "positive constant sizes"),
        (ComplexType::new(Type::INDEX).into(), "invalid element type for complex"),
        (RowType { length: -3 }.into(), "invalid type '!rows.row'"),
    ];
    for (ty, phrase) in faults {
        let message = refusal(context(), |builder| declare(builder, ty));
        assert!(message.contains(phrase), "{message}");
    }
    let message = refusal(context(), |builder| _ = builder.create(ConstantOp::integer(Type::F64, 1)));
    assert!(message.contains("an integer needs an integer type"), "{message}");
}

#[test]
fn a_forgotten_dialect_is_named() {
    let message = refusal(Context::new(), |builder| _ = builder.create(ConstantOp::index(1)));
    assert!(message.contains("add the dialect 'arith'"), "{message}");
    let without_rows = opdef_opt::driver().into_context();
    let message = refusal(without_rows, |builder| declare(builder, RowType { length: 3 }.into()));
    assert!(message.contains("add the dialect 'rows'"), "{message}");
}

#[test]
fn a_misspelt_illegal_dialect_fails_the_conversion() {
    for allows_unregistered in [false, true] {
        let mut context = context();
        context.allow_unregistered_dialects(allows_unregistered);
        let mut ir = Ir::new(context);
        let module = ir.parse("%0 = arith.constant 1 : i8", "a").unwrap();
        let target = Target::new().illegal_dialects(["arit"]);
        let error = Conversion::new(&target, &Patterns::new()).partial(&mut ir, module).unwrap_err();
        assert_eq!(error.message(), "there is no dialect 'arit'; did you mean 'arith'?");
    }
}

#[test]
#[should_panic = "'func.return' has no result"]
fn an_op_with_no_result_gives_no_value() {
    Builder::new(&mut Ir::new(context()), InsertPoint::Detached, Location::UNKNOWN).create_value(ReturnOp::build([]));
}

#[test]
#[should_panic = "'func.return' has 0 results, so it cannot be an operand"]
fn a_nested_draft_has_one_result() {
    let sum = AddIOp::build(ConstantOp::index(1), ReturnOp::build([]));
    Builder::new(&mut Ir::new(context()), InsertPoint::Detached, Location::UNKNOWN).create(sum);
}

#[test]
#[should_panic = "a float attribute cannot have the type 'i32'"]
fn a_float_needs_a_float_type() {
    Attribute::float(Type::I32, 1.5);
}

#[test]
fn a_handle_of_another_ir_is_refused() {
    let text = "func.func @f(%x: i1) { cf.br ^next  ^next: return }";
    let mut first = Ir::new(context());
    let mut second = Ir::new(context());
    let foreign = first.parse(text, "a").unwrap().children(&first).next().unwrap();
    let module = second.parse(text, "b").unwrap();
    let branch = module.walk(&second).nth(2).unwrap();
    let block = foreign.regions(&first)[0].last_block(&first).unwrap();
    let value = foreign.regions(&first)[0].arguments(&first)[0];
    let uses: [&dyn Fn(&mut Ir); 4] =
        [&|ir| _ = foreign.name(ir), &|ir| _ = ir.erase_op(foreign), &|ir| ir.set_successor(branch, 0, block), &|ir| {
            ir.set_operands(branch, [value])
        }];
    for misuse in uses {
        let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut second))).unwrap_err();
        assert_eq!(panic.downcast_ref::<String>().unwrap(), "the handle is from another `Ir`");
    }
    module.verify(&second).unwrap();
}

#[test]
fn an_imported_op_needs_its_operands_mapped() {
    let mut source = Ir::new(context());
    let module = source.parse("%0 = arith.constant 1 : i8  %1 = arith.addi %0, %0 : i8", "a").unwrap();
    let ops: Vec<Op> = module.children(&source).collect();

    let mut ir = Ir::new(context());
    let target = ModuleOp::create(&mut ir, Location::UNKNOWN);
    let end = InsertPoint::End(target.body_block(&ir));
    let mut mapping = Mapping::default();
    assert!(ir.import_op(&source, ops[1], end, &mut mapping).is_err());
    for op in ops {
        ir.import_op(&source, op, end, &mut mapping).unwrap();
    }
    assert_eq!(target.display(&ir).to_string(), module.display(&source).to_string());
}

type Work = fn(&mut Ir, Op) -> Result<()>;

/// Does what the test says.
#[derive(Pass)]
#[pass(on = FuncOp)]
struct Meddle {
    #[pass(skip)]
    work: Option<Work>,
}

impl Run for Meddle {
    fn run(&self, ir: &mut Ir, function: Op) -> Result<()> {
        self.work.unwrap()(ir, function)
    }
}

/// What a function pass reports first, which must not depend on the number of functions or of threads.
fn outcome(work: Work) -> Option<String> {
    let outcomes = [(2, true), (1500, true), (1500, false)].map(|(functions, threads)| {
        let mut context = context();
        context.enable_threading(threads);
        let mut ir = Ir::new(context);
        let function = |n| format!("func.func @f{n}() {{ call @f0() : () -> ()  return }}\n");
        let module = ir.parse((0..functions).map(function).collect::<String>(), "a").unwrap();
        let outcome = Pipeline::new().add(Meddle { work: Some(work) }).run(&mut ir, module);
        assert!(module.walk(&ir).all(|op| !op.is_erased(&ir)));
        outcome.err().map(|error| error.message().to_owned())
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
    outcomes[0].clone()
}

fn sibling(ir: &Ir, function: Op) -> Op {
    function.previous(ir).or(function.next(ir)).unwrap()
}

#[test]
fn a_pass_that_leaves_its_op_fails_by_name() {
    let changed = Some("the pass 'meddle' changed IR outside the op that it runs on");
    assert_eq!(outcome(|ir, op| ir.erase_op(op)).as_deref(), changed);
    let mark = |ir: &mut Ir, op| {
        ir.set_attr(sibling(ir, op), "test.seen", true);
        Ok(())
    };
    assert_eq!(outcome(mark).as_deref(), changed);
    let looked = Some("the pass 'meddle' looked inside a sibling of the op that it runs on");
    assert_eq!(outcome(|ir, op| sibling(ir, op).verify(ir)).as_deref(), looked);
}

#[test]
fn a_pass_sees_its_siblings_as_they_were() {
    let mark = |ir: &mut Ir, op: Op| {
        ir.set_attr(op, "test.seen", true);
        opdef::ensure!(op.attr(ir, "test.seen").is_some(), op, ir, "has lost its own change");
        opdef::ensure!(sibling(ir, op).attr(ir, "test.seen").is_none(), op, ir, "sees a sibling's change");
        Ok(())
    };
    assert_eq!(outcome(mark), None);
}

#[test]
fn a_function_pass_may_parse_and_fail_on_io() {
    let parse = |ir: &mut Ir, _| {
        let snippet = ir.parse("func.func @g() { return }", "snippet")?;
        ir.erase_op(snippet)
    };
    assert_eq!(outcome(parse), None);
    assert_eq!(outcome(|_, _| Err(std::io::Error::other("the disk is full"))?).as_deref(), Some("the disk is full"));
}

#[test]
fn a_body_that_fails_leaves_no_op() {
    let mut ir = Ir::new(context());
    let module = ir.parse("%0 = arith.constant true", "a").unwrap();
    let before = module.display(&ir).to_string();
    let constant = module.children(&ir).next().unwrap();
    let flag = constant.results(&ir)[0];
    let mut builder = Builder::new(&mut ir, InsertPoint::after(constant), Location::UNKNOWN);
    let outcome = opdef_scf::IfOp::try_create(&mut builder, flag, &[Type::I1], |_| Ok(vec![flag]), |_| Err("no"));
    assert_eq!(outcome, Err("no"));
    assert_eq!(module.display(&ir).to_string(), before);
}
