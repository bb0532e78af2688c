//! The ops that make constraints.

use opdef::prelude::*;

use crate::{AttributeOp, AttributeType, DialectOp, OperationOp, RegionType, TypeOp};

#[op_family(traits = [HasParent<TypeOp, AttributeOp, OperationOp>])]
struct Constraint {
    output: OpResult<AttributeType>,
}

/// Accepts one attribute or type.
#[op(extends = Constraint, traits = [Pure], format = "$expected ` ` attr-dict")]
pub struct IsOp {
    expected: Attr<AnyAttr>,
}

/// Accepts any attribute or type of one kind, which is given by reference or by a name such as `"!builtin.integer"`.
#[op(extends = Constraint, interfaces = [SymbolUser], format = "($base_ref^)? ($base_name^)? ` ` attr-dict")]
pub struct BaseOp {
    base_ref: Option<Attr<SymbolRefAttr>>,
    base_name: Option<Attr<StrAttr>>,
}

impl Verify for BaseOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        match (self.base_ref(ir), self.base_name(ir)) {
            (Some(_), None) => Ok(()),
            (None, Some(name)) if name.starts_with(['!', '#']) => Ok(()),
            (None, Some(_)) => Err(self.error(ir, "the base type or attribute name should start with '!' or '#'")),
            _ => Err(self.error(ir, "the base type or attribute should be specified by either a name or a reference")),
        }
    }
}

impl SymbolUser for BaseOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        self.base_ref(ir).map_or(Ok(()), |reference| base_name(ir, **self, reference, symbols).map(drop))
    }
}

/// Accepts a type or attribute of an IRDL dialect whose parameters each meet a constraint.
#[op(extends = Constraint, traits = [Pure], interfaces = [SymbolUser], format = "$base_type `<` $args `>` ` ` attr-dict")]
pub struct ParametricOp {
    base_type: Attr<SymbolRefAttr>,
    args: Variadic<Operand<AttributeType>>,
}

impl SymbolUser for ParametricOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        base_name(ir, **self, self.base_type(ir), symbols).map(drop)
    }
}

/// The name, such as `!dialect.type`, of the definition that `user` refers to. References start at the dialect.
pub(crate) fn base_name(ir: &Ir, user: Op, reference: SymbolRefAttr, symbols: &mut SymbolTables) -> Result<String> {
    let scope = user.enclosing::<DialectOp>(ir).and_then(|dialect| dialect.parent(ir)).unwrap_or(user);
    let Some(found) = symbols.resolve(ir, scope, reference) else {
        return Err(user.error(ir, format_args!("symbol '{reference}' not found")));
    };
    let name = |op: Option<Op>| op.and_then(|op| op.symbol_name(ir)).unwrap_or_default().as_str();
    let qualified = format!("{}.{}", name(found.parent(ir)), name(Some(found)).trim_start_matches(['!', '#']));
    match found.name(ir) {
        kind if kind == TypeOp::NAME => Ok(format!("!{qualified}")),
        kind if kind == AttributeOp::NAME => Ok(format!("#{qualified}")),
        other => Err(user.error(
            ir,
            format_args!("symbol '{reference}' does not refer to a type or attribute definition (refers to '{other}')"),
        )),
    }
}

/// Accepts any attribute or type.
#[op(extends = Constraint, format = "attr-dict")]
pub struct AnyOp;

#[op_family(extends = Constraint, traits = [SameOperandsAndResultType], format = "`(` $args `)` ` ` attr-dict")]
struct Combination {
    args: Variadic<Operand<AttributeType>>,
}

/// Accepts what meets at least one of the constraints.
#[op(extends = Combination)]
pub struct AnyOfOp;

/// Accepts what meets all of the constraints.
#[op(extends = Combination)]
pub struct AllOfOp;

/// Accepts what a C++ expression accepts. A definition that uses it cannot be loaded.
#[op(name = "c_pred", format = "$pred ` ` attr-dict")]
pub struct CPredOp {
    pred: Attr<StrAttr>,
    output: OpResult<AttributeType>,
}

/// Accepts a region, and may constrain the types of its arguments and the number of its blocks.
#[op(
    traits = [HasParent<OperationOp>],
    format = "``(`(` $entryBlockArgs $constrainedArguments^ `)`)? ``(` ` `with` `size` $numberOfBlocks^)? attr-dict",
)]
pub struct RegionOp {
    #[name = "entryBlockArgs"]
    arguments: Variadic<Operand<AttributeType>>,
    #[name = "numberOfBlocks"]
    blocks: Option<Attr<I32Attr>>,
    #[name = "constrainedArguments"]
    constrains_arguments: Flag,
    output: OpResult<RegionType>,
}

impl Verify for RegionOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        match self.blocks(ir) {
            Some(count @ ..=0) => {
                Err(self.error(ir, format_args!("the number of blocks is expected to be >= 1 but got {count}")))
            }
            _ => Ok(()),
        }
    }
}
