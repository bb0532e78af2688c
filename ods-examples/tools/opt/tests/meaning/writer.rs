//! What the generators of programs share: writing a function, and checking it under several pipelines.

use std::fmt::{Display, Write};
use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;
use opdef::Ir;
use opdef_interpret::Check;

use crate::CONTEXT;

/// Checks each pipeline on the program of each seed. The function to run is the first of its program.
pub(crate) fn assert_programs_kept(seeds: Range<u64>, program: fn(u64) -> String, pipelines: &[&str]) {
    let mut runs = 0;
    let mut compared = 0;
    for seed in seeds {
        let text = program(seed);
        runs += pipelines.len() as u64;
        // The verifier, like MLIR's, refuses a few subviews whose dropped dimension is ambiguous.
        if !verifies(&text) {
            continue;
        }
        for passes in pipelines {
            match Check::new().seed(seed).samples(16).run_on_text(Arc::clone(&CONTEXT), &text, passes) {
                Ok(report) => compared += u64::from(report.verdicts()[0].compared > 0),
                // `lower-affine` refuses a divisor that has come out as a constant below 1.
                Err(error) if error.to_string().contains("by non-positive value is not supported") => {}
                Err(error) => panic!("{text}\nof seed {seed}, under `{passes}`:\n{error}"),
            }
        }
    }
    // A program that is undefined on every input proves nothing.
    assert!(compared * 3 > runs * 2, "only {compared} of {runs} runs compared an input");
}

fn verifies(text: &str) -> bool {
    let mut ir = Ir::new(Arc::clone(&CONTEXT));
    let module = ir.parse(text, "generated").unwrap_or_else(|error| panic!("{text}\n{error}"));
    module.verify(&ir).is_ok()
}

/// The body of a function, and the dice that decide it.
pub(crate) struct Writer {
    pub(crate) rng: Rng,
    pub(crate) text: String,
    /// How many regions lie around the next line.
    pub(crate) depth: usize,
    names: usize,
}

