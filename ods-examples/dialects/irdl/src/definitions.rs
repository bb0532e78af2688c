//! The ops that define a dialect and its members.

use std::collections::HashMap;
use std::mem;

use opdef::prelude::*;

use crate::syntax::Body;
use crate::{AttributesOp, OperandsOp, ParametersOp, RegionsOp, ResultsOp, names};

#[op_family(traits = [NoTerminator, Symbol], format = "$sym_name attr-dict-with-keyword custom<Body>($body)")]
struct Definition {
    sym_name: Attr<SymbolNameAttr>,
    body: Region<SizedRegion<1>>,
}

/// A member of a dialect, which has at most one list of each kind.
#[derive(OpTrait)]
#[op_trait(implies = [HasParent<DialectOp>, NoRegionArguments], verify = verify_lists_are_unique)]
struct Member;

fn verify_lists_are_unique(ir: &Ir, op: Op) -> Result<()> {
    let lists = [ParametersOp::NAME, OperandsOp::NAME, ResultsOp::NAME, AttributesOp::NAME, RegionsOp::NAME];
    let mut seen = lists.map(|_| false);
    let is_repeated = |name: &OpName| {
        lists.iter().position(|list| list == name).is_some_and(|kind| mem::replace(&mut seen[kind], true))
    };
    let Some(name) = op.children(ir).map(|child| child.name(ir)).find(is_repeated) else { return Ok(()) };
    let message = "failed to verify AtMostOneChildOf trait: the operation contains at least two operations of type";
    Err(op.plain_error(ir, format_args!("{message} {name}")))
}

/// Defines a dialect.
///
/// ```mlir
/// irdl.dialect @geometry {
///   irdl.type @point
/// }
/// ```
#[op(extends = Definition, traits = [IsolatedFromAbove, SymbolTable])]
pub struct DialectOp;

impl Verify for DialectOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let name = self.sym_name(ir);
        let is_valid = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '$');
        if is_valid { Ok(()) } else { Err(self.error(ir, "invalid dialect name")) }
    }
}

/// Defines a type. Its `irdl.parameters` says what it holds.
///
/// ```mlir
/// irdl.dialect @geometry {
///   irdl.type @point {
///     %coordinate = irdl.any
///     irdl.parameters(coordinate: %coordinate)
///   }
/// }
/// ```
#[op(extends = Definition, traits = [Member])]
pub struct TypeOp;

impl Verify for TypeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let name = self.sym_name(ir);
        names::verify(ir, *self, "type", name.strip_prefix('!').unwrap_or(&name))
    }
}

/// Defines an attribute. Its `irdl.parameters` says what it holds.
#[op(extends = Definition, traits = [Member])]
pub struct AttributeOp;

impl Verify for AttributeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let name = self.sym_name(ir);
        names::verify(ir, *self, "attribute", name.strip_prefix('#').unwrap_or(&name))
    }
}

/// Defines an op. The attribute `opdef.traits` may list its traits, and `opdef.format` may give its syntax.
///
/// ```mlir
/// irdl.dialect @geometry {
///   irdl.operation @negate attributes {opdef.traits = ["Pure"]} {
///     %float = irdl.is f32
///     irdl.operands(input: %float)
///     irdl.results(output: %float)
///   }
/// }
/// ```
#[op(extends = Definition, traits = [Member])]
pub struct OperationOp;

impl Verify for OperationOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        names::verify(ir, *self, "operation", &self.sym_name(ir))
    }
}

impl VerifyRegions for OperationOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let mut owners = HashMap::new();
        for list in self.children(ir) {
            let Some(names) = list.attr(ir, "names").and_then(Attribute::cast::<ArrayAttr>) else { continue };
            let kind = list.name(ir).mnemonic();
            for name in names.elements().iter().filter_map(|name| name.as_str()) {
                if let Some(first) = owners.insert(name, kind) {
                    return Err(
                        self.error(ir, format_args!("contains a value named '{name}' for both its {first} and {kind}"))
                    );
                }
            }
        }
        Ok(())
    }
}
