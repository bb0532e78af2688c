//! Unions in the form that MLIR loads: no choice is `irdl.any`, and no two are `irdl.parametric` over one base.

use opdef::dynamic::{Matcher, MatcherKind};

/// A matcher that accepts all that one of `choices` does. `is_loose` is set if it may accept more.
pub(super) fn union(choices: Vec<Matcher>, is_loose: &mut bool) -> Matcher {
    let mut flat = distinct(choices.iter().flat_map(|choice| match choice.kind() {
        MatcherKind::AnyOf(parts) => parts.as_slice(),
        _ => std::slice::from_ref(choice),
    }));
    if flat.len() > 1 && !is_loadable(&flat) {
        *is_loose |=
            flat.iter().any(|choice| matches!(choice.kind(), MatcherKind::Variable(..) | MatcherKind::AllOf(_)));
        flat = merge_by_base(distinct(flat.iter().flat_map(heads)), is_loose);
    }
    // IRDL has no empty union.
    *is_loose |= flat.is_empty();
    match flat.as_slice() {
        [only] => only.clone(),
        _ if flat.is_empty() || flat.iter().any(is_any) => Matcher::any(),
        _ => Matcher::any_of(flat),
    }
}

pub(super) fn is_any(matcher: &Matcher) -> bool {
    matches!(matcher.kind(), MatcherKind::Any)
}

/// What MLIR looks at in a choice. Together they accept all that it does.
fn heads(choice: &Matcher) -> Vec<&Matcher> {
    match choice.kind() {
        MatcherKind::Variable(_, bound) => heads(bound),
        MatcherKind::AllOf(parts) => parts.iter().take(1).flat_map(heads).collect(),
        MatcherKind::AnyOf(parts) => parts.iter().flat_map(heads).collect(),
        _ => vec![choice],
    }
}

fn parametric(matcher: &Matcher) -> Option<(&str, &[Matcher])> {
    if let MatcherKind::Parametric(base, params) = matcher.kind() { Some((base, params)) } else { None }
}

fn is_loadable(choices: &[Matcher]) -> bool {
    let heads: Vec<&Matcher> = choices.iter().flat_map(heads).collect();
    let mut bases = std::collections::HashSet::new();
    let are_bases_distinct = heads.iter().filter_map(|head| parametric(head)).all(|(base, _)| bases.insert(base));
    are_bases_distinct && !heads.into_iter().any(is_any)
}

fn merge_by_base(choices: Vec<Matcher>, is_loose: &mut bool) -> Vec<Matcher> {
    let mut merged: Vec<Matcher> = Vec::new();
    for choice in choices {
        let joined =
            merged.iter().enumerate().find_map(|(index, known)| Some((index, join(known, &choice, is_loose)?)));
        match joined {
            Some((index, joined)) => merged[index] = joined,
            None => merged.push(choice),
        }
    }
    merged
}

/// Joins two choices over one base, parameter by parameter. That is exact if they differ in only one.
fn join(first: &Matcher, second: &Matcher, is_loose: &mut bool) -> Option<Matcher> {
    let (base, params) = parametric(first)?;
    let (_, others) = parametric(second).filter(|(other, _)| *other == base)?;
    if params.len() != others.len() {
        *is_loose = true;
        return Some(Matcher::base(base));
    }
    let pairs = params.iter().zip(others);
    *is_loose |= pairs.clone().filter(|(a, b)| !is_same(a, b)).count() > 1;
    let joined: Vec<Matcher> = pairs.map(|(a, b)| union(vec![a.clone(), b.clone()], is_loose)).collect();
    Some(Matcher::parametric(base, joined))
}

fn distinct<'a>(matchers: impl Iterator<Item = &'a Matcher>) -> Vec<Matcher> {
    let mut distinct: Vec<Matcher> = Vec::new();
    for matcher in matchers {
        if !distinct.iter().any(|known| is_same(known, matcher)) {
            distinct.push(matcher.clone());
        }
    }
    distinct
}

fn is_same(a: &Matcher, b: &Matcher) -> bool {
    use MatcherKind::{AllOf, Any, AnyOf, Base, Is, Parametric, Variable};
    let are_same = |a: &[Matcher], b: &[Matcher]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b));
    match (a.kind(), b.kind()) {
        (Any, Any) => true,
        (Is(a), Is(b)) => a == b,
        (Base(a), Base(b)) | (Variable(a, _), Variable(b, _)) => a == b,
        (Parametric(a, params), Parametric(b, others)) => a == b && are_same(params, others),
        (AnyOf(a), AnyOf(b)) | (AllOf(a), AllOf(b)) => are_same(a, b),
        _ => false,
    }
}
