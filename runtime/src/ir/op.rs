//! Reading an op.

use std::fmt::Display;

use super::unit::{Link, OpData};
use super::{Block, Ir, Op, Region, Value};
use crate::definition::{Cast, OpTrait};
use crate::{Attribute, Diagnostic, Dictionary, Location, OpName, Type};

impl Op {
    #[inline]
    pub(super) fn data(self, ir: &Ir) -> &OpData {
        &ir.unit(self.unit).ops[self.at()]
    }

    #[inline]
    pub(super) fn linked(self, link: Link) -> Option<Op> {
        link.get().map(|slot| Op { unit: self.unit, slot })
    }

    /// The kind of op that this is.
    #[inline]
    pub fn name(self, ir: &Ir) -> OpName {
        self.data(ir).name
    }

    /// This op as a typed handle, `op.cast::<AddOp>(ir)`, or an interface, `op.cast::<dyn LoopLike>(ir)`.
    #[inline]
    pub fn cast<T: Cast + ?Sized>(self, ir: &Ir) -> Option<T::Output> {
        T::cast(self, ir)
    }

    /// Whether [`Op::cast`] would succeed.
    #[inline]
    pub fn is<T: Cast + ?Sized>(self, ir: &Ir) -> bool {
        T::cast(self, ir).is_some()
    }

    /// Whether the op is known to have the trait. See [`OpName::has_trait`].
    #[inline]
    pub fn has_trait<T: OpTrait>(self, ir: &Ir) -> bool {
        self.name(ir).has_trait::<T>()
    }

    /// Whether the op has the trait or is unregistered.
    #[inline]
    pub fn might_have_trait<T: OpTrait>(self, ir: &Ir) -> bool {
        self.name(ir).might_have_trait::<T>()
    }

    /// Where the op comes from.
    #[inline]
    pub fn location(self, ir: &Ir) -> Location {
        self.view(ir).location()
    }

    /// An error at this op, with the message `'dialect.name' op ...`.
    #[cold]
    pub fn error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.plain_error(ir, format_args!("'{}' op {message}", self.name(ir)))
    }

    /// An error at this op, with the message as it is given.
    #[cold]
    pub fn plain_error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.location(ir), message).about(ir, self)
    }

    /// Whether the op was erased. An erased op can still be read, but no longer changed.
    ///
    /// Erasing an isolated op, such as a function, frees the ops in it unless changes are being
    /// [recorded](Ir::record). Each then reads as an unregistered op that has nothing and stands nowhere.
    #[inline]
    pub fn is_erased(self, ir: &Ir) -> bool {
        self.data(ir).rest.is_erased()
    }

    /// The values that the op uses.
    #[inline]
    pub fn operands(self, ir: &Ir) -> &[Value] {
        self.view(ir).operands()
    }

    /// The values that the op defines.
    #[inline]
    pub fn results(self, ir: &Ir) -> &[Value] {
        self.view(ir).results()
    }

    /// The type of each operand.
    #[inline]
    pub fn operand_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        let view = self.view(ir);
        view.operands().iter().map(move |&operand| view.type_of(operand))
    }

    /// The type of each result.
    #[inline]
    pub fn result_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        let view = self.view(ir);
        view.results().iter().map(move |&result| view.type_of(result))
    }

    /// Whether no result has a use.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        self.view(ir).is_unused()
    }

    /// The ops that use a result, once for each use.
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> {
        self.results(ir).iter().flat_map(|result| result.users(ir))
    }

    /// The regions that the op holds.
    #[inline]
    pub fn regions(self, ir: &Ir) -> &[Region] {
        self.view(ir).regions()
    }

    /// The blocks that the op may branch to.
    #[inline]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.view(ir).successors()
    }

    /// The inherent attributes, in the order of [`OpName::property_names`].
    ///
    /// An unregistered op has one entry: whatever stood between `<` and `>`.
    #[inline]
    pub fn properties(self, ir: &Ir) -> &[Option<Attribute>] {
        self.view(ir).properties()
    }

    /// The attributes that the op's definition does not declare.
    #[inline]
    pub fn discardable_attrs(self, ir: &Ir) -> Dictionary {
        self.view(ir).discardable_attrs()
    }

    /// The attribute called `name`, be it inherent or discardable.
    pub fn attr(self, ir: &Ir, name: &str) -> Option<Attribute> {
        match self.name(ir).property_index(name) {
            Some(index) => self.properties(ir)[index],
            None => match self.opaque_properties_with(ir, name) {
                Some(properties) => properties.get(name),
                None => self.discardable_attrs(ir).get(name),
            },
        }
    }

    /// The properties of an unregistered op, if they are a dictionary that has `name`.
    #[inline]
    pub(super) fn opaque_properties_with(self, ir: &Ir, name: &str) -> Option<Dictionary> {
        if self.name(ir).is_registered() {
            return None;
        }
        let properties = self.properties(ir)[0]?;
        properties.cast::<Dictionary>().filter(|properties| properties.contains(name))
    }

    /// The inherent attributes that are set. Empty for an unregistered op.
    pub fn inherent_attrs(self, ir: &Ir) -> Dictionary {
        Dictionary::new(self.named_properties(ir))
    }

    /// The inherent and the discardable attributes together.
    pub fn attrs(self, ir: &Ir) -> Dictionary {
        Dictionary::new(self.named_properties(ir).chain(self.discardable_attrs(ir).entries().iter().copied()))
    }

    pub(crate) fn named_properties(self, ir: &Ir) -> impl Iterator<Item = (crate::Str, Attribute)> {
        let names = self.name(ir).property_names();
        names.iter().zip(self.properties(ir)).filter_map(|(&name, &value)| Some((name, value?)))
    }

    /// The block that holds the op.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        self.data(ir).block.get().map(|slot| Block { unit: self.unit, slot })
    }

    /// The region that holds the op.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        let unit = ir.unit(self.unit);
        let block = unit.ops[self.at()].block.get()?;
        unit.blocks[block as usize].region.get().map(|slot| Region { unit: self.unit, slot })
    }

    /// The op that holds this one.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.block(ir)?.parent(ir)
    }

    /// The ops around this one, from its parent outwards.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> {
        std::iter::successors(self.parent(ir), |op| op.parent(ir))
    }

    /// The nearest op around this one that casts to `T`.
    pub fn enclosing<T: Cast + ?Sized>(self, ir: &Ir) -> Option<T::Output> {
        self.ancestors(ir).find_map(|op| op.cast::<T>(ir))
    }

    /// Whether `other` is this op or lies inside it, at any depth.
    pub fn contains(self, ir: &Ir, other: impl Into<Op>) -> bool {
        let other = other.into();
        self == other || !self.regions(ir).is_empty() && other.ancestors(ir).any(|op| op == self)
    }

    /// The next op in the block.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        self.linked(self.data(ir).next)
    }

    /// The previous op in the block.
    #[inline]
    pub fn previous(self, ir: &Ir) -> Option<Op> {
        self.linked(self.data(ir).previous)
    }

    /// Whether the op comes before `other`, which is in the same block. Takes constant time.
    #[inline]
    pub fn is_before(self, ir: &Ir, other: impl Into<Op>) -> bool {
        let other = other.into();
        self.data(ir).order < other.data(ir).order
    }
}
