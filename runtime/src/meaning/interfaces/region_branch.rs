//! Control flow into, between and out of the regions of an op.

use std::ops::{Deref, Range};

use smallvec::SmallVec;

use crate::traits::ReturnLike;
use crate::{Attribute, Diagnostic, Ir, Op, Region, Result, Type, Value, interface};

/// Where control can be, as a [`RegionBranch`] op sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Outside the regions: before the op as a source, and after it as a target.
    Parent,
    /// In one of the op's regions.
    Region(Region),
}

impl From<Region> for Place {
    fn from(region: Region) -> Self {
        Self::Region(region)
    }
}

/// A short list of [`Place`]s. Make one from an array or an iterator.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Places(SmallVec<[Place; 3]>);

impl<P: Into<Place>> FromIterator<P> for Places {
    fn from_iter<I: IntoIterator<Item = P>>(places: I) -> Self {
        Self(places.into_iter().map(Into::into).collect())
    }
}

impl<P: Into<Place>, const N: usize> From<[P; N]> for Places {
    fn from(places: [P; N]) -> Self {
        places.into_iter().collect()
    }
}

impl Deref for Places {
    type Target = [Place];

    fn deref(&self) -> &[Place] {
        &self.0
    }
}

/// How often one run of an op may run one of its regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invocations {
    /// At least this often.
    pub min: u64,
    /// At most this often, if a limit is known.
    pub max: Option<u64>,
}

impl Invocations {
    /// Any number of times.
    pub const UNKNOWN: Self = Self { min: 0, max: None };
    /// Not at all.
    pub const NEVER: Self = Self { min: 0, max: Some(0) };
    /// Once or not at all.
    pub const AT_MOST_ONCE: Self = Self { min: 0, max: Some(1) };
    /// Exactly once.
    pub const ONCE: Self = Self { min: 1, max: Some(1) };
}

/// One step of control flow, with the values that go along.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegionEdge<'a> {
    /// The op that passes the values: the [`RegionBranch`] op itself, or a terminator in it.
    pub source: Op,
    /// The positions of the values among the operands of `source`.
    pub operands: Range<usize>,
    /// Where control goes.
    pub target: Place,
    /// The block arguments or results that receive the values.
    pub inputs: &'a [Value],
}

/// An op that passes control, and values, between its regions.
///
/// The defaults describe a choice: control enters one region that is not empty, with no values, and the region's
/// terminator gives the op its results. The verifier checks the types along each edge.
#[interface(verify_regions = verify)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait RegionBranch {
    /// Where control may go next from `from`.
    fn next_places(&self, ir: &Ir, from: Place) -> Places {
        let enter = |&region: &Region| if region.is_empty(ir) { Place::Parent } else { Place::Region(region) };
        match from {
            Place::Parent => self.as_op().regions(ir).iter().map(enter).collect(),
            Place::Region(_) => [Place::Parent].into(),
        }
    }

    /// Where control may go first, given for each operand its value if that is constant.
    fn first_places(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Places {
        self.next_places(ir, Place::Parent)
    }

    /// The positions of the operands that the op passes when control goes to `target` first.
    fn entry_operands(&self, ir: &Ir, target: Place) -> Range<usize> {
        0..0
    }

    /// The values that receive what is passed to `target`. By default all its arguments, or all results.
    fn place_inputs<'a>(&self, ir: &'a Ir, target: Place) -> &'a [Value] {
        match target {
            Place::Parent => self.as_op().results(ir),
            Place::Region(region) => region.arguments(ir),
        }
    }

    /// How often `region` may run, given for each operand its value if that is constant.
    fn invocations(&self, ir: &Ir, region: Region, constants: &[Option<Attribute>]) -> Invocations {
        Invocations::UNKNOWN
    }

    /// Whether passes may change which values the op passes around: remove one together with all that feeds it, or
    /// append one to the results and to the arguments of each region that a terminator leads to.
    ///
    /// An appended value travels in the last variadic operand field of the op and of each terminator.
    fn is_resizable(&self, ir: &Ir) -> bool {
        false
    }

    /// Whether a value of type `passed` may arrive in one of type `received`.
    fn can_pass(&self, passed: Type, received: Type) -> bool {
        passed == received
    }

    /// Visits every edge: those from the op, then those from each terminator.
    fn for_each_edge<'a>(&self, ir: &'a Ir, visit: &mut dyn FnMut(RegionEdge<'a>)) {
        let op = self.as_op();
        let mut edge = |source, operands, target| {
            visit(RegionEdge { source, operands, target, inputs: self.place_inputs(ir, target) });
        };
        for &target in self.next_places(ir, Place::Parent).iter() {
            edge(op, self.entry_operands(ir, target), target);
        }
        for &region in op.regions(ir) {
            for terminator in region.blocks(ir).filter_map(|block| block.last_op(ir)) {
                for &target in self.next_places(ir, region.into()).iter() {
                    if let Some(operands) = passed_by(ir, terminator, target) {
                        edge(terminator, operands, target);
                    }
                }
            }
        }
    }

    /// Whether control can get from `from` to the start of `to` without leaving the op.
    fn can_reach(&self, ir: &Ir, from: Region, to: Region) -> bool {
        let mut seen = vec![false; self.as_op().regions(ir).len()];
        let mut worklist = vec![from];
        while let Some(region) = worklist.pop() {
            for &place in self.next_places(ir, region.into()).iter() {
                let Place::Region(next) = place else { continue };
                if next == to {
                    return true;
                }
                let index = next.index(ir);
                if !seen[index] {
                    seen[index] = true;
                    worklist.push(next);
                }
            }
        }
        false
    }
}

