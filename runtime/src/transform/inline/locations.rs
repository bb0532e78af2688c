//! Recording in a location which calls led to it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Location, LocationKind};

/// A deeper stack is cut. Otherwise a long chain of calls would cost its length squared.
const MAX_FRAMES: usize = 64;

/// How many frames a cut keeps at each end. The stack can then grow for a while before it is cut again.
const KEPT_FRAMES: usize = 16;

/// The name of the frame that stands for those that were cut out.
const GAP: &str = "calls omitted";

/// Extends locations with the place of one call.
pub(super) struct CallStacks {
    call: Location,
    /// Stacks that were already extended. Ops that came from one earlier call share their outer frames.
    /// Each comes with the number of frames that it had.
    extended: FxHashMap<Location, (Location, usize)>,
    /// The outermost frames of the long stacks seen so far.
    outer_ends: FxHashMap<Location, Location>,
    /// The location that was extended last, and the result. The next tends to differ only in its line and column.
    latest: Option<(Location, Location)>,
}

impl CallStacks {
    /// Returns `None` if the call has no location to record.
    pub(super) fn new(call: Location) -> Option<Self> {
        if call.is_unknown() {
            return None;
        }
        let mut this = Self { call, extended: FxHashMap::default(), outer_ends: FxHashMap::default(), latest: None };
        if stacks(call).nth(MAX_FRAMES).is_some() {
            this.call = this.cut(call);
        }
        Some(this)
    }

    /// `location`, with the call as its outermost frame.
    pub(super) fn extend(&mut self, location: Location) -> Location {
        if let Some((before, after)) = self.latest
            && before.at_position_of(location) == Some(location)
            && after.at_position_of(before) == Some(after)
            && let Some(moved) = after.at_position_of(location)
        {
            return moved;
        }
        let extended = self.extend_anew(location);
        self.latest = Some((location, extended));
        extended
    }

    fn extend_anew(&mut self, location: Location) -> Location {
        let LocationKind::CallSite { callee, caller } = location.kind() else {
            return Location::call_site(location, self.call);
        };
        let mut callers = self.call;
        let mut depth = 0;
        let mut unseen = SmallVec::<[Location; 8]>::new();
        for stack in stacks(caller).take(MAX_FRAMES) {
            if let Some(&known) = self.extended.get(&stack) {
                (callers, depth) = known;
                break;
            }
            unseen.push(stack);
        }
        if depth + unseen.len() >= MAX_FRAMES {
            let shorter = self.cut(location);
            return self.extend_anew(shorter);
        }
        for stack in unseen.into_iter().rev() {
            callers = Location::call_site(first_frame(stack), callers);
            depth += 1;
            self.extended.insert(stack, (callers, depth));
        }
        Location::call_site(callee, callers)
    }

    /// `callsite(inner end at callsite(gap at outer end))`. As one frame, the inner end is never rebuilt.
    fn cut(&mut self, stack: Location) -> Location {
        let gap = Location::named(GAP.into(), Location::UNKNOWN);
        Location::call_site(inner_end(stack, gap), Location::call_site(gap, self.outer_end(stack)))
    }

    fn outer_end(&mut self, stack: Location) -> Location {
        let mut seen = Vec::new();
        let mut end = stack;
        for (tail, _) in stacks(stack).zip(stacks(stack).skip(KEPT_FRAMES - 1)) {
            if let Some(&known) = self.outer_ends.get(&tail) {
                end = known;
                break;
            }
            seen.push(tail);
            end = tail;
        }
        self.outer_ends.extend(seen.into_iter().map(|tail| (tail, end)));
        end
    }
}

/// The innermost frames of `stack`, up to what an earlier cut left.
fn inner_end(stack: Location, gap: Location) -> Location {
    let is_plain = |frame: &Location| *frame != gap && !matches!(frame.kind(), LocationKind::CallSite { .. });
    let frames: Vec<Location> = stacks(stack).map(first_frame).take(KEPT_FRAMES).take_while(is_plain).collect();
    let joined = frames.into_iter().rev().reduce(|callers, frame| Location::call_site(frame, callers));
    joined.unwrap_or_else(|| first_frame(stack))
}

/// `location`, then the same without its innermost frame, and so on.
fn stacks(location: Location) -> impl Iterator<Item = Location> {
    std::iter::successors(Some(location), |stack| match stack.kind() {
        LocationKind::CallSite { caller, .. } => Some(caller),
        _ => None,
    })
}

fn first_frame(stack: Location) -> Location {
    match stack.kind() {
        LocationKind::CallSite { callee, .. } => callee,
        _ => stack,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(line: u32) -> Location {
        Location::file("a".into(), line, 1)
    }

    fn called_from(location: Location, call: Location) -> Location {
        CallStacks::new(call).unwrap().extend(location)
    }

    /// The line of each frame from the innermost, and `None` for a gap.
    fn lines(location: Location) -> Vec<Option<u32>> {
        match location.kind() {
            LocationKind::CallSite { callee, caller } => [lines(callee), lines(caller)].concat(),
            _ => vec![location.file_position().map(|(_, line, _)| line)],
        }
    }

    #[test]
    fn the_order_of_inlining_does_not_change_the_stack() {
        let callees_first = called_from(called_from(line(1), line(2)), line(3));
        assert_eq!(callees_first, called_from(line(1), called_from(line(2), line(3))));
        assert_eq!(lines(callees_first), [Some(1), Some(2), Some(3)]);
    }

    #[test]
    fn a_cut_keeps_both_ends_and_marks_the_gap() {
        for length in 100..200 {
            let frames = (1..=length).map(line);
            let callees_first = frames.clone().reduce(called_from);
            let callers_first = frames.clone().rev().reduce(|call, location| called_from(location, call));
            let as_read = frames.rev().skip(1).reduce(|callers, frame| Location::call_site(frame, callers));
            for stack in [callees_first, callers_first, as_read.map(|stack| called_from(stack, line(length)))] {
                let lines = lines(stack.unwrap());
                let [inner, outer] = lines.split(Option::is_none).collect::<Vec<_>>()[..] else { panic!("{lines:?}") };
                assert!(inner.iter().copied().eq((1..).map(Some).take(inner.len())), "{lines:?}");
                assert!(outer.iter().copied().rev().eq((1..=length).rev().map(Some).take(outer.len())), "{lines:?}");
                assert!(inner.len().min(outer.len()) >= KEPT_FRAMES);
                assert!(lines.len() <= MAX_FRAMES + KEPT_FRAMES);
            }
        }
    }
}
