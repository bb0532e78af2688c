//! What generated builders call.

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
    pub fn new(name: OpName) -> Self {
        let mut state = OpState::new(name, Location::UNKNOWN);
        state.empty_regions = name.layout().required(Kind::Region);
        Self { state, sizes: smallvec![0; name.fields().len()] }
    }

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

    #[inline]
    pub fn operand(&mut self, field: usize, operand: impl IntoOperand) {
        let value = operand.into_operand(&mut self.state);
        self.operands(field, &[value]);
    }

    pub fn operands(&mut self, field: usize, values: &[Value]) {
        self.splice(field, values, |state| &mut state.operands);
    }

    pub fn lists(&mut self, field: usize, lists: &[impl AsRef<[Value]>]) {
        self.operands(field, &lists.iter().flat_map(AsRef::as_ref).copied().collect::<Vec<_>>());
        if let Some(holder) = self.state.name().fields()[field].segments {
            self.attr(holder, Some(segment_sizes(lists.iter().map(|list| list.as_ref().len()))));
        }
    }

    pub fn results(&mut self, field: usize, types: &[Type]) {
        self.splice(field, types, |state| &mut state.result_types);
    }

    pub fn successors(&mut self, field: usize, blocks: &[Block]) {
        self.splice(field, blocks, |state| &mut state.successors);
    }

    pub fn regions(&mut self, field: usize, count: usize) {
        self.state.empty_regions += count;
        self.state.empty_regions -= std::mem::replace(&mut self.sizes[field], count);
    }

    pub fn attr(&mut self, field: usize, value: Option<Attribute>) {
        let index = self.state.name().layout().positions[field].ordinal;
        self.state.properties[index] = value;
    }

    pub fn typed_attr<C: AttrConstraint>(&mut self, field: usize, value: impl IntoAttr<C>) {
        self.attr(field, Some(value.into_attr()));
    }

    pub(crate) fn finish(mut self) -> OpState {
        for kind in [Kind::Operand, Kind::Result] {
            if let Some(index) = self.state.name().layout().group(kind).segments {
                self.state.properties[index] = Some(segment_sizes(self.sizes_of(kind, usize::MAX)));
            }
        }
        self.state
    }

    /// Ends a draft whose result types are left to the definition.
    pub fn inferring(mut self) -> OpState {
        self.state.infers_results = self.state.name().layout().group(Kind::Result).fields > 0;
        self.finish()
    }

    /// Ends a draft that has nothing left to set but the type of its one result.
    pub fn one_result<O, const INFERRED: bool>(self) -> OneResult<O, INFERRED> {
        OneResult(Typed::new(self.inferring()))
    }

    /// Ends a draft whose result types have been set.
    pub fn typed<O: TypedOp>(self) -> Typed<O> {
        Typed::new(self.finish())
    }
}
