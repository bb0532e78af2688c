//! Which processors run the iterations of a parallel loop.

use opdef::attributes::AttrKind;
use opdef::prelude::*;

/// An attribute that assigns one dimension of a [`ForallOp`](crate::ForallOp) to a kind of processor.
#[interface(attr)]
pub trait DeviceMapping {
    /// Whether the attribute instead says which processors take part.
    fn is_mask(&self) -> bool {
        false
    }
}

/// An array of [`DeviceMapping`] attributes. Those of MLIR's `gpu` dialect count even if that is not registered.
#[derive(Debug, AttrConstraint)]
#[constraint(
    summary = "Device Mapping array attribute",
    check = |array: ArrayOf<AnyAttr>| array.attrs().iter().all(|&attr| is_mask(attr).is_some())
)]
pub struct DeviceMappingArrayAttr(ArrayAttrOf<AnyAttr>);

/// Whether a mapping is a mask. Any other attribute has no answer.
pub(crate) fn is_mask(attr: Attribute) -> Option<bool> {
    match attr.kind() {
        AttrKind::Opaque { dialect, data, .. } if dialect == "gpu" => Some(data.starts_with("mask")),
        _ => attr.interface::<dyn DeviceMapping>().map(|mapping| mapping.is_mask()),
    }
}
