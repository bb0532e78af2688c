//! What all types and attributes have, and identifiers.

use opdef::attributes::AttrKind;
use opdef::dynamic::base_name;
use opdef::syntax::Parser;
use opdef::types::TypeKind;
use opdef::{Attribute, Location, Result, Type};

use crate::prelude::*;

/// Two contexts may each load a definition of one name, so a dialect's kinds go by address.
pub(crate) fn type_id(ty: Type) -> MlirTypeID {
    match ty.kind() {
        TypeKind::Parametric { def, .. } => MlirTypeID::of(def),
        _ => MlirTypeID::named(&base_name(ty.into())),
    }
}

pub(crate) fn attr_id(attr: Attribute) -> MlirTypeID {
    match attr.kind() {
        AttrKind::Parametric { def, .. } => MlirTypeID::of(def),
        AttrKind::Type(_) => MlirTypeID::named("#builtin.type"),
        _ => MlirTypeID::named(&base_name(attr)),
    }
}

/// Reads all of `text`. Returns null after a diagnostic.
fn parse<H: Member>(context: MlirContext, text: MlirStringRef, read: fn(&mut Parser<'_>) -> Result<H::Target>) -> H {
    let context = context.object();
    let outcome = context.read(|ir| {
        // MLIR names the file after its text. A name is never freed, so a long one is not worth keeping.
        let file = if text.bytes().len() <= 256 { text.intern() } else { "-".into() };
        let mut parser = Parser::new(ir.context(), text.bytes(), file);
        let value = read(&mut parser)?;
        if parser.at_end() { Ok(value) } else { Err(parser.error("found trailing characters")) }
    });
    context.wrap_optional(context.report(Location::UNKNOWN, outcome))
}

uniqued!(MlirType: mlirTypeGetContext, mlirTypeEqual, mlirTypePrint, mlirTypeDump);

export!(
    /// Returns null after a diagnostic.
    fn mlirTypeParseGet(context: MlirContext, text: MlirStringRef) -> MlirType {
        parse(context, text, |parser| parser.ty())
    }

    fn mlirTypeGetTypeID(ty: MlirType) -> MlirTypeID {
        type_id(ty.get())
    }

    fn mlirTypeGetDialect(ty: MlirType) -> MlirDialect {
        ty.wrap(if let TypeKind::Parametric { def, .. } = ty.get().kind() { def.dialect } else { "builtin" })
    }
);

uniqued!(MlirAttribute: mlirAttributeGetContext, mlirAttributeEqual, mlirAttributePrint, mlirAttributeDump);

export!(
    /// Returns null after a diagnostic.
    fn mlirAttributeParseGet(context: MlirContext, text: MlirStringRef) -> MlirAttribute {
        parse(context, text, |parser| parser.attribute())
    }

    /// Returns `none` for an attribute that has no type.
    fn mlirAttributeGetType(attr: MlirAttribute) -> MlirType {
        attr.wrap(attr.get().ty().unwrap_or(Type::NONE))
    }

    fn mlirAttributeGetTypeID(attr: MlirAttribute) -> MlirTypeID {
        attr_id(attr.get())
    }

    fn mlirAttributeGetDialect(attr: MlirAttribute) -> MlirDialect {
        attr.wrap(if let AttrKind::Parametric { def, .. } = attr.get().kind() { def.dialect } else { "builtin" })
    }

    fn mlirNamedAttributeGet(name: MlirIdentifier, attribute: MlirAttribute) -> MlirNamedAttribute {
        MlirNamedAttribute { name, attribute }
    }

    fn mlirIdentifierGet(context: MlirContext, text: MlirStringRef) -> MlirIdentifier {
        context.object().wrap(text.intern())
    }

    fn mlirIdentifierGetContext(identifier: MlirIdentifier) -> MlirContext {
        identifier.context().handle
    }

    fn mlirIdentifierEqual(lhs: MlirIdentifier, rhs: MlirIdentifier) -> bool {
        lhs == rhs
    }

    fn mlirIdentifierStr(identifier: MlirIdentifier) -> MlirStringRef {
        identifier.text().into()
    }
);
