//! Damaged IR never makes the verifier or the printer panic, and what the verifier accepts reads back.
//!
//! The victims are the examples in the docs of every op.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use opdef::prelude::*;
use opdef::syntax::PrintOptions;
use opdef::types::{DYNAMIC, MemRefType, RankedTensorType, VectorType};
use proptest::prelude::{RngExt, prop::test_runner::RngAlgorithm, prop::test_runner::TestRng};

use crate::read_back::CONTEXT;

const ROUNDS: usize = 60;

fn pick<T: Copy>(random: &mut TestRng, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| items[random.random_range(..items.len())])
}

fn any_type(random: &mut TestRng) -> Option<Type> {
    let vector = VectorType::new(&[2], Type::I1).into();
    let (tensor, memref) = (RankedTensorType::new(&[DYNAMIC], Type::F32), MemRefType::new(&[], Type::I32));
    pick(random, &[Type::I1, Type::INDEX, Type::F32, Type::function(&[], &[]), vector, tensor.into(), memref.into()])
}

/// Makes one careless change, unless the op that it picks has no such part.
fn damage(ir: &mut Ir, module: Op, random: &mut TestRng) -> Option<()> {
    let ops: Vec<Op> = module.walk(ir).skip(1).collect();
    let (op, other) = (pick(random, &ops)?, pick(random, &ops)?);
    let block = pick(random, op.regions(ir)).and_then(|region| region.entry(ir));
    let attr = pick(random, op.inherent_attrs(ir).entries());
    match random.random_range(0..12) {
        0 => {
            let mut operands = op.operands(ir).to_vec();
            operands.pop()?;
            ir.set_operands(op, operands);
        }
        1 => ir.set_operands(op, [op.operands(ir), other.operands(ir)].concat()),
        2 => {
            let doomed = random.random_range(..=op.operands(ir).len());
            ir.erase_operands(op, |index| index == doomed);
        }
        3 => ir.set_type(pick(random, op.results(ir))?, any_type(random)?),
        4 => ir.set_type(pick(random, op.operands(ir))?, any_type(random)?),
        5 => drop(ir.remove_attr(op, &attr?.0)),
        6 => {
            let sizes = [Attribute::dense_i32_array(&[1, 0]), Attribute::dense_i64_array(&[-1, DYNAMIC, 7])];
            let foreign =
                pick(random, other.inherent_attrs(ir).entries()).map_or(Attribute::unit(), |(_, value)| value);
            ir.set_attr(op, &attr?.0, pick(random, &[sizes[0], sizes[1], Attribute::array(&[]), foreign])?);
        }
        7 => ir.clear_region(pick(random, op.regions(ir))?),
        8 => ir.erase_op(block?.last_op(ir)?).ok()?,
        9 => drop(ir.add_argument(block?, any_type(random)?, Location::UNKNOWN)),
        10 => {
            let arguments = block?.arguments(ir).to_vec();
            let stand_in = pick(random, other.operands(ir))?;
            arguments.into_iter().for_each(|argument| ir.replace_all_uses(argument, stand_in));
            ir.erase_arguments(block?, |_| true).ok()?;
        }
        _ => drop(ir.move_op(op, InsertPoint::Before(other)).ok()?),
    }
    Some(())
}

/// Whether the verifier accepts the module, or else what is wrong with its text.
fn check(ir: &mut Ir, module: Op) -> Result<bool> {
    let (is_valid, text) = (module.verify(ir).is_ok(), module.display(ir).to_string());
    if is_valid {
        ir.parse(text, "printed.mlir")?.verify(ir)?;
    }
    Ok(is_valid)
}

#[test]
fn damaged_examples_are_refused_or_read_back() {
    let (mut failures, mut refused) = (Vec::new(), 0);
    for name in CONTEXT.ops() {
        let mut random = TestRng::from_seed(RngAlgorithm::XorShift, &[7; 16]);
        let examples = name.docs().split("```mlir").skip(1).filter_map(|rest| rest.split("```").next());
        let failure = examples.flat_map(|example| [example; ROUNDS]).find_map(|example| {
            let mut ir = Ir::new(Arc::clone(&CONTEXT));
            let module = ir.parse(example, "example.mlir").unwrap();
            for _ in 0..random.random_range(1..4) {
                damage(&mut ir, module, &mut random);
            }
            let fault = match catch_unwind(AssertUnwindSafe(|| check(&mut ir, module))) {
                Ok(Ok(is_valid)) => {
                    refused += usize::from(!is_valid);
                    return None;
                }
                Ok(Err(error)) => format!("verifies, but does not read back: {error}"),
                Err(_) => "causes a panic".into(),
            };
            Some(format!("{}\n{fault}", module.display(&ir).with(PrintOptions::new().generic(true))))
        });
        failures.extend(failure);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(refused > CONTEXT.ops().count(), "only {refused} damaged examples were refused");
}
