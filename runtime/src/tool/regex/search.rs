//! Runs a program by backtracking. No state is tried twice, so without back-references the time is linear in the text.

use std::ops::Range;

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::parse::Atom;
use super::program::Instruction;
use super::{Match, Regex};

/// Each value of a referenced group multiplies the states, so those of such a regex have a limit.
const MAX_STATES: usize = 4_000_000;

/// Where a group starts and ends.
type Span = (usize, usize);

/// The span of each group.
#[derive(Clone)]
pub(super) struct Slots(SmallVec<[Span; 4]>);

impl Slots {
    const UNSET: usize = usize::MAX;

    pub(super) fn group(&self, number: usize) -> Option<Range<usize>> {
        let (start, end) = self.0[number - 1];
        (end != Self::UNSET).then_some(start..end)
    }
}

#[derive(Clone)]
struct Thread {
    instruction: usize,
    position: usize,
    slots: Slots,
}

/// All that decides whether a thread can still match.
#[derive(PartialEq, Eq, Hash)]
struct State {
    instruction: usize,
    position: usize,
    referenced: SmallVec<[Span; 1]>,
}

pub(super) fn find(regex: &Regex, text: &[u8]) -> Result<Option<Match>, String> {
    let prefix = regex.program.prefix();
    let finder = Finder::new(&prefix);
    let mut search = Search { regex, text, tried: FxHashSet::default(), furthest: 0 };
    let mut start = 0;
    while let Some(skipped) = text.get(start..).and_then(|rest| finder.find(rest)) {
        start += skipped;
        if let Some(Thread { position, slots, .. }) = search.longest_from(start)? {
            return Ok(Some(Match { range: start..position, slots }));
        }
        start += 1;
    }
    Ok(None)
}

struct Search<'a> {
    regex: &'a Regex,
    text: &'a [u8],
    /// It carries over from one start to the next, since what failed once fails again.
    tried: FxHashSet<State>,
    /// The greatest position in `tried`.
    furthest: usize,
}

impl Search<'_> {
    fn longest_from(&mut self, start: usize) -> Result<Option<Thread>, String> {
        if start > self.furthest {
            self.tried = FxHashSet::default();
        }
        let program = &self.regex.program;
        let slots = Slots(smallvec![(Slots::UNSET, Slots::UNSET); program.groups]);
        let mut pending = vec![Thread { instruction: 0, position: start, slots }];
        let mut longest: Option<Thread> = None;
        while let Some(thread) = pending.pop() {
            if thread.instruction < program.instructions.len() {
                let mut arrivals = self.arrivals(thread)?;
                // The longest is popped first, and among equals the earliest.
                arrivals.reverse();
                arrivals.sort_by_key(|arrival| arrival.position);
                pending.append(&mut arrivals);
            } else if longest.as_ref().is_none_or(|longest| thread.position > longest.position) {
                longest = Some(thread);
            }
        }
        Ok(longest)
    }

    /// Every new way for `first` to get past the next [`Instruction::PreferLongest`].
    fn arrivals(&mut self, first: Thread) -> Result<Vec<Thread>, String> {
        let mut arrivals = Vec::new();
        let mut pending = vec![first];
        while let Some(thread) = pending.pop() {
            arrivals.extend(self.run(thread, &mut pending)?);
        }
        Ok(arrivals)
    }

    /// Runs one thread until it arrives or fails. The ways that it does not take go to `pending`.
    fn run(&mut self, mut thread: Thread, pending: &mut Vec<Thread>) -> Result<Option<Thread>, String> {
        loop {
            let instruction = self.regex.program.instructions[thread.instruction];
            if matches!(instruction, Instruction::Fork(..) | Instruction::PreferLongest) && !self.is_new(&thread)? {
                return Ok(None);
            }
            thread.instruction += 1;
            match instruction {
                Instruction::Atom(atom) => {
                    let Some(length) = self.length_of(atom, &thread) else { return Ok(None) };
                    thread.position += length;
                }
                Instruction::Fork(first, second) => {
                    pending.push(Thread { instruction: second, ..thread.clone() });
                    thread.instruction = first;
                }
                Instruction::Jump(target) => thread.instruction = target,
                Instruction::Open(number) => thread.slots.0[number - 1] = (thread.position, Slots::UNSET),
                Instruction::Close(number) => thread.slots.0[number - 1].1 = thread.position,
                Instruction::PreferLongest => return Ok(Some(thread)),
            }
        }
    }

    fn is_new(&mut self, thread: &Thread) -> Result<bool, String> {
        let groups = &self.regex.program.referenced;
        if !groups.is_empty() && self.tried.len() == MAX_STATES {
            return Err("a back-reference can match in too many ways; give its group a narrower regex".into());
        }
        let referenced = groups.iter().map(|number| thread.slots.0[number - 1]).collect();
        self.furthest = self.furthest.max(thread.position);
        Ok(self.tried.insert(State { instruction: thread.instruction, position: thread.position, referenced }))
    }

    /// How many bytes `atom` matches where the thread is.
    fn length_of(&self, atom: Atom, thread: &Thread) -> Option<usize> {
        let (before, after) = self.text.split_at(thread.position);
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == b'\n' && self.regex.flags.is_multiline);
        let is_word = |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        match atom {
            Atom::Byte(byte) => (after.first() == Some(&byte)).then_some(1),
            Atom::Set(set) => set.contains(*after.first()?).then_some(1),
            Atom::BackReference(number) => {
                let earlier = &self.text[thread.slots.group(number)?];
                after.starts_with(earlier).then_some(earlier.len())
            }
            Atom::LineStart => is_edge(before.last()).then_some(0),
            Atom::LineEnd => is_edge(after.first()).then_some(0),
            Atom::WordStart => (!is_word(before.last()) && is_word(after.first())).then_some(0),
            Atom::WordEnd => (is_word(before.last()) && !is_word(after.first())).then_some(0),
        }
    }
}
