//! Writes the decision tree as the blocks of the matcher.

use opdef::prelude::*;
use opdef_pdl::Entity;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::question::{NativeCall, Path, Position, Question};
use super::rewriter::{constant_op, group_index};
use super::tree::{Decision, Fork};
use crate::REWRITERS;
use crate::ops::*;

/// A step of the tree that is yet to be written.
struct Task {
    list: usize,
    index: usize,
    block: Block,
    /// Where to go when the list is done.
    exit: Block,
    /// How many of the handles in scope dominate the block.
    scope: usize,
}

struct Emitter<'a> {
    builder: Builder<'a>,
    lowering: &'a Lowering,
    root: Value,
    handles: FxHashMap<Position, Value>,
    /// The keys of `handles`, oldest first.
    scope: Vec<Position>,
    /// Where to go when the current step is done. In a loop, that is the next element.
    done: Block,
    /// The size of the scope when the current step opened its first loop.
    scope_outside_loops: Option<usize>,
}

/// `rewriters` names the function of each pattern.
pub(super) fn emit<'a>(mut builder: Builder<'a>, entry: Block, lowering: &'a Lowering, rewriters: &[Str]) {
    if lowering.tree.lists[0].is_empty() {
        builder.create(FinalizeOp::build());
        return;
    }
    let root = entry.arguments(&builder)[0];
    let handles = FxHashMap::default();
    let mut emitter =
        Emitter { builder, lowering, root, handles, scope: Vec::new(), done: entry, scope_outside_loops: None };
    let exit = emitter.new_block();
    emitter.builder.at(InsertPoint::End(exit)).create(FinalizeOp::build());

    let mut tasks = vec![Task { list: 0, index: 0, block: entry, exit, scope: 0 }];
    while let Some(task) = tasks.pop() {
        let list = &lowering.tree.lists[task.list];
        let is_last = task.index + 1 == list.len();
        emitter.start(&task);
        let next = if is_last { task.exit } else { emitter.new_block() };
        emitter.done = next;
        let (scope, cases) = match list[task.index] {
            Decision::Match(pattern) => (emitter.record(pattern, rewriters[pattern]), Vec::new()),
            Decision::Fork(fork) => emitter.fork(&lowering.tree.forks[fork]),
        };
        if !is_last {
            let scope = emitter.scope_outside_loops.unwrap_or(scope);
            tasks.push(Task { index: task.index + 1, block: next, scope, ..task });
        }
        let exit = emitter.done;
        let scope = emitter.scope.len();
        tasks.extend(cases.into_iter().rev().map(|(list, block)| Task { list, index: 0, block, exit, scope }));
    }
}

