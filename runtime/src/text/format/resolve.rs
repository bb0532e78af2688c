//! Completes an op whose text has been read: finds the types that were not spelled, and then the operands.
//!
//! Each stage reads what the stage before it wrote:
//!
//! 1. Operand segment sizes are recorded, and lists such as `operands` and `type(results)` are split among fields.
//! 2. The missing types are inferred, in the dependency order that `infer::plan` gives.
//! 3. Result types, operands, regions and successors go to the `OpState` in field order, whatever their textual order.

use opdef_format::op::Subject;
use opdef_format::{Arity, Kind};
use smallvec::SmallVec;

use super::parsed::Parsed;
use super::syntax_of::SyntaxOf;
use crate::definition::field_sets::FieldSet;
use crate::definition::infer::{self, Source, TypeDerivation};
use crate::definition::segment_sizes;
use crate::syntax::{OpParser, OperandName};
use crate::traits::{self, SingleBlock};
use crate::{Diagnostic, Region, Result, Type};

pub(super) struct Resolution {
    /// How to find each type that the format leaves out.
    inference: Vec<TypeDerivation>,
    operands: Fields,
    results: Fields,
    regions: Fields,
    successors: Fields,
    /// Whether the op's own hook finds the result types.
    infers_results: bool,
    /// The regions that get a block and a terminator even if the text has none. A directive's regions do not.
    filled_regions: Box<[Subject]>,
}

/// The fields of one kind.
struct Fields {
    kind: Kind,
    indices: Box<[usize]>,
    /// Whether the format spells their items as one list.
    joint_items: bool,
    /// Whether the format spells their types as one list.
    joint_types: bool,
    /// The property that holds the size of each field.
    segments: Option<usize>,
}

impl Fields {
    fn new(syntax: SyntaxOf<'_>, kind: Kind) -> Self {
        Self {
            kind,
            indices: Subject::All(kind).fields(syntax.fields).collect(),
            joint_items: syntax.spells_all(kind),
            joint_types: syntax.spells_all_types(kind),
            segments: syntax.name.layout().group(kind).segments,
        }
    }

    fn each(&self) -> impl Iterator<Item = Subject> {
        self.indices.iter().map(|&field| Subject::Field(field))
    }

    /// The subjects whose items, one after another, are all the items.
    fn item_lists(&self) -> impl Iterator<Item = Subject> {
        let all = self.joint_items.then_some(Subject::All(self.kind));
        all.into_iter().chain(self.each().filter(|_| !self.joint_items))
    }

    /// Gives each field its share of what was spelled as one list.
    fn distribute(&self, parsed: &mut Parsed<'_>) {
        let layout = parsed.state.name().layout();
        let all = parsed.slot(Subject::All(self.kind));
        for &field in &self.indices {
            let share = |total| layout.range(field, total, |at| parsed.state.properties[at]);
            let items = all.items.part(share(all.items.len()));
            let types = all.types.part(share(all.types.len()));
            let slot = parsed.slot_mut(Subject::Field(field));
            if self.joint_items {
                slot.items = items;
            }
            if self.joint_types {
                slot.types = types;
            }
        }
    }
}

impl Resolution {
    pub(super) fn new(syntax: SyntaxOf<'_>) -> Self {
        let def = syntax.name.def();
        let spelled = (0..syntax.fields.len()).filter(|&field| syntax.format.spells_type(field));
        let spelled = spelled.fold(0, |set: FieldSet, field| set | 1 << field);
        Self {
            inference: infer::plan(&def.shape, def.traits, spelled),
            operands: Fields::new(syntax, Kind::Operand),
            results: Fields::new(syntax, Kind::Result),
            regions: Fields::new(syntax, Kind::Region),
            successors: Fields::new(syntax, Kind::Successor),
            infers_results: def.hooks.inference.is_some()
                && spelled & def.shape.sets.of_kind[Kind::Result as usize] == 0,
            filled_regions: syntax.spelled_regions().filter(|_| syntax.name.has_trait::<SingleBlock>()).collect(),
        }
    }

    #[inline]
    pub(super) fn run(&self, p: &mut OpParser<'_>, parsed: &mut Parsed<'_>) -> Result<()> {
        if let Some(property) = self.operands.segments
            && !self.operands.joint_items
        {
            let sizes = segment_sizes(self.operands.each().map(|field| parsed.slot(field).items.len()));
            parsed.state.properties[property] = Some(sizes);
        }
        for fields in [&self.operands, &self.results] {
            if fields.joint_items || fields.joint_types {
                fields.distribute(parsed);
            }
        }
        for &step in &self.inference {
            infer(p, parsed, step)?;
        }
        self.add_results(parsed);
        self.add_operands(p, parsed)?;
        if !self.regions.indices.is_empty() {
            self.add_regions(p, parsed);
        }
        for list in self.successors.item_lists() {
            parsed.state.successors.extend_from_slice(&parsed.successors[parsed.slot(list).items.range()]);
        }
        Ok(())
    }

