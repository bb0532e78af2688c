//! Rust functions that patterns call by name.

use std::fmt;
use std::sync::Arc;

use opdef::prelude::*;
use opdef_pdl::Entity;
use rustc_hash::FxHashMap;

use super::program::{ConstraintFn, Item, RewriteFn};

/// The native constraints and rewrites of a context: `context.extension_mut::<Natives>()`.
///
/// Their parameters and results are [`Handle`]s. A pattern that calls one with other types does not load.
///
/// ```
/// use opdef::prelude::*;
/// use opdef_pdl_interp::Natives;
///
/// Context::new()
///     .extension_mut::<Natives>()
///     .constraint("has_one_use", |ir: &Ir, value: Value| value.has_one_use(ir))
///     .constraint("exact_log2", |_: &Ir, number: Attribute| {
///         let number = number.as_i64().filter(|&number| number > 0 && number.count_ones() == 1)?;
///         Some(Attribute::index(number.trailing_zeros().into()))
///     })
///     .rewrite("mark", |rewriter: &mut Rewriter<'_>, op: Op| {
///         rewriter.set_attr(op, "my.seen", Attribute::unit());
///         Some(())
///     });
/// ```
#[derive(Default)]
pub struct Natives {
    pub(super) constraints: FxHashMap<Str, Native<ConstraintFn>>,
    pub(super) rewrites: FxHashMap<Str, Native<RewriteFn>>,
}

#[expect(missing_debug_implementations, reason = "only sealed traits name it")]
pub struct Native<F: ?Sized> {
    pub(super) signature: FunctionType,
    pub(super) function: Arc<F>,
}

impl Natives {
    /// Registers a `Fn(&Ir, handles..)` that returns a [`Verdict`], in place of any other constraint of that name.
    pub fn constraint<Args>(&mut self, name: &str, function: impl NativeConstraint<Args>) -> &mut Self {
        self.constraints.insert(name.into(), function.erase());
        self
    }

    /// Registers a `Fn(&mut Rewriter, handles..)` that returns an `Option` of [`Handles`], in place of any other
    /// rewrite of that name. `None` means what it does in a [`Pattern`].
    pub fn rewrite<Args>(&mut self, name: &str, function: impl NativeRewrite<Args>) -> &mut Self {
        self.rewrites.insert(name.into(), function.erase());
        self
    }
}

impl fmt::Debug for Natives {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Natives")
            .field("constraints", &self.constraints.keys())
            .field("rewrites", &self.rewrites.keys())
            .finish()
    }
}

/// What a PDL handle is in Rust: an [`struct@Attribute`], an [`Op`], a [`struct@Type`], a [`Value`], or a `Vec`
/// of one of these.
pub trait Handle: Sized {
    #[doc(hidden)]
    fn handle_type() -> Type;
    #[doc(hidden)]
    fn from_item(item: &Item) -> Option<Self>;
    #[doc(hidden)]
    fn into_item(self) -> Item;
}

macro_rules! handles {
    ($($kind:ident: $entity:ident),*) => {$(
        impl Handle for $kind {
            fn handle_type() -> Type {
                Entity::$entity.one()
            }

            #[inline]
            fn from_item(item: &Item) -> Option<Self> {
                if let Item::$kind(it) = *item { Some(it) } else { None }
            }

            fn into_item(self) -> Item {
                Item::$kind(self)
            }
        }

        impl Handle for Vec<$kind> {
            fn handle_type() -> Type {
                Entity::$entity.range()
            }

            fn from_item(item: &Item) -> Option<Self> {
                item.flatten().iter().map($kind::from_item).collect()
            }

            fn into_item(self) -> Item {
                Item::range(self.into_iter().map(Item::$kind))
            }
        }
    )*};
}

handles!(Attribute: Attribute, Op: Operation, Type: Type, Value: Value);

/// The results of a native function: `()`, a [`Handle`], or a tuple of up to six.
pub trait Handles {
    #[doc(hidden)]
    fn handle_types() -> Vec<Type>;
    #[doc(hidden)]
    fn into_items(self) -> Vec<Item>;
}

impl<H: Handle> Handles for H {
    fn handle_types() -> Vec<Type> {
        vec![H::handle_type()]
    }

    fn into_items(self) -> Vec<Item> {
        vec![self.into_item()]
    }
}

/// What a native constraint returns: a `bool`, or an `Option` of its results.
pub trait Verdict {
    #[doc(hidden)]
    type Results: Handles;
    #[doc(hidden)]
    fn into_results(self) -> Option<Self::Results>;
}

impl Verdict for bool {
    type Results = ();

    fn into_results(self) -> Option<()> {
        self.then_some(())
    }
}

impl<R: Handles> Verdict for Option<R> {
    type Results = R;

    fn into_results(self) -> Self {
        self
    }
}

/// A function that [`Natives::constraint`] takes. `Args` is inferred.
#[diagnostic::on_unimplemented(
    message = "this is not a native constraint",
    note = "write `|ir: &Ir, a: Value, b: Attribute| ..` with the type of each parameter, and return a `bool` or an `Option`"
)]
pub trait NativeConstraint<Args> {
    #[doc(hidden)]
    fn erase(self) -> Native<ConstraintFn>;
}

/// A function that [`Natives::rewrite`] takes. `Args` is inferred.
#[diagnostic::on_unimplemented(
    message = "this is not a native rewrite",
    note = "write `|rewriter: &mut Rewriter, op: Op| ..` with the type of each parameter, and return an `Option`"
)]
pub trait NativeRewrite<Args> {
    #[doc(hidden)]
    fn erase(self) -> Native<RewriteFn>;
}

macro_rules! arities {
    ($(($($name:ident: $kind:ident),*))*) => {$(
        impl<$($kind: Handle),*> Handles for ($($kind,)*) {
            fn handle_types() -> Vec<Type> {
                vec![$($kind::handle_type()),*]
            }

            fn into_items(self) -> Vec<Item> {
                let ($($name,)*) = self;
                vec![$($name.into_item()),*]
            }
        }

        impl<Function, R: Verdict, $($kind: Handle),*> NativeConstraint<($($kind,)*)> for Function
        where
            Function: Fn(&Ir, $($kind),*) -> R + Send + Sync + 'static,
        {
            fn erase(self) -> Native<ConstraintFn> {
                Native {
                    signature: FunctionType::new(&<($($kind,)*)>::handle_types(), &R::Results::handle_types()),
                    function: Arc::new(move |ir, args| {
                        let [$($name),*] = args else { return None };
                        self(ir, $($kind::from_item($name)?),*).into_results().map(Handles::into_items)
                    }),
                }
            }
        }

        impl<Function, R: Handles, $($kind: Handle),*> NativeRewrite<($($kind,)*)> for Function
        where
            Function: Fn(&mut Rewriter<'_>, $($kind),*) -> Option<R> + Send + Sync + 'static,
        {
            fn erase(self) -> Native<RewriteFn> {
                Native {
                    signature: FunctionType::new(&<($($kind,)*)>::handle_types(), &R::handle_types()),
                    function: Arc::new(move |rewriter, args| {
                        let [$($name),*] = args else { return None };
                        self(rewriter, $($kind::from_item($name)?),*).map(Handles::into_items)
                    }),
                }
            }
        }
    )*};
}

arities! {
    ()
    (a: A)
    (a: A, b: B)
    (a: A, b: B, c: C)
    (a: A, b: B, c: C, d: D)
    (a: A, b: B, c: C, d: D, e: E)
    (a: A, b: B, c: C, d: D, e: E, f: F)
}
