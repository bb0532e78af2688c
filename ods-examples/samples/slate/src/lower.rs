//! Lowering matrices to buffers, and their ops to loops.

use std::ops::Range;

use opdef::affine::{AffineExpr, AffineMap};
use opdef::builtin::ModuleOp;
use opdef::convert::{Conversion, Target, TypeConverter};
use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_affine::{ForOp, LoadOp, StoreOp, ValueMap};
use opdef_arith::{AddFOp, CmpIOp, CmpIPredicate, ConstantOp, MulFOp};
use opdef_cf::AssertOp;
use opdef_func::{CallOp, FuncOp};
use opdef_memref::{AllocOp, DeallocOp};

use crate::dialect::{AddOp, LiteralOp, MatrixType, ProductOp, RepeatOp, RowOp, ShowOp, TransposeOp, YieldOp};

/// Replaces Slate's ops with loops over buffers. Shapes must have been inferred.
#[derive(Pass)]
#[pass(name = "slate-lower", on = ModuleOp)]
pub(crate) struct Lower;

impl Run for Lower {
    fn run(&self, ir: &mut Ir, module: Op) -> Result<()> {
        declare_printers(ir, module);
        let types = TypeConverter::new()
            .rule(|matrix: MatrixType, _| Some(MemRefType::new(&[matrix.rows, matrix.columns], Type::F64).into()));
        let target = Target::new().legal_dialects(["affine", "arith", "cf", "func", "memref"]);
        let mut patterns = Patterns::new();
        patterns.add(literal).add(transpose).add(add).add(product).add(row).add(repeat).add(show);
        Conversion::new(&target, &patterns).types(&types).full(ir, module)
    }
}

fn literal(op: LiteralOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let output = allocate(rw, *op)?;
    let [_, columns] = shape(rw, output)?;
    for (position, element) in (0..).zip(op.value(rw).iter()) {
        let place = [position / columns, position % columns].map(AffineExpr::constant);
        let element = rw.create_value(ConstantOp::build(element));
        rw.create(StoreOp::build(element, output, AffineMap::new(0, 0, &place), []));
    }
    rw.replace(op, output)
}

fn transpose(op: TransposeOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let output = allocate(rw, *op)?;
    let input = rw.converted(op.input(rw));
    fill(rw, output, |b, [i, j]| load(b, input, [j, i]))?;
    rw.replace(op, output)
}

fn add(op: AddOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let output = allocate(rw, *op)?;
    let inputs = [op.lhs(rw), op.rhs(rw)].map(|input| rw.converted(input));
    fill(rw, output, |b, place| {
        let [lhs, rhs] = inputs.map(|input| load(b, input, place));
        b.create_value(AddFOp::build(lhs, rhs))
    })?;
    rw.replace(op, output)
}

fn product(op: ProductOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let output = allocate(rw, *op)?;
    let [lhs, rhs] = [op.lhs(rw), op.rhs(rw)].map(|input| rw.converted(input));
    let [_, terms] = shape(rw, lhs)?;
    let zero = rw.create_value(ConstantOp::float(Type::F64, 0.0));
    fill(rw, output, |b, [i, j]| {
        let sum = ForOp::create(b, &ValueMap::constant(0), &ValueMap::constant(terms), 1, &[zero], |b, k, sum| {
            let (x, y) = (load(b, lhs, [i, k]), load(b, rhs, [k, j]));
            vec![b.create_value(AddFOp::build(sum[0], MulFOp::build(x, y)))]
        });
        sum.results(b)[0]
    })?;
    rw.replace(op, output)
}

fn row(op: RowOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let output = allocate(rw, *op)?;
    let (index, input) = (op.index(rw), rw.converted(op.input(rw)));
    let [rows, _] = shape(rw, input)?;
    let rows = rw.create_value(ConstantOp::index(rows));
    let exists = rw.create_value(CmpIOp::build(CmpIPredicate::Ult, index, rows));
    rw.create(AssertOp::build(exists, "the matrix has no such row"));
    fill(rw, output, |b, [_, j]| load(b, input, [index, j]))?;
    rw.replace(op, output)
}

