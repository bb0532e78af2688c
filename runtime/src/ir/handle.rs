//! The handles that name parts of the IR.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

/// Names one arena of an [`Ir`](crate::Ir). Ids depend on thread timing, so nothing is ordered by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitId(NonZeroU32);

impl UnitId {
    /// Holds what accessors return for the parts that an invalid op lacks.
    pub(super) const PLACEHOLDERS: Self = Self::new(1);

    pub(super) const fn new(id: u32) -> Self {
        Self(NonZeroU32::new(id).expect("an `Ir` holds fewer than 2^31 isolated ops"))
    }

    pub(super) const fn get(self) -> u32 {
        self.0.get()
    }
}

/// An [`Op`], a [`Value`], a [`Block`] or a [`Region`].
pub trait Handle: sealed::Parts + Copy + Eq + Hash {
    /// Whether no isolated op separates the two, so that a use can link them and a move between them keeps the handle.
    fn shares_unit_with(self, other: impl Handle) -> bool {
        self.parts().0 == other.parts().0
    }
}

pub(super) mod sealed {
    pub trait Parts {
        fn parts(self) -> (super::UnitId, u32);
    }
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name {
            pub(crate) unit: UnitId,
            pub(super) slot: u32,
        }

        impl $name {
            #[inline]
            pub(super) fn at(self) -> usize {
                self.slot as usize
            }
        }

        impl Handle for $name {}

        impl sealed::Parts for $name {
            #[inline]
            fn parts(self) -> (UnitId, u32) {
                (self.unit, self.slot)
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u64(u64::from(self.unit.get()) << 32 | u64::from(self.slot));
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}:{})", stringify!($name), self.unit.get(), self.slot)
            }
        }
    };
}

handle! {
    /// An op of any kind. [`Op::cast`] gives a typed handle or an interface.
    Op
}
handle! {
    /// An SSA value: the result of an op or the argument of a block.
    Value
}
handle! {
    /// A list of ops, with arguments.
    Block
}
handle! {
    /// A list of blocks, held by an op.
    ///
    /// As the type of a field under `#[op]`, it declares a region, which may take a constraint:
    /// `Region<SizedRegion<1>>`.
    Region
}

impl Value {
    pub(crate) const PLACEHOLDER: Self = Self { unit: UnitId::PLACEHOLDERS, slot: 0 };

    /// The result that is `offset` places after this one among those of its op.
    #[inline]
    pub(crate) fn sibling(self, offset: u32) -> Self {
        Self { slot: self.slot + offset, ..self }
    }

    /// The inverse of [`sibling`](Self::sibling).
    pub(crate) fn offset_from(self, first: Self) -> Option<u32> {
        self.slot.checked_sub(first.slot).filter(|_| self.unit == first.unit)
    }

    /// Stands for the result of the nested draft at `index`, until that is created.
    pub(super) fn pending(index: usize) -> Self {
        Self { unit: UnitId::PLACEHOLDERS, slot: super::unit::slot(index + 1) }
    }
}

impl Block {
    pub(crate) const PLACEHOLDER: Self = Self { unit: UnitId::PLACEHOLDERS, slot: 0 };
}

impl Region {
    pub(crate) const PLACEHOLDER: Self = Self { unit: UnitId::PLACEHOLDERS, slot: 0 };
}
