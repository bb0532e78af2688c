//! Creating an op from a description.

use opdef::{Attribute, Block, Diagnostic, Dictionary, Op, OpState, Result, Str, Value};

use crate::interfaces::{can_infer, infer};
use crate::prelude::*;

structure! {
    /// Describes an op. The arrays come from `malloc`, and `mlirOperationCreate` frees them. The name is not copied.
    MlirOperationState {
        name: MlirStringRef,
        location: MlirLocation,
        n_results: isize,
        results: Mut<MlirType>,
        n_operands: isize,
        operands: Mut<MlirValue>,
        n_regions: isize,
        regions: Mut<MlirRegion>,
        n_successors: isize,
        successors: Mut<MlirBlock>,
        n_attributes: isize,
        attributes: Mut<MlirNamedAttribute>,
        enable_result_type_inference: bool,
    }
}

fn update<R>(pointer: Mut<MlirOperationState>, change: impl FnOnce(&mut MlirOperationState) -> R) -> R {
    let mut state = pointer.read();
    let result = change(&mut state);
    pointer.write(&[state]);
    result
}

/// What the arrays of a state held.
struct Parts {
    results: Vec<MlirType>,
    operands: Vec<MlirValue>,
    regions: Vec<MlirRegion>,
    successors: Vec<MlirBlock>,
    attributes: Vec<MlirNamedAttribute>,
}

impl MlirOperationState {
    fn drain(&mut self) -> Parts {
        Parts {
            results: self.results.drain(&mut self.n_results),
            operands: self.operands.drain(&mut self.n_operands),
            regions: self.regions.drain(&mut self.n_regions),
            successors: self.successors.drain(&mut self.n_successors),
            attributes: self.attributes.drain(&mut self.n_attributes),
        }
    }
}

/// An op whose references are looked up, and whose regions are yet to be filled.
struct Plan {
    state: OpState,
    operands: Vec<Value>,
    successors: Vec<Block>,
    bodies: Vec<Vec<Block>>,
}

impl Plan {
    fn new(ir: &mut Editor<'_>, description: &MlirOperationState, parts: &Parts) -> Self {
        let operands = ir.view().get_all(&parts.operands);
        let successors: Vec<Block> = parts.successors.iter().map(|block| block.bind(ir)).collect();
        let blocks = |region: &MlirRegion| region.owned_blocks().iter().map(|block| block.bind(ir)).collect();
        let bodies: Vec<Vec<Block>> = parts.regions.iter().map(blocks).collect();

        let mut state = OpState::new(ir.context().op_name(description.name.intern()), description.location.get());
        state.add_operands(operands.iter().copied()).add_successors(successors.iter().copied());
        state.add_result_types(parts.results.iter().map(|ty| ty.get())).add_empty_regions(bodies.len());
        let attributes = parts.attributes.iter().map(|named| with_present_name(&state, named.entry()));
        state.set_attrs(Dictionary::new(attributes));
        Self { state, operands, successors, bodies }
    }

    /// Creates the op and moves the blocks in.
    fn create(&self, ir: &mut Editor<'_>) -> Result<Op> {
        // The op is most likely to end up where its body or its first operand is.
        let neighbour = match self.bodies.iter().flatten().next() {
            Some(&block) => Some(block),
            None => self.operands.first().and_then(|operand| operand.block(ir)),
        };
        let op = ir.new_op(self.state.clone(), neighbour);
        ir.note_stand_ins(op, &self.operands);
        ir.note_stand_ins(op, &self.successors);
        for (index, blocks) in self.bodies.iter().enumerate() {
            let region = op.regions(ir)[index];
            ir.place_blocks(blocks, region, None)?;
        }
        Ok(op)
    }

