//! Comparing the two versions of each function, input by input.

use opdef::interface::Dyn;
use opdef::interfaces::{Callable, FunctionLike};
use opdef::symbols::{SymbolTables, Visibility};
use opdef::{Diagnostic, Ir, Location, Op};
use rustc_hash::FxHashSet;

use super::difference::{Difference, Judgement, judge};
use super::functions::{Path, entry_points};
use super::inputs::Inputs;
use super::observe::{Observation, describe_input, observe};
use crate::{Check, Fault, FaultKind, Limits, Machine, Verdict};

/// A function is left when its runs have taken as many steps as this many that reach the limit.
const RUNS_AT_LIMIT: u64 = 250;
/// How many times the old version's limits the new one gets. One that still runs out of steps counts as endless.
const SLACK: u64 = 100;

/// An input on which a function has changed.
#[derive(Debug)]
pub(super) struct Mismatch {
    pub(super) trial: Trial,
    pub(super) location: Location,
    pub(super) input: String,
    pub(super) difference: Difference,
}

/// One input of one function, with what the old version does on it.
#[derive(Debug)]
pub(super) struct Trial {
    pub(super) path: Path,
    pub(super) inputs: Inputs,
    pub(super) number: u64,
    pub(super) old: Observation,
}

pub(super) struct Comparison<'a> {
    check: &'a Check,
    ir: &'a Ir,
    original: Op,
    old: Machine<'a>,
    new: Machine<'a>,
    /// The ops of the original that some compared run has reached.
    checked: FxHashSet<Op>,
}

impl Check {
    /// A machine for the version after the pipeline.
    pub(super) fn lenient_machine<'a>(&self, ir: &'a Ir) -> Machine<'a> {
        let Limits { steps, depth, memory } = self.limits;
        let limits = Limits {
            steps: steps.saturating_add(memory).saturating_mul(SLACK),
            depth: depth.saturating_mul(SLACK as usize),
            memory: memory.saturating_mul(4),
        };
        Machine::with_limits(ir, limits)
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn new(check: &'a Check, ir: &'a Ir, original: Op) -> Self {
        let old = Machine::with_limits(ir, check.limits);
        Self { check, ir, original, old, new: check.lenient_machine(ir), checked: FxHashSet::default() }
    }

    pub(super) fn checked_locations(&self) -> FxHashSet<Location> {
        self.checked.iter().map(|op| op.location(self.ir)).collect()
    }

    /// Compares each function of the original with its namesake in `result`.
    pub(super) fn run(&mut self, result: Op) -> Result<Vec<Verdict>, Box<Mismatch>> {
        let ir = self.ir;
        let mut symbols = SymbolTables::new();
        let mut verdicts = Vec::new();
        for old in entry_points(ir, self.original) {
            let path = Path::of(ir, *old);
            let mut verdict = Verdict { name: path.to_string(), compared: 0, is_exhaustive: false, gap: None };
            let gap = match path.find(ir, result, &mut symbols) {
                None if old.visibility(ir) != Visibility::Public => continue,
                None => Some(Gap::Because("the passes have removed it")),
                Some(new) if new.signature(ir) != old.signature(ir) => Some(Gap::Because("its signature has changed")),
                Some(new) => self.function(&path, old, *new, &mut verdict)?,
            };
            verdict.gap = gap.map(|gap| gap.warning(&verdict, old.location(ir)));
            verdicts.push(verdict);
        }
        Ok(verdicts)
    }

    fn function(
        &mut self,
        path: &Path,
        old: Dyn<dyn FunctionLike>,
        new: Op,
        verdict: &mut Verdict,
    ) -> Result<Option<Gap>, Box<Mismatch>> {
        let inputs = Inputs::new(self.check, self.ir, old);
        let mut steps_left = self.check.limits.steps.saturating_mul(RUNS_AT_LIMIT);
        let mut unsupported = None;
        let mut last_obstacle = None;
        verdict.is_exhaustive = inputs.are_exhaustive();
        for number in 0..inputs.count {
            if steps_left == 0 {
                verdict.is_exhaustive = false;
                break;
            }
            let before = observe(&mut self.old, *old, &inputs, number, false);
            steps_left = steps_left.saturating_sub(self.old.steps());
            match judge(&before, |deviates| observe(&mut self.new, new, &inputs, number, deviates)) {
                Judgement::Refines => {
                    verdict.compared += 1;
                    self.checked.extend(before.probe.visited);
                }
                Judgement::Unknown(fault) if fault.kind() == FaultKind::Unsupported => unsupported = Some(fault),
                Judgement::Unknown(fault) => last_obstacle = Some(fault),
                Judgement::Unspecified => {}
                Judgement::Differs(difference) => {
                    let input = describe_input(&mut self.old, &inputs, number);
                    let trial = Trial { path: path.clone(), inputs, number, old: before };
                    return Err(Box::new(Mismatch { trial, location: old.location(self.ir), input, difference }));
                }
            }
        }
        Ok(match (unsupported, last_obstacle) {
            (Some(fault), _) => Some(Gap::Fault(fault)),
            _ if verdict.compared > 0 => None,
            (None, Some(fault)) => Some(Gap::Fault(fault)),
            (None, None) => Some(Gap::Because("no input gives it a result that is specified")),
        })
    }
}

/// Why a function was not checked in full.
enum Gap {
    Because(&'static str),
    Fault(Fault),
}

impl Gap {
    fn warning(self, verdict: &Verdict, function: Location) -> Diagnostic {
        let extent = if verdict.compared == 0 { "not checked" } else { "checked only in part" };
        let warning = Diagnostic::warning(function, format_args!("the meaning of {} is {extent}", verdict.name));
        match self {
            Self::Because(reason) => warning.note(function, reason),
            Self::Fault(fault) => warning.note(fault.location(), fault),
        }
    }
}
