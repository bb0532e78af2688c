//! Which dimensions a reshape merges or splits.

use std::ops::Range;

use opdef::prelude::*;
use opdef::types::DYNAMIC;

use crate::sizes::merged;

/// For each dimension of a collapsed shape, the run of dimensions of the expanded shape that it stands for.
///
/// ```
/// use opdef_shaped::Reassociation;
///
/// let groups = Reassociation::between(&[2, 3, 4], &[6, 4]).unwrap();
/// assert_eq!(groups.to_attr().to_string(), "[[0, 1], [2]]");
/// assert_eq!(groups.collapse(&[5, 2, 7]), [10, 7]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reassociation(Vec<Range<usize>>);

impl Reassociation {
    /// Groups of these lengths, one after another.
    pub fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Self {
        let groups = lengths.into_iter().scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end));
        Self(groups.collect())
    }

    /// The attribute `reassociation` of an op whose groups were verified to count up from 0.
    pub fn of(ir: &Ir, op: Op) -> Self {
        let groups = op.attr(ir, "reassociation").and_then(IndexListArrayAttr::read).unwrap_or_default();
        Self::from_lengths(groups.into_iter().map(ArrayOf::len))
    }

    /// The grouping under which `expanded` collapses to `collapsed`, if it has a lower rank and there is one.
    /// Only dimensions of size 1 may have a choice of groups.
    pub fn between(expanded: &[i64], collapsed: &[i64]) -> Option<Self> {
        if expanded.len() <= collapsed.len() {
            return None;
        }
        if collapsed.is_empty() {
            return Some(Self::default()).filter(|none| none.relates(expanded, collapsed));
        }
        let reversed = |shape: &[i64]| shape.iter().rev().copied().collect::<Vec<_>>();
        let earliest = Self::from_lengths(shortest_groups(expanded, collapsed)?);
        let latest = Self::from_lengths(shortest_groups(&reversed(expanded), &reversed(collapsed))?.into_iter().rev());
        let mut choices = earliest.0.iter().zip(&latest.0).flat_map(|(a, b)| &expanded[a.end.min(b.end)..b.end]);
        choices.all(|&size| size == 1).then_some(earliest)
    }

    /// The expanded dimensions of each collapsed one.
    pub fn groups(&self) -> &[Range<usize>] {
        &self.0
    }

    /// The attribute, such as `[[0, 1], [2]]`.
    pub fn to_attr(&self) -> Attribute {
        let list = |group: &Range<usize>| group.clone().map(|dim| dim as i64).collect::<Vec<_>>();
        IntoAttr::<IndexListArrayAttr>::into_attr(self.0.iter().map(list).collect::<Vec<_>>())
    }

    /// The shape that `expanded` collapses to.
    pub fn collapse(&self, expanded: &[i64]) -> Vec<i64> {
        self.0.iter().map(|group| merged(expanded.get(group.clone()).unwrap_or_default())).collect()
    }

    /// The shape that `expanded` collapses to, if it can: no size is negative or overflows, and only sizes of 1
    /// collapse to rank 0.
    pub fn checked_collapse(&self, expanded: &[i64]) -> Option<Vec<i64>> {
        if self.0.is_empty() {
            return expanded.iter().all(|&size| size == 1 || size == DYNAMIC).then(Vec::new);
        }
        self.0.iter().map(|group| checked_merge(expanded.get(group.clone())?)).collect()
    }

    /// Whether `expanded` [can collapse](Self::checked_collapse), and then is `collapsed`.
    pub(crate) fn relates(&self, expanded: &[i64], collapsed: &[i64]) -> bool {
        self.checked_collapse(expanded).is_some_and(|shape| shape == collapsed)
    }

    /// One collapse that does the work of this one and then `next`.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let length = |outer: &Range<usize>| Some(self.0.get(outer.clone())?.iter().map(Range::len).sum());
        next.0.iter().map(length).collect::<Option<Vec<_>>>().map(Self::from_lengths)
    }

    /// The collapse that turns the result of this one into that of `coarser`, which starts from the same shape.
    pub fn rest_of(&self, coarser: &Self) -> Option<Self> {
        let mut own = self.0.iter();
        let length = |outer: &Range<usize>| own.position(|group| group.end == outer.end).map(|index| index + 1);
        coarser.0.iter().map(length).collect::<Option<Vec<_>>>().map(Self::from_lengths)
    }
}

/// The size of one dimension that stands for all of `sizes`. `None` if one is negative or the product overflows.
pub(crate) fn checked_merge(sizes: &[i64]) -> Option<i64> {
    if sizes.iter().any(|&size| size < 0 && size != DYNAMIC) {
        None
    } else if sizes.contains(&DYNAMIC) {
        Some(DYNAMIC)
    } else if sizes.contains(&0) {
        Some(0)
    } else {
        sizes.iter().copied().try_fold(1, i64::checked_mul)
    }
}

/// The lengths of the groups under which `expanded` collapses to `collapsed`, each as short as the rest allows.
fn shortest_groups(expanded: &[i64], collapsed: &[i64]) -> Option<Vec<usize>> {
    // `ends[group][start]` is where the group ends if it starts there and all later groups work out.
    let mut ends = vec![vec![None; expanded.len() + 1]; collapsed.len() + 1];
    ends[collapsed.len()][expanded.len()] = Some(expanded.len());
    for (group, &size) in collapsed.iter().enumerate().rev() {
        for start in 0..expanded.len() {
            let works = |&end: &usize| ends[group + 1][end].is_some() && merged(&expanded[start..end]) == size;
            ends[group][start] = (start + 1..=expanded.len()).find(works);
        }
    }
    let mut start = 0;
    let length = |ends: &Vec<Option<usize>>| ends[start].map(|end| end - std::mem::replace(&mut start, end));
    ends[..collapsed.len()].iter().map(length).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(expanded: &[i64], collapsed: &[i64]) -> Option<Vec<usize>> {
        Some(Reassociation::between(expanded, collapsed)?.groups().iter().map(Range::len).collect())
    }

    #[test]
    fn a_grouping_is_found_only_where_the_shapes_decide_it() {
        assert_eq!(lengths(&[2, 1, 3, 1], &[2, 3]), Some(vec![1, 3]));
        assert_eq!(lengths(&[DYNAMIC, 2, 2, 5], &[DYNAMIC, 10]), Some(vec![2, 2]));
        assert_eq!(lengths(&[DYNAMIC, 2, DYNAMIC], &[DYNAMIC, DYNAMIC]), None);
        assert_eq!(lengths(&[2, 3, 4], &[4, 6]), None);
    }

    #[test]
    fn groups_relate_only_shapes_with_the_same_elements() {
        let pair = Reassociation::from_lengths([2]);
        assert!(pair.relates(&[2, 3], &[6]) && pair.relates(&[0, DYNAMIC], &[DYNAMIC]));
        assert!(!pair.relates(&[-2, -3], &[6]));
        assert!(!pair.relates(&[1 << 32, 1 << 32], &[0]));
        assert!(Reassociation::default().relates(&[1, DYNAMIC], &[]));
        assert!(!Reassociation::default().relates(&[1, 2], &[]));
    }

    #[test]
    fn collapses_compose_and_divide() {
        let first = Reassociation::from_lengths([2, 1, 2]);
        let second = Reassociation::from_lengths([2, 1]);
        let both = first.then(&second).unwrap();
        assert_eq!(both, Reassociation::from_lengths([3, 2]));
        assert_eq!(first.rest_of(&both), Some(second));
        assert_eq!(first.rest_of(&Reassociation::from_lengths([1, 4])), None);
    }
}