    /// Inference may look into the regions, so it runs on an op without results, which the real one then replaces.
    fn create_inferring(mut self, ir: &mut Editor<'_>) -> Result<Op> {
        let name = self.state.name();
        let probe = self.create(ir)?;
        let types = if can_infer(name) {
            infer(ir, probe)
        } else {
            let reason = if name.is_registered() {
                "does not support type inference; result types must be specified explicitly"
            } else {
                "was not registered; ensure that the dialect containing the operation is linked into MLIR and \
                 registered with the context"
            };
            let message = format!("type inference was requested for the operation {name}, but the operation {reason}");
            Err(Diagnostic::error(self.state.location, message))
        };
        let op = types.and_then(|types| {
            self.state.set_result_types(types);
            self.operands = probe.operands(ir).iter().map(|&operand| ir.view().resolve(operand)).collect();
            self.state.set_operands(self.operands.iter().copied());
            self.bodies = probe.regions(ir).iter().map(|region| region.blocks(ir).collect()).collect();
            self.create(ir)
        });
        ir.destroy_op(probe)?;
        op
    }
}

/// MLIR also takes the segment sizes under their former names.
fn with_present_name(state: &OpState, (name, value): (Str, Attribute)) -> (Str, Attribute) {
    let present = match name.as_str() {
        "operand_segment_sizes" => "operandSegmentSizes",
        "result_segment_sizes" => "resultSegmentSizes",
        _ => return (name, value),
    };
    (if state.name().property_index(present).is_some() { present.into() } else { name }, value)
}

export!(
    fn mlirOperationStateGet(name: MlirStringRef, location: MlirLocation) -> MlirOperationState {
        MlirOperationState { name, location, ..MlirOperationState::default() }
    }

    fn mlirOperationStateAddResults(state: Mut<MlirOperationState>, length: isize, results: Const<MlirType>) {
        update(state, |state| state.results.append(&mut state.n_results, results.slice(length)));
    }

    fn mlirOperationStateAddOperands(state: Mut<MlirOperationState>, length: isize, operands: Const<MlirValue>) {
        update(state, |state| state.operands.append(&mut state.n_operands, operands.slice(length)));
    }

    /// The op will own the regions. Their handles stay valid.
    fn mlirOperationStateAddOwnedRegions(state: Mut<MlirOperationState>, length: isize, regions: Const<MlirRegion>) {
        update(state, |state| state.regions.append(&mut state.n_regions, regions.slice(length)));
    }

    fn mlirOperationStateAddSuccessors(state: Mut<MlirOperationState>, length: isize, successors: Const<MlirBlock>) {
        update(state, |state| state.successors.append(&mut state.n_successors, successors.slice(length)));
    }

    fn mlirOperationStateAddAttributes(
        state: Mut<MlirOperationState>,
        length: isize,
        attributes: Const<MlirNamedAttribute>,
    ) {
        update(state, |state| state.attributes.append(&mut state.n_attributes, attributes.slice(length)));
    }

    fn mlirOperationStateEnableResultTypeInference(state: Mut<MlirOperationState>) {
        update(state, |state| state.enable_result_type_inference = true);
    }

    /// Makes an op in no block, which the caller owns, and uses the state up. Returns null after a diagnostic if the
    /// result types cannot be inferred. Nothing is verified.
    fn mlirOperationCreate(state: Mut<MlirOperationState>) -> MlirOperation {
        let parts = update(state, MlirOperationState::drain);
        let description = state.read();
        let infers = description.enable_result_type_inference;
        require!(!infers || parts.results.is_empty(), "result types are both given and to be inferred");
        let mut regions = parts.regions.clone();
        regions.sort();
        require!(regions.windows(2).all(|pair| pair[0] != pair[1]), "a region is given twice");

        let created = description.location.context().attempt(|ir| {
            let plan = Plan::new(ir, &description, &parts);
            parts.regions.iter().for_each(|region| region.release_blocks());
            let op = if infers { plan.create_inferring(ir) } else { plan.create(ir) };
            let op = op.inspect_err(|_| parts.regions.iter().for_each(|region| region.destroy()))?;
            for (&handle, &region) in parts.regions.iter().zip(op.regions(ir)) {
                ir.owner.adopt(handle, region);
            }
            ir.view().note_dialects(std::iter::once(op));
            Ok(ir.owner.wrap(op))
        });
        created.unwrap_or_default()
    }
);
