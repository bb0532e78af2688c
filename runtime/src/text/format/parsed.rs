//! What has been read of an op so far. A format may spell the fields in any order, and types last.

use std::ops::Range;

use opdef_format::Kind;
use opdef_format::op::Subject;
use smallvec::{SmallVec, smallvec};

use crate::definition::{FieldDef, segment_sizes};
use crate::syntax::OperandName;
use crate::{Attribute, Block, OpState, Region, Type};

/// Attributes go straight to the state. The rest waits here, in the order of the text.
#[derive(Debug)]
pub struct Parsed<'s> {
    pub(super) state: &'s mut OpState,
    pub(super) fields: &'static [FieldDef],
    pub(super) operands: SmallVec<[OperandName; 4]>,
    pub(super) types: SmallVec<[Type; 4]>,
    pub(super) regions: SmallVec<[Region; 2]>,
    pub(super) successors: SmallVec<[Block; 2]>,
    /// One for each field, and then one for all fields of each kind.
    slots: SmallVec<[Slot; 12]>,
}

/// Where the items and the types of a subject lie in the lists of [`Parsed`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) items: Span,
    pub(super) types: Span,
    /// Where the items start in the text.
    pub(super) offset: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: usize,
    end: usize,
}

impl Span {
    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.end
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.end - self.start
    }

    /// A part of this span, given relative to its start.
    pub(super) fn part(self, part: Range<usize>) -> Self {
        (self.start + part.start..self.start + part.end).into()
    }
}

impl From<Range<usize>> for Span {
    #[inline]
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

impl<'s> Parsed<'s> {
    #[inline]
    pub(super) fn new(state: &'s mut OpState) -> Self {
        let fields = state.name().fields();
        Self {
            state,
            fields,
            operands: SmallVec::new(),
            types: SmallVec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            slots: smallvec![Slot::default(); fields.len() + Kind::COUNT],
        }
    }

    #[inline]
    fn index(&self, subject: Subject) -> usize {
        match subject {
            Subject::Field(field) => field,
            Subject::All(kind) => self.fields.len() + kind as usize,
        }
    }

    #[inline]
    pub(super) fn slot(&self, subject: Subject) -> Slot {
        self.slots[self.index(subject)]
    }

    #[inline]
    pub(super) fn slot_mut(&mut self, subject: Subject) -> &mut Slot {
        let index = self.index(subject);
        &mut self.slots[index]
    }

    #[inline]
    pub(super) fn operands_of(&self, subject: Subject) -> &[OperandName] {
        &self.operands[self.slot(subject).items.range()]
    }

    #[inline]
    pub(super) fn types_of(&self, subject: Subject) -> &[Type] {
        &self.types[self.slot(subject).types.range()]
    }

    #[inline]
    pub(super) fn set_types(&mut self, subject: Subject, types: &[Type]) {
        let start = self.types.len();
        self.types.extend_from_slice(types);
        self.slot_mut(subject).types = (start..self.types.len()).into();
    }

    pub(super) fn attr(&self, field: usize) -> Option<Attribute> {
        self.state.properties[self.state.name().layout().positions[field].ordinal]
    }

    pub(super) fn set_attr(&mut self, field: usize, value: Attribute) {
        let index = self.state.name().layout().positions[field].ordinal;
        self.state.properties[index] = Some(value);
    }

    /// Notes how long each list of a variadic of variadics is.
    pub(super) fn set_list_sizes(&mut self, field: usize, sizes: impl IntoIterator<Item = usize>) {
        if let Some(holder) = self.fields[field].segments {
            self.set_attr(holder, segment_sizes(sizes));
        }
    }
}
