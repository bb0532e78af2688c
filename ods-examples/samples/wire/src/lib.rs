//! `wire`, a sample dialect of digital circuits. It shows the parts of a definition that few ops need.
//!
//! | To see | Read |
//! |---|---|
//! | `Syntax` that reads SSA names and locations; a graph region | `circuit.rs` and `net.rs` |
//! | Records and tuples as parameters; `x`; normal forms; a second spelling; aliases; a tensor encoding | `types.rs` |
//! | A mnemonic that holds data; an attribute's own type in its format | `sizes.rs` |
//! | Both kinds of directive, with constants and derived attributes | `register.rs` |
//! | A trait that brings an interface; `ApInt` | `logic.rs` |
//! | An empty list as a default; a symbol user | `instance.rs` |

mod circuit;
mod instance;
mod logic;
mod net;
mod register;
mod sizes;
mod types;

use opdef::prelude::*;
use opdef::syntax::{DialectSyntax, Parser};

pub use self::circuit::*;
pub use self::instance::*;
pub use self::logic::*;
pub use self::net::*;
pub use self::register::*;
pub use self::sizes::*;
pub use self::types::*;

/// Digital circuits.
#[derive(Debug, Dialect)]
#[dialect(
    name = "wire",
    ops = [CircuitOp, OutputOp, InstanceOp, NetOp, RegisterOp, ConstantOp, JoinOp, SliceOp, BitOp, OnesOp, LowestOp],
    types = [IntType, ArrayType, BundleType, AliasType],
    attrs = [PortsAttr, SizeAttr, FormulaAttr, PatternAttr, BankedAttr],
    interfaces = [DialectSyntax, MaterializeConstant],
)]
pub struct Wire;

/// `!wire.bit` is `i1`, and `#wire.double<a>` is `#wire.formula.sum<a, a>`.
impl DialectSyntax for Wire {
    fn parse_type(&self, _: &mut Parser, mnemonic: &str) -> Result<Option<Type>> {
        Ok((mnemonic == "bit").then_some(Type::I1))
    }

    fn parse_attr(&self, p: &mut Parser, mnemonic: &str, _: Option<Type>) -> Result<Option<Attribute>> {
        if mnemonic != "double" {
            return Ok(None);
        }
        p.expect("<")?;
        let term = p.attribute()?;
        p.expect(">")?;
        Ok(Some(FormulaAttr { operator: Operator::Sum, terms: vec![term, term] }.into()))
    }
}

impl MaterializeConstant for Wire {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        let value = value.cast::<IntegerAttr>().filter(|value| value.ty() == ty)?;
        Some(*builder.create(ConstantOp::build(value)))
    }
}
