//! Reading and writing an op field by field.

use std::ops::Range;

use smallvec::SmallVec;

use crate::definition::layout::sizes_in;
use crate::definition::{Kind, segment_sizes};
use crate::{Attribute, Block, Ir, Op, Region, Type, Value};

/// `field` is a position in [`OpName::fields`](crate::OpName::fields), and these panic if there is no such field.
/// On invalid IR they return what is there.
impl Op {
    /// Where a field lies among the op's operands, results, properties, regions or successors.
    #[inline]
    pub fn field_range(self, ir: &Ir, field: usize) -> Range<usize> {
        let view = self.view(ir);
        let layout = view.name().layout();
        let position = layout.positions[field];
        let total = match position.kind {
            Kind::Operand => view.operands().len(),
            Kind::Result => view.results().len(),
            Kind::Region => view.regions().len(),
            Kind::Successor => view.successors().len(),
            Kind::Attr => return position.ordinal..position.ordinal + 1,
        };
        layout.range(field, total, |index| view.property(index))
    }

    fn field_kind(self, ir: &Ir, field: usize) -> Kind {
        self.name(ir).layout().positions[field].kind
    }

    /// The values of an operand or result field. Any other field has none.
    pub fn field_values(self, ir: &Ir, field: usize) -> &[Value] {
        let view = self.view(ir);
        let layout = view.name().layout();
        let all = match layout.positions[field].kind {
            Kind::Operand => view.operands(),
            Kind::Result => view.results(),
            _ => return &[],
        };
        &all[layout.range(field, all.len(), |index| view.property(index))]
    }

    /// Each list of a variadic of variadics.
    pub fn field_lists(self, ir: &Ir, field: usize) -> Vec<&[Value]> {
        let sizes = self.name(ir).fields()[field].segments.and_then(|sizes| self.field_attr(ir, sizes));
        let mut rest = self.field_values(ir, field);
        let sizes = sizes_in(sizes);
        let mut lists = Vec::with_capacity(sizes.len());
        for &size in sizes {
            let (list, tail) = rest.split_at(usize::try_from(size).unwrap_or(0).min(rest.len()));
            lists.push(list);
            rest = tail;
        }
        lists
    }

    /// What the op holds for an attribute field. A default that is not stored does not count.
    #[inline]
    pub fn field_attr(self, ir: &Ir, field: usize) -> Option<Attribute> {
        let view = self.view(ir);
        let position = view.name().layout().positions[field];
        if position.kind == Kind::Attr { view.property(position.ordinal) } else { None }
    }

    /// The regions of a region field.
    pub fn field_regions(self, ir: &Ir, field: usize) -> &[Region] {
        if self.field_kind(ir, field) == Kind::Region { &self.regions(ir)[self.field_range(ir, field)] } else { &[] }
    }

    /// The blocks of a successor field.
    pub fn field_successors(self, ir: &Ir, field: usize) -> &[Block] {
        let is_successor = self.field_kind(ir, field) == Kind::Successor;
        if is_successor { &self.successors(ir)[self.field_range(ir, field)] } else { &[] }
    }

    /// The types of a field's values, or the type of its attribute.
    pub fn field_types(self, ir: &Ir, field: usize) -> impl Iterator<Item = Type> + Clone {
        ir.types_of(self.field_values(ir, field)).chain(self.field_attr(ir, field).and_then(Attribute::ty))
    }
}

impl Ir {
    /// Replaces the values of an operand field, and keeps the op's segment sizes right.
    ///
    /// # Panics
    ///
    /// If `field` is not the position of an operand field.
    pub fn set_field_operands(&mut self, op: impl Into<Op>, field: usize, values: &[Value]) {
        let op = op.into();
        assert_eq!(op.field_kind(self, field), Kind::Operand, "the field holds no operands");
        let range = op.field_range(self, field);
        if range.len() == values.len() {
            for (index, &value) in range.zip(values) {
                self.set_operand(op, index, value);
            }
            return;
        }
        let old = op.operands(self);
        let layout = op.name(self).layout();
        let operands = [&old[..range.start], values, &old[range.end..]].concat();
        if let Some(index) = layout.group(Kind::Operand).segments {
            let sizes = operand_fields(self, op)
                .map(|other| if other == field { values.len() } else { op.field_range(self, other).len() });
            self.set_property(op, index, Some(segment_sizes(sizes)));
        }
        self.set_operands(op, operands);
    }

    /// Replaces the lists of a variadic of variadics.
    ///
    /// # Panics
    ///
    /// If `field` is not the position of one.
    pub fn set_field_lists(&mut self, op: impl Into<Op>, field: usize, lists: &[impl AsRef<[Value]>]) {
        let op = op.into();
        let sizes = op.name(self).fields()[field].segments.expect("the field is a variadic of variadics");
        self.set_field_operands(op, field, &lists.iter().flat_map(AsRef::as_ref).copied().collect::<Vec<_>>());
        let index = op.field_range(self, sizes).start;
        self.set_property(op, index, Some(segment_sizes(lists.iter().map(|list| list.as_ref().len()))));
    }

    /// Removes the operands whose positions `select` accepts, and keeps the op's segment sizes right.
    pub fn erase_operands(&mut self, op: impl Into<Op>, select: impl Fn(usize) -> bool) {
        let op = op.into();
        let operands = op.operands(self).to_vec();
        let kept = |(index, operand)| if select(index) { &[][..] } else { std::slice::from_ref(operand) };
        self.splice_operands(op, &operands.iter().enumerate().map(kept).collect::<Vec<_>>());
    }

    /// Replaces each operand with a list of values, and keeps the op's segment sizes right.
    pub(crate) fn splice_operands(&mut self, op: Op, lists: &[impl AsRef<[Value]>]) {
        let count = |range: Range<usize>| lists[range].iter().map(|list| list.as_ref().len()).sum::<usize>();
        let name = op.name(self);
        let mut updates = SmallVec::<[_; 2]>::new();
        if let Some(index) = name.layout().group(Kind::Operand).segments {
            let sizes = operand_fields(self, op).map(|field| count(op.field_range(self, field)));
            updates.push((index, segment_sizes(sizes)));
        }
        for field in operand_fields(self, op) {
            let Some(holder) = name.fields()[field].segments else { continue };
            let mut start = op.field_range(self, field).start;
            let mut sizes = SmallVec::<[usize; 8]>::new();
            for list in op.field_lists(self, field) {
                sizes.push(count(start..start + list.len()));
                start += list.len();
            }
            updates.push((op.field_range(self, holder).start, segment_sizes(sizes)));
        }
        self.set_operands(op, lists.iter().flat_map(AsRef::as_ref).copied());
        for (index, sizes) in updates {
            self.set_property(op, index, Some(sizes));
        }
    }
}

fn operand_fields(ir: &Ir, op: Op) -> impl Iterator<Item = usize> + use<> {
    let fields = op.name(ir).fields();
    (0..fields.len()).filter(|&field| fields[field].is(Kind::Operand))
}
