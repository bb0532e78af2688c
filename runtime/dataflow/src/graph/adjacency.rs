//! Lists of neighbours, in two vectors.

use std::ops::Index;

/// For each number below some count, a list of numbers.
#[derive(Default)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    items: Vec<usize>,
}

impl Adjacency {
    /// Groups `(key, item)` pairs by key, with a counting sort.
    pub(crate) fn new(count: usize, pairs: impl DoubleEndedIterator<Item = (usize, usize)> + Clone) -> Self {
        let mut starts = vec![0_u32; count + 1];
        for (key, _) in pairs.clone() {
            starts[key] += 1;
        }
        for key in 0..count {
            starts[key + 1] += starts[key];
        }
        let mut items = vec![0; starts[count] as usize];
        for (key, item) in pairs.rev() {
            starts[key] -= 1;
            items[starts[key] as usize] = item;
        }
        Self { starts, items }
    }
}

impl Index<usize> for Adjacency {
    type Output = [usize];

    fn index(&self, key: usize) -> &[usize] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
