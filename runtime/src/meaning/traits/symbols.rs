//! The traits of [symbols](crate::symbols) and their tables.

use crate::OpTrait;
use crate::definition::{Condition, Kind, Rule};
use crate::symbols::{NAME, verify_symbol, verify_table};

/// The op has a name, `sym_name`, by which others refer to it. If that field is optional, so is being a symbol.
///
/// An optional string field `sym_visibility` holds its [`Visibility`](crate::symbols::Visibility).
#[derive(Debug, OpTrait)]
#[op_trait(
    rules = [
        Rule::new(Condition::Field(Kind::Attr, NAME), "needs a name; add the field `sym_name: Attr<SymbolNameAttr>`"),
        Rule::new(Condition::AtMost(Kind::Result, 0), "allows no results; remove them or the trait"),
    ],
    verify = verify_symbol,
)]
pub struct Symbol;

/// The op's one block holds [symbols](Symbol) with distinct names, and references inside it are resolved there.
#[derive(Debug, OpTrait)]
#[op_trait(
    rules = [Rule::new(
        Condition::All(&[Condition::AtLeast(Kind::Region, 1), Condition::AtMost(Kind::Region, 1)]),
        "needs exactly one region; give the op one `Region` field or remove the trait",
    )],
    verify_regions = verify_table,
)]
pub struct SymbolTable;
