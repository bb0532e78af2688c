//! Runs a [`Program`].

use std::cell::Cell;

use opdef::prelude::*;
use smallvec::SmallVec;

use super::natives::Handle;
use super::program::{
    Call, Creation, Getter, Instruction, Item, Label, Probe, Program, Register, RewriteFn, Side, Target,
};

/// A match, with what its rewriter needs.
pub(super) struct Found<'a> {
    pub(super) target: &'a Target,
    /// The inputs of the rewriter, and then the matched ops.
    items: SmallVec<[Item; 6]>,
}

/// Reports each match whose target `is_wanted`, which is asked once for each and in order.
pub(super) fn find<'a>(
    program: &'a Program,
    ir: &Ir,
    root: Op,
    mut is_wanted: impl FnMut(&Target) -> bool,
    mut report: impl FnMut(Found<'a>),
) {
    Registers::lend(program, |registers| {
        registers.set(0, Item::Op(root));
        let mut next = program.starts[0];
        while let Instruction::Record { target, next: label } = registers.run(program, ir, &mut next) {
            if is_wanted(target) {
                let mut items = SmallVec::new();
                target.inputs.iter().chain(&target.matched_ops).for_each(|&it| items.push(registers.get(it).clone()));
                report(Found { target, items });
            }
            next = program.starts[*label as usize];
        }
    });
}

pub(super) fn rewrite(
    program: &Program,
    Found { target, items }: Found<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Option<()> {
    let (inputs, matched) = items.split_at(target.inputs.len());
    let locate = |rewriter: &mut Rewriter<'_>| {
        let locations: Vec<Location> =
            matched.iter().filter_map(Op::from_item).map(|op| op.location(rewriter)).collect();
        rewriter.locate(Location::merged(&locations));
    };
    Registers::lend(program, |registers| {
        registers.0[..inputs.len()].clone_from_slice(inputs);
        let mut next = program.starts[target.rewriter as usize];
        let mut locate = Some(locate);
        loop {
            let action = registers.run(program, rewriter, &mut next);
            // Fusing locations interns them, which a rewrite that creates nothing can do without.
            if let Some(locate) = locate.take_if(|_| matches!(action, Instruction::Create(_) | Instruction::Rewrite(_)))
            {
                locate(rewriter);
            }
            match action {
                Instruction::Create(creation) => registers.create(rewriter, creation)?,
                Instruction::Rewrite(call) => registers.call(rewriter, call)?,
                Instruction::Erase(op) => {
                    let op = registers.all::<Op>(rewriter, &[*op])?[0];
                    rewriter.erase(op)?;
                }
                Instruction::Replace { op, values } => {
                    let op = registers.all::<Op>(rewriter, &[*op])?[0];
                    let values = registers.all::<Value>(rewriter, values)?;
                    rewriter.replace(op, values.as_slice())?;
                }
                _ => return Some(()),
            }
        }
    })
}

struct Registers(Vec<Item>);

impl Registers {
    /// Registers are written before they are read, so they need no clearing, and a run costs nothing for those of
    /// the patterns that it does not get to.
    fn lend<R>(program: &Program, work: impl FnOnce(&mut Self) -> R) -> R {
        thread_local!(static SPARE: Cell<Vec<Item>> = const { Cell::new(Vec::new()) });
        let mut registers = Self(SPARE.take());
        if registers.0.len() < program.registers {
            registers.0.resize(program.registers, Item::Null);
        }
        let result = work(&mut registers);
        SPARE.set(registers.0);
        result
    }

    #[inline]
    fn get(&self, register: Register) -> &Item {
        &self.0[register as usize]
    }

    #[inline(always)]
    fn set(&mut self, register: Register, item: Item) {
        self.0[register as usize] = item;
    }

