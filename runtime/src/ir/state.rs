//! The description of an op that is yet to be created.

use smallvec::{SmallVec, smallvec};

use super::{Block, Ir, Op, Region, Value};
use crate::{Attribute, Dictionary, Location, OpName, Str, Type};

/// Everything that makes up an op, before it is created.
///
/// Parsers and generic code fill one in. Code that knows the op uses its typed `build` function instead.
#[derive(Clone, Debug)]
pub struct OpState {
    name: OpName,
    /// Where the op comes from. A [`Builder`](super::Builder) fills in an unknown location.
    pub location: Location,
    pub(crate) operands: SmallVec<[Value; 4]>,
    pub(crate) result_types: SmallVec<[Type; 2]>,
    pub(crate) properties: SmallVec<[Option<Attribute>; 4]>,
    pub(crate) attributes: Vec<(Str, Attribute)>,
    pub(crate) successors: SmallVec<[Block; 2]>,
    /// Regions that are already filled, from the parser.
    pub(crate) regions: SmallVec<[Region; 2]>,
    /// How many empty regions follow those.
    pub(crate) empty_regions: usize,
    pub(crate) infers_results: bool,
    /// Ops to create first. Among the operands, [`Value::pending`] stands for the result of each.
    pub(super) nested: Vec<OpState>,
    /// Whether every attribute is that of another op, which holds its bulk data.
    pub(super) is_copy: bool,
}

impl OpState {
    /// An op with nothing in it. Attributes that stay unset get their defaults.
    #[inline]
    pub fn new(name: OpName, location: Location) -> Self {
        name.note_use();
        Self {
            name,
            location,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            properties: smallvec![None; name.property_count()],
            attributes: Vec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
            empty_regions: 0,
            infers_results: false,
            nested: Vec::new(),
            is_copy: false,
        }
    }

    /// The state of a copy of `op` whose regions are empty.
    pub fn like(ir: &Ir, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self {
            name: op.name(ir),
            location: op.location(ir),
            operands: SmallVec::from_slice(op.operands(ir)),
            result_types: op.result_types(ir).collect(),
            properties: SmallVec::from_slice(op.properties(ir)),
            attributes: op.discardable_attrs(ir).entries().to_vec(),
            successors: SmallVec::from_slice(op.successors(ir)),
            regions: SmallVec::new(),
            empty_regions: op.regions(ir).len(),
            infers_results: false,
            nested: Vec::new(),
            is_copy: false,
        }
    }

    /// The kind of op.
    #[inline]
    pub fn name(&self) -> OpName {
        self.name
    }

    /// The operands so far.
    pub fn operands(&self) -> &[Value] {
        &self.operands
    }

    /// The result types so far.
    pub fn result_types(&self) -> &[Type] {
        &self.result_types
    }

    /// Appends operands.
    pub fn add_operands(&mut self, operands: impl IntoIterator<Item = Value>) -> &mut Self {
        self.operands.extend(operands);
        self
    }

    /// Replaces the operands.
    pub fn set_operands(&mut self, operands: impl IntoIterator<Item = Value>) -> &mut Self {
        self.operands.clear();
        self.add_operands(operands)
    }

    /// Appends result types.
    pub fn add_result_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.result_types.extend(types);
        self
    }

    /// Replaces the result types.
    pub fn set_result_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.result_types.clear();
        self.add_result_types(types)
    }

    /// Leaves the result types to the op's definition: its type relations or its
    /// [`InferResultTypes`](crate::definition::InferResultTypes).
    pub fn infer_result_types(&mut self) -> &mut Self {
        self.result_types.clear();
        self.infers_results = true;
        self
    }

    /// Appends successors.
    pub fn add_successors(&mut self, successors: impl IntoIterator<Item = Block>) -> &mut Self {
        self.successors.extend(successors);
        self
    }

    /// Appends a region that a parser has read.
    pub fn add_region(&mut self, region: Region) -> &mut Self {
        self.regions.push(region);
        self
    }

    /// Adds `count` empty regions, after all others.
    pub fn add_empty_regions(&mut self, count: usize) -> &mut Self {
        self.empty_regions += count;
        self
    }

    /// Sets an attribute: an inherent one if the op's definition has that name, else a discardable one.
    pub fn set_attr(&mut self, name: &str, value: impl Into<Attribute>) -> &mut Self {
        if let Some(index) = self.name.property_index(name) {
            self.properties[index] = Some(value.into());
        } else {
            self.attributes.retain(|(other, _)| other.as_str() != name);
            self.attributes.push((Str::new(name), value.into()));
        }
        self
    }

    /// Sets the inherent attribute at `index` of [`OpName::property_names`].
    ///
    /// # Panics
    ///
    /// If the op has no such attribute.
    #[inline]
    pub fn set_property(&mut self, index: usize, value: Option<Attribute>) -> &mut Self {
        self.properties[index] = value;
        self
    }

    /// Sets each attribute of a dictionary.
    pub fn set_attrs(&mut self, attrs: Dictionary) -> &mut Self {
        self.attributes.retain(|(name, _)| attrs.get(name).is_none());
        for &(name, value) in attrs.entries() {
            match self.name.property_index(&name) {
                Some(index) => self.properties[index] = Some(value),
                None => self.attributes.push((name, value)),
            }
        }
        self
    }

    /// The attribute called `name`, if it has been set.
    pub fn attr(&self, name: &str) -> Option<Attribute> {
        match self.name.property_index(name) {
            Some(index) => self.properties[index],
            None => self.attributes.iter().find(|(other, _)| other.as_str() == name).map(|&(_, value)| value),
        }
    }

    /// Says how many operands each operand field has, for an op with `AttrSizedOperandSegments`.
    pub fn set_operand_segments(&mut self, sizes: impl IntoIterator<Item = usize>) -> &mut Self {
        self.set_attr(crate::definition::OPERAND_SEGMENTS, crate::definition::segment_sizes(sizes))
    }
}
