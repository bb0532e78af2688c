//! The branch with any number of successors.

use opdef::attributes::IntegerAttr;
use opdef::num::ApInt;
use opdef::prelude::*;
use opdef::types::VectorType;

/// Goes on with the block of the first case that equals an integer, or else with a default one.
///
/// ```mlir
/// func.func @lookup(%key: i8, %a: f32, %b: f32) -> f32 {
///   cf.switch %key : i8, [
///     default: ^exit(%a : f32),
///     7: ^exit(%b : f32)
///   ]
/// ^exit(%found: f32):
///   return %found : f32
/// }
/// ```
#[op(
    traits = [AttrSizedOperandSegments, Pure, Terminator],
    interfaces = [Branch],
    format = "$flag `:` type($flag) `,` `[` `\n`
              custom<Cases>(ref(type($flag)), $default_dest, $default_operands, type($default_operands),
                            $case_values, $case_dests, $caseOperands, type($caseOperands))
              `]` attr-dict"
)]
pub struct SwitchOp {
    /// The integer that decides.
    flag: Operand<AnyInteger>,
    /// Where to go if no case matches.
    default_dest: Successor,
    /// The arguments of that block.
    default_operands: Variadic<Operand<AnyType>>,
    /// The integer of each case, if there are cases.
    case_values: Option<Attr<AnyIntElementsAttr>>,
    /// Where each case goes.
    case_dests: Variadic<Successor>,
    /// The arguments of each of those blocks.
    #[segments = case_operand_segments]
    #[name = "caseOperands"]
    case_operands: Variadic<Variadic<Operand<AnyType>>>,
    /// How many arguments each case passes.
    case_operand_segments: Attr<DenseI32ArrayAttr>,
}

impl SwitchOp {
    /// The integer of each case, with the block that it goes to.
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = (Attribute, Block)> {
        self.case_values(ir).into_iter().flat_map(DenseElementsAttr::iter).zip(self.case_dests(ir).iter().copied())
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let values = self.case_values(ir);
        let flag = self.flag(ir).ty(ir);
        if let Some(element) = values.map(|values| values.ty().element()).filter(|&element| element != flag) {
            return Err(
                self.error(ir, format_args!("'flag' type ('{flag}') should match case value type ('{element}')"))
            );
        }
        let dests = self.case_dests(ir).len() as u64;
        let counts = [
            ("values", values.map_or(0, DenseElementsAttr::len)),
            ("operand lists", self.case_operands(ir).len() as u64),
        ];
        let Some((what, count)) = counts.into_iter().find(|&(_, count)| count != dests) else { return Ok(()) };
        Err(self.error(
            ir,
            format_args!("number of case {what} ({count}) should match number of case destinations ({dests})"),
        ))
    }
}

impl Branch for SwitchOp {
    fn taken_successor(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Block> {
        let Some(flag) = constants.first().copied()? else {
            return self.case_dests(ir).is_empty().then(|| self.default_dest(ir));
        };
        Some(self.cases(ir).find(|&(value, _)| value == flag).map_or(self.default_dest(ir), |(_, dest)| dest))
    }
}

/// The attribute that holds these integers of type `ty`, unless there are none.
pub(crate) fn case_values(ty: Type, values: &[Attribute]) -> Option<DenseElementsAttr> {
    let count = i64::try_from(values.len()).ok().filter(|&count| count > 0)?;
    DenseElementsAttr::new(VectorType::new(&[count], ty).shaped(), values)
}

/// `default: ^block(%a : i32), 7: ^other`
#[derive(Debug)]
#[non_exhaustive]
pub struct Cases;

impl DirectiveWithRefs for Cases {
    type Refs = Type;
    type Params = (
        Block,
        Vec<OperandName>,
        Vec<Type>,
        Option<DenseElementsAttr>,
        Vec<Block>,
        Vec<Vec<OperandName>>,
        Vec<Vec<Type>>,
    );

    fn parse(p: &mut OpParser<'_>, flag: Type) -> Result<Self::Params> {
        let start = p.location();
        p.expect("default")?;
        let (default_dest, default_operands, default_types) = parse_edge(p, start)?;
        let mut values = Vec::new();
        let mut edges = <(Vec<_>, Vec<_>, Vec<_>)>::default();
        while p.eat(",") {
            values.push(parse_value(p, flag)?);
            edges.extend([parse_edge(p, start)?]);
        }
        let (dests, operands, types) = edges;
        Ok((default_dest, default_operands, default_types, case_values(flag, &values), dests, operands, types))
    }

    fn print(p: &mut OpPrinter<'_>, _: Type, params: Printed<'_, Self::Params>) {
        let (default_dest, default_operands, _, values, dests, operands, _) = params;
        print_edge(p.text("  default"), default_dest, default_operands);
        let Some(values) = values else { return };
        for ((value, &dest), operands) in values.iter().zip(dests).zip(operands) {
            print_value(p.text(",").newline().text("  "), value);
            print_edge(p, dest, operands);
        }
        p.newline();
    }
}

/// Up to 64 bits, an integer wraps to the width of `ty`.
fn parse_value(p: &mut OpParser<'_>, ty: Type) -> Result<Attribute> {
    match ty.int_width() {
        Some(width @ ..=64) => Ok(IntegerAttr::new(ty, ApInt::from_i128(width, p.integer()?)).into()),
        _ => p.attribute_of(ty),
    }
}

/// Up to 64 bits, an integer is written as unsigned.
fn print_value(p: &mut OpPrinter<'_>, value: Attribute) {
    match value.cast().and_then(|value: IntegerAttr| value.value().to_u64()) {
        Some(bits) => p.integer(bits),
        None => p.attribute_without_type(value),
    };
}

/// `: ^block` or `: ^block(%a, %b : i32, f32)`
fn parse_edge(p: &mut OpParser<'_>, start: Location) -> Result<(Block, Vec<OperandName>, Vec<Type>)> {
    p.expect(":")?;
    let dest = p.successor()?;
    if !p.eat("(") {
        return Ok((dest, Vec::new(), Vec::new()));
    }
    let operands = p.operands(Delimiter::None)?;
    let types = p.colon_types()?;
    // The lists of all cases are joined before they are resolved, which would hide a miscount in one.
    if operands.len() != types.len() {
        p.resolve_all(&operands, &types, start)?;
    }
    p.expect(")")?;
    Ok((dest, operands.into_vec(), types))
}

fn print_edge(p: &mut OpPrinter<'_>, dest: Block, operands: &[Value]) {
    p.text(": ").successor(dest);
    if !operands.is_empty() {
        p.text("(").values(operands).text(" : ").types_of(operands).text(")");
    }
}
