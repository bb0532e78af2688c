//! Running functions, regions and ops.
//!
//! Each call has a frame that maps its SSA values to data. A value keeps its datum until its op runs again or the call
//! returns, so an op may read the values of a region that it has just run.

use std::mem;

use opdef::attributes::SymbolRefAttr;
use opdef::interfaces::Callable;
use opdef::symbols::SymbolTables;
use opdef::{Block, Ir, Op, Region, Str, Value, stack};
use rustc_hash::FxHashMap;

use crate::check::Probe;
use crate::memory::Memory;
use crate::{Datum, Fault, FaultKind, Flow, Meanings, Outcome, meaning, typing};

/// How far a run may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How many ops it may run. Each element of a new tensor or buffer counts as one too.
    pub steps: u64,
    /// How deeply calls and regions may nest.
    pub depth: usize,
    /// How many scalars its values and buffers may hold at once.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 1_000_000_000, depth: 100_000, memory: 1 << 26 }
    }
}

/// Something that a program has shown to the outside. See [`Machine::output`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Who showed it.
    pub name: Str,
    /// What was shown.
    pub data: Vec<Datum>,
}

/// Runs functions whose ops have a [meaning](crate::Interpret). The IR must verify.
#[derive(Debug)]
pub struct Machine<'a> {
    ir: &'a Ir,
    meanings: Option<&'a Meanings>,
    symbols: SymbolTables,
    limits: Limits,
    steps: u64,
    depth: usize,
    /// The weight of all that is live.
    held: u64,
    frame: FxHashMap<Value, Datum>,
    /// The innermost op that is running.
    pub(crate) current: Option<Op>,
    pub(crate) memory: Memory,
    events: Vec<Event>,
    /// Present while a check runs the machine.
    pub(crate) probe: Option<Probe>,
}

impl<'a> Machine<'a> {
    /// A machine with the default [`Limits`] and no buffers.
    pub fn new(ir: &'a Ir) -> Self {
        Self::with_limits(ir, Limits::default())
    }

    /// A machine whose `limits` hold for all of its calls together.
    pub fn with_limits(ir: &'a Ir, limits: Limits) -> Self {
        Self {
            ir,
            meanings: ir.context().extension(),
            symbols: SymbolTables::new(),
            limits,
            steps: 0,
            depth: 0,
            held: 0,
            frame: FxHashMap::default(),
            current: None,
            memory: Memory::default(),
            events: Vec::new(),
            probe: None,
        }
    }

    /// Starts afresh, but keeps the symbols that it has looked up.
    pub(crate) fn reset(&mut self) {
        let symbols = mem::take(&mut self.symbols);
        *self = Self { symbols, ..Self::with_limits(self.ir, self.limits) };
    }

    pub(crate) fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// What `value` holds.
    ///
    /// # Errors
    ///
    /// If it has not been computed, as in a graph region that uses a value before its definition.
    pub fn get(&self, value: Value) -> Outcome<Datum> {
        self.frame.get(&value).cloned().ok_or_else(|| Fault::unsupported("it uses a value that is not yet computed"))
    }

    /// What each of `values` holds.
    ///
    /// # Errors
    ///
    /// As for [`Machine::get`].
    pub fn get_all(&self, values: &[Value]) -> Outcome<Vec<Datum>> {
        values.iter().map(|&value| self.get(value)).collect()
    }

    /// The integer that each of `values` holds, such as the subscripts of an access.
    ///
    /// # Errors
    ///
    /// As for [`Machine::get`] and [`Datum::as_i64`].
    pub fn get_i64s(&self, values: &[Value]) -> Outcome<Vec<i64>> {
        values.iter().map(|&value| self.get(value)?.as_i64()).collect()
    }

