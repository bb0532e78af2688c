//! Defining a function.

use opdef::prelude::*;

/// Defines a function, or declares one if it has no body. It sees no value from outside.
///
/// ```mlir
/// func.func private @log(i32 {my.format = "hex"})
///
/// func.func @swap(%a: i32, %b: f32) -> (f32, i32) attributes {no_inline} {
///   return %b, %a : f32, i32
/// }
/// ```
#[op(
    traits = [AffineScope, AutomaticAllocationScope, Symbol, IsolatedFromAbove],
    interfaces = [Declarable, FunctionLike],
    default_dialect = "func",
)]
pub struct FuncOp {
    /// The name by which calls refer to the function.
    sym_name: Attr<SymbolNameAttr>,
    /// What it takes and returns.
    function_type: Attr<TypeAttrOf<FunctionType>>,
    /// `public`, `private` or `nested`.
    sym_visibility: Option<Attr<StrAttr>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of each result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    /// Whether the inliner must leave calls to it alone.
    no_inline: Flag,
    /// The blocks, of which the first receives the arguments.
    body: Region,
}

impl Callable for FuncOp {}
impl Declarable for FuncOp {}
impl FunctionLike for FuncOp {}

impl Syntax for FuncOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        p.function(state)
    }

    fn print(self, _: &Ir, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}

/// Ends the function, and gives the caller its results.
///
/// ```mlir
/// func.func @identity(%x: i32) -> i32 {
///   return %x : i32
/// }
/// ```
#[op(
    traits = [Pure, HasParent<FuncOp>, ReturnLike, Terminator],
    format = "attr-dict ($operands^ `:` type($operands))?"
)]
pub struct ReturnOp {
    /// One value for each result of the function.
    operands: Variadic<Operand<AnyType>>,
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(function) = self.enclosing::<FuncOp>(ir) else { return Ok(()) };
        let name = function.sym_name(ir);
        let declared = function.function_type(ir).results();
        let found = self.operands(ir).len();
        let needed = declared.len();
        if found != needed {
            let message = format!("has {found} operands, but enclosing function (@{name}) returns {needed}");
            return Err(self.error(ir, message));
        }
        let Some((index, found, needed)) = first_mismatch(self.operand_types(ir), declared) else { return Ok(()) };
        let message = format!(
            "type of return operand {index} ('{found}') doesn't match function result type ('{needed}') in function \
             @{name}"
        );
        Err(self.plain_error(ir, message))
    }
}

/// The first position at which two lists of types differ, with the type that each has there.
pub(crate) fn first_mismatch(found: impl Iterator<Item = Type>, needed: &[Type]) -> Option<(usize, Type, Type)> {
    let mut pairs = found.zip(needed).enumerate();
    pairs.find_map(|(index, (found, &needed))| (found != needed).then_some((index, found, needed)))
}
