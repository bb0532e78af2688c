//! Whether one run refines another, and if not, where they diverge.

use opdef::Location;

use super::observe::{Ending, Observation};
use crate::datum::{List, all_refine};
use crate::{Datum, Event, Fault, FaultKind};

/// How the new version of a function fares on one input.
pub(super) enum Judgement {
    Refines,
    Differs(Difference),
    /// The fault keeps the runs from being compared.
    Unknown(Fault),
    /// The runs differ, but the old one could have ended otherwise too.
    Unspecified,
}

/// What each version does at the first point where they diverge, as phrases such as `returns (3)`.
#[derive(Debug)]
pub(super) struct Difference {
    pub(super) old: String,
    pub(super) new: String,
    /// Where the new version faults, if it does.
    pub(super) location: Location,
}

impl Difference {
    fn new(old: String, new: String) -> Self {
        Self { old, new, location: Location::UNKNOWN }
    }
}

/// Judges the new version, which `run_new` runs with the given answer to [`Machine::deviates`](crate::Machine).
pub(super) fn judge(old: &Observation, mut run_new: impl FnMut(bool) -> Observation) -> Judgement {
    if let Err(fault) = &old.ending
        && fault.kind() != FaultKind::Aborted
    {
        return Judgement::Unknown(fault.clone());
    }
    let usual = run_new(false);
    match compare(old, &usual) {
        Judgement::Differs(_) if old.probe.had_choice => Judgement::Unspecified,
        // Whatever the new version may choose must be right.
        Judgement::Refines if usual.probe.had_choice && !old.probe.had_choice => match compare(old, &run_new(true)) {
            Judgement::Differs(mut difference) => {
                difference.new += ", by a choice that it did not have before";
                Judgement::Differs(difference)
            }
            judgement => judgement,
        },
        judgement => judgement,
    }
}

fn compare(old: &Observation, new: &Observation) -> Judgement {
    let limit = new.fault(FaultKind::Limit).filter(|_| !new.is_out_of_steps);
    if let Some(fault) = new.fault(FaultKind::Unsupported).or(limit) {
        return Judgement::Unknown(fault.clone());
    }
    first_difference(old, new).map_or(Judgement::Refines, Judgement::Differs)
}

fn first_difference(old: &Observation, new: &Observation) -> Option<Difference> {
    if let Some(difference) = in_faults(old, new) {
        return Some(difference);
    }
    if let Some(difference) = in_events(&old.events, &new.events) {
        return Some(difference);
    }
    let (Ok(old_ending), Ok(new_ending)) = (&old.ending, &new.ending) else { return None };
    in_endings(old_ending, new_ending).or_else(|| in_stacks(old, new))
}

fn in_faults(old: &Observation, new: &Observation) -> Option<Difference> {
    let kind = |run: &Observation| run.ending.as_ref().err().map(Fault::kind);
    if kind(old) == kind(new) {
        return None;
    }
    let describe = |run: &Observation| match &run.ending {
        Ok(ending) => returns(&ending.results),
        Err(_) if run.is_out_of_steps => "does not end".to_owned(),
        Err(fault) => format!("stops: {fault}"),
    };
    let location = new.ending.as_ref().err().map_or(Location::UNKNOWN, Fault::location);
    Some(Difference { old: describe(old), new: describe(new), location })
}

fn in_events(old: &[Event], new: &[Event]) -> Option<Difference> {
    let agree = |position: &usize| match (old.get(*position), new.get(*position)) {
        (Some(old), Some(new)) => old.name == new.name && all_refine(&new.data, &old.data),
        _ => false,
    };
    let position = (0..old.len().max(new.len())).find(|position| !agree(position))?;
    let describe = |events: &[Event]| match events.get(position) {
        Some(Event { name, data }) => format!("has {name}({}) as its effect #{position}", List(data)),
        None => format!("has no effect #{position}"),
    };
    Some(Difference::new(describe(old), describe(new)))
}

fn in_endings(old: &Ending, new: &Ending) -> Option<Difference> {
    if !all_refine(&new.results, &old.results) {
        return Some(Difference::new(returns(&old.results), returns(&new.results)));
    }
    for (number, (old, new)) in old.buffers.iter().zip(&new.buffers).enumerate() {
        if !new.refines(old) {
            return Some(in_contents(&format!("buffer #{number}"), old, new));
        }
    }
    // A global that one version never touches keeps its initial contents.
    for (name, (initial, _)) in old.globals.iter().chain(&new.globals) {
        let [old, new] = [old, new].map(|ending| ending.globals.get(name).map_or(initial, |(_, last)| last));
        if !new.refines(old) {
            return Some(in_contents(name, old, new));
        }
    }
    None
}

fn in_contents(place: &str, old: &Datum, new: &Datum) -> Difference {
    let describe = |contents: &Datum| match contents {
        Datum::Poison => format!("releases {place}"),
        _ => format!("leaves {contents} in {place}"),
    };
    Difference::new(describe(old), describe(new))
}

/// A pass may keep more stack buffers alive, as inlining does, but only one for each op that it has copied. An op with
/// more live buffers than the whole old run had is piling them up in a loop.
fn in_stacks(old: &Observation, new: &Observation) -> Option<Difference> {
    if new.peak_stack_of_one_op <= old.peak_stack.max(1) {
        return None;
    }
    Some(Difference::new(
        format!("has at most {} live stack buffers", old.peak_stack),
        format!("piles up {} stack buffers from one op", new.peak_stack_of_one_op),
    ))
}

fn returns(results: &[Datum]) -> String {
    format!("returns ({})", List(results))
}
