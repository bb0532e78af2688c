//! The boilerplate of the constraints in this module.

/// Fills the unused places in a list of numbers, such as the ranks of a `TensorRankOf`.
pub(super) const UNUSED: usize = usize::MAX;

/// The numbers that were given.
pub(super) fn used<const N: usize>(numbers: [usize; N]) -> impl Iterator<Item = usize> {
    numbers.into_iter().filter(|&number| number != UNUSED)
}

/// Declares a marker type, with type parameters in angle brackets and const parameters in square ones.
macro_rules! constraint_type {
    ($(#[$doc:meta])* $name:ident<$($t:ident $(= $t_default:ty)?),*>[$($c:ident: $c_type:ty $(= $c_default:tt)?),*]) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<$($t $(= $t_default)?,)* $(const $c: $c_type $(= $c_default)?,)*> {
            parts: std::marker::PhantomData<($($t,)*)>,
        }
    };
}
pub(super) use constraint_type;

/// Declares type constraints, each as `Name<Types>[CONSTS] -> View = descriptor;`.
macro_rules! type_constraints {
    ($(
        $(#[$doc:meta])*
        $name:ident $(<$($t:ident $(= $t_default:ty)?),*>)? $([$($c:ident: $c_type:ty $(= $c_default:tt)?),*])?
        -> $view:ty = $def:expr;
    )*) => {$(
        $crate::constraints::declare::constraint_type! {
            $(#[$doc])* $name<$($($t $(= $t_default)?),*)?>[$($($c: $c_type $(= $c_default)?),*)?]
        }

        impl<$($($t: TypeConstraint,)*)? $($(const $c: $c_type,)*)?> TypeConstraint
            for $name<$($($t,)*)? $($($c,)*)?>
        {
            type View = $view;
            const DEF: &'static TypeConstraintDef = &$def;
        }
    )*};
}
pub(super) use type_constraints;

/// Declares attribute constraints that accept some of what a base constraint does, and read and store as it
/// does, each as `Name<Types: Bounds>[CONSTS] -> Base = descriptor;`.
macro_rules! attr_constraints {
    ($(
        $(#[$doc:meta])*
        $name:ident $(<$($t:ident: $bound:ident $(= $t_default:ty)?),*>)?
        $([$($c:ident: $c_type:ty $(= $c_default:tt)?),*])? -> $base:ty = $def:expr;
    )*) => {$(
        $crate::constraints::declare::constraint_type! {
            $(#[$doc])* $name<$($($t $(= $t_default)?),*)?>[$($($c: $c_type $(= $c_default)?),*)?]
        }

        impl<$($($t: $bound,)*)? $($(const $c: $c_type,)*)?> AttrConstraint for $name<$($($t,)*)? $($($c,)*)?> {
            type Value = <$base as AttrConstraint>::Value;
            const DEF: &'static AttrConstraintDef = &$def;

            fn read(attr: Attribute) -> Option<Self::Value> {
                <$base as AttrConstraint>::read(attr)
            }

            fn placeholder() -> Self::Value {
                <$base as AttrConstraint>::placeholder()
            }
        }

        impl<Given, $($($t: $bound,)*)? $($(const $c: $c_type,)*)?> Stores<Given> for $name<$($($t,)*)? $($($c,)*)?>
        where
            $base: Stores<Given>,
        {
            fn store(value: Given) -> Attribute {
                <$base>::store(value)
            }
        }
    )*};
}
pub(super) use attr_constraints;

/// Makes an existing type an attribute constraint: its descriptor, how it reads a value, and what it stores
/// besides an `Attribute`.
macro_rules! base_constraints {
    ($(
        $name:ty = $def:expr, read $value:ty = $read:expr, or $placeholder:expr
        $(, store $given:ty = $store:expr)*;
    )*) => {$(
        impl AttrConstraint for $name {
            type Value = $value;
            const DEF: &'static AttrConstraintDef = &$def;

            #[inline]
            fn read(attr: Attribute) -> Option<$value> {
                let read: fn(Attribute) -> Option<$value> = $read;
                read(attr)
            }

            fn placeholder() -> $value {
                $placeholder
            }
        }

        impl Stores<Attribute> for $name {
            fn store(value: Attribute) -> Attribute {
                value
            }
        }

        $(impl Stores<$given> for $name {
            fn store(value: $given) -> Attribute {
                ($store)(value).into()
            }
        })*
    )*};
}
pub(super) use base_constraints;
