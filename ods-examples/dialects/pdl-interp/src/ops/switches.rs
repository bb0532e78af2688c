//! Ops that branch to the case whose value fits.

use opdef::prelude::*;
use opdef_pdl::{AttributeType, OperationType, TypeRange, TypeType};

#[op_family(traits = [Terminator, Pure])]
struct Switch {
    /// Where to go if no case fits.
    otherwise: Successor,
    /// Where to go for each case.
    cases: Variadic<Successor>,
}

/// `[[i1, i8], [f32]]`
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "type-array array attribute")]
pub struct TypeListsAttr(ArrayAttrOf<TypeArrayAttr>);

/// Branches on an attribute.
///
/// ```mlir
/// pdl_interp.func @example(%size: !pdl.attribute) {
///   pdl_interp.switch_attribute %size to [0, 1](^first, ^second) -> ^other
/// ^first:
///   pdl_interp.finalize
/// ^second:
///   pdl_interp.finalize
/// ^other:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Switch, format = "$attribute `to` $caseValues `(` $cases `)` attr-dict `->` $otherwise")]
pub struct SwitchAttributeOp {
    /// The attribute.
    attribute: Operand<AttributeType>,
    /// The value of each case.
    #[name = "caseValues"]
    case_values: Attr<ArrayAttr>,
}

/// Branches on the name of an op.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.switch_operation_name of %op to ["my.add", "my.mul"](^first, ^second) -> ^other
/// ^first:
///   pdl_interp.finalize
/// ^second:
///   pdl_interp.finalize
/// ^other:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Switch, format = "`of` $target `to` $caseValues `(` $cases `)` attr-dict `->` $otherwise")]
pub struct SwitchOperationNameOp {
    /// The op.
    target: Operand<OperationType>,
    /// The value of each case.
    #[name = "caseValues"]
    case_values: Attr<StrArrayAttr>,
}

/// Branches on how many operands an op has.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.switch_operand_count of %op to dense<[0, 2]> : vector<2xi32>(^first, ^second) -> ^other
/// ^first:
///   pdl_interp.finalize
/// ^second:
///   pdl_interp.finalize
/// ^other:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Switch, format = "`of` $target `to` $caseValues `(` $cases `)` attr-dict `->` $otherwise")]
pub struct SwitchOperandCountOp {
    /// The op.
    target: Operand<OperationType>,
    /// The value of each case.
    #[name = "caseValues"]
    case_values: Attr<I32ElementsAttr>,
}

/// Branches on how many results an op has.
///
/// ```mlir
/// pdl_interp.func @example(%op: !pdl.operation) {
///   pdl_interp.switch_result_count of %op to dense<[0, 2]> : vector<2xi32>(^first, ^second) -> ^other
/// ^first:
///   pdl_interp.finalize
/// ^second:
///   pdl_interp.finalize
/// ^other:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Switch, format = "`of` $target `to` $caseValues `(` $cases `)` attr-dict `->` $otherwise")]
pub struct SwitchResultCountOp {
    /// The op.
    target: Operand<OperationType>,
    /// The value of each case.
    #[name = "caseValues"]
    case_values: Attr<I32ElementsAttr>,
}

/// Branches on a type.
///
/// ```mlir
/// pdl_interp.func @example(%type: !pdl.type) {
///   pdl_interp.switch_type %type to [i1, f32](^first, ^second) -> ^other
/// ^first:
///   pdl_interp.finalize
/// ^second:
///   pdl_interp.finalize
/// ^other:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Switch, format = "$value `to` $caseValues `(` $cases `)` attr-dict `->` $otherwise")]
pub struct SwitchTypeOp {
    /// The type.
    value: Operand<TypeType>,
    /// The value of each case.
    #[name = "caseValues"]
    case_values: Attr<TypeArrayAttr>,
}

/// Branches on a list of types.
///
/// ```mlir
/// pdl_interp.func @example(%types: !pdl.range<type>) {
///   pdl_interp.switch_types %types to [[], [i1, f32]](^first, ^second) -> ^other
/// ^first:
///   pdl_interp.finalize
/// ^second:
///   pdl_interp.finalize
/// ^other:
///   pdl_interp.finalize
/// }
/// ```
#[op(extends = Switch, format = "$value `to` $caseValues `(` $cases `)` attr-dict `->` $otherwise")]
pub struct SwitchTypesOp {
    /// The types.
    value: Operand<TypeRange>,
    /// The value of each case.
    #[name = "caseValues"]
    case_values: Attr<TypeListsAttr>,
}

macro_rules! need_a_block_per_case {
    ($($op:ty),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                let values = self.case_values_attr(ir);
                let values = match values.cast::<DenseElementsAttr>() {
                    Some(counts) => counts.len(),
                    None => values.cast().map_or(0, |values: ArrayAttr| values.elements().len() as u64),
                };
                verify_cases(ir, *self, self.cases(ir).len() as u64, values)
            }
        }
    )*};
}

need_a_block_per_case!(
    SwitchAttributeOp,
    SwitchOperationNameOp,
    SwitchOperandCountOp,
    SwitchResultCountOp,
    SwitchTypeOp,
    SwitchTypesOp
);

fn verify_cases(ir: &Ir, op: Op, blocks: u64, values: u64) -> Result<()> {
    if blocks == values {
        return Ok(());
    }
    let rule = "expected number of cases to match the number of case values";
    Err(op.error(ir, format_args!("{rule}, got {blocks} but expected {values}")))
}
