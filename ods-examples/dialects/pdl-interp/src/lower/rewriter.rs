//! The function that rewrites the match of one pattern.

use opdef::prelude::*;
use opdef_pdl as pdl;
use opdef_pdl::Entity;
use rustc_hash::FxHashMap;

use super::pattern::{Analysis, Group, constant, groups};
use super::question::Position;
use crate::ops::*;

/// How to write the body of a rewriter. It refers to no [`Ir`], so it can be written in another than it was read from.
#[derive(Default)]
pub(super) struct Recipe {
    /// What the matcher passes, with the type of each handle.
    pub(super) inputs: Vec<(Position, Type)>,
    pub(super) created_ops: Vec<Attribute>,
    ops: Vec<PlannedOp>,
}

/// An op of the rewriter that is yet to be created.
struct PlannedOp {
    location: Location,
    operands: Vec<Slot>,
    create: Box<Create>,
}

type Create = dyn Fn(&[Value]) -> OpState;

/// A handle in the rewriter.
#[derive(Clone, Copy)]
enum Slot {
    Input(usize),
    /// The number of a step, and of its result.
    Result(usize, usize),
}

impl Recipe {
    pub(super) fn new(ir: &Ir, rewrite: pdl::RewriteOp, analysis: &Analysis) -> Result<Self> {
        let recipe = Self::default();
        let slots = FxHashMap::default();
        let mut reader = Reader { ir, analysis, recipe, slots, location: rewrite.location(ir) };
        if let Some(function) = rewrite.function(ir) {
            reader.call(function, rewrite.operands(ir), &[])?;
        }
        rewrite.children(ir).try_for_each(|op| reader.read(op))?;
        Ok(reader.recipe)
    }

    pub(super) fn input_types(&self) -> Vec<Type> {
        self.inputs.iter().map(|&(_, ty)| ty).collect()
    }

    pub(super) fn emit(&self, builder: &mut Builder<'_>, entry: Block) {
        let mut ops: Vec<Op> = Vec::new();
        for PlannedOp { location, operands, create } in &self.ops {
            let handle = |slot: &Slot| match *slot {
                Slot::Input(index) => entry.arguments(builder)[index],
                Slot::Result(step, index) => ops[step].results(builder)[index],
            };
            let state = create(&operands.iter().map(handle).collect::<Vec<_>>());
            ops.push(builder.locate(*location).create_from(state));
        }
        builder.create(FinalizeOp::build());
    }
}

/// The op that gives a handle of type `ty` to `constant`.
pub(super) fn constant_op(constant: Attribute, ty: Type) -> OpState {
    match Entity::of(ty) {
        Some(Entity::Type) if ty == Entity::Type.one() => CreateTypeOp::build(constant).into_state(),
        Some(Entity::Type) => CreateTypesOp::build(constant).into_state(),
        _ => CreateAttributeOp::build(constant).into_state(),
    }
}

/// The attribute that selects a group of operands or results. Without one, an op selects all of them.
pub(super) fn group_index(index: Option<i32>) -> Option<Attribute> {
    index.map(|index| Attribute::integer(Type::I32, index.into()))
}

struct Reader<'a> {
    ir: &'a Ir,
    analysis: &'a Analysis,
    recipe: Recipe,
    slots: FxHashMap<Value, Slot>,
    location: Location,
}

