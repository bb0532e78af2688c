//! Whether an op has as many regions, results, successors and operands as its fields call for.

use crate::definition::Kind;
use crate::definition::layout::sizes_in;
use crate::{Attribute, Ir, Op, OpName, Result};

/// How many items of one kind an op must have.
#[derive(Clone, Copy)]
pub(crate) struct Count {
    kind: Kind,
    min: usize,
    is_exact: bool,
}

impl Count {
    /// At least one item.
    pub(crate) const fn some(kind: Kind) -> Self {
        Self { kind, min: 1, is_exact: false }
    }

    #[inline]
    pub(crate) fn verify(self, ir: &Ir, op: Op, found: usize) -> Result<()> {
        let is_right = found == self.min || found > self.min && !self.is_exact;
        if is_right { Ok(()) } else { Err(op.error(ir, self.complaint(found))) }
    }

    #[cold]
    fn complaint(self, found: usize) -> String {
        let noun = self.kind.noun();
        let min = self.min;
        let or_more = if self.is_exact { "" } else { " or more" };
        match (self.kind, min, self.is_exact) {
            (Kind::Successor, 1, true) => format!("requires 1 successor but found {found}"),
            (Kind::Successor, _, true) => format!("requires {min} successors but found {found}"),
            (Kind::Successor, _, false) => format!("requires at least {min} successors but found {found}"),
            (_, 0, _) => format!("requires zero {noun}s"),
            (Kind::Operand, 1, true) => "requires a single operand".into(),
            (_, 1, true) => format!("requires one {noun}"),
            (Kind::Operand, ..) => format!("expected {min}{or_more} operands, but found {found}"),
            _ => format!("expected {min}{or_more} {noun}s"),
        }
    }
}

pub(super) struct Counts {
    regions: Count,
    results: Count,
    successors: Count,
    operands: Count,
    has_segments: bool,
}

impl Counts {
    pub(super) fn new(name: OpName) -> Self {
        let layout = name.layout();
        let [regions, results, successors, operands] = [Kind::Region, Kind::Result, Kind::Successor, Kind::Operand]
            .map(|kind| Count { kind, min: layout.required(kind), is_exact: layout.group(kind).flexible == 0 });
        let has_segments = layout.group(Kind::Operand).segments.or(layout.group(Kind::Result).segments).is_some();
        Self { regions, results, successors, operands, has_segments }
    }

    #[inline]
    pub(super) fn verify(&self, ir: &Ir, op: Op) -> Result<()> {
        let successors = op.successors(ir);
        let operands = op.operands(ir).len();
        let results = op.results(ir).len();
        self.regions.verify(ir, op, op.regions(ir).len())?;
        self.results.verify(ir, op, results)?;
        self.successors.verify(ir, op, successors.len())?;
        if self.successors.min > 0 && successors.iter().any(|block| block.region(ir) != op.parent_region(ir)) {
            return Err(op.plain_error(ir, "reference to block defined in another region"));
        }
        self.operands.verify(ir, op, operands)?;
        if self.has_segments {
            verify_segments(ir, op, Kind::Operand, operands)?;
            verify_segments(ir, op, Kind::Result, results)?;
        }
        Ok(())
    }
}

fn verify_segments(ir: &Ir, op: Op, kind: Kind, total: usize) -> Result<()> {
    let group = op.name(ir).layout().group(kind);
    let Some(index) = group.segments else { return Ok(()) };
    let name = op.name(ir).property_names()[index];
    let attr = op.properties(ir)[index];
    let noun = kind.noun();
    let found = sizes_in(attr).len();
    let needed = group.fields;
    // Sizes that are left out are all zero.
    if attr.is_some() && found != needed {
        let message =
            format!("'{name}' attribute for specifying {noun} segments must have {needed} elements, but got {found}");
        return Err(op.error(ir, message));
    }
    verify_sizes(ir, op, &name, attr, noun, total)
}

/// Checks that the sizes in the attribute `name` add up to the `total` number of `what`.
pub(super) fn verify_sizes(
    ir: &Ir,
    op: Op,
    name: &str,
    attr: Option<Attribute>,
    what: &str,
    total: usize,
) -> Result<()> {
    let Ok(sum) = sizes_in(attr).iter().map(|&size| u64::try_from(size)).sum::<Result<u64, _>>() else {
        return Err(op.error(ir, format_args!("'{name}' attribute cannot have negative elements")));
    };
    if sum != total as u64 {
        let message = format!(
            "{what} count ({total}) does not match with the total size ({sum}) specified in attribute '{name}'"
        );
        return Err(op.error(ir, message));
    }
    Ok(())
}
