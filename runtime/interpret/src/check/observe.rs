//! All that a caller can tell of one run, in a form that does not depend on which version of the IR ran.

use std::collections::BTreeMap;

use opdef::Op;
use rustc_hash::FxHashSet;

use super::functions::Path;
use super::inputs::Inputs;
use crate::datum::List;
use crate::{Buffer, Datum, Event, Fault, FaultKind, Machine, MemRef, Outcome, Tensor};

/// What a check tells a machine, and learns from it.
#[derive(Debug, Default)]
pub(crate) struct Probe {
    /// For what functions without a body do.
    pub(super) seed: u64,
    /// The answer of [`Machine::deviates`].
    pub(crate) deviates: bool,
    /// Whether an op has asked for that.
    pub(crate) had_choice: bool,
    /// The ops that ran, and the functions that were called.
    pub(crate) visited: FxHashSet<Op>,
}

/// One run of a function.
#[derive(Debug)]
pub(super) struct Observation {
    pub(super) ending: Outcome<Ending>,
    pub(super) events: Vec<Event>,
    pub(super) is_out_of_steps: bool,
    pub(super) peak_stack: usize,
    pub(super) peak_stack_of_one_op: usize,
    pub(super) probe: Probe,
}

/// What a run that returns leaves behind.
#[derive(Debug)]
pub(super) struct Ending {
    pub(super) results: Vec<Datum>,
    /// The buffers that the caller can reach, numbered in the order in which it finds them.
    pub(super) buffers: Vec<Datum>,
    /// The initial and the final contents of each global that was touched.
    pub(super) globals: BTreeMap<String, (Datum, Datum)>,
}

/// Runs `function` on the input `number`.
pub(super) fn observe(
    machine: &mut Machine<'_>,
    function: Op,
    inputs: &Inputs,
    number: u64,
    deviates: bool,
) -> Observation {
    machine.reset();
    machine.probe = Some(Probe { seed: inputs.seed_of(number), deviates, ..Probe::default() });
    let ending = inputs.create(machine, number).and_then(|arguments| {
        let results = machine.call(function, arguments.clone())?;
        Ok(Ending::new(machine, &arguments, &results))
    });
    Observation {
        ending,
        events: machine.events().to_vec(),
        is_out_of_steps: machine.is_out_of_steps(),
        peak_stack: machine.memory.peak_stack,
        peak_stack_of_one_op: machine.memory.peak_stack_of_one_op,
        probe: machine.probe.take().unwrap_or_default(),
    }
}

/// The input `number` as text, with what its buffers hold.
pub(super) fn describe_input(machine: &mut Machine<'_>, inputs: &Inputs, number: u64) -> String {
    machine.reset();
    let arguments = inputs.create(machine, number).unwrap_or_default();
    let buffers = Ending::new(machine, &arguments, &[]).buffers;
    let contents =
        buffers.iter().enumerate().map(|(number, buffer)| format!(", where buffer #{number} holds {buffer}"));
    format!("({}){}", List(&arguments), contents.collect::<String>())
}

impl Observation {
    /// The fault that ended the run, if it is of the given kind.
    pub(super) fn fault(&self, kind: FaultKind) -> Option<&Fault> {
        self.ending.as_ref().err().filter(|fault| fault.kind() == kind)
    }
}

impl Ending {
    fn new(machine: &Machine<'_>, arguments: &[Datum], results: &[Datum]) -> Self {
        let mut reach = Reach { machine, found: Vec::new() };
        for argument in arguments {
            reach.renumber(argument);
        }
        let results = results.iter().map(|result| reach.renumber(result)).collect();

        let name_of = |symbol| Path::of(machine.ir(), symbol).to_string();
        let by_name: BTreeMap<_, _> =
            machine.memory.globals.iter().map(|(&op, global)| (name_of(op), global)).collect();
        let mut globals = BTreeMap::new();
        for (name, global) in by_name {
            globals.insert(name, (flat(global.initial.elements().to_vec()), reach.cells(global.memref.buffer)));
        }

        // A buffer may hold memrefs, so the list can grow on the way.
        let mut buffers = Vec::new();
        while let Some(&buffer) = reach.found.get(buffers.len()) {
            buffers.push(reach.cells(buffer));
        }
        Self { results, buffers, globals }
    }
}

/// Numbers buffers in the order in which they are found, since a pass may add and remove others.
struct Reach<'m, 'a> {
    machine: &'m Machine<'a>,
    found: Vec<Buffer>,
}

impl Reach<'_, '_> {
    fn renumber(&mut self, datum: &Datum) -> Datum {
        match datum {
            Datum::MemRef(memref) => self.renumber_memref(memref).into(),
            Datum::Tuple(parts) => Datum::Tuple(parts.iter().map(|part| self.renumber(part)).collect()),
            _ => datum.clone(),
        }
    }

    fn renumber_memref(&mut self, memref: &MemRef) -> MemRef {
        let number = self.found.iter().position(|&found| found == memref.buffer).unwrap_or(self.found.len());
        if number == self.found.len() {
            self.found.push(memref.buffer);
        }
        // A stride or offset that places no element may change.
        let mut layout = memref.layout.clone();
        let is_empty = layout.is_empty();
        for (stride, &size) in layout.strides.iter_mut().zip(&layout.sizes) {
            if is_empty || size == 1 {
                *stride = 0;
            }
        }
        if is_empty {
            layout.offset = 0;
        }
        MemRef { buffer: Buffer(number as u64), layout, ..*memref }
    }

    fn cells(&mut self, buffer: Buffer) -> Datum {
        match self.machine.memory.live.get(&buffer) {
            Some(allocation) => flat(allocation.cells.iter().map(|cell| self.renumber(cell)).collect()),
            // A released buffer cannot be used, so anything may take its place.
            None => Datum::Poison,
        }
    }
}

fn flat(cells: Vec<Datum>) -> Datum {
    Tensor::new(&[cells.len() as i64], cells).into()
}