    fn add_results(&self, parsed: &mut Parsed<'_>) {
        let add = |parsed: &mut Parsed<'_>, list| {
            parsed.state.result_types.extend_from_slice(&parsed.types[parsed.slot(list).types.range()]);
        };
        if self.infers_results {
            parsed.state.infer_result_types();
        } else if self.results.joint_types {
            add(parsed, Subject::All(Kind::Result));
        } else {
            self.results.each().for_each(|field| add(parsed, field));
            if let Some(property) = self.results.segments {
                let sizes = segment_sizes(self.results.each().map(|field| parsed.slot(field).types.len()));
                parsed.state.properties[property] = Some(sizes);
            }
        }
    }

    fn add_operands(&self, p: &mut OpParser<'_>, parsed: &mut Parsed<'_>) -> Result<()> {
        let fields = &self.operands;
        let all = Subject::All(Kind::Operand);
        if !fields.joint_items && !fields.joint_types {
            return fields.each().try_for_each(|field| resolve(p, parsed, field, true));
        }
        if !fields.joint_items {
            let names: Vec<OperandName> = fields.each().flat_map(|field| parsed.operands_of(field)).copied().collect();
            parsed.slot_mut(all).items = (0..names.len()).into();
            parsed.operands = names.into();
        }
        if !fields.joint_types {
            let types: SmallVec<[Type; 8]> = fields.each().flat_map(|field| parsed.types_of(field)).copied().collect();
            parsed.set_types(all, &types);
        }
        resolve(p, parsed, all, fields.joint_items)
    }

    fn add_regions(&self, p: &mut OpParser<'_>, parsed: &mut Parsed<'_>) {
        for list in self.regions.item_lists() {
            let regions: &[Region] = &parsed.regions[parsed.slot(list).items.range()];
            if regions.is_empty() && matches!(list, Subject::Field(field) if parsed.fields[field].is_single()) {
                parsed.state.regions.push(p.empty_region());
            }
            for &region in regions {
                if self.filled_regions.contains(&list) {
                    traits::ensure_terminator(p.ir(), parsed.state.name(), region, parsed.state.location);
                }
                parsed.state.regions.push(region);
            }
        }
    }
}

#[inline]
fn resolve(p: &mut OpParser<'_>, parsed: &mut Parsed<'_>, list: Subject, is_located: bool) -> Result<()> {
    let slot = parsed.slot(list);
    let names = &parsed.operands[slot.items.range()];
    let types = &parsed.types[slot.types.range()];
    if names.len() != types.len() {
        let location = if is_located && slot.offset > 0 { p.location_of(slot.offset) } else { p.name_location() };
        return p.resolve_all(names, types, location).map(drop);
    }
    for (&name, &ty) in names.iter().zip(types) {
        parsed.state.operands.push(p.resolve(name, ty)?);
    }
    Ok(())
}

#[inline]
fn infer(p: &OpParser<'_>, parsed: &mut Parsed<'_>, step: TypeDerivation) -> Result<()> {
    let def = &parsed.fields[step.field];
    let subject = Subject::Field(step.field);
    let is_list = matches!(step.source, Source::MappedToList(..));
    let count = if def.is(Kind::Operand) { parsed.slot(subject).items.len() } else { 1 };
    if count == 0 && !is_list && def.arity != Arity::Single {
        return Ok(());
    }
    if let Source::Mapped(from, _) | Source::MappedToList(from, _) = step.source
        && let Some(constraint) = parsed.fields[from].type_constraint()
        && let Some(ty) = type_of(parsed, from)
        && !constraint.accepts(ty)
    {
        let name = parsed.fields[from].name;
        let summary = constraint.summary();
        return Err(p.error_at(p.name_location(), format_args!("'{name}' must be {summary}, but got '{ty}'")));
    }
    let mut types =
        step.apply(parsed.fields, |field| type_of(parsed, field)).ok_or_else(|| cannot_infer(p, def.name))?;
    if let [ty] = types[..]
        && !is_list
    {
        types.resize(count, ty);
    }
    parsed.set_types(subject, &types);
    Ok(())
}

#[inline]
fn type_of(parsed: &Parsed<'_>, field: usize) -> Option<Type> {
    if parsed.fields[field].is(Kind::Attr) {
        parsed.attr(field).or_else(|| parsed.fields[field].default_value())?.ty()
    } else {
        parsed.types_of(Subject::Field(field)).first().copied()
    }
}

#[cold]
fn cannot_infer(p: &OpParser<'_>, name: &str) -> Diagnostic {
    p.error_at(p.name_location(), format_args!("failed to infer the type of '{name}'"))
}