    /// Runs the instructions from `next` on that only read the IR, and returns the first other one.
    fn run<'a>(&mut self, program: &'a Program, ir: &Ir, next: &mut usize) -> &'a Instruction {
        let pick = |answer: bool, yes: Label, no: Label| if answer { yes } else { no };
        loop {
            let instruction = &program.code[*next];
            *next += 1;
            let label = match *instruction {
                Instruction::Get { from, what, to } => {
                    // The common cases are spelled out, so that the item is made in its register.
                    match (what, self.get(from)) {
                        (Getter::One(side, index), &Item::Op(op)) => match values(ir, op, side).get(index) {
                            Some(&value) => self.set(to, Item::Value(value)),
                            None => self.set(to, Item::Null),
                        },
                        (Getter::DefiningOp, &Item::Value(value)) => {
                            self.set(to, value.defining_op(ir).map_or(Item::Null, Item::Op));
                        }
                        (Getter::Type, &Item::Value(value)) => self.set(to, Item::Type(value.ty(ir))),
                        (_, from) => self.set(to, get(ir, from, what).unwrap_or_default()),
                    }
                    continue;
                }
                Instruction::Constant { ref item, to } => {
                    self.set(to, Item::clone(item));
                    continue;
                }
                Instruction::Join { ref parts, to } => {
                    self.set(to, Item::range(parts.iter().flat_map(|&part| self.get(part).flatten()).cloned()));
                    continue;
                }
                Instruction::Rewind { counter } => {
                    self.set(counter, Item::Count(0));
                    continue;
                }
                Instruction::Jump(label) => label,
                Instruction::Exists { subject, yes, no } => pick(!matches!(self.get(subject), Item::Null), yes, no),
                Instruction::Equal { one, other, yes, no } => pick(self.get(one) == self.get(other), yes, no),
                Instruction::AtLeast { subject, probe, count, yes, no } => {
                    pick(matches!(self.probe(ir, subject, probe), Item::Count(found) if found >= count), yes, no)
                }
                Instruction::Check { subject, probe, ref expected, yes, no } => {
                    pick(self.probe(ir, subject, probe) == **expected, yes, no)
                }
                Instruction::Switch { subject, probe, ref cases, otherwise } => {
                    cases.get(&self.probe(ir, subject, probe)).copied().unwrap_or(otherwise)
                }
                Instruction::Constrain { ref call, yes, no } => {
                    let results = (call.function)(ir, &self.arguments(call));
                    let holds = results.is_some() != call.is_negated;
                    self.set_results(call, results.unwrap_or_default());
                    pick(holds, yes, no)
                }
                Instruction::Advance { range, counter, element, body, end } => {
                    pick(self.advance(range, counter, element).is_some(), body, end)
                }
                _ => return instruction,
            };
            *next = program.starts[label as usize];
        }
    }

    #[inline(always)]
    fn probe(&self, ir: &Ir, subject: Register, probe: Probe) -> Item {
        match (probe, self.get(subject)) {
            (Probe::Name, Item::Op(op)) => Item::Name(op.name(ir)),
            (Probe::Count(side), &Item::Op(op)) => Item::Count(values(ir, op, side).len()),
            (_, item) => item.clone(),
        }
    }

    fn advance(&mut self, range: Register, counter: Register, element: Register) -> Option<()> {
        let (Item::Range(items), &Item::Count(index)) = (self.get(range), self.get(counter)) else { return None };
        self.set(element, items.get(index)?.clone());
        self.set(counter, Item::Count(index + 1));
        Some(())
    }

    fn arguments<F: ?Sized>(&self, call: &Call<F>) -> Vec<Item> {
        call.args.iter().map(|&arg| self.get(arg).clone()).collect()
    }

    fn set_results<F: ?Sized>(&mut self, call: &Call<F>, results: Vec<Item>) {
        let mut results = results.into_iter();
        call.results.iter().for_each(|&register| self.set(register, results.next().unwrap_or_default()));
    }

    /// Fails the rewrite unless everything in `registers` is there, and has not been erased.
    fn check(&self, rewriter: &mut Rewriter<'_>, registers: &[Register]) -> Option<()> {
        let complaint =
            registers.iter().flat_map(|&register| self.get(register).flatten()).find_map(|item| match *item {
                Item::Null => Some("the rewrite uses an operand, a result or a type that does not exist"),
                Item::Value(value) if value.defining_op(rewriter).is_some_and(|op| op.is_erased(rewriter)) => {
                    Some("the rewrite uses a result of an op that it has erased")
                }
                _ => None,
            });
        complaint.map_or(Some(()), |complaint| {
            let error = Diagnostic::error(rewriter.location(), complaint);
            rewriter.fail(error)
        })
    }

    /// What `registers` hold, with ranges spread out.
    fn all<H: Handle>(&self, rewriter: &mut Rewriter<'_>, registers: &[Register]) -> Option<SmallVec<[H; 4]>> {
        self.check(rewriter, registers)?;
        let mut all = SmallVec::new();
        for &register in registers {
            for item in self.get(register).flatten() {
                all.push(H::from_item(item)?);
            }
        }
        Some(all)
    }

    fn call(&mut self, rewriter: &mut Rewriter<'_>, call: &Call<RewriteFn>) -> Option<()> {
        self.check(rewriter, &call.args)?;
        let results = (call.function)(rewriter, &self.arguments(call))?;
        self.set_results(call, results);
        Some(())
    }

    fn create(&mut self, rewriter: &mut Rewriter<'_>, creation: &Creation) -> Option<()> {
        let mut state = OpState::new(creation.name, Location::UNKNOWN);
        let operands = self.all::<Value>(rewriter, &creation.operands)?;
        check_count(rewriter, operands.len(), "operands")?;
        state.add_operands(operands);
        for (name, register) in &creation.attributes {
            if let Item::Attribute(attribute) = *self.get(*register) {
                state.set_attr(name, attribute);
            }
        }
        match &creation.types {
            Some(types) => {
                let types = self.all::<Type>(rewriter, types)?;
                check_count(rewriter, types.len(), "results")?;
                state.add_result_types(types)
            }
            None => state.infer_result_types(),
        };
        self.set(creation.to, Item::Op(rewriter.create_from(state)));
        Some(())
    }
}

