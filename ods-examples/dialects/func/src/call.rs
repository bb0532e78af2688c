//! Calling a function, by its name or through a value.

use opdef::prelude::*;

use crate::FuncOp;
use crate::function::first_mismatch;

/// Calls a function by its name.
///
/// ```mlir
/// func.func private @hypot(f32, f32) -> f32
///
/// func.func @diagonal(%side: f32) -> f32 {
///   %length = call @hypot(%side, %side) : (f32, f32) -> f32
///   return %length : f32
/// }
/// ```
#[op(
    interfaces = [Call, SymbolUser],
    format = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"
)]
pub struct CallOp {
    /// A function in the nearest symbol table.
    callee: Attr<FlatSymbolRefAttr>,
    /// The arguments.
    operands: Variadic<Operand<AnyType>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of each result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    /// Whether the inliner must leave this call alone.
    no_inline: Flag,
    /// What the function returns.
    results: Variadic<OpResult<AnyType>>,
}

impl Call for CallOp {}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let name = self.callee(ir);
        let Some(signature) = signature_of(ir, symbols, **self, name) else {
            return Err(self.error(ir, format_args!("'{name}' does not reference a valid function")));
        };
        if self.operands(ir).len() != signature.inputs().len() {
            return Err(self.error(ir, "incorrect number of operands for callee"));
        }
        if let Some((index, found, needed)) = first_mismatch(self.operand_types(ir), signature.inputs()) {
            let detail = format!("expected operand type '{needed}', but provided '{found}' for operand number {index}");
            return Err(self.error(ir, format_args!("operand type mismatch: {detail}")));
        }
        if self.results(ir).len() != signature.results().len() {
            return Err(self.error(ir, "incorrect number of results for callee"));
        }
        let Some((index, ..)) = first_mismatch(self.result_types(ir), signature.results()) else { return Ok(()) };
        let found = quoted(self.result_types(ir));
        let needed = quoted(signature.results().iter().copied());
        Err(self
            .error(ir, format_args!("result type mismatch at index {index}"))
            .note(self.location(ir), format_args!("      op result types: {found}"))
            .note(self.location(ir), format_args!("function result types: {needed}")))
    }
}

/// The type of the function that `user` means by `name`.
fn signature_of(ir: &Ir, symbols: &mut SymbolTables, user: Op, name: Str) -> Option<FunctionType> {
    let symbol = symbols.lookup(ir, user.nearest_symbol_table(ir)?, name)?;
    Some(symbol.cast::<FuncOp>(ir)?.function_type(ir))
}

fn quoted(types: impl Iterator<Item = Type>) -> String {
    types.map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
}

/// Calls a function that is a value.
///
/// ```mlir
/// func.func @apply(%f: (i32) -> i1, %x: i32) -> i1 {
///   %answer = call_indirect %f(%x) : (i32) -> i1
///   return %answer : i1
/// }
/// ```
#[op(
    traits = [RangedTypesMatchWith<callee, callee_operands, Inputs>, RangedTypesMatchWith<callee, results, Results>],
    interfaces = [Call],
    format = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)"
)]
pub struct CallIndirectOp {
    /// The function.
    callee: Operand<FunctionType>,
    /// The arguments.
    callee_operands: Variadic<Operand<AnyType>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of each result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    /// What the function returns.
    results: Variadic<OpResult<AnyType>>,
}

impl Call for CallIndirectOp {
    fn called(&self, ir: &Ir) -> Callee {
        Callee::Value(self.callee(ir))
    }
}

struct Inputs;

impl TypeListTransform for Inputs {
    const SUMMARY: &str = "callee input types match argument types";

    fn apply(callee: Type) -> Option<Vec<Type>> {
        Some(callee.cast::<FunctionType>()?.inputs().to_vec())
    }
}

struct Results;

impl TypeListTransform for Results {
    const SUMMARY: &str = "callee result types match result types";

    fn apply(callee: Type) -> Option<Vec<Type>> {
        Some(callee.cast::<FunctionType>()?.results().to_vec())
    }
}

impl Canonicalize for CallIndirectOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(call_constant_by_name);
    }
}

fn call_constant_by_name(call: CallIndirectOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let name = call.callee(rewriter).constant_as::<FlatSymbolRefAttr>(rewriter)?;
    rewriter.replace(call, CallOp::build(name, call.callee_operands(rewriter)))
}

/// Turns the name of a function into a value.
///
/// ```mlir
/// func.func private @is_even(i32) -> i1
///
/// func.func @pick_test() -> ((i32) -> i1) {
///   %f = constant @is_even : (i32) -> i1
///   return %f : (i32) -> i1
/// }
/// ```
#[op(
    traits = [ConstantLike, Pure],
    interfaces = [SymbolUser],
    result_name = "f",
    format = "attr-dict $value `:` type(results)"
)]
pub struct ConstantOp {
    /// A function in the nearest symbol table.
    value: Attr<FlatSymbolRefAttr>,
    /// The function, as a value of its own type.
    result: OpResult<AnyType>,
}

impl SymbolUser for ConstantOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let name = self.value(ir);
        match signature_of(ir, symbols, **self, name) {
            Some(signature) if *signature == self.result_type(ir) => Ok(()),
            Some(_) => Err(self.error(ir, "reference to function with mismatched type")),
            None => Err(self.error(ir, format_args!("reference to undefined function '{name}'"))),
        }
    }
}

impl Fold for ConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value_attr(ir).into())
    }
}
