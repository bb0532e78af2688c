//! The decision tree that all patterns share.

use std::cmp::Reverse;
use std::collections::VecDeque;

use opdef::prelude::*;
use rustc_hash::FxHashMap;

use super::question::{Condition, Path, Positions, Question};

/// Lists of decisions. Every decision of a list is made, whatever came of those before. The first list is the start.
pub(super) struct Tree {
    pub(super) lists: Vec<VecDeque<Decision>>,
    pub(super) forks: Vec<Fork>,
}

#[derive(Clone, Copy)]
pub(super) enum Decision {
    /// The pattern with this number has matched.
    Match(usize),
    Fork(usize),
}

/// A question, with the list to go through for each answer that matters.
pub(super) struct Fork {
    pub(super) question: Question,
    /// The number of the first pattern that asks it.
    pub(super) pattern: usize,
    pub(super) cases: Vec<(Attribute, usize)>,
}

impl Tree {
    pub(super) fn new<'a>(positions: &Positions, patterns: impl Iterator<Item = &'a [Condition]> + Clone) -> Self {
        let popularity = popularity(patterns.clone());
        let mut tree = Self { lists: vec![VecDeque::new()], forks: Vec::new() };
        let mut forks = FxHashMap::default();
        let mut cases = FxHashMap::default();
        for (pattern, conditions) in patterns.enumerate() {
            // The root's name goes first, so that an op pays nothing for the patterns of other ops. Native
            // constraints go last and in their order, since they may rely on all that stands before them.
            let mut conditions: Vec<&Condition> = conditions.iter().collect();
            let shape = conditions.iter().take_while(|it| !matches!(it.question, Question::Native(_))).count();
            conditions[..shape].sort_by_cached_key(|Condition { question, .. }| {
                let is_root_name = matches!(*question, Question::Name(op) if *positions.path(op) == Path::Root);
                let Popularity { askers, company, first_seen } = popularity[question];
                (Reverse((is_root_name, askers, company)), question.rank(positions), first_seen)
            });

            let mut list = 0;
            for Condition { question, answer } in conditions {
                let fork = *forks.entry((list, question)).or_insert_with(|| {
                    tree.lists[list].push_back(Decision::Fork(tree.forks.len()));
                    tree.forks.push(Fork { question: question.clone(), pattern, cases: Vec::new() });
                    tree.forks.len() - 1
                });
                list = *cases.entry((fork, *answer)).or_insert_with(|| {
                    tree.forks[fork].cases.push((*answer, tree.lists.len()));
                    tree.lists.push(VecDeque::new());
                    tree.lists.len() - 1
                });
            }
            // Of two equal patterns with one benefit the later wins, as in MLIR.
            tree.lists[list].push_front(Decision::Match(pattern));
        }
        tree
    }
}

/// Popular questions are asked first, so that patterns part late. None is more popular than what it presupposes.
#[derive(Clone, Copy)]
struct Popularity {
    askers: usize,
    /// How popular all questions of those patterns are.
    company: u128,
    first_seen: usize,
}

fn popularity<'a>(patterns: impl Iterator<Item = &'a [Condition]> + Clone) -> FxHashMap<&'a Question, Popularity> {
    let mut all = FxHashMap::default();
    for (first_seen, condition) in patterns.clone().flatten().enumerate() {
        all.entry(&condition.question).or_insert(Popularity { askers: 0, company: 0, first_seen }).askers += 1;
    }
    for conditions in patterns {
        let total: u128 = conditions.iter().map(|it| (all[&it.question].askers as u128).pow(2)).sum();
        for condition in conditions {
            all.entry(&condition.question).and_modify(|it| it.company += total);
        }
    }
    all
}
