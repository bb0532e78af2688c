//! Models that are attached from outside a definition, and the interfaces of types and attributes.

use std::sync::{PoisonError, RwLock};

use super::{Dyn, HasModel, Interface, Model};
use crate::attributes::AttrKind;
use crate::definition::{Dialect, TypedOp};
use crate::types::TypeKind;
use crate::{AttrView, Attribute, Context, Op, Type, TypeView};

/// What [`Context::attach`] can give an interface to.
pub trait Attachable<S> {
    fn attach(context: &mut Context, model: Model);
}

impl Context {
    /// Gives the op, type, attribute or dialect `M` an interface that its definition does not list, as in
    /// `context.attach::<dyn Cost, AddIOp>()`.
    ///
    /// Types and attributes belong to the whole process, and so does a model attached to one.
    ///
    /// # Panics
    ///
    /// As [`attach_model`](Self::attach_model) does.
    pub fn attach<I: HasModel<M> + ?Sized, M: Attachable<I::Subject>>(&mut self) -> &mut Self {
        M::attach(self, I::MODEL);
        self
    }
}

impl<O: TypedOp> Attachable<Op> for O {
    fn attach(context: &mut Context, model: Model) {
        context.attach_model(O::NAME, model);
    }
}

impl<D: Dialect> Attachable<()> for D {
    fn attach(context: &mut Context, model: Model) {
        context.attach_dialect_models(D::NAME, &[model]);
    }
}

macro_rules! process_wide {
    ($($table:ident: $subject:ident, $view:ident, $kind:ident;)*) => {$(
        /// Each model with a test for what it applies to.
        static $table: RwLock<Vec<(fn($subject) -> bool, Model)>> = RwLock::new(Vec::new());

        impl<V: $view> Attachable<$subject> for V {
            fn attach(_: &mut Context, model: Model) {
                $table.write().unwrap_or_else(PoisonError::into_inner).push(($subject::is::<V>, model));
            }
        }

        impl $subject {
            /// This as an interface, written `dyn Interface`, if it has that.
            pub fn interface<I: Interface<Subject = Self> + ?Sized>(self) -> Option<Dyn<I>> {
                let own = if let $kind::Parametric { def, .. } = self.kind() { Model::search(def.models) } else { None };
                let lender = own.or_else(|| {
                    let table = $table.read().unwrap_or_else(PoisonError::into_inner);
                    table.iter().find_map(|&(applies, model)| Model::search(&[model]).filter(|_| applies(self)))
                });
                lender.map(|lender| Dyn { subject: self, lender })
            }
        }
    )*};
}

process_wide! {
    TYPE_MODELS: Type, TypeView, TypeKind;
    ATTR_MODELS: Attribute, AttrView, AttrKind;
}
