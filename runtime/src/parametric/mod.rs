//! Types and attributes that dialects define.

mod def;

pub use self::def::{AliasHook, ParametricDef, ParseHook, PrintHook, VerifyHook};
