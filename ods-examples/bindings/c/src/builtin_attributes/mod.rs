//! The builtin attributes.

/// Declares the test and the identifier of kinds of builtin attribute, and their names where MLIR has a function for
/// it.
macro_rules! attr_kinds {
    ($($name:literal: $is:ident, $id:ident $(, $get_name:ident)?;)*) => {
        export! {$(
            fn $is(attr: MlirAttribute) -> bool { crate::ir::attr_id(attr.get()) == $id() }
            fn $id() -> MlirTypeID { MlirTypeID::named(concat!("#builtin.", $name)) }
            $(fn $get_name() -> MlirStringRef { concat!("builtin.", $name).into() })?
        )*}
    };
}

mod arrays;
mod dense;
mod elements;
mod number;
mod resources;
mod simple;

use opdef::AttrView;

use crate::prelude::*;

impl MlirAttribute {
    /// The attribute as a `V`, which it must be.
    pub(crate) fn view<V: AttrView>(self) -> V {
        self.get().cast().unwrap_or_else(|| self.wrong_kind())
    }

    pub(crate) fn wrong_kind(self) -> ! {
        misuse!("the attribute is of another kind: {}", opdef::dynamic::base_name(self.get()))
    }
}
