//! Puts a faster loop in front of a simple one.
//!
//! A guard tests what the new loop assumes. The original loop stays, and does whatever iterations are left: all of
//! them if the guard fails. The new code is entered only once [`FastLoop::finish`] is called, so a pass may give up at
//! any point before that.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, Function, Inst, InstBuilder, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use super::counted::SimpleLoop;
use super::graph::{Access, Values, block_arguments};

/// What the values of the original loop are in a copy of one iteration.
pub(super) type Copies = FxHashMap<Value, Value>;

pub(super) struct FastLoop<'a> {
    pub(super) cursor: FuncCursor<'a>,
    pub(super) original: &'a SimpleLoop,
    /// What the parameters are in the first iteration.
    pub(super) initial: Values,
    pub(super) bound: Value,
    guard: Block,
}

impl<'a> FastLoop<'a> {
    /// Starts the guard, which so far requires that there are `iterations` to run, and that the counter cannot wrap.
    pub(super) fn new(func: &'a mut Function, original: &'a SimpleLoop, iterations: i64) -> Self {
        let counter = &original.counter;
        let initial = counter.entry.arguments(func);
        let guard = func.dfg.make_block();
        func.layout.append_block(guard);
        let cursor = FuncCursor::new(func).at_bottom(guard);
        let mut fast = Self { cursor, original, initial, bound: counter.bound, guard };
        fast.bound = fast.value(&mut Copies::default(), counter.bound);

        let first = fast.initial[counter.index];
        let is_entered = fast.cursor.ins().icmp(counter.less, first, fast.bound);
        fast.require(is_entered);
        if iterations > 1 {
            let span = fast.cursor.ins().isub(fast.bound, first);
            let is_long =
                fast.cursor.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, span, (iterations - 1) * counter.step);
            fast.require(is_long);
        }
        if counter.step > 1 {
            let beyond = fast.cursor.ins().iadd_imm_u(fast.bound, counter.step);
            let fits = fast.cursor.ins().icmp(counter.less, fast.bound, beyond);
            fast.require(fits);
        }
        fast
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.cursor.func.dfg.value_type(value)
    }

    /// An instruction of one operand, with the controlling type `ty`.
    pub(super) fn unary(&mut self, opcode: Opcode, ty: Type, operand: Value) -> Value {
        let (inst, dfg) = self.cursor.ins().Unary(opcode, ty, operand);
        dfg.first_result(inst)
    }

    pub(super) fn binary(&mut self, opcode: Opcode, lhs: Value, rhs: Value) -> Value {
        let ty = self.type_of(lhs);
        let (inst, dfg) = self.cursor.ins().Binary(opcode, ty, lhs, rhs);
        dfg.first_result(inst)
    }

    /// Goes on only if `condition` holds. Nothing may have been stored yet.
    pub(super) fn require(&mut self, condition: Value) {
        let (next, _) = self.block(&[]);
        self.cursor.ins().brif(condition, next, &[], self.original.header, &block_arguments(&self.initial));
        self.cursor.goto_bottom(next);
    }

    /// Requires that two accesses, whose addresses are invariant or linear, never touch the same byte.
    pub(super) fn require_apart(&mut self, first: Access, second: Access) {
        let [first_start, first_end] = self.extent(first);
        let [second_start, second_end] = self.extent(second);
        let is_before = self.cursor.ins().icmp(IntCC::UnsignedLessThanOrEqual, first_end, second_start);
        let is_after = self.cursor.ins().icmp(IntCC::UnsignedLessThanOrEqual, second_end, first_start);
        let is_apart = self.cursor.ins().bor(is_before, is_after);
        self.require(is_apart);
    }

    /// The start and the end of the bytes that `access` touches in the whole loop.
    fn extent(&mut self, access: Access) -> [Value; 2] {
        let counter = &self.original.counter;
        let first = self.initial[counter.index];
        let span = self.cursor.ins().isub(self.bound, first);
        let span = self.cursor.ins().iadd_imm_s(span, -1);
        let steps = self.cursor.ins().udiv_imm_u(span, counter.step);
        let distance = self.cursor.ins().imul_imm_u(steps, counter.step);
        let last = self.cursor.ins().iadd(first, distance);
        let [first, last] = [first, last].map(|count| self.address_at(access, count));
        let start = self.cursor.ins().umin(first, last);
        let highest = self.cursor.ins().umax(first, last);
        [start, self.cursor.ins().iadd_imm_u(highest, i64::from(access.ty.bytes()))]
    }

    /// The address of an invariant or linear access when the counter is `count`.
    pub(super) fn address_at(&mut self, access: Access, count: Value) -> Value {
        let base = self.value(&mut Copies::from_iter([(self.original.counter.value, count)]), access.address);
        self.cursor.ins().iadd_imm_s(base, i64::from(access.offset))
    }

    /// A new block, with parameters of the types of `like`.
    pub(super) fn block(&mut self, like: &[Value]) -> (Block, Values) {
        let func = &mut *self.cursor.func;
        let block = func.dfg.make_block();
        func.layout.append_block(block);
        let types: Vec<Type> = like.iter().map(|&value| func.dfg.value_type(value)).collect();
        (block, types.into_iter().map(|ty| func.dfg.append_block_param(block, ty)).collect())
    }

    /// Jumps to a new block with `arguments`, and goes on there.
    pub(super) fn enter(&mut self, arguments: &[Value]) -> (Block, Values) {
        let (block, parameters) = self.block(arguments);
        self.cursor.ins().jump(block, &block_arguments(arguments));
        self.cursor.goto_bottom(block);
        (block, parameters)
    }

    /// The first value of the counter at which fewer than `iterations` are left.
    pub(super) fn limit(&mut self, iterations: i64) -> Value {
        self.cursor.ins().iadd_imm_s(self.bound, (1 - iterations) * self.original.counter.step)
    }

    /// Goes back to `body` with `arguments` while `count` is less than `limit`, and then on in a new block.
    pub(super) fn repeat(&mut self, body: Block, arguments: &[Value], count: Value, limit: Value) {
        let (after, _) = self.block(&[]);
        let has_more = self.cursor.ins().icmp(self.original.counter.less, count, limit);
        self.cursor.ins().brif(has_more, body, &block_arguments(arguments), after, &[]);
        self.cursor.goto_bottom(after);
    }

    /// The copy of `value`. If there is none yet, this copies the instructions that compute it.
    pub(super) fn value(&mut self, copies: &mut Copies, value: Value) -> Value {
        if !self.original.defines(value) {
            return value;
        }
        if !copies.contains_key(&value) {
            self.copy(copies, self.cursor.func.dfg.value_def(value).unwrap_inst());
        }
        copies[&value]
    }

    pub(super) fn copy(&mut self, copies: &mut Copies, inst: Inst) {
        let operands = Values::from_slice(self.cursor.func.dfg.inst_args(inst));
        let operands: Values = operands.into_iter().map(|operand| self.value(copies, operand)).collect();
        let dfg = &mut self.cursor.func.dfg;
        let copy = dfg.clone_inst(inst);
        dfg.inst_args_mut(copy).copy_from_slice(&operands);
        copies.extend(dfg.inst_results(inst).iter().copied().zip(dfg.inst_results(copy).iter().copied()));
        self.cursor.insert_inst(copy);
    }

    /// The parameters of the next iteration.
    pub(super) fn next(&mut self, copies: &mut Copies) -> Values {
        self.original.next.iter().map(|&value| self.value(copies, value)).collect()
    }

    /// Hands over to the original loop with these `parameters`, and sends its entry through the guard.
    pub(super) fn finish(mut self, parameters: &[Value]) {
        self.cursor.ins().jump(self.original.header, &block_arguments(parameters));
        self.original.counter.entry.redirect(self.cursor.func, self.guard, &[]);
    }
}
