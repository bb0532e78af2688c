//! Which handles become invalid when a transform consumes one.

use opdef::ir::Definition;
use opdef::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Entity, Failure, Outcome, State, TransformOp};

const USE: &str = "op uses a handle invalidated by a previously executed transform op";

impl State {
    pub(super) fn check_operands(&self, ir: &Ir, op: Op) -> Result<()> {
        op.operands(ir).iter().try_for_each(|&operand| self.check_handle(ir, op, operand))
    }

    fn check_handle(&self, ir: &Ir, user: Op, handle: Value) -> Result<()> {
        let invalidation = self.binding(handle).and_then(|binding| binding.invalidation.clone());
        invalidation.map_or(Ok(()), |error| Err(error.or_at(user.location(ir))))
    }

    /// Checks that the operands are valid, and invalidates what overlaps the consumed ones. It runs before the
    /// transform, while the payload still shows what is nested in what.
    pub(super) fn consume_operands(&mut self, ir: &Ir, transform: Dyn<dyn TransformOp>) -> Outcome {
        self.check_operands(ir, *transform)?;
        let mut outcome = Ok(());
        for (index, &operand) in transform.operands(ir).iter().enumerate() {
            if index > 0 && !transform.allows_overlap() {
                self.check_handle(ir, *transform, operand)?;
            }
            if transform.consumes(ir, index, &mut self.symbols) {
                let entities: Vec<Entity> = self.entities(ir, operand).collect();
                if !transform.allows_overlap() {
                    outcome = outcome.and_then(|()| check_distinct(ir, index, &entities));
                }
                self.invalidate(ir, operand, &Consumption::new(ir, *transform, index, &entities), entities.is_empty());
            }
        }
        outcome
    }

    fn invalidate(&mut self, ir: &Ir, consumed: Value, consumption: &Consumption, is_empty: bool) {
        if let Some(index) = self.binding_index(consumed).filter(|_| is_empty) {
            let message =
                "op uses a handle associated with empty payload and invalidated by a previously executed transform op";
            let error = Diagnostic::error(Location::UNKNOWN, message).note(consumption.location, consumption.cause(""));
            self.bindings[index].invalidation.get_or_insert(error);
            return;
        }
        // A named sequence answers to its callers through the marks on its arguments.
        let is_isolated = |block: Block| block.parent(ir).is_some_and(|op| op.has_trait::<IsolatedFromAbove>(ir));
        let first = self.frames.iter().rfind(|frame| is_isolated(frame.block)).map_or(0, |frame| frame.first_binding);
        for index in first..self.bindings.len() {
            let binding = &self.bindings[index];
            if binding.invalidation.is_none() {
                let error = self.current_entities(ir, binding).find_map(|it| consumption.error(ir, binding.handle, it));
                self.bindings[index].invalidation = error;
            }
        }
    }
}

fn check_distinct(ir: &Ir, operand: usize, entities: &[Entity]) -> Outcome {
    let mut seen = FxHashSet::default();
    let (location, note) = match entities.iter().find(|&entity| !seen.insert(entity)) {
        Some(Entity::Op(op)) => (op.location(ir), "repeated target op"),
        Some(Entity::Value(value)) => (value.location(ir), "repeated target value"),
        Some(Entity::Param(_)) | None => return Ok(()),
    };
    let message = format!(
        "a handle passed as operand #{operand} and consumed by this operation points to a payload entity more than once"
    );
    Err(Failure::silenceable(message).note(location, note))
}

/// What one consumed operand stands for.
struct Consumption {
    location: Location,
    operand: usize,
    /// The ops that may go, each with the consumed value that leads to it, if any.
    ops: FxHashMap<Op, Option<Value>>,
    values: FxHashSet<Value>,
}

impl Consumption {
    fn new(ir: &Ir, transform: Op, operand: usize, entities: &[Entity]) -> Self {
        let values: FxHashSet<Value> = entities.iter().filter_map(|entity| entity.value()).collect();
        let mut ops: FxHashMap<_, _> = entities.iter().filter_map(|entity| Some((entity.op()?, None))).collect();
        for value in entities.iter().filter_map(|entity| entity.value()) {
            match value.definition(ir) {
                Definition::Result(op, _) => ops.extend([(op, Some(value))]),
                Definition::Argument(block, _) => ops.extend(block.ops(ir).map(|op| (op, Some(value)))),
                Definition::Outside => {}
            }
        }
        Self { location: transform.location(ir), operand, ops, values }
    }

    fn cause(&self, reach: &str) -> String {
        format!("invalidated by this transform op that consumes its operand #{}{reach}", self.operand)
    }

    /// The error for a use of `handle`, if standing for `entity` makes it invalid.
    fn error(&self, ir: &Ir, handle: Value, entity: Entity) -> Option<Diagnostic> {
        const NESTED: &str = " and invalidates all handles to payload IR entities associated with this operand and \
            entities nested in them";
        let start = |subject: &str, reach: &str| {
            let error = Diagnostic::error(Location::UNKNOWN, USE).note(handle.location(ir), subject);
            error.note(self.location, self.cause(reach))
        };
        let consumed_around = |op: Op| std::iter::once(op).chain(op.ancestors(ir)).find(|op| self.ops.contains_key(op));
        match entity {
            Entity::Param(_) => None,
            Entity::Op(op) => {
                let ancestor = consumed_around(op)?;
                let error = start("handle to invalidated ops", NESTED)
                    .note(ancestor.location(ir), "ancestor payload op")
                    .note(op.location(ir), "nested payload op");
                Some(match self.ops[&ancestor] {
                    Some(value) => error.note(value.location(ir), "consumed handle points to this payload value"),
                    None => error,
                })
            }
            Entity::Value(value) if self.values.contains(&value) => {
                let error =
                    start("invalidated handle", " and invalidates handles to the same values as associated with it");
                Some(error.note(value.location(ir), "payload value"))
            }
            Entity::Value(value) => {
                let owner = value.defining_op(ir).or_else(|| value.block(ir)?.parent(ir))?;
                let ancestor = consumed_around(owner)?;
                let position = match value.definition(ir) {
                    Definition::Result(_, index) => format!("result #{index}"),
                    Definition::Argument(block, index) => {
                        let region = block.region(ir)?;
                        let number = region.blocks(ir).position(|other| other == block)?;
                        format!("block argument #{index} of block #{number} in region #{}", region.index(ir))
                    }
                    Definition::Outside => return None,
                };
                let error = start("invalidated handle", NESTED)
                    .note(ancestor.location(ir), "ancestor op associated with the consumed handle")
                    .note(owner.location(ir), format_args!("op defining the value as {position}"));
                Some(error.note(value.location(ir), "payload value"))
            }
        }
    }
}
