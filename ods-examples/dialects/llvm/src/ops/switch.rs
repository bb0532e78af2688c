//! The branch on an integer.

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef::types::VectorType;

/// Goes on with the block of the case that equals an integer, or else with a default one.
///
/// ```mlir
/// llvm.func @pick(%key: i8, %a: f32, %b: f32) -> f32 {
///   llvm.switch %key : i8, ^exit(%a : f32) [
///     7: ^exit(%b : f32)
///   ]
/// ^exit(%found: f32):
///   llvm.return %found : f32
/// }
/// ```
#[op(
    traits = [AttrSizedOperandSegments, Pure, Terminator],
    interfaces = [Branch, WeightedBranch],
    format = "$value `:` type($value) `,` $defaultDestination (`(` $defaultOperands^ `:` type($defaultOperands) `)`)?
              custom<Cases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands))
              attr-dict"
)]
pub struct SwitchOp {
    value: Operand<AnySignlessInteger>,
    #[name = "defaultDestination"]
    default_dest: Successor,
    #[name = "defaultOperands"]
    default_operands: Variadic<Operand<AnyType>>,
    /// The integer of each case, if there are cases.
    case_values: Option<Attr<AnyIntElementsAttr>>,
    #[name = "caseDestinations"]
    case_dests: Variadic<Successor>,
    #[segments = case_operand_segments]
    #[name = "caseOperands"]
    case_operands: Variadic<Variadic<Operand<AnyType>>>,
    /// How many arguments each case passes.
    case_operand_segments: Attr<DenseI32ArrayAttr>,
    /// How likely the default and each case are.
    branch_weights: Option<Attr<DenseI32ArrayAttr>>,
}

impl Branch for SwitchOp {}
impl WeightedBranch for SwitchOp {}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let values = self.case_values(ir);
        let dests = self.case_dests(ir).len();
        if values.map_or(0, DenseElementsAttr::len) != dests as u64 {
            return Err(self.error(ir, "expects number of case values to match number of case destinations"));
        }
        if values.is_some_and(|values| values.ty().element() != self.value(ir).ty(ir)) {
            return Err(self.plain_error(ir, "expects case value type to match condition value type"));
        }
        if self.case_operand_segments(ir).len() != dests {
            return Err(self.error(ir, "expects number of case operand lists to match number of case destinations"));
        }
        Ok(())
    }
}

/// `[7: ^block(%a : i32), 8: ^other]`
struct Cases;

impl DirectiveWithRefs for Cases {
    type Refs = Type;
    type Params = (Option<DenseElementsAttr>, Vec<Block>, Vec<Vec<OperandName>>, Vec<Vec<Type>>);

    fn parse(p: &mut OpParser<'_>, ty: Type) -> Result<Self::Params> {
        let mut values = Vec::new();
        let mut edges = <(Vec<_>, Vec<_>, Vec<_>)>::default();
        p.list(Delimiter::Square, |p| {
            let width = ty.int_width().ok_or_else(|| p.error("expected an integer to switch on"))?;
            values.push(ApInt::from_i128(width, p.integer()?));
            p.expect(":")?;
            edges.extend([parse_edge(p)?]);
            Ok(())
        })?;
        let values = match values.len() as i64 {
            0 => None,
            count => DenseElementsAttr::from_bits(VectorType::new(&[count], ty).shaped(), &values),
        };
        let (dests, operands, types) = edges;
        Ok((values, dests, operands, types))
    }

    fn print(p: &mut OpPrinter<'_>, _: Type, (values, dests, operands, _): Printed<'_, Self::Params>) {
        p.text("[").newline();
        let values = values.into_iter().flat_map(DenseElementsAttr::iter);
        for (index, ((value, &dest), operands)) in values.zip(dests).zip(operands).enumerate() {
            p.text("  ");
            match value.cast::<bool>() {
                Some(bit) => p.integer(-i8::from(bit)),
                None => p.attribute_without_type(value),
            };
            print_edge(p.text(": "), dest, operands);
            p.text(if index + 1 < dests.len() { "," } else { "" }).newline();
        }
        p.text("]");
    }
}

/// `^block` or `^block(%a, %b : i32, f32)`
pub(super) fn parse_edge(p: &mut OpParser<'_>) -> Result<(Block, Vec<OperandName>, Vec<Type>)> {
    let dest = p.successor()?;
    if !p.eat("(") {
        return Ok((dest, Vec::new(), Vec::new()));
    }
    let (operands, types) = parse_typed_operands(p)?;
    Ok((dest, operands, types))
}

/// What follows the parenthesis in `(%a, %b : i32, f32)` or `()`.
pub(super) fn parse_typed_operands(p: &mut OpParser<'_>) -> Result<(Vec<OperandName>, Vec<Type>)> {
    if p.eat(")") {
        return Ok((Vec::new(), Vec::new()));
    }
    let start = p.location();
    let operands = p.operands(Delimiter::None)?;
    let types = p.colon_types()?;
    // Such lists are joined before they are resolved, which would hide a miscount in one.
    if operands.len() != types.len() {
        p.resolve_all(&operands, &types, start)?;
    }
    p.expect(")")?;
    Ok((operands.into_vec(), types))
}

pub(super) fn print_edge(p: &mut OpPrinter<'_>, dest: Block, operands: &[Value]) {
    p.successor(dest);
    if !operands.is_empty() {
        p.text("(").values(operands).text(" : ").types_of(operands).text(")");
    }
}
