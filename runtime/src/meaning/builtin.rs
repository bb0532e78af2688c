//! The `builtin` dialect, which every [`Context`](crate::Context) has.

use crate::constraints::{AnyType, SizedRegion, StrAttr, SymbolNameAttr};
use crate::definition::{Attr, OpResult, Operand, Variadic, Verify};
use crate::effects::Pure;
use crate::traits::{AffineScope, GraphRegionNoTerminator, IsolatedFromAbove, NoRegionArguments, Symbol, SymbolTable};
use crate::{Block, Builder, Dialect, InsertPoint, Ir, Location, Region, Result, op};

/// The ops that all other dialects may rely on.
#[derive(Debug, Dialect)]
#[dialect(name = "builtin", ops = [ModuleOp, UnrealizedConversionCastOp])]
pub struct Builtin;

/// Holds other ops, such as functions, and may have a name. Every file has one at the top.
///
/// ```mlir
/// module @library attributes {my.version = 2} {
///   "my.global"() {sym_name = "counter"} : () -> ()
/// }
/// ```
#[op(
    traits = [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, GraphRegionNoTerminator],
    default_dialect = "builtin",
    format = "($sym_name^)? attr-dict-with-keyword $bodyRegion"
)]
pub struct ModuleOp {
    /// The name by which other ops refer to the module.
    sym_name: Option<Attr<SymbolNameAttr>>,
    /// `public`, `private` or `nested`.
    sym_visibility: Option<Attr<StrAttr>>,
    /// One block, in which the order of ops has no meaning.
    #[name = "bodyRegion"]
    body: Region<SizedRegion<1>>,
}

impl ModuleOp {
    /// Creates a top-level module with an empty block.
    pub fn create(ir: &mut Ir, location: Location) -> Self {
        let module = Builder::new(ir, InsertPoint::Detached, location).create(Self::build());
        ir.append_block(module.body(ir), []);
        module
    }

    /// The block that holds the module's ops.
    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).unwrap_or(Block::PLACEHOLDER)
    }
}

impl Verify for ModuleOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some((name, _)) = self.discardable_attrs(ir).iter().find(|(name, _)| !name.contains('.')) else {
            return Ok(());
        };
        Err(self.error(ir, format_args!("can only contain attributes with dialect-prefixed names, found: '{name}'")))
    }
}

/// Pretends that values have other types, where a conversion between type systems is only partly done.
///
/// ```mlir
/// %low, %high = "my.halves"() : () -> (i32, i32)
/// %pair = builtin.unrealized_conversion_cast %low, %high : i32, i32 to !my.pair
/// ```
#[op(traits = [Pure], format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")]
pub struct UnrealizedConversionCastOp {
    /// The values as they are.
    inputs: Variadic<Operand<AnyType>>,
    /// The values as their users expect them.
    outputs: Variadic<OpResult<AnyType>>,
}

impl Verify for UnrealizedConversionCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.outputs(ir).is_empty() {
            return Err(self.error(ir, "expected at least one result for cast operation"));
        }
        Ok(())
    }
}
