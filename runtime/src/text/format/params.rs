//! The types that a directive can take.

use opdef_format::Arity;
use smallvec::{Array, SmallVec};

use super::directive::Target;
use super::items::{Item, attr_of_op, field, load_attr};
use super::parsed::Parsed;
use super::shape::{Shape, Sort};
use crate::definition::layout::sizes_in;
use crate::syntax::OperandName;
use crate::{Attribute, Ir, Op, Type, Value};

/// The type of one argument of a [`Directive`](super::Directive). The trait is sealed.
///
/// | Argument | Parsed as | Printed from |
/// |---|---|---|
/// | an operand | [`OperandName`] | [`Value`] |
/// | `type(..)` | [`struct@Type`] | the same |
/// | a region | [`Region`](crate::Region) | the same |
/// | a successor | [`Block`](crate::Block) | the same |
/// | an attribute | [`struct@Attribute`], a builtin view, or what derives `Attribute` or `Enum` | the same |
/// | a flag | `bool` | the same |
/// | `attr-dict`, `prop-dict` | [`Dictionary`](crate::Dictionary) | the same |
/// | a constant | `i64`, `bool` or [`Str`](crate::Str) | the same |
/// | an optional one | `Option<T>` | `Option<T>` |
/// | a variadic one | `Vec<T>`, or [`OperandNames`](crate::syntax::OperandNames) | `&[T]`, but `Vec<Type>` |
/// | a variadic of variadics | `Vec<Vec<T>>` | a `Vec` of those |
#[diagnostic::on_unimplemented(
    message = "a directive cannot take a `{Self}`",
    note = "use `OperandName`, `Type`, `Region`, `Block`, `Attribute`, a view or a derived attribute, alone or in an `Option` or `Vec`"
)]
pub trait Param: Sized {
    /// What the printer is given.
    type Printed<'a>;

    #[doc(hidden)]
    const SHAPE: Shape;
    #[doc(hidden)]
    fn store(self, parsed: &mut Parsed<'_>, target: Target);
    #[doc(hidden)]
    fn load(parsed: &Parsed<'_>, target: Target) -> Option<Self>;
    #[doc(hidden)]
    fn of_op(ir: &Ir, op: Op, target: Target) -> Option<Self::Printed<'_>>;
}

/// One [`Param`], or a tuple of up to twelve. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a directive cannot take `{Self}`",
    note = "give the type of its one argument, or a tuple with the type of each"
)]
pub trait Params: Sized {
    /// What the printer is given.
    type Printed<'a>;

    #[doc(hidden)]
    const SHAPES: &'static [Shape];
    #[doc(hidden)]
    fn store(self, parsed: &mut Parsed<'_>, targets: &[Target]);
    #[doc(hidden)]
    fn load(parsed: &Parsed<'_>, targets: &[Target]) -> Option<Self>;
    #[doc(hidden)]
    fn of_op<'a>(ir: &'a Ir, op: Op, targets: &[Target]) -> Option<Self::Printed<'a>>;
}

/// What the printer of a directive is given for the parameters `P`.
pub type Printed<'a, P> = <P as Params>::Printed<'a>;

/// Declares a container of items as a parameter.
macro_rules! param {
    (
        impl[$($generics:tt)*] $param:ty: $arity:ident of $item:ty => $printed:ty;
        |$own:ident| $items:expr; |$loaded:ident| $load:expr; $read:ident then $wrap:expr;
    ) => {
        impl<$($generics)*> Param for $param {
            type Printed<'a> = $printed;
            const SHAPE: Shape = Shape(<$item>::SORT, Arity::$arity);

            fn store(self, parsed: &mut Parsed<'_>, target: Target) {
                let $own = self;
                <$item as Item>::store($items, parsed, target);
            }

            fn load(parsed: &Parsed<'_>, target: Target) -> Option<Self> {
                let $loaded = <$item as Item>::load(parsed, target);
                $load
            }

            fn of_op(ir: &Ir, op: Op, target: Target) -> Option<Self::Printed<'_>> {
                $wrap(<$item as Item>::$read(ir, op, target))
            }
        }
    };
}

param! {
    impl[T: Item] T: Single of T => T::Printed;
    |item| [item]; |items| items.into_iter().next(); first_of_op then std::convert::identity;
}
param! {
    impl[T: Item] Option<T>: Optional of T => Option<T::Printed>;
    |item| item; |items| Some(items.into_iter().next()); first_of_op then Some;
}
param! {
    impl[T: Item] Vec<T>: Variadic of T => T::List<'a>;
    |items| items; |items| Some(items); all_of_op then Some;
}
param! {
    impl[A: Array<Item = OperandName>] SmallVec<A>: Variadic of OperandName => &'a [Value];
    |items| items; |items| Some(items.into()); all_of_op then Some;
}