impl Writer {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), text: String::new(), depth: 0, names: 0 }
    }

    pub(crate) fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    /// One of `items`, and often one of the last.
    pub(crate) fn recent<T: Clone>(&mut self, items: &[T]) -> T {
        let start = if self.rng.bool() { items.len().saturating_sub(2) } else { 0 };
        items[self.rng.usize(start..items.len())].clone()
    }

    pub(crate) fn line(&mut self, line: &str) {
        writeln!(self.text, "{:indent$}{line}", "", indent = 2 * self.depth).unwrap();
    }

    pub(crate) fn fresh(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    pub(crate) fn define(&mut self, op: &str) -> String {
        let name = self.fresh();
        self.line(&format!("{name} = {op}"));
        name
    }

    /// Defines `%zero`, an index that no pass knows.
    pub(crate) fn hide_zero(&mut self) {
        self.line("%cell = memref.alloca() : memref<index>");
        self.line("%known = arith.constant 0 : index");
        self.line("memref.store %known, %cell[] : memref<index>");
        self.line("%zero = memref.load %cell[] : memref<index>");
    }

    /// An index that is `value`: a constant, or a sum with `%zero`.
    pub(crate) fn index(&mut self, value: usize) -> String {
        let constant = self.define(&format!("arith.constant {value} : index"));
        if self.one_in(3) { self.define(&format!("arith.addi %zero, {constant} : index")) } else { constant }
    }

    /// `extent` as an op's list of sizes has it: a number if it is static, and otherwise a value.
    pub(crate) fn operand(&mut self, extent: Extent) -> String {
        if extent.is_static { extent.value.to_string() } else { self.index(extent.value) }
    }

    pub(crate) fn operands(&mut self, extents: &[Extent]) -> String {
        list(extents.iter().map(|&extent| self.operand(extent)))
    }

    /// A value for each of `sizes` that is dynamic.
    pub(crate) fn dynamic_sizes(&mut self, sizes: &[Extent]) -> String {
        list(sizes.iter().filter(|size| !size.is_static).map(|size| self.index(size.value)))
    }

    /// The position of an element. Rarely, it is out of bounds.
    pub(crate) fn position(&mut self, sizes: &[Extent]) -> String {
        list(sizes.iter().map(|size| {
            let at = if self.one_in(200) { size.value } else { self.rng.usize(..size.value) };
            self.index(at)
        }))
    }

    pub(crate) fn extent(&mut self, value: usize) -> Extent {
        Extent { value, is_static: self.rng.bool() }
    }

    /// The same values, of which others may be static.
    pub(crate) fn recast(&mut self, extents: &[Extent]) -> Vec<Extent> {
        extents.iter().map(|extent| self.extent(extent.value)).collect()
    }

    pub(crate) fn shape(&mut self) -> Vec<Extent> {
        let rank = self.rng.usize(1..=3);
        let size = |_| {
            let size = self.rng.choice([1, 2, 2, 3, 4]).unwrap();
            self.extent(size)
        };
        (0..rank).map(size).collect()
    }

    /// A slice that lies within `sizes`, and is often all of a dimension.
    pub(crate) fn slice(&mut self, sizes: &[Extent]) -> Slice {
        let mut slice = Slice::default();
        for whole in sizes.iter().map(|size| size.value) {
            let is_whole = self.rng.bool();
            let offset = if is_whole { 0 } else { self.rng.usize(..whole) };
            let stride = if is_whole { 1 } else { self.rng.usize(1..=2) };
            let most = (whole - offset).div_ceil(stride);
            let size = if is_whole { whole } else { self.rng.usize(1..=most) };
            slice.offsets.push(self.extent(offset));
            slice.sizes.push(self.extent(size));
            slice.strides.push(self.extent(stride));
        }
        slice
    }

    pub(crate) fn slice_operands(&mut self, slice: &Slice) -> String {
        [&slice.offsets, &slice.sizes, &slice.strides].map(|extents| format!("[{}]", self.operands(extents))).join(" ")
    }

    /// Two sizes whose product is `size`. One at least is dynamic if it is.
    pub(crate) fn factors(&mut self, size: Extent) -> [Extent; 2] {
        let divisors: Vec<_> = (1..=size.value).filter(|&divisor| size.value.is_multiple_of(divisor)).collect();
        let outer = self.rng.choice(divisors).unwrap();
        let mut factors = [outer, size.value / outer].map(Extent::fixed);
        if !size.is_static {
            factors = factors.map(|factor| self.extent(factor.value));
            factors[self.rng.usize(..2)].is_static = false;
        }
        factors
    }
}

/// A size, stride or offset: what it is at run time, and whether the type tells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    pub(crate) value: usize,
    pub(crate) is_static: bool,
}

impl Extent {
    pub(crate) fn fixed(value: usize) -> Self {
        Self { value, is_static: true }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { value: self.value + other.value, is_static: self.is_static && other.is_static }
    }

    pub(crate) fn times(self, other: Self) -> Self {
        if [self, other].contains(&Self::fixed(0)) {
            return Self::fixed(0);
        }
        Self { value: self.value * other.value, is_static: self.is_static && other.is_static }
    }
}

impl Display for Extent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_static { self.value.fmt(f) } else { f.write_char('?') }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Slice {
    pub(crate) offsets: Vec<Extent>,
    pub(crate) sizes: Vec<Extent>,
    pub(crate) strides: Vec<Extent>,
}

pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `2x?x`, as a shaped type starts.
pub(crate) fn dimensions(sizes: &[Extent]) -> String {
    sizes.iter().map(|size| format!("{size}x")).collect()
}

/// The reassociation that leads to `rank` dimensions, by joining number `joined` with the next.
pub(crate) fn reassociation(rank: usize, joined: usize) -> String {
    let group = |dim| if dim == joined { vec![dim, dim + 1] } else { vec![dim + usize::from(dim > joined)] };
    format!("{:?}", (0..rank).map(group).collect::<Vec<_>>())
}
