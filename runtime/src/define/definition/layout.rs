//! The tables that are derived once from an op's definition: where each field lies, and every trait and model.
//!
//! An op stores the items of each kind in one flat list, in field order. The range of a field comes from the segment
//! sizes property, if the op has one for that kind. Otherwise each single field takes one item, and the optional and
//! variadic fields share the remaining items equally.

use std::any::{Any, TypeId};
use std::ops::Range;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::infer::{self, TypeDerivation};
use super::{Kind, OpDef, OpTrait, Provided, TraitDef, TraitId};
use crate::attributes::DenseI32ArrayAttr;
use crate::definition::structural::{AttrSizedOperandSegments, AttrSizedResultSegments};
use crate::interface::Model;
use crate::{Attribute, Str};

pub(crate) const OPERAND_SEGMENTS: &str = "operandSegmentSizes";
pub(crate) const RESULT_SEGMENTS: &str = "resultSegmentSizes";

/// The attribute that holds these sizes.
pub(crate) fn segment_sizes(sizes: impl IntoIterator<Item = usize>) -> Attribute {
    let sizes: SmallVec<[i32; 8]> = sizes.into_iter().map(|size| i32::try_from(size).unwrap_or(i32::MAX)).collect();
    Attribute::dense_i32_array(&sizes)
}

/// The sizes that an attribute holds, or none if it is missing or of another kind.
#[inline]
pub(crate) fn sizes_in(attr: Option<Attribute>) -> &'static [i32] {
    attr.and_then(Attribute::cast).map_or(&[], DenseI32ArrayAttr::values)
}

/// The place of a field among those of its kind.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) kind: Kind,
    is_single: bool,
    /// The number of earlier fields of the same kind. For an attribute, this is its index among the properties.
    pub(crate) ordinal: usize,
    /// How many of those earlier fields are optional or variadic.
    flexible_before: usize,
}

/// The fields of one kind.
#[derive(Clone, Copy, Default)]
pub(crate) struct Group {
    pub(crate) fields: usize,
    /// The number of optional or variadic fields.
    pub(crate) flexible: usize,
    /// The index of the property that holds the size of each field.
    pub(crate) segments: Option<usize>,
}

