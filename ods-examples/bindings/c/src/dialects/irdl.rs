//! The `irdl` dialect, and loading what it describes.

use opdef::Str;
use opdef_irdl::{Variadicity, VariadicityArrayAttr};

use super::name_of;
use crate::prelude::*;

dialect_handle!("irdl", mlirGetDialectHandle__irdl__);

export!(
    /// Adds the dialects in the module to its context: all of them, or none after a diagnostic.
    fn mlirLoadIRDLDialects(module: MlirModule) -> MlirLogicalResult {
        let context = module.op().context();
        let Some(names) = context.attempt(|ir| {
            let specs = opdef_irdl::dialect_specs(ir, ir.get(module.op()))?;
            let names: Vec<Str> = specs.iter().map(|spec| Str::new(&spec.name)).collect();
            ir.context_mut()?.load_all(specs)?;
            Ok(names)
        }) else {
            return false.into();
        };
        for name in names {
            context.load(name);
            lock(&context.settings).extensible.insert(name);
        }
        true.into()
    }

    /// Takes `single`, `optional` or `variadic`, and returns null for anything else.
    fn mlirIRDLVariadicityAttrGet(context: MlirContext, keyword: MlirStringRef) -> MlirAttribute {
        let variadicity = match keyword.bytes() {
            b"single" => Variadicity::Single,
            b"optional" => Variadicity::Optional,
            b"variadic" => Variadicity::Variadic,
            _ => return MlirAttribute::default(),
        };
        context.object().wrap(variadicity)
    }

    fn mlirIRDLVariadicityAttrGetName() -> MlirStringRef {
        name_of::<Variadicity>()
    }

    fn mlirIRDLVariadicityArrayAttrGet(
        context: MlirContext,
        length: isize,
        values: Const<MlirAttribute>,
    ) -> MlirAttribute {
        context
            .object()
            .wrap(VariadicityArrayAttr { value: values.slice(length).iter().map(|value| value.view()).collect() })
    }

    fn mlirIRDLVariadicityArrayAttrGetName() -> MlirStringRef {
        name_of::<VariadicityArrayAttr>()
    }
);