    /// The op that `reference` names, as seen from the op `user`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn resolve(&mut self, user: Op, reference: impl Into<SymbolRefAttr>) -> Outcome<Op> {
        let reference = reference.into();
        let symbol = self.symbols.resolve(self.ir, user, reference);
        symbol.ok_or_else(|| Fault::unsupported(format_args!("there is no symbol {reference}")))
    }

    /// Runs a [`Callable`] op on `arguments`, and returns its results.
    ///
    /// # Errors
    ///
    /// If the op has no body, or as for [`Machine::run_region`].
    pub fn call(&mut self, callee: Op, arguments: Vec<Datum>) -> Outcome<Vec<Datum>> {
        let ir = self.ir;
        let Some(callable) = callee.cast::<dyn Callable>(ir) else {
            return Err(Fault::unsupported(format_args!("'{}' is not callable", callee.name(ir))));
        };
        let Some(body) = callable.callable_region(ir) else { return self.call_outside(callable, &arguments) };
        if let Some(probe) = &mut self.probe {
            probe.visited.insert(callee);
        }

        let caller_frame = mem::take(&mut self.frame);
        let results = self.allocation_scope(|machine| machine.run_region(body, arguments));
        let frame = mem::replace(&mut self.frame, caller_frame);
        self.release(frame.values().map(typing::weight).sum());
        match self.current {
            Some(call) => results.map_err(|fault| fault.called_from(call.location(ir))),
            None => results,
        }
    }

    /// Runs `region` from its entry, whose arguments are `arguments`, until an op [exits](Flow::Exit) or a block ends.
    ///
    /// # Errors
    ///
    /// If the arguments do not fit, an op faults, or the run reaches a limit.
    pub fn run_region(&mut self, region: Region, arguments: Vec<Datum>) -> Outcome<Vec<Datum>> {
        // Even an empty region takes a step, so that no loop runs for free.
        self.take_steps(1)?;
        let Some(entry) = region.entry(self.ir) else { return Ok(Vec::new()) };
        if self.depth == self.limits.depth {
            return Err(limit(format_args!("calls and regions nest over {} deep", self.limits.depth)));
        }
        let holder = self.current;
        self.depth += 1;
        let results = stack::grow(|| self.run_from(entry, arguments));
        self.depth -= 1;
        self.current = holder;
        results
    }

    fn run_from(&mut self, entry: Block, arguments: Vec<Datum>) -> Outcome<Vec<Datum>> {
        let ir = self.ir;
        self.bind(entry.arguments(ir), arguments)?;
        let mut next = entry.first_op(ir);
        while let Some(op) = next {
            let located = |fault: Fault| fault.at(ir, op);
            next = match self.step(op).map_err(located)? {
                Flow::Results(results) => {
                    self.bind(op.results(ir), results).map_err(located)?;
                    op.next(ir)
                }
                Flow::Jump(block, arguments) => {
                    self.bind(block.arguments(ir), arguments).map_err(located)?;
                    block.first_op(ir)
                }
                Flow::Exit(results) => return Ok(results),
            };
        }
        Ok(Vec::new())
    }

    fn step(&mut self, op: Op) -> Outcome<Flow> {
        self.take_steps(1)?;
        self.current = Some(op);
        if let Some(probe) = &mut self.probe {
            probe.visited.insert(op);
        }
        meaning::interpret(op, self.ir, self.meanings, self)
    }

    fn bind(&mut self, values: &[Value], data: Vec<Datum>) -> Outcome<()> {
        if values.len() != data.len() {
            return Err(Fault::unsupported(format_args!("it gives {} data for {} values", data.len(), values.len())));
        }
        for (&value, datum) in values.iter().zip(data) {
            let datum = typing::fit(datum, value.ty(self.ir))?;
            self.hold(typing::weight(&datum))?;
            if let Some(previous) = self.frame.insert(value, datum) {
                self.release(typing::weight(&previous));
            }
        }
        Ok(())
    }

    /// Shows `data` to the outside, as an op that prints does. A pass must keep all such events, in order.
    ///
    /// # Errors
    ///
    /// If the events exceed the limit on memory.
    pub fn output(&mut self, name: impl Into<Str>, data: Vec<Datum>) -> Outcome<()> {
        self.hold(1 + data.iter().map(typing::weight).sum::<u64>())?;
        self.events.push(Event { name: name.into(), data });
        Ok(())
    }

    /// What has been [output](Machine::output) so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// For an op that may give any of several results, as under the flag `nsz`: whether to give an unusual one.
    ///
    /// The answer is no, except when a [`Check`](crate::Check) tries whether a pass has made a result depend on such
    /// a choice. Ask only where there is a choice: a run that has asked proves nothing by ending differently.
    pub fn deviates(&mut self) -> bool {
        let Some(probe) = &mut self.probe else { return false };
        probe.had_choice = true;
        probe.deviates
    }

    /// Counts `count` steps, for an op that does that much work on its own.
    ///
    /// # Errors
    ///
    /// If that exceeds the limit.
    pub fn take_steps(&mut self, count: u64) -> Outcome<()> {
        self.steps = self.steps.saturating_add(count);
        if self.is_out_of_steps() {
            return Err(limit(format_args!("the run takes over {} steps", self.limits.steps)));
        }
        Ok(())
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps.min(self.limits.steps)
    }

    pub(crate) fn is_out_of_steps(&self) -> bool {
        self.steps > self.limits.steps
    }

    pub(crate) fn check_room(&self, weight: u64) -> Outcome<()> {
        if self.held.saturating_add(weight) > self.limits.memory {
            return Err(limit(format_args!("the run holds over {} scalars", self.limits.memory)));
        }
        Ok(())
    }

    pub(crate) fn hold(&mut self, weight: u64) -> Outcome<()> {
        self.check_room(weight)?;
        self.held += weight;
        Ok(())
    }

    pub(crate) fn release(&mut self, weight: u64) {
        self.held -= weight;
    }
}

fn limit(what: std::fmt::Arguments<'_>) -> Fault {
    Fault::new(FaultKind::Limit, what)
}