pub(crate) struct Layout {
    pub(super) name: Str,
    /// The dialect whose prefix may be left out in the op's regions, or else empty.
    pub(crate) default_dialect: Str,
    /// By field.
    pub(crate) positions: Vec<Position>,
    groups: [Group; 5],
    pub(super) property_names: Vec<Str>,
    stored_defaults: Vec<Option<Attribute>>,
    pub(super) traits: Vec<&'static TraitDef>,
    /// The key of each trait, in the slot that the key picks. A slot that two traits pick holds [`CLASH`].
    trait_keys: [u64; TRAIT_SLOTS],
    /// A Bloom filter of the interfaces in `models`.
    pub(crate) interface_filter: u64,
    pub(super) facts: Vec<(TypeId, &'static (dyn Any + Sync))>,
    pub(super) models: Vec<Model>,
    /// How the result types follow from the operands and attributes, if the type relations say.
    pub(crate) result_plan: Option<Vec<TypeDerivation>>,
    pub(crate) format_plan: OnceLock<crate::format::Plan>,
    pub(crate) checks: OnceLock<crate::meaning::verify::Checks>,
}

const TRAIT_SLOTS: usize = 128;
const VACANT: u64 = 0;
const CLASH: u64 = 1;

fn trait_keys(traits: &[&TraitDef]) -> [u64; TRAIT_SLOTS] {
    let mut keys = [VACANT; _];
    for key in traits.iter().map(|def| def.id.key) {
        let slot = &mut keys[key as usize % TRAIT_SLOTS];
        *slot = if *slot == VACANT || *slot == key { key } else { CLASH };
    }
    keys
}

fn flatten_traits(declared: &[&'static TraitDef], all: &mut Vec<&'static TraitDef>) {
    for &def in declared {
        flatten_traits(def.implies, all);
        let is_plain = def.args.is_empty() && def.fact.is_none() && def.verify.is_none();
        if !(is_plain && all.iter().any(|known| known.id == def.id)) {
            all.push(def);
        }
    }
}

fn flatten_provided(provided: &[&Provided], all: &mut Vec<Model>) {
    for entry in provided {
        Model::flatten(entry.models, all);
        flatten_provided(entry.implied, all);
    }
}

impl Layout {
    pub(super) fn new(def: &OpDef, name: Str) -> Self {
        let mut traits = Vec::new();
        let mut models = Vec::new();
        flatten_traits(def.traits, &mut traits);
        Model::flatten(def.models, &mut models);
        for &model in def.probed {
            Model::flatten(std::slice::from_ref(model), &mut models);
        }
        flatten_provided(def.provided, &mut models);
        for def in &traits {
            Model::flatten(def.models, &mut models);
        }
        let fields = def.shape.fields;
        let mut layout = Self {
            name,
            default_dialect: def.default_dialect.unwrap_or_default().into(),
            positions: Vec::new(),
            groups: Default::default(),
            property_names: Vec::new(),
            stored_defaults: if def.is_registered { Vec::new() } else { vec![None] },
            trait_keys: trait_keys(&traits),
            interface_filter: Model::filter_of(&models),
            facts: traits.iter().filter_map(|def| def.fact).map(|fact| ((fact as &dyn Any).type_id(), fact)).collect(),
            traits,
            models,
            result_plan: infer::result_plan(&def.shape, def.traits).filter(|_| def.is_registered),
            format_plan: OnceLock::new(),
            checks: OnceLock::new(),
        };
        for field in fields {
            let group = &mut layout.groups[field.kind as usize];
            let kind = field.kind;
            let is_single = field.is_single();
            layout.positions.push(Position { kind, is_single, ordinal: group.fields, flexible_before: group.flexible });
            group.fields += 1;
            group.flexible += usize::from(!is_single);
            if field.is(Kind::Attr) {
                layout.add_property(field.name, field.default.filter(|it| it.is_stored).map(|it| (it.make)()));
            }
        }
        for (kind, id, name) in [
            (Kind::Operand, AttrSizedOperandSegments::ID, OPERAND_SEGMENTS),
            (Kind::Result, AttrSizedResultSegments::ID, RESULT_SEGMENTS),
        ] {
            if layout.has_trait(id) {
                layout.groups[kind as usize].segments = Some(layout.property_names.len());
                layout.add_property(name, None);
            }
        }
        layout
    }

    fn add_property(&mut self, name: &str, default: Option<Attribute>) {
        self.property_names.push(Str::new(name));
        if let Some(default) = default {
            crate::attributes::bulk::pin(default);
        }
        self.stored_defaults.push(default);
    }

    #[inline]
    pub(crate) fn has_trait(&self, id: TraitId) -> bool {
        let key = self.trait_keys[id.key as usize % TRAIT_SLOTS];
        key == id.key || key == CLASH && self.lists_trait(id.key)
    }

    #[inline(never)]
    fn lists_trait(&self, key: u64) -> bool {
        self.traits.iter().any(|def| def.id.key == key)
    }

    #[inline]
    pub(crate) fn group(&self, kind: Kind) -> Group {
        self.groups[kind as usize]
    }

    /// How many items of this kind every op has.
    #[inline]
    pub(crate) fn required(&self, kind: Kind) -> usize {
        self.group(kind).fields - self.group(kind).flexible
    }

    /// The initial value of each property in a new op.
    #[inline]
    pub(crate) fn stored_defaults(&self) -> &[Option<Attribute>] {
        &self.stored_defaults
    }

    /// Where a field lies among the `total` items of its kind. The range is within bounds even in invalid IR.
    #[inline]
    pub(crate) fn range(
        &self,
        field: usize,
        total: usize,
        property: impl FnOnce(usize) -> Option<Attribute>,
    ) -> Range<usize> {
        let Position { kind, is_single, ordinal, flexible_before } = self.positions[field];
        let group = self.group(kind);
        let (start, len) = if let Some(index) = group.segments {
            let mut sizes = sizes_in(property(index)).iter().map(|&size| usize::try_from(size).unwrap_or(0));
            let start = sizes.by_ref().take(ordinal).sum();
            let len = sizes.next().unwrap_or(0);
            (start, len)
        } else if is_single && flexible_before == 0 {
            (ordinal, 1)
        } else {
            let each = total.saturating_sub(group.fields - group.flexible).checked_div(group.flexible).unwrap_or(0);
            (ordinal - flexible_before + flexible_before * each, if is_single { 1 } else { each })
        };
        start.min(total)..(start + len).min(total)
    }
}