impl Param for bool {
    type Printed<'a> = Self;
    const SHAPE: Shape = Shape(Sort::Flag, Arity::Optional);

    fn store(self, parsed: &mut Parsed<'_>, target: Target) {
        Param::store(self.then_some(Attribute::unit()), parsed, target);
    }

    fn load(parsed: &Parsed<'_>, target: Target) -> Option<Self> {
        Some(load_attr(parsed, target).is_some())
    }

    fn of_op(ir: &Ir, op: Op, target: Target) -> Option<Self> {
        Some(attr_of_op(ir, op, target).is_some())
    }
}

impl Param for i64 {
    type Printed<'a> = Self;
    const SHAPE: Shape = Shape(Sort::Integer, Arity::Single);

    fn store(self, _: &mut Parsed<'_>, _: Target) {
        unreachable!("only a constant fits an `i64`, and a directive does not read a constant");
    }

    fn load(parsed: &Parsed<'_>, target: Target) -> Option<Self> {
        load_attr(parsed, target)?.as_i64()
    }

    fn of_op(ir: &Ir, op: Op, target: Target) -> Option<Self> {
        attr_of_op(ir, op, target)?.as_i64()
    }
}

/// Splits what was read of a variadic of variadics into its lists.
fn load_lists<T: Item>(parsed: &Parsed<'_>, target: Target) -> Option<Vec<Vec<T>>> {
    let sizes = sizes_in(parsed.attr(parsed.fields[field(target)].segments?));
    let mut items = T::load(parsed, target).into_iter();
    sizes.iter().map(|&size| Some(items.by_ref().take(usize::try_from(size).ok()?).collect())).collect()
}

impl Param for Vec<Vec<OperandName>> {
    type Printed<'a> = Vec<&'a [Value]>;
    const SHAPE: Shape = Shape(Sort::Operand, Arity::Nested);

    fn store(self, parsed: &mut Parsed<'_>, target: Target) {
        parsed.set_list_sizes(field(target), self.iter().map(Vec::len));
        Param::store(self.concat(), parsed, target);
    }

    fn load(parsed: &Parsed<'_>, target: Target) -> Option<Self> {
        load_lists(parsed, target)
    }

    fn of_op(ir: &Ir, op: Op, target: Target) -> Option<Vec<&[Value]>> {
        Some(op.field_lists(ir, field(target)))
    }
}

impl Param for Vec<Vec<Type>> {
    type Printed<'a> = Self;
    const SHAPE: Shape = Shape(Sort::Type, Arity::Nested);

    fn store(self, parsed: &mut Parsed<'_>, target: Target) {
        Param::store(self.concat(), parsed, target);
    }

    fn load(parsed: &Parsed<'_>, target: Target) -> Option<Self> {
        load_lists(parsed, target)
    }

    fn of_op(ir: &Ir, op: Op, target: Target) -> Option<Self> {
        Some(op.field_lists(ir, field(target)).into_iter().map(|list| ir.types_of(list).collect()).collect())
    }
}

impl<P: Param> Params for P {
    type Printed<'a> = P::Printed<'a>;
    const SHAPES: &'static [Shape] = &[P::SHAPE];

    fn store(self, parsed: &mut Parsed<'_>, targets: &[Target]) {
        Param::store(self, parsed, targets[0]);
    }

    fn load(parsed: &Parsed<'_>, targets: &[Target]) -> Option<Self> {
        <P as Param>::load(parsed, targets[0])
    }

    fn of_op<'a>(ir: &'a Ir, op: Op, targets: &[Target]) -> Option<P::Printed<'a>> {
        <P as Param>::of_op(ir, op, targets[0])
    }
}

/// Implements `Params` for the tuples of each length up to that of the list.
macro_rules! tuples {
    ([$($done:ident $index:tt)*]) => {
        #[allow(unused_variables, reason = "the empty tuple uses none")]
        impl<$($done: Param),*> Params for ($($done,)*) {
            type Printed<'a> = ($($done::Printed<'a>,)*);
            const SHAPES: &'static [Shape] = &[$($done::SHAPE),*];

            fn store(self, parsed: &mut Parsed<'_>, targets: &[Target]) {
                $(Param::store(self.$index, parsed, targets[$index]);)*
            }

            fn load(parsed: &Parsed<'_>, targets: &[Target]) -> Option<Self> {
                Some(($(<$done as Param>::load(parsed, targets[$index])?,)*))
            }

            fn of_op<'a>(ir: &'a Ir, op: Op, targets: &[Target]) -> Option<Self::Printed<'a>> {
                Some(($(<$done as Param>::of_op(ir, op, targets[$index])?,)*))
            }
        }
    };
    ([$($done:tt)*] $next:ident $index:tt $($rest:tt)*) => {
        tuples!([$($done)*]);
        tuples!([$($done)* $next $index] $($rest)*);
    };
}

tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