/// The loop's matrix lives in one buffer, which each round ends by overwriting.
fn repeat(op: RepeatOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let body = op.body(rw).entry(rw)?;
    let end = body.terminator(rw)?.cast::<YieldOp>(rw)?;
    let state = allocate(rw, *op)?;
    let initial = rw.converted(op.initial(rw));
    fill(rw, state, |b, place| load(b, initial, place))?;

    let count = op.count(rw);
    let rounds = count_over(rw, 0..count, |_, _| {});
    let (inside, counter) = (rounds.region(rw).entry(rw)?, rounds.induction_variables(rw)[0]);
    rw.convert_arguments(op.body(rw));
    rw.inline_block(body, InsertPoint::Start(inside), &[counter, state])?;
    rw.set_point(InsertPoint::Before(*end));
    let next = rw.converted(end.value(rw));
    fill(rw, state, |b, place| load(b, next, place))?;
    rw.set_point(InsertPoint::Before(*op));
    rw.erase(end)?;
    rw.replace(op, state)
}

fn show(op: ShowOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let MatrixType { rows, columns } = op.input_type(rw).cast()?;
    let input = rw.converted(op.input(rw));
    let call =
        |b: &mut Builder<'_>, name: &str, values: &[Value]| _ = b.create(CallOp::build(name, values).returning([]));
    let first = rw.create_value(ConstantOp::index(0));
    count_over(rw, 0..rows, |b, i| {
        let print = |b: &mut Builder<'_>, j| {
            let element = load(b, input, [i, j]);
            call(b, "printF64", &[element]);
        };
        print(b, first);
        count_over(b, 1..columns, |b, j| {
            call(b, "printComma", &[]);
            print(b, j);
        });
        call(b, "printNewline", &[]);
    });
    rw.erase(op)
}

/// Declares what `show` calls. These are MLIR's runner utilities, which `opdef-native` has built in.
fn declare_printers(ir: &mut Ir, module: Op) {
    let Some(first) = module.children(ir).next() else { return };
    let mut b = Builder::before(ir, first);
    for (name, inputs) in [("printF64", &[Type::F64][..]), ("printComma", &[]), ("printNewline", &[])] {
        if module.lookup_symbol(&b, name.into()).is_none() {
            b.create(FuncOp::build(name, FunctionType::new(inputs, &[])).sym_visibility("private"));
        }
    }
}

/// A buffer for the result of `op`, if that has a shape. It lasts for the whole function, so no loop allocates.
fn allocate(rw: &mut Rewriter<'_>, op: Op) -> Option<Value> {
    let ty = rw.convert_type(op.result_types(rw).next()?).cast::<MemRefType>()?;
    let body = op.enclosing::<FuncOp>(rw)?.body(rw).single_block(rw)?;
    let end = body.terminator(rw)?;
    let buffer = rw.at(InsertPoint::Start(body)).create_value(AllocOp::build([], []).returning(ty));
    rw.at(InsertPoint::Before(end)).create(DeallocOp::build(buffer));
    Some(buffer)
}

/// Sets each element of `buffer` to what `element` builds for its row and column.
fn fill(b: &mut Builder<'_>, buffer: Value, element: impl FnOnce(&mut Builder<'_>, [Value; 2]) -> Value) -> Option<()> {
    let [rows, columns] = shape(b, buffer)?;
    count_over(b, 0..rows, |b, i| {
        count_over(b, 0..columns, |b, j| {
            let value = element(b, [i, j]);
            b.create(StoreOp::build(value, buffer, AffineMap::identity(2), [i, j]));
        });
    });
    Some(())
}

fn load(b: &mut Builder<'_>, buffer: Value, place: [Value; 2]) -> Value {
    b.create_value(LoadOp::build(buffer, AffineMap::identity(2), place))
}

fn shape(ir: &Ir, buffer: Value) -> Option<[i64; 2]> {
    buffer.ty(ir).cast::<MemRefType>()?.shape().try_into().ok()
}

fn count_over(b: &mut Builder<'_>, range: Range<i64>, body: impl FnOnce(&mut Builder<'_>, Value)) -> ForOp {
    ForOp::create(b, &ValueMap::constant(range.start), &ValueMap::constant(range.end), 1, &[], |b, index, _| {
        body(b, index);
        Vec::new()
    })
}
