//! The hook through which a dialect reads spellings that none of its definitions has.

use super::Parser;
use crate::{Attribute, Result, Type, interface};

/// Reads the types and attributes of a dialect whose mnemonic names no definition, such as a second spelling.
///
/// The result may be any type or attribute. It is verified, and printed in its own spelling.
///
/// ```
/// use opdef::prelude::*;
/// use opdef::syntax::{DialectSyntax, Parser};
///
/// #[derive(Dialect)]
/// #[dialect(name = "c", interfaces = [DialectSyntax])]
/// struct C;
///
/// impl DialectSyntax for C {
///     fn parse_type(&self, _: &mut Parser, mnemonic: &str) -> Result<Option<Type>> {
///         Ok((mnemonic == "int").then_some(Type::I32))
///     }
/// }
///
/// let mut context = Context::new();
/// context.register(C);
/// assert_eq!(Parser::new(&context, b"!c.int", "a.mlir".into()).ty()?, Type::I32);
/// # Ok::<(), Diagnostic>(())
/// ```
#[interface(dialect)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait DialectSyntax {
    /// Reads what follows `!dialect.mnemonic`, or returns `None` if the mnemonic is unknown here too.
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    fn parse_type(&self, p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<Type>> {
        Ok(None)
    }

    /// Reads what follows `#dialect.mnemonic`, or returns `None` if the mnemonic is unknown here too. `ty` is the
    /// attribute's type, if that was written after it or is known from where it stands.
    ///
    /// # Errors
    ///
    /// At the first fault in the text.
    fn parse_attr(&self, p: &mut Parser<'_>, mnemonic: &str, ty: Option<Type>) -> Result<Option<Attribute>> {
        Ok(None)
    }
}
