//! What passes and verifiers keep in an [`Ir`] beside the ops.

use std::any::{Any, TypeId};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Ir;

type Edit = Box<dyn FnOnce(&mut Ir) + Send>;

#[derive(Default)]
pub(super) struct Extensions {
    values: FxHashMap<TypeId, Box<dyn Any + Send + Sync>>,
    deferred: Mutex<Vec<Edit>>,
}

impl Ir {
    /// The value of type `T` that [`extension_mut`](Self::extension_mut) has put here.
    pub fn extension<T: Any>(&self) -> Option<&T> {
        let own = self.extensions.values.get(&TypeId::of::<T>()).and_then(|value| value.downcast_ref());
        own.or_else(|| self.checkout.as_ref()?.shared.extension())
    }

    /// The one value of type `T` that this IR keeps for whoever owns that type, such as what one pass loads for a
    /// later one. Only a pass on a top-level op should call it: on other threads, the value does not last.
    pub fn extension_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let value = self.extensions.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("an extension is kept under its own type")
    }

    /// Keeps an edit for [`Ir::apply_deferred`]. It lets a verifier, which only reads, record something in an
    /// attribute. The edits of several threads apply in any order.
    pub fn defer(&self, edit: impl FnOnce(&mut Ir) + Send + 'static) {
        self.extensions.deferred.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(edit));
    }

    /// Applies the deferred edits. A pipeline does so when it starts and after each pass.
    pub fn apply_deferred(&mut self) {
        for edit in std::mem::take(self.extensions.deferred.get_mut().unwrap_or_else(PoisonError::into_inner)) {
            edit(self);
        }
    }
}
