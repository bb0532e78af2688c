//! The pass `strip-debuginfo`.

use crate::pass::{Pass, Run};
use crate::{Ir, Location, Op, Result, Value};

/// Makes the location of every op and block argument unknown.
///
/// A location that is the value of an attribute stays.
#[derive(Debug, Pass)]
#[pass(name = "strip-debuginfo")]
pub struct StripDebugInfo;

impl Run for StripDebugInfo {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        for op in root.walk(ir).collect::<Vec<_>>() {
            if !op.location(ir).is_unknown() {
                ir.set_location(op, Location::UNKNOWN);
            }
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            let arguments = blocks.flat_map(|block| block.arguments(ir)).copied();
            let located: Vec<Value> = arguments.filter(|argument| !argument.location(ir).is_unknown()).collect();
            for argument in located {
                ir.set_argument_location(argument, Location::UNKNOWN);
            }
        }
        Ok(())
    }
}
