//! The ops that list the parts of a definition.

use opdef::prelude::*;

use crate::syntax::{Entries, Named, NamedWithVariadicity};
use crate::{AttributeOp, AttributeType, OperationOp, RegionType, TypeOp, VariadicityArrayAttr, names};

/// Names and constrains the parameters of a type or an attribute.
#[op(traits = [HasParent<AttributeOp, TypeOp>], format = "`` custom<Named>($args, $names) attr-dict")]
pub struct ParametersOp {
    args: Variadic<Operand<AttributeType>>,
    names: Attr<StrArrayAttr>,
}

impl Verify for ParametersOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        names::verify_list(ir, *self, "parameter", self.names(ir).iter())
    }
}

#[op_family(
    traits = [HasParent<OperationOp>],
    format = "`` custom<NamedWithVariadicity>($args, $names, $variadicity) attr-dict",
)]
struct ValueList {
    args: Variadic<Operand<AttributeType>>,
    names: Attr<StrArrayAttr>,
    variadicity: Attr<VariadicityArrayAttr>,
}

/// Names and constrains the operands of an op. With several that are not single, the op has `operandSegmentSizes`.
#[op(extends = ValueList)]
pub struct OperandsOp;

impl Verify for OperandsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        names::verify_count(ir, *self, "operand", "variadicities", self.variadicity(ir).value.len())?;
        names::verify_list(ir, *self, "operand", self.names(ir).iter())
    }
}

/// Names and constrains the results of an op. With several that are not single, the op has `resultSegmentSizes`.
#[op(extends = ValueList)]
pub struct ResultsOp;

impl Verify for ResultsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        names::verify_count(ir, *self, "result", "variadicities", self.variadicity(ir).value.len())?;
        names::verify_list(ir, *self, "result", self.names(ir).iter())
    }
}

/// Names and constrains the attributes that an op must have.
#[op(traits = [HasParent<OperationOp>], format = "custom<Entries>($attributeValues, $attributeValueNames) attr-dict")]
pub struct AttributesOp {
    #[name = "attributeValues"]
    args: Variadic<Operand<AttributeType>>,
    #[name = "attributeValueNames"]
    names: Attr<StrArrayAttr>,
}

impl Verify for AttributesOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let names = self.names(ir).len();
        let values = self.args(ir).len();
        if names == values {
            return Ok(());
        }
        let message = "the number of attribute names and their constraints must be the same";
        Err(self.error(ir, format_args!("{message} but got {names} and {values} respectively")))
    }
}

/// Names and constrains the regions of an op.
#[op(traits = [HasParent<OperationOp>], format = "`` custom<Named>($args, $names) attr-dict")]
pub struct RegionsOp {
    args: Variadic<Operand<RegionType>>,
    names: Attr<StrArrayAttr>,
}

impl Verify for RegionsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        names::verify_list(ir, *self, "region", self.names(ir).iter())
    }
}