/// A terminator in a [`RegionBranch`] op that passes on only some of its operands.
///
/// One that passes on all of them needs only the trait [`ReturnLike`].
#[interface]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait RegionBranchTerminator {
    /// The positions of the operands that go to `target`.
    fn passed_operands(&self, ir: &Ir, target: Place) -> Range<usize>;

    /// Where control is sure to go, given for each operand its value if that is constant.
    fn taken_place(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Place> {
        None
    }
}

fn passed_by(ir: &Ir, terminator: Op, target: Place) -> Option<Range<usize>> {
    if terminator.has_trait::<ReturnLike>(ir) {
        return Some(0..terminator.operands(ir).len());
    }
    Some(terminator.cast::<dyn RegionBranchTerminator>(ir)?.passed_operands(ir, target))
}

fn verify(ir: &Ir, op: Op) -> Result<()> {
    let Some(branch) = op.cast::<dyn RegionBranch>(ir) else { return Ok(()) };
    let mut first_error = None;
    branch.for_each_edge(ir, &mut |edge| {
        if first_error.is_none() {
            first_error = mismatch(ir, &branch, &edge).map(|problem| edge_error(ir, op, &edge, &problem));
        }
    });
    first_error.map_or(Ok(()), Err)
}

fn mismatch(ir: &Ir, branch: &impl RegionBranch, edge: &RegionEdge<'_>) -> Option<String> {
    let passed = edge.source.operands(ir).get(edge.operands.clone()).unwrap_or_default();
    if passed.len() != edge.inputs.len() {
        let found = passed.len();
        let needed = edge.inputs.len();
        return Some(format!("region branch point has {found} operands, but region successor needs {needed} inputs"));
    }
    let mut pairs = ir.types_of(passed).zip(ir.types_of(edge.inputs)).enumerate();
    let (index, (passed, received)) = pairs.find(|&(_, (passed, received))| !branch.can_pass(passed, received))?;
    Some(format!("successor operand type #{index} '{passed}' should match successor input type #{index} '{received}'"))
}

fn edge_error(ir: &Ir, op: Op, edge: &RegionEdge<'_>, problem: &str) -> Diagnostic {
    let from = if edge.source == op { "parent".into() } else { format!("Operation {}", edge.source.name(ir)) };
    let to = match edge.target {
        Place::Parent => "parent".into(),
        Place::Region(region) => format!("Region #{}", region.index(ir)),
    };
    op.error(ir, format_args!("along control flow edge from {from} to {to}: {problem}"))
        .note(edge.source.location(ir), "region branch point")
}