impl Emitter<'_> {
    fn start(&mut self, task: &Task) {
        for position in self.scope.drain(task.scope..) {
            self.handles.remove(&position);
        }
        self.scope_outside_loops = None;
        self.builder.set_point(InsertPoint::End(task.block));
    }

    fn new_block(&mut self) -> Block {
        let region = self.builder.point().block(&self.builder).and_then(|block| block.region(&self.builder));
        self.builder.append_block(region.expect("the builder is in the matcher"), [])
    }

    fn remember(&mut self, position: Position, handle: Value) {
        self.handles.insert(position, handle);
        self.scope.push(position);
    }

    fn handles(&mut self, positions: impl IntoIterator<Item = Position>) -> Vec<Value> {
        positions.into_iter().map(|position| self.handle(position)).collect()
    }

    fn handle(&mut self, position: Position) -> Value {
        if let Some(&handle) = self.handles.get(&position) {
            return handle;
        }
        let positions = &self.lowering.positions;
        let ty = positions.ty(position);
        let handle = match *positions.path(position) {
            Path::Root => self.root,
            Path::DefiningOp(value) => self.get(value, |b, value| b.create_value(GetDefiningOpOp::build(value))),
            Path::EachUser(value, _) => self.open_loop(value),
            Path::Operand(op, index) => self.get(op, |b, op| b.create_value(GetOperandOp::build(op, index))),
            Path::Result(op, index) => self.get(op, |b, op| b.create_value(GetResultOp::build(op, index))),
            Path::Operands(op, index, _) => self
                .get(op, |b, op| b.create_value(GetOperandsOp::build(op).index_attr(group_index(index)).returning(ty))),
            Path::Results(op, index, _) => self
                .get(op, |b, op| b.create_value(GetResultsOp::build(op).index_attr(group_index(index)).returning(ty))),
            Path::Attribute(op, name) => self.get(op, |b, op| b.create_value(GetAttributeOp::build(op, name))),
            Path::TypeOf(of) if positions.ty(of) == Entity::Attribute.one() => {
                self.get(of, |b, attribute| b.create_value(GetAttributeTypeOp::build(attribute)))
            }
            Path::TypeOf(of) => self.get(of, |b, value| b.create_value(GetValueTypeOp::build(value).returning(ty))),
            Path::Literal(constant, _) => self.builder.create_from(constant_op(constant, ty)).results(&self.builder)[0],
            Path::Returned(..) => unreachable!("a constraint is asked before its results are used"),
        };
        self.remember(position, handle);
        handle
    }

    fn get(&mut self, from: Position, create: impl FnOnce(&mut Builder<'_>, Value) -> Value) -> Value {
        let from = self.handle(from);
        create(&mut self.builder, from)
    }

    /// Ends the block with a loop over the users of a value, and goes on inside it.
    fn open_loop(&mut self, position: Position) -> Value {
        let mut value = self.handle(position);
        if value.ty(&self.builder) == Entity::Value.range() {
            value = self.builder.create_value(ExtractOp::build(value, 0).returning(Entity::Value.one()));
        }
        let users = self.builder.create_value(GetUsersOp::build(value));
        let body = self.builder.create(ForEachOp::build(users, self.done)).body(&self.builder);
        let entry = self.builder.append_block(body, [Entity::Operation.one()]);
        self.builder.set_point(InsertPoint::End(entry));
        self.done = self.new_block();
        self.builder.at(InsertPoint::End(self.done)).create(ContinueOp::build());
        self.scope_outside_loops.get_or_insert(self.scope.len());
        entry.arguments(&self.builder)[0]
    }

    /// Returns the size of the scope for the step after.
    fn record(&mut self, pattern: usize, rewriter: Str) -> usize {
        let (analysis, recipe) = &self.lowering.patterns[pattern];
        self.builder.locate(analysis.location);
        let inputs = self.handles(recipe.inputs.iter().map(|&(position, _)| position));
        let ops = self.handles(analysis.matched_ops.iter().copied());
        let rewriter = SymbolRefAttr::new(REWRITERS.into(), &[rewriter]);
        let generated = (!recipe.created_ops.is_empty()).then(|| Attribute::array(&recipe.created_ops));
        let draft = RecordMatchOp::build(&inputs, &ops, rewriter, analysis.benefit, self.done);
        self.builder.create(draft.root_kind_attr(analysis.root_name.map(Into::into)).generated_ops_attr(generated));
        self.scope.len()
    }

    /// Returns the size of the scope for the step after, and the list and the block of each case.
    fn fork(&mut self, Fork { question, pattern, cases }: &Fork) -> (usize, Vec<(usize, Block)>) {
        let (analysis, _) = &self.lowering.patterns[*pattern];
        self.builder.locate(if let Question::Native(call) = question {
            analysis.call_sites[call]
        } else {
            analysis.location
        });
        let subjects = self.handles(question.subjects());
        let blocks: Vec<Block> = cases.iter().map(|_| self.new_block()).collect();
        let answers: Vec<Attribute> = cases.iter().map(|&(answer, _)| answer).collect();
        let scope = self.scope.len();
        match (question, answers.as_slice()) {
            (Question::Native(call), _) => self.call(call, &subjects, blocks[0]),
            (_, &[answer]) => check(&mut self.builder, question, &subjects, answer, [blocks[0], self.done]),
            _ => switch(&mut self.builder, question, subjects[0], &answers, &blocks, self.done),
        }
        (scope, cases.iter().map(|&(_, list)| list).zip(blocks).collect())
    }

    fn call(&mut self, call: &NativeCall, args: &[Value], yes: Block) {
        let draft = ApplyConstraintOp::build(yes, self.done, call.function, args).is_negated(call.is_negated);
        let op = self.builder.create(draft.returning(&call.result_types));
        for (index, result) in op.results(&self.builder).to_vec().into_iter().enumerate() {
            if let Some(position) = self.lowering.positions.find(&Path::Returned(call.clone(), index)) {
                self.remember(position, result);
            }
        }
    }
}

fn check(b: &mut Builder<'_>, question: &Question, subjects: &[Value], answer: Attribute, [yes, no]: [Block; 2]) {
    let subject = subjects[0];
    let ty = subjects[0].ty(b);
    let state = match *question {
        Question::Name(_) => CheckOperationNameOp::build(yes, no, subject, answer).into_state(),
        Question::OperandCount(_) => CheckOperandCountOp::build(yes, no, subject, answer).into_state(),
        Question::ResultCount(_) => CheckResultCountOp::build(yes, no, subject, answer).into_state(),
        Question::MinOperands(_, count) => {
            CheckOperandCountOp::build(yes, no, subject, count).at_least(true).into_state()
        }
        Question::MinResults(_, count) => {
            CheckResultCountOp::build(yes, no, subject, count).at_least(true).into_state()
        }
        Question::Constant(_) if ty == Entity::Type.one() => CheckTypeOp::build(yes, no, subject, answer).into_state(),
        Question::Constant(_) if ty == Entity::Type.range() => {
            CheckTypesOp::build(yes, no, subject, answer).into_state()
        }
        Question::Constant(_) => CheckAttributeOp::build(yes, no, subject, answer).into_state(),
        Question::Equal(..) => AreEqualOp::build(yes, no, subject, subjects[1]).into_state(),
        Question::Exists(_) | Question::Native(_) => IsNotNullOp::build(yes, no, subject).into_state(),
    };
    b.create_from(state);
}

fn switch(
    b: &mut Builder<'_>,
    question: &Question,
    subject: Value,
    answers: &[Attribute],
    cases: &[Block],
    other: Block,
) {
    let ty = subject.ty(b);
    let list = Attribute::array(answers);
    let counts = || {
        let counts: Vec<i64> = answers.iter().filter_map(|count| count.as_i64()).collect();
        DenseElementsAttr::from_i64s(Type::I32, &counts).map_or(list, Attribute::from)
    };
    let state = match question {
        Question::Name(_) => SwitchOperationNameOp::build(other, cases, subject, list).into_state(),
        Question::OperandCount(_) => SwitchOperandCountOp::build(other, cases, subject, counts()).into_state(),
        Question::ResultCount(_) => SwitchResultCountOp::build(other, cases, subject, counts()).into_state(),
        _ if ty == Entity::Type.one() => SwitchTypeOp::build(other, cases, subject, list).into_state(),
        _ if ty == Entity::Type.range() => SwitchTypesOp::build(other, cases, subject, list).into_state(),
        _ => SwitchAttributeOp::build(other, cases, subject, list).into_state(),
    };
    b.create_from(state);
}
