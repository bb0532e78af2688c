//! Inferring result types.

use opdef::definition::Kind;
use opdef::definition::TypedOp;
use opdef::{Block, Dictionary, Ir, Op, OpName, OpState, Result, Type};
use opdef_scf::IfOp;

use super::Known;
use crate::prelude::*;

pub(super) const INTERFACE: Known = Known {
    name: "InferTypeOpInterface",
    is_implemented: |name, _| can_infer(name) && name.fields().iter().any(|field| field.kind == Kind::Result),
};

/// MLIR infers the results of `scf.if` from its first region. Its definition here has them given.
pub(crate) fn can_infer(name: OpName) -> bool {
    name.infers_result_types() || name == IfOp::NAME
}

pub(crate) fn infer(ir: &Ir, op: Op) -> Result<Vec<Type>> {
    if !op.is::<IfOp>(ir) {
        return op.inferred_result_types(ir);
    }
    let end = op.regions(ir).first().and_then(|region| region.entry(ir)?.terminator(ir));
    Ok(end.ok_or_else(|| op.error(ir, "failed to infer returned types"))?.operand_types(ir).collect())
}

callbacks! {
    /// Receives types in an array that is valid only during the call.
    MlirTypesCallback(length: isize, types: Mut<MlirType>, user_data: UserData);
}

export!(
    fn mlirInferTypeOpInterfaceTypeID() -> MlirTypeID {
        INTERFACE.id()
    }

    /// Hands over the result types that such an op would have. `location` and `attributes` may be null, and
    /// `properties` must be: inherent attributes go with the others.
    fn mlirInferTypeOpInterfaceInferReturnTypes(
        name: MlirStringRef,
        context: MlirContext,
        location: MlirLocation,
        num_operands: isize,
        operands: Mut<MlirValue>,
        attributes: MlirAttribute,
        properties: UserData,
        num_regions: isize,
        regions: Mut<MlirRegion>,
        callback: MlirTypesCallback,
        user_data: UserData,
    ) -> MlirLogicalResult {
        require!(properties.bits() == 0, "properties cannot be passed; put them among the attributes");
        let context = context.object();
        let name = context.read(|ir| {
            ir.context().find_op(&name.text()).filter(|&name| (INTERFACE.is_implemented)(name, ir.context()))
        });
        let Some(name) = name else { return false.into() };
        let bodies: Vec<Vec<MlirBlock>> = regions.to_vec(num_regions).into_iter().map(MlirRegion::blocks).collect();
        let mut state = OpState::new(name, location.optional().unwrap_or_default());
        state.set_attrs(attributes.non_null().map(|attrs| attrs.view::<Dictionary>()).unwrap_or_default());
        state.add_empty_regions(bodies.len());

        // The runtime infers from an op, so one is made for the moment.
        let inferred = context.attempt(|ir| {
            state.add_operands(ir.view().get_all(&operands.to_vec(num_operands)));
            let probe = ir.new_op(state, None);
            for (index, blocks) in bodies.iter().enumerate() {
                let blocks: Vec<Block> = blocks.iter().map(|block| block.bind(ir)).collect();
                let region = probe.regions(ir)[index];
                ir.duplicate_blocks(&blocks, region, None)?;
            }
            let types = infer(ir, probe);
            ir.destroy_op(probe)?;
            types
        });
        let Some(types) = inferred else { return false.into() };
        let mut types: Vec<MlirType> = types.into_iter().map(|ty| context.wrap(ty)).collect();
        required(callback)(count(&types), Mut::to(&mut types), user_data);
        true.into()
    }
);
