//! What generated builders call. A call of a free function is cheaper to compile than one of a method.

#![expect(missing_docs, reason = "public only for generated code")]

use smallvec::{Array, SmallVec, smallvec};

use super::{IntoOperand, OneResult, Typed};
use crate::constraints::{AttrConstraint, IntoAttr};
use crate::definition::{Kind, OpName, TypedOp, segment_sizes};
use crate::{Attribute, Block, Location, OpState, Type, Value};

/// An op under construction, whose fields may be set in any order.
#[derive(Clone, Debug)]
pub struct Drafting {
    pub state: OpState,
    /// How many items each field has.
    sizes: SmallVec<[usize; 8]>,
}

impl Drafting {
    fn sizes_of(&self, kind: Kind, before: usize) -> impl Iterator<Item = usize> {
        let fields = self.state.name().fields().iter().zip(&self.sizes).take(before);
        fields.filter(move |(field, _)| field.is(kind)).map(|(_, &size)| size)
    }

    fn splice<A: Array<Item: Copy>>(
        &mut self,
        field: usize,
        items: &[A::Item],
        list: fn(&mut OpState) -> &mut SmallVec<A>,
    ) {
        let start = self.sizes_of(self.state.name().fields()[field].kind, field).sum();
        let old = std::mem::replace(&mut self.sizes[field], items.len());
        let list = list(&mut self.state);
        list.drain(start..start + old);
        list.insert_from_slice(start, items);
    }

    pub(crate) fn finish(mut self) -> OpState {
        for kind in [Kind::Operand, Kind::Result] {
            if let Some(index) = self.state.name().layout().group(kind).segments {
                self.state.properties[index] = Some(segment_sizes(self.sizes_of(kind, usize::MAX)));
            }
        }
        self.state
    }
}

pub fn start(name: OpName) -> Drafting {
    let mut state = OpState::new(name, Location::UNKNOWN);
    state.empty_regions = name.layout().required(Kind::Region);
    Drafting { state, sizes: smallvec![0; name.fields().len()] }
}

#[inline]
pub fn operand(draft: &mut Drafting, field: usize, operand: impl IntoOperand) {
    let value = operand.into_operand(&mut draft.state);
    operands(draft, field, &[value]);
}

pub fn operands(draft: &mut Drafting, field: usize, values: &[Value]) {
    draft.splice(field, values, |state| &mut state.operands);
}

pub fn lists(draft: &mut Drafting, field: usize, lists: &[impl AsRef<[Value]>]) {
    operands(draft, field, &lists.iter().flat_map(AsRef::as_ref).copied().collect::<Vec<_>>());
    if let Some(holder) = draft.state.name().fields()[field].segments {
        attr(draft, holder, Some(segment_sizes(lists.iter().map(|list| list.as_ref().len()))));
    }
}

pub fn results(draft: &mut Drafting, field: usize, types: &[Type]) {
    draft.splice(field, types, |state| &mut state.result_types);
}

pub fn successors(draft: &mut Drafting, field: usize, blocks: &[Block]) {
    draft.splice(field, blocks, |state| &mut state.successors);
}

pub fn regions(draft: &mut Drafting, field: usize, count: usize) {
    draft.state.empty_regions += count;
    draft.state.empty_regions -= std::mem::replace(&mut draft.sizes[field], count);
}

pub fn attr(draft: &mut Drafting, field: usize, value: Option<Attribute>) {
    let index = draft.state.name().layout().positions[field].ordinal;
    draft.state.properties[index] = value;
}

pub fn typed_attr<C: AttrConstraint>(draft: &mut Drafting, field: usize, value: impl IntoAttr<C>) {
    attr(draft, field, Some(value.into_attr()));
}

/// Ends a draft whose result types are left to the definition.
pub fn inferring(mut draft: Drafting) -> OpState {
    draft.state.infers_results = draft.state.name().layout().group(Kind::Result).fields > 0;
    draft.finish()
}

/// Ends a draft that has nothing left to set but the type of its one result.
pub fn one_result<O, const INFERRED: bool>(draft: Drafting) -> OneResult<O, INFERRED> {
    OneResult(Typed::new(inferring(draft)))
}

/// Ends a draft whose result types have been set.
pub fn typed<O: TypedOp>(draft: Drafting) -> Typed<O> {
    Typed::new(draft.finish())
}
