//! The attributes of an op.

use opdef::{Dictionary, Op};

use crate::prelude::*;

/// In MLIR, an op from IRDL has no inherent attributes, whatever it declares.
fn has_only_discardable(ir: &View<'_>, op: Op) -> bool {
    ir.owner.is_extensible(op.name(ir).dialect())
}

fn discardable(ir: &View<'_>, op: Op) -> Dictionary {
    if has_only_discardable(ir, op) { op.attrs(ir) } else { op.discardable_attrs(ir) }
}

fn is_inherent(ir: &View<'_>, op: Op, name: &str) -> bool {
    op.name(ir).property_index(name).is_some() && !has_only_discardable(ir, op)
}

export!(
    /// Whether the op's definition has an attribute of this name, be it set or not.
    fn mlirOperationHasInherentAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool {
        op.read(|ir, op| is_inherent(ir, op, &name.text()))
    }

    fn mlirOperationGetInherentAttributeByName(op: MlirOperation, name: MlirStringRef) -> MlirAttribute {
        let name = name.text();
        op.read(|ir, op| ir.wrap_optional(op.attr(ir, &name).filter(|_| is_inherent(ir, op, &name))))
    }

    /// A null attribute unsets it.
    fn mlirOperationSetInherentAttributeByName(op: MlirOperation, name: MlirStringRef, attr: MlirAttribute) {
        let name = name.text();
        op.write(|ir, op| {
            require!(is_inherent(&ir.view(), op, &name), "'{}' has no inherent attribute '{name}'", op.name(ir));
            match attr.optional() {
                Some(attr) => ir.set_attr(op, &name, attr),
                None => _ = ir.remove_attr(op, &name),
            }
        });
    }

    fn mlirOperationGetNumDiscardableAttributes(op: MlirOperation) -> isize {
        op.read(|ir, op| count(discardable(ir, op).entries()))
    }

    /// They are sorted by name.
    fn mlirOperationGetDiscardableAttribute(op: MlirOperation, position: isize) -> MlirNamedAttribute {
        op.read(|ir, op| MlirNamedAttribute::new(ir.owner, at(discardable(ir, op).entries(), position)))
    }

    fn mlirOperationGetDiscardableAttributeByName(op: MlirOperation, name: MlirStringRef) -> MlirAttribute {
        op.read(|ir, op| ir.wrap_optional(discardable(ir, op).get(&name.text())))
    }

    fn mlirOperationSetDiscardableAttributeByName(op: MlirOperation, name: MlirStringRef, attr: MlirAttribute) {
        op.write(|ir, op| {
            if has_only_discardable(&ir.view(), op) {
                return ir.set_attr(op, &name.text(), attr.get());
            }
            let attrs = op.discardable_attrs(ir).with(name.intern(), attr.get());
            ir.set_discardable_attrs(op, attrs);
        });
    }

    /// Returns whether there was one.
    fn mlirOperationRemoveDiscardableAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool {
        op.write(|ir, op| {
            if has_only_discardable(&ir.view(), op) {
                return ir.remove_attr(op, &name.text()).is_some();
            }
            let attrs = op.discardable_attrs(ir);
            let was_there = attrs.contains(&name.text());
            if was_there {
                ir.set_discardable_attrs(op, attrs.without(&name.text()));
            }
            was_there
        })
    }

    /// This and the next four are about the inherent and the discardable attributes together.
    fn mlirOperationGetNumAttributes(op: MlirOperation) -> isize {
        op.read(|ir, op| count(op.attrs(ir).entries()))
    }

    fn mlirOperationGetAttribute(op: MlirOperation, position: isize) -> MlirNamedAttribute {
        op.read(|ir, op| MlirNamedAttribute::new(ir.owner, at(op.attrs(ir).entries(), position)))
    }

    fn mlirOperationGetAttributeByName(op: MlirOperation, name: MlirStringRef) -> MlirAttribute {
        op.read(|ir, op| ir.wrap_optional(op.attr(ir, &name.text())))
    }

    fn mlirOperationSetAttributeByName(op: MlirOperation, name: MlirStringRef, attr: MlirAttribute) {
        op.write(|ir, op| ir.set_attr(op, &name.text(), attr.get()));
    }

    fn mlirOperationRemoveAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool {
        op.write(|ir, op| ir.remove_attr(op, &name.text()).is_some())
    }
);
