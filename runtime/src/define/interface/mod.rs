//! Interfaces: Rust traits under `#[interface]` that can be asked of an op, type, attribute or dialect at run time.

mod attached;
mod model;

use std::fmt;
use std::ops::Deref;

pub use self::model::{HasModel, ImplementedBy, Implementor, InterfaceDef, Model};

use self::model::Lender;
use crate::{Attribute, Op, Type};

/// Implemented by `dyn Trait` for every trait under `#[interface]`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an interface", label = "name a trait under `#[interface]`")]
pub trait Interface: 'static {
    /// What has the interface: [`Op`], [`struct@Type`], [`struct@Attribute`], or `()` for a dialect.
    type Subject: Copy + 'static;

    /// The interface as data.
    const DEF: &'static InterfaceDef;
}

/// Something that has the interface `I`, as a cast returns it. It implements the trait, and needs no allocation.
pub struct Dyn<I: Interface + ?Sized> {
    subject: I::Subject,
    lender: &'static Lender<I>,
}

impl<I: Interface + ?Sized> Dyn<I> {
    #[inline]
    pub(crate) fn find(models: &[Model], subject: I::Subject) -> Option<Self> {
        models.iter().find_map(Model::lender).map(|lender| Self { subject, lender })
    }

    /// Calls `work` on the value that implements the interface.
    #[doc(hidden)]
    #[inline]
    pub fn lend<R>(&self, work: impl FnOnce(&I) -> R) -> R {
        let mut work = Some(work);
        let mut result = None;
        (self.lender.0)(self.subject, &mut |this| result = work.take().map(|work| work(this)));
        result.expect("a model applies to whatever it was found for")
    }
}

impl<I: Interface<Subject = Op> + ?Sized> Dyn<I> {
    #[doc(hidden)]
    #[inline]
    pub fn of_op(op: Op, ir: &crate::Ir) -> Option<Self> {
        let name = op.name(ir);
        if name.may_implement::<I>(ir.context()) { Self::search(name, op, ir.context()) } else { None }
    }

    #[inline(never)]
    fn search(name: crate::OpName, op: Op, context: &crate::Context) -> Option<Self> {
        Self::find(name.models(), op).or_else(|| Self::find(context.attached_models(name), op))
    }
}

impl crate::OpName {
    /// Whether ops of this kind have the interface, by their definition or through a model attached to `context`.
    #[inline]
    pub fn implements<I: Interface<Subject = Op> + ?Sized>(self, context: &crate::Context) -> bool {
        self.may_implement::<I>(context)
            && self.models().iter().chain(context.attached_models(self)).any(|model| model.lender::<I>().is_some())
    }

    #[inline]
    fn may_implement<I: Interface + ?Sized>(self, context: &crate::Context) -> bool {
        (self.layout().interface_filter | context.attached_filter()) & I::DEF.filter_bit != 0
    }
}

impl<I: Interface + ?Sized> Clone for Dyn<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: Interface + ?Sized> Copy for Dyn<I> {}

impl<I: Interface + ?Sized> Deref for Dyn<I> {
    type Target = I::Subject;

    fn deref(&self) -> &I::Subject {
        &self.subject
    }
}

impl<I: Interface<Subject: PartialEq> + ?Sized> PartialEq for Dyn<I> {
    fn eq(&self, other: &Self) -> bool {
        self.subject == other.subject
    }
}

impl<I: Interface<Subject: Eq> + ?Sized> Eq for Dyn<I> {}

impl<I: Interface<Subject: fmt::Debug> + ?Sized> fmt::Debug for Dyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(I::DEF.name).field(&self.subject).finish()
    }
}

/// Declares the supertrait through which the default methods of an interface reach what they are asked about.
macro_rules! subjects {
    ($($(#[$doc:meta])* $name:ident::$method:ident -> $subject:ty;)*) => {$(
        $(#[$doc])*
        pub trait $name {
            /// What this stands for.
            fn $method(&self) -> $subject;
        }

        impl<T: Clone + Into<$subject>> $name for T {
            #[inline]
            fn $method(&self) -> $subject {
                self.clone().into()
            }
        }

        impl<I: Interface<Subject = $subject> + ?Sized> From<Dyn<I>> for $subject {
            #[inline]
            fn from(view: Dyn<I>) -> Self {
                view.subject
            }
        }
    )*};
}

subjects! {
    /// The supertrait of every op interface.
    AsOp::as_op -> Op;
    /// The supertrait of every type interface.
    AsType::as_type -> Type;
    /// The supertrait of every attribute interface.
    AsAttr::as_attr -> Attribute;
}
