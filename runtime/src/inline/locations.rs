//! Recording in a location which calls led to it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Location, LocationKind};

/// A stack this deep stops growing. Otherwise a long chain of calls would cost its length squared.
const MAX_FRAMES: usize = 64;

/// Extends locations with the place of one call.
pub(super) struct CallStacks {
    call: Location,
    /// Stacks that were already extended. Ops that came from one earlier call share their outer frames.
    /// Each comes with the number of frames that it had.
    extended: FxHashMap<Location, (Location, usize)>,
}

impl CallStacks {
    /// Returns `None` if the call has no location to record.
    pub(super) fn new(call: Location) -> Option<Self> {
        let call = if stacks(call).nth(MAX_FRAMES).is_some() { stacks(call).nth(1)? } else { call };
        (!call.is_unknown()).then(|| Self { call, extended: FxHashMap::default() })
    }

    /// `location`, with the call as its outermost frame.
    pub(super) fn extend(&mut self, location: Location) -> Location {
        let LocationKind::CallSite { callee, caller } = location.kind() else {
            return Location::call_site(location, self.call);
        };
        let (mut callers, mut depth) = (self.call, 0);
        let mut unseen = SmallVec::<[Location; 8]>::new();
        for stack in stacks(caller).take(MAX_FRAMES) {
            if let Some(&known) = self.extended.get(&stack) {
                (callers, depth) = known;
                break;
            }
            unseen.push(stack);
        }
        if depth + unseen.len() >= MAX_FRAMES {
            self.extended.insert(caller, (caller, MAX_FRAMES));
            return location;
        }
        for stack in unseen.into_iter().rev() {
            (callers, depth) = (Location::call_site(first_frame(stack), callers), depth + 1);
            self.extended.insert(stack, (callers, depth));
        }
        Location::call_site(callee, callers)
    }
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

    #[test]
    fn the_order_of_inlining_does_not_change_the_stack() {
        let callees_first = called_from(called_from(line(1), line(2)), line(3));
        assert_eq!(callees_first, called_from(line(1), called_from(line(2), line(3))));
        assert_eq!(stacks(callees_first).map(first_frame).collect::<Vec<_>>(), [line(1), line(2), line(3)]);
    }

    #[test]
    fn stacks_stay_short() {
        let callees_first = (1..1000).map(line).reduce(called_from).unwrap();
        let callers_first = (1..1000).map(line).reduce(|call, location| called_from(location, call)).unwrap();
        assert_eq!([stacks(callees_first).count(), stacks(callers_first).count()], [MAX_FRAMES + 1; 2]);
    }
}
