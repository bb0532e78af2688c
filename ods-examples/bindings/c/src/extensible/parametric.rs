//! Types and attributes.

use opdef::attributes::AttrKind;
use opdef::parametric::ParametricDef;
use opdef::types::TypeKind;
use opdef::{Attribute, Diagnostic, Location, Type};

use crate::prelude::*;

handles! {
    MlirDynamicTypeDefinition("void");
    MlirDynamicAttrDefinition("void");
}

members! {
    MlirDynamicTypeDefinition => TypeDefinition(&'static ParametricDef);
    MlirDynamicAttrDefinition => AttrDefinition(&'static ParametricDef);
}

fn expect_count(def: &ParametricDef, params: &[Attribute]) -> opdef::Result<()> {
    if params.len() == def.params.len() {
        return Ok(());
    }
    let message = format!("'{def:?}' expected {} parameters, but got {}", def.params.len(), params.len());
    Err(Diagnostic::error(Location::UNKNOWN, message))
}

/// Types and attributes have the same functions, under other names.
macro_rules! instances {
    (
        $handle:ident, $value:ident, $kind:ident, $definition:ident, $find:ident:
        $lookup:ident, $is:ident, $get:ident, $num_params:ident, $param:ident, $get_def:ident, $id:ident, $name:ident,
        $dialect:ident
    ) => {
        impl $handle {
            fn dynamic_parts(self) -> Option<(&'static ParametricDef, &'static [Attribute])> {
                let (context, value) = self.open();
                let $kind::Parametric { def, params } = value.kind() else { return None };
                if context.is_extensible(def.dialect) { Some((def, params)) } else { None }
            }

            fn expect_dynamic(self) -> (&'static ParametricDef, &'static [Attribute]) {
                self.dynamic_parts().unwrap_or_else(|| misuse!("'{}' is not of an extensible dialect", self.get()))
            }
        }

        export! {
            /// Takes the name without the dialect's, and returns null if there is no such definition.
            fn $lookup(dialect: MlirDialect, name: MlirStringRef) -> $definition {
                let (context, dialect) = dialect.open();
                require!(context.is_extensible(&dialect), "the dialect '{dialect}' is not extensible");
                context.wrap_optional(context.read(|ir| ir.context().$find(&dialect, &name.text())))
            }
            fn $id(definition: $definition) -> MlirTypeID { MlirTypeID::of(definition.get()) }
            fn $name(definition: $definition) -> MlirStringRef { definition.get().mnemonic.into() }
            fn $dialect(definition: $definition) -> MlirDialect { definition.wrap(definition.get().dialect) }
            /// Returns null after a diagnostic if the parameters break the definition.
            fn $get(definition: $definition, params: Mut<MlirAttribute>, length: isize) -> $handle {
                let (context, def) = definition.open();
                let params = params.targets(length);
                let instance = expect_count(def, &params).and_then(|()| $value::parametric(def, &params).verified());
                context.wrap_optional(context.report(Location::UNKNOWN, instance))
            }
            fn $is(value: $handle) -> bool { value.dynamic_parts().is_some() }
            fn $get_def(value: $handle) -> $definition { value.wrap(value.expect_dynamic().0) }
            fn $num_params(value: $handle) -> isize { count(value.expect_dynamic().1) }
            fn $param(value: $handle, position: isize) -> MlirAttribute {
                value.wrap(at(value.expect_dynamic().1, position))
            }
        }
    };
}

instances! {
    MlirType, Type, TypeKind, MlirDynamicTypeDefinition, type_def:
    mlirExtensibleDialectLookupTypeDefinition, mlirTypeIsADynamicType, mlirDynamicTypeGet, mlirDynamicTypeGetNumParams,
    mlirDynamicTypeGetParam, mlirDynamicTypeGetTypeDef, mlirDynamicTypeDefinitionGetTypeID,
    mlirDynamicTypeDefinitionGetName, mlirDynamicTypeDefinitionGetDialect
}

instances! {
    MlirAttribute, Attribute, AttrKind, MlirDynamicAttrDefinition, attr_def:
    mlirExtensibleDialectLookupAttrDefinition, mlirAttributeIsADynamicAttr, mlirDynamicAttrGet,
    mlirDynamicAttrGetNumParams, mlirDynamicAttrGetParam, mlirDynamicAttrGetAttrDef,
    mlirDynamicAttrDefinitionGetTypeID, mlirDynamicAttrDefinitionGetName, mlirDynamicAttrDefinitionGetDialect
}
