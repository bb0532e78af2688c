//! One circuit inside another.

use opdef::prelude::*;

use crate::{CircuitOp, Direction};

/// A copy of a circuit.
#[op(
    interfaces = [SymbolUser],
    format = "$circuit (`with` $sizes^)? `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)"
)]
pub struct InstanceOp {
    /// Which circuit.
    circuit: Attr<FlatSymbolRefAttr>,
    /// The value of each of its named sizes.
    #[default = []]
    sizes: Attr<I64ArrayAttr>,
    /// A signal for each of its inputs.
    inputs: Variadic<Operand<AnyType>>,
    /// The signal of each of its outputs.
    outputs: Variadic<OpResult<AnyType>>,
}

impl SymbolUser for InstanceOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let name = self.circuit(ir);
        let found = symbols.resolve(ir, *self, FlatSymbolRefAttr::new(name));
        let Some(circuit) = found.and_then(|op| op.cast::<CircuitOp>(ir)) else {
            return Err(self.error(ir, format_args!("names no circuit '{name}'")));
        };
        let ports = circuit.ports(ir);
        let types = |direction| ports.facing(direction).map(|port| port.ty);
        if !types(Direction::In).eq(self.operand_types(ir)) || !types(Direction::Out).eq(self.result_types(ir)) {
            return Err(self.error(ir, format_args!("does not fit the ports of '{name}'")));
        }
        Ok(())
    }
}