#[inline]
fn values(ir: &Ir, op: Op, side: Side) -> &[Value] {
    match side {
        Side::Operands => op.operands(ir),
        Side::Results => op.results(ir),
    }
}

/// The less common ways to get from one item to another.
#[inline(never)]
fn get(ir: &Ir, from: &Item, what: Getter) -> Option<Item> {
    let each_value = || from.flatten().iter().filter_map(Value::from_item);
    Some(match (what, from) {
        (Getter::Attribute(name), Item::Op(op)) => Item::Attribute(op.attr(ir, &name)?),
        (Getter::Group { side, index, is_range }, &Item::Op(op)) => match group(ir, op, side, index)? {
            values if is_range => Item::range(values.iter().copied().map(Item::Value)),
            &[only] => Item::Value(only),
            _ => return None,
        },
        (Getter::Element(index), Item::Range(items)) => items.get(index)?.clone(),
        (Getter::Type, Item::Attribute(attribute)) => Item::Type(attribute.ty()?),
        (Getter::Type, Item::Range(_)) => Item::range(each_value().map(|value| Item::Type(value.ty(ir)))),
        (Getter::DefiningOp, _) => Item::Op(each_value().next()?.defining_op(ir)?),
        (Getter::Users, _) => Item::range(each_value().flat_map(|value| value.users(ir)).map(Item::Op)),
        _ => return None,
    })
}

/// A segment of an op that has segment sizes. Of any other, all values from that position on.
fn group(ir: &Ir, op: Op, side: Side, index: Option<u32>) -> Option<&[Value]> {
    let all = values(ir, op, side);
    let index = index.map(|index| index as usize);
    let Some(index) = index else { return Some(all) };
    let sizes = match side {
        Side::Operands if op.has_trait::<AttrSizedOperandSegments>(ir) => "operandSegmentSizes",
        Side::Results if op.has_trait::<AttrSizedResultSegments>(ir) => "resultSegmentSizes",
        _ => return all.get(index..),
    };
    let sizes = op.attr(ir, sizes)?.cast::<DenseI32ArrayAttr>()?.values();
    let start: usize = sizes.get(..index)?.iter().map(|size| size.unsigned_abs() as usize).sum();
    all.get(start..)?.get(..sizes.get(index)?.unsigned_abs() as usize)
}

/// A pattern that repeats a range and matches what it makes would otherwise fill all memory.
fn check_count(rewriter: &mut Rewriter<'_>, count: usize, what: &str) -> Option<()> {
    const MAX_COUNT: usize = 1 << 18;
    if count <= MAX_COUNT {
        return Some(());
    }
    let message = format_args!("a pattern creates an op with more {what} than the limit of {MAX_COUNT}");
    rewriter.check(Err(Diagnostic::error(rewriter.location(), message)))
}
