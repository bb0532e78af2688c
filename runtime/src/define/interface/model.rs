//! How one kind of op, type, attribute or dialect implements one interface.

use std::any::{Any, TypeId};
use std::fmt;

use super::Interface;
use crate::definition::{Dialect, TraitId, TypedOp, Verifier};
use crate::{AttrView, Attribute, Op, Type, TypeView};

/// An interface as data.
pub struct InterfaceDef {
    pub(crate) name: &'static str,
    /// Stands for the interface in a Bloom filter.
    pub(crate) filter_bit: u64,
    pub(crate) conflicts: &'static [TraitId],
    pub(crate) verify: Option<&'static Verifier>,
    pub(crate) verify_regions: Option<&'static Verifier>,
}

impl InterfaceDef {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        conflicts: &'static [TraitId],
        verify: Option<&'static Verifier>,
        verify_regions: Option<&'static Verifier>,
    ) -> Self {
        let mut hash = 0_u32;
        each!(byte in name.as_bytes() => hash = hash.wrapping_mul(31).wrapping_add(*byte as u32));
        Self { name, filter_bit: 1 << (hash % 61), conflicts, verify, verify_regions }
    }

    #[inline]
    pub(crate) fn has_verifier(&self) -> bool {
        self.verify.or(self.verify_regions).is_some()
    }

    /// The name of the trait.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

impl fmt::Debug for InterfaceDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A Rust type that can implement interfaces on behalf of an `S`.
///
/// Typed ops, types, attributes and dialects are, and so is the wrapper that an op trait declares with `provides`.
pub trait Implementor<S>: Sized + 'static {
    /// Views `subject`, if this stands for it.
    fn view(subject: S) -> Option<Self>;
}

impl<O: TypedOp> Implementor<Op> for O {
    #[inline]
    fn view(op: Op) -> Option<Self> {
        Some(O::from_op_unchecked(op))
    }
}

impl<V: TypeView + 'static> Implementor<Type> for V {
    fn view(ty: Type) -> Option<Self> {
        ty.cast()
    }
}

impl<V: AttrView + 'static> Implementor<Attribute> for V {
    fn view(attr: Attribute) -> Option<Self> {
        attr.cast()
    }
}

impl<D: Dialect> Implementor<()> for D {
    fn view((): ()) -> Option<Self> {
        Some(D::INSTANCE)
    }
}

/// Holds for `dyn Trait` if `M` implements the trait. `#[interface]` implements it.
#[doc(hidden)]
pub trait ImplementedBy<M>: Interface {
    #[doc(hidden)]
    fn upcast(model: &M) -> &Self;
}

/// Holds for `dyn Trait` if `M` implements the trait and is an [`Implementor`]. `#[interface]` implements it.
pub trait HasModel<M>: Interface {
    /// The model, with those of the interfaces that this one inherits.
    const MODEL: Model;
}

/// Makes the value that implements `I` on the stack, and lends it out.
pub(super) struct Lender<I: Interface + ?Sized>(pub(super) &'static Lend<I>);

type Lend<I> = dyn Fn(<I as Interface>::Subject, &mut dyn FnMut(&I)) + Sync;

/// How one kind of op, type, attribute or dialect implements one interface.
#[derive(Clone, Copy)]
pub struct Model {
    id: TypeId,
    pub(crate) interface: &'static InterfaceDef,
    lender: &'static (dyn Any + Sync),
    inherited: &'static [Model],
}

impl Model {
    /// Stands for a standard interface that is not implemented. No cast finds it, and no flattened list holds it.
    #[doc(hidden)]
    pub const ABSENT: Self = Self {
        id: TypeId::of::<()>(),
        interface: &InterfaceDef::new("", &[], None, None),
        lender: &(),
        inherited: &[],
    };

    #[doc(hidden)]
    pub const fn of<I: ImplementedBy<M> + ?Sized, M: Implementor<I::Subject>>(inherited: &'static [Model]) -> Self {
        let lender = const {
            &Lender::<I>(&|subject, work| {
                if let Some(model) = M::view(subject) {
                    work(I::upcast(&model));
                }
            })
        };
        Self { id: TypeId::of::<I>(), interface: I::DEF, lender, inherited }
    }

    /// A model whose implementor `make` builds, for an op that has no typed handle or whose handle is foreign.
    ///
    /// It does not cover the interfaces that `I` inherits, and it lives until the process ends.
    pub fn new<I: ImplementedBy<M> + ?Sized, M>(make: impl Fn(I::Subject) -> M + Sync + 'static) -> Self {
        let lend: Box<Lend<I>> = Box::new(move |subject, work| work(I::upcast(&make(subject))));
        let lender = Box::leak(Box::new(Lender::<I>(Box::leak(lend))));
        Self { id: TypeId::of::<I>(), interface: I::DEF, lender, inherited: &[] }
    }

    /// The interface that this implements.
    pub const fn interface(&self) -> &'static InterfaceDef {
        self.interface
    }

    #[inline]
    pub(super) fn lender<I: Interface + ?Sized>(&self) -> Option<&'static Lender<I>> {
        if self.id == TypeId::of::<I>() { (self.lender as &dyn Any).downcast_ref() } else { None }
    }

    /// A Bloom filter of the interfaces that `models` implement.
    pub(crate) fn filter_of(models: &[Model]) -> u64 {
        models.iter().fold(0, |filter, model| filter | model.interface.filter_bit)
    }

    /// Adds each of `models` that `all` lacks, after those that it inherits.
    pub(crate) fn flatten(models: &[Model], all: &mut Vec<Model>) {
        for model in models {
            Self::flatten(model.inherited, all);
            if model.id != Self::ABSENT.id && !all.iter().any(|known| known.id == model.id) {
                all.push(*model);
            }
        }
    }

    /// The first of `models`, or of those that they inherit, for the interface `I`.
    pub(super) fn search<I: Interface + ?Sized>(models: &[Model]) -> Option<&'static Lender<I>> {
        models.iter().find_map(|model| model.lender().or_else(|| Self::search(model.inherited)))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.interface.fmt(f)
    }
}