impl Reader<'_> {
    /// Adds an op, and returns its first result.
    fn step(&mut self, operands: Vec<Slot>, create: impl Fn(&[Value]) -> OpState + 'static) -> Slot {
        self.recipe.ops.push(PlannedOp { location: self.location, operands, create: Box::new(create) });
        Slot::Result(self.recipe.ops.len() - 1, 0)
    }

    fn is_known(&self, handle: Value) -> bool {
        self.slots.contains_key(&handle)
            || self.analysis.bound.contains_key(&handle)
            || constant(self.ir, handle).is_some()
    }

    fn slot(&mut self, handle: Value) -> Result<Slot> {
        if let Some(&slot) = self.slots.get(&handle) {
            return Ok(slot);
        }
        let ty = handle.ty(self.ir);
        let slot = if let Some(constant) = constant(self.ir, handle) {
            self.step(Vec::new(), move |_| constant_op(constant, ty))
        } else {
            self.recipe.inputs.push((self.analysis.position(self.ir, handle)?, ty));
            Slot::Input(self.recipe.inputs.len() - 1)
        };
        self.slots.insert(handle, slot);
        Ok(slot)
    }

    fn slots(&mut self, handles: &[Value]) -> Result<Vec<Slot>> {
        handles.iter().map(|&handle| self.slot(handle)).collect()
    }

    /// Constants are left out here, and written where they are first used.
    fn read(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        self.location = op.location(ir);
        if let Some(op) = op.cast::<pdl::OperationOp>(ir) {
            return self.create(op);
        }
        if let Some(call) = op.cast::<pdl::ApplyNativeRewriteOp>(ir) {
            return self.call(call.function(ir), call.args(ir), op.results(ir));
        }
        if op.is::<pdl::AttributeOp>(ir) || op.is::<pdl::TypeOp>(ir) || op.is::<pdl::TypesOp>(ir) {
            return Ok(());
        }
        let mut operands = self.slots(op.operands(ir))?;
        let ty = op.result_types(ir).next().unwrap_or(Type::NONE);
        let slot = if let Some(result) = op.cast::<pdl::ResultOp>(ir) {
            self.results(operands[0], Group::One(result.index(ir) & i32::MAX))
        } else if let Some(results) = op.cast::<pdl::ResultsOp>(ir) {
            self.results(operands[0], Group::Many(results.index(ir).map(|index| index & i32::MAX), ty))
        } else if op.is::<pdl::RangeOp>(ir) {
            self.step(operands, move |parts| CreateRangeOp::build(parts).returning(ty).into_state())
        } else if let Some(replace) = op.cast::<pdl::ReplaceOp>(ir).filter(|_| operands.len() > 1) {
            if replace.new_op(ir).is_some() {
                operands[1] = self.results(operands[1], Group::Many(None, Entity::Value.range()));
            }
            self.step(operands, |handles| ReplaceOp::build(handles[0], &handles[1..]).into_state())
        } else if op.is::<pdl::EraseOp>(ir) || op.is::<pdl::ReplaceOp>(ir) {
            self.step(operands, |target| EraseOp::build(target[0]).into_state())
        } else {
            return Err(op.error(ir, "cannot be part of a rewrite"));
        };
        self.slots.extend(op.results(ir).iter().map(|&handle| (handle, slot)));
        Ok(())
    }

    fn results(&mut self, op: Slot, group: Group) -> Slot {
        self.step(vec![op], move |op| match group {
            Group::One(index) => GetResultOp::build(op[0], index).into_state(),
            Group::Many(index, ty) => {
                GetResultsOp::build(op[0]).index_attr(group_index(index)).returning(ty).into_state()
            }
        })
    }

    /// The types of a group of results, as a handle of type `ty`.
    fn result_types(&mut self, op: Slot, group: Group, ty: Type) -> Slot {
        let results = self.results(op, group);
        self.step(vec![results], move |results| GetValueTypeOp::build(results[0]).returning(ty).into_state())
    }

    fn call(&mut self, function: Str, args: &[Value], results: &[Value]) -> Result<()> {
        let args = self.slots(args)?;
        let types = self.ir.types_of(results).collect::<Vec<_>>();
        let step = self.recipe.ops.len();
        self.step(args, move |args| ApplyRewriteOp::build(function, args).returning(&types).into_state());
        self.slots.extend(results.iter().enumerate().map(|(index, &result)| (result, Slot::Result(step, index))));
        Ok(())
    }

    fn create(&mut self, op: pdl::OperationOp) -> Result<()> {
        let ir = self.ir;
        let name = op.op_name(ir).unwrap_or(Str::EMPTY);
        let names = op.attribute_names(ir);
        let types = op.type_values(ir);
        let mut operands = self.slots(op.operand_values(ir))?;
        let value_count = operands.len();
        operands.extend(self.slots(op.attribute_values(ir))?);

        // The result types are those given, or else inferred, or else those of the op that this one replaces.
        let are_given = !types.is_empty() && types.iter().all(|&ty| self.is_known(ty));
        let infers = !are_given && can_infer_types(ir, name);
        match op.replaced_earlier_op(ir) {
            _ if infers => {}
            Some(old) if !are_given => {
                let old = self.slot(old)?;
                operands.push(self.result_types(old, Group::Many(None, Entity::Value.range()), Entity::Type.range()));
            }
            _ => operands.extend(self.slots(types)?),
        }
        let new = self.step(operands, move |handles| {
            let (values, rest) = handles.split_at(value_count);
            let (attributes, types) = rest.split_at(names.len());
            CreateOperationOp::build(name, values, attributes, names, types).infers_types(infers).into_state()
        });
        self.slots.insert(op.result(ir), new);
        self.recipe.created_ops.push(name.into());

        for (group, &ty) in groups(ir, types).into_iter().zip(types) {
            if !self.is_known(ty) {
                let slot = self.result_types(new, group, ty.ty(ir));
                self.slots.insert(ty, slot);
            }
        }
        Ok(())
    }
}
