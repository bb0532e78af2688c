//! Contexts, locations, ops, regions, blocks, values and symbol tables.

mod attribute;
mod block;
mod bytecode;
mod context;
mod create;
mod location;
mod loose;
mod module;
mod op_attributes;
mod operation;
mod print;
mod region;
mod symbol_table;
mod value;
mod walk;

use opdef::ir::Use;
use opdef::{Attribute, Block, Location, Op, Region, Str, Type, Value};

pub(crate) use self::attribute::{attr_id, type_id};
pub(crate) use self::context::{MlirDialectHandle, MlirDialectRegistry};
pub(crate) use self::print::MlirOpPrintingFlags;
use crate::prelude::*;

handles! {
    /// Owns all IR, types and attributes that are made with it.
    MlirContext("void", mlirContextIsNull);
    MlirDialect("void", mlirDialectIsNull);
    MlirLocation("const void", mlirLocationIsNull);
    MlirModule("const void", mlirModuleIsNull);
    MlirOperation("void", mlirOperationIsNull);
    MlirRegion("void", mlirRegionIsNull);
    MlirBlock("void", mlirBlockIsNull);
    MlirValue("const void", mlirValueIsNull);
    /// One use of a value.
    MlirOpOperand("void");
    MlirType("const void", mlirTypeIsNull);
    MlirAttribute("const void", mlirAttributeIsNull);
    /// A uniqued string.
    MlirIdentifier("const void");
}

structure! {
    MlirNamedAttribute {
        name: MlirIdentifier,
        attribute: MlirAttribute,
    }
}

members! {
    MlirDialect => Dialect(Str);
    MlirLocation => Location(Location);
    MlirOperation => Op(Op);
    MlirRegion => Region(Region);
    MlirBlock => Block(Block);
    MlirValue => Value(Value);
    MlirOpOperand => Use(Use);
    MlirType => Type(Type);
    MlirAttribute => Attribute(Attribute);
    MlirIdentifier => Attribute(Attribute);
}

impl MlirModule {
    pub(crate) fn op(self) -> MlirOperation {
        self.cast()
    }
}

impl MlirIdentifier {
    fn text(self) -> Str {
        self.get().as_str().unwrap_or_else(|| self.reject())
    }
}

impl MlirNamedAttribute {
    pub(crate) fn new(context: &Context, (name, value): (Str, Attribute)) -> Self {
        Self { name: context.wrap(name), attribute: context.wrap(value) }
    }

    pub(crate) fn entry(self) -> (Str, Attribute) {
        (self.name.text(), self.attribute.get())
    }
}
