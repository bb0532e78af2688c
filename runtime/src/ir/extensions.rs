//! What passes and verifiers keep in an [`Ir`] beside the ops.

use std::any::{Any, TypeId};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Ir;

#[derive(Default)]
pub(super) struct Extensions {
    values: FxHashMap<TypeId, Box<dyn Any + Send + Sync>>,
    /// The caches that no thread is using, each with the revision that it is about.
    caches: Mutex<Vec<(u64, Box<dyn Any + Send>)>>,
}

impl Ir {
    /// The value of type `T` that [`extension_mut`](Self::extension_mut) has put here.
    pub fn extension<T: Any>(&self) -> Option<&T> {
        let outer = self.leases.iter().rev().map(|lease| &lease.outer_extensions);
        let mut visible = std::iter::once(&self.extensions).chain(outer);
        let own = visible.find_map(|extensions| extensions.values.get(&TypeId::of::<T>())?.downcast_ref());
        own.or_else(|| self.shared.as_ref()?.extension())
    }

    /// The one value of type `T` that this IR keeps for whoever owns that type, such as what one pass loads for a
    /// later one. What a nested pipeline puts here lasts only while it runs on one op.
    pub fn extension_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let value = self.extensions.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("an extension is kept under its own type")
    }

    /// Lends `query` a `T` in which to remember what it works out. It starts as the default after each change to the
    /// IR, and threads may see different ones, so the answer must not depend on what it holds.
    ///
    /// ```
    /// use std::collections::HashMap;
    /// use opdef::{Context, Ir, Op};
    ///
    /// #[derive(Default)]
    /// struct Sizes(HashMap<Op, usize>);
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let module = ir.parse("module { module {} }", "a.mlir")?;
    /// let size = |ir: &Ir| ir.with_cache(|Sizes(known)| *known.entry(module).or_insert_with(|| module.walk(ir).count()));
    /// assert_eq!(size(&ir), 2);
    ///
    /// let inner = module.children(&ir).next().unwrap();
    /// ir.erase_op(inner)?;
    /// assert_eq!(size(&ir), 1);
    /// # Ok::<(), opdef::Diagnostic>(())
    /// ```
    pub fn with_cache<T: Any + Default + Send, R>(&self, query: impl FnOnce(&mut T) -> R) -> R {
        let idle = || self.extensions.caches.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cache: Box<T> = {
            let mut idle = idle();
            idle.retain(|&(revision, _)| revision == self.revision);
            match idle.iter().rposition(|(_, cache)| cache.is::<T>()) {
                Some(index) => {
                    let (_, cache) = idle.swap_remove(index);
                    cache.downcast().unwrap_or_default()
                }
                None => Box::default(),
            }
        };
        let answer = query(&mut cache);
        idle().push((self.revision, cache));
        answer
    }
}
