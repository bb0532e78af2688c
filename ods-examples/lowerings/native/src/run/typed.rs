//! Signatures that are written as Rust types.

#![allow(unsafe_code)]

use std::marker::PhantomData;

use opdef::types::FunctionType;
use opdef::{Diagnostic, Result, Type};

use super::signature::dynamic_memref;
use super::{Buffer, Datum, Function};
use crate::layout::pointer_type;

mod sealed {
    pub trait Sealed {}
}

use sealed::Sealed;

/// A type in the signature of a [`TypedFunction`]: a [`Primitive`] or a [`MemRef`].
pub trait Parameter: Sealed {
    #[doc(hidden)]
    fn ty() -> Type;
}

/// A number, a `bool` or a raw pointer. An `index` is any integer of 64 bits.
pub trait Primitive: Parameter + Copy {
    #[doc(hidden)]
    fn into_datum(self) -> Datum<'static>;
    #[doc(hidden)]
    fn from_datum(datum: &Datum<'_>) -> Option<Self>;
}

/// Stands for a memref of `T` in a signature. The argument is a [`Buffer`], or at rank 1 a slice.
#[derive(Debug)]
pub struct MemRef<T, const RANK: usize = 1>(PhantomData<T>);

/// What can be passed for the parameter `P`.
pub trait Argument<P> {
    #[doc(hidden)]
    fn datum<'a>(self) -> Datum<'a>
    where
        Self: 'a;
}

/// What a [`TypedFunction`] can return: nothing, a [`Primitive`] or a tuple of them.
pub trait Results: Sized + Sealed {
    #[doc(hidden)]
    fn types() -> Vec<Type>;
    #[doc(hidden)]
    fn from_data(data: &[Datum<'_>]) -> Option<Self>;
}

/// A type such as `fn(MemRef<f32>, i64) -> f32`, with at most eight parameters.
pub trait FunctionPointer: Sealed {
    #[doc(hidden)]
    fn ty() -> FunctionType;
}

/// An `extern "C" fn` of at most eight [`Primitive`]s.
pub trait HostFunction: Sealed {
    #[doc(hidden)]
    fn ty() -> FunctionType;
    #[doc(hidden)]
    fn address(self) -> *const ();
}

/// A function of a [`Program`](crate::Program) that is known to have the signature `F`.
#[derive(Debug)]
pub struct TypedFunction<'p, F> {
    function: Function<'p>,
    signature: PhantomData<F>,
}

impl<'p> Function<'p> {
    /// The same function with a Rust signature, or an error if it does not have that one.
    pub fn typed<F: FunctionPointer>(self) -> Result<TypedFunction<'p, F>> {
        if !self.signature.admits(F::ty()) {
            let [have, wanted] = [self.signature(), F::ty()].map(Type::from);
            return Err(Diagnostic::error(
                self.location,
                format_args!("the function has type '{have}', not '{wanted}'"),
            ));
        }
        Ok(TypedFunction { function: self, signature: PhantomData })
    }
}

macro_rules! primitive {
    (<$($generic:ident)?> $rust:ty: $ty:expr, $case:ident, $into:expr, $from:expr) => {
        impl$(<$generic>)? Sealed for $rust {}

        impl$(<$generic>)? Parameter for $rust {
            fn ty() -> Type {
                $ty
            }
        }

        impl$(<$generic>)? Primitive for $rust {
            fn into_datum(self) -> Datum<'static> {
                Datum::$case($into(self))
            }

            fn from_datum(datum: &Datum<'_>) -> Option<Self> {
                let Datum::$case(value) = *datum else { return None };
                Some($from(value))
            }
        }
    };
}

macro_rules! integers {
    ($($rust:ty),*) => {$(
        primitive!(<> $rust: Type::integer(<$rust>::BITS), Int, |value| value as i128, |value| value as $rust);
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
primitive!(<> bool: Type::I1, Int, i128::from, |value| value != 0);
primitive!(<> f32: Type::F32, Float, f64::from, |value| value as f32);
primitive!(<> f64: Type::F64, Float, f64::from, f64::from);
primitive!(<T> *mut T: pointer_type(), Pointer, <*mut T>::cast, <*mut _>::cast);
primitive!(<T> *const T: pointer_type(), Pointer, |value| value as *mut _, |value| value as *const T);

impl<T: Primitive, const RANK: usize> Sealed for MemRef<T, RANK> {}

impl<T: Primitive, const RANK: usize> Parameter for MemRef<T, RANK> {
    fn ty() -> Type {
        dynamic_memref(T::ty(), RANK).expect("a primitive is a scalar")
    }
}

impl<T: Primitive> Argument<T> for T {
    fn datum<'a>(self) -> Datum<'a> {
        self.into_datum()
    }
}

macro_rules! memref_argument {
    ($($rust:ty => $rank:tt $(, $generic:ident)?;)*) => {$(
        impl<T: Primitive $(, const $generic: usize)?> Argument<MemRef<T, $rank>> for $rust {
            fn datum<'a>(self) -> Datum<'a>
            where
                Self: 'a,
            {
                Datum::MemRef(self.into())
            }
        }
    )*};
}

memref_argument! {
    &[T] => 1;
    &mut [T] => 1;
    Buffer<'_> => RANK, RANK;
}

impl<T: Primitive> Results for T {
    fn types() -> Vec<Type> {
        vec![T::ty()]
    }

    fn from_data(data: &[Datum<'_>]) -> Option<Self> {
        T::from_datum(data.first()?)
    }
}

macro_rules! arity {
    ($($name:ident: $ty:ident),*) => {
        impl<$($ty: Primitive),*> Sealed for ($($ty,)*) {}

        impl<$($ty: Primitive),*> Results for ($($ty,)*) {
            fn types() -> Vec<Type> {
                vec![$($ty::ty()),*]
            }

            fn from_data(data: &[Datum<'_>]) -> Option<Self> {
                let [$($name),*] = data else { return None };
                Some(($($ty::from_datum($name)?,)*))
            }
        }

        impl<$($ty: Parameter,)* R: Results> Sealed for fn($($ty),*) -> R {}

        impl<$($ty: Parameter,)* R: Results> FunctionPointer for fn($($ty),*) -> R {
            fn ty() -> FunctionType {
                FunctionType::new(&[$($ty::ty()),*], &R::types())
            }
        }

        impl<$($ty: Primitive,)* R: Results> Sealed for extern "C" fn($($ty),*) -> R {}

        impl<$($ty: Primitive,)* R: Results> HostFunction for extern "C" fn($($ty),*) -> R {
            fn ty() -> FunctionType {
                FunctionType::new(&[$($ty::ty()),*], &R::types())
            }

            fn address(self) -> *const () {
                self as *const ()
            }
        }

        impl<$($ty: Parameter,)* R: Results> TypedFunction<'_, fn($($ty),*) -> R> {
            /// Calls it, or fails if a buffer does not have the sizes or strides of its memref.
            ///
            /// # Safety
            ///
            /// As for [`Function::call`].
            #[allow(clippy::too_many_arguments)]
            pub unsafe fn call(&self $(, $name: impl Argument<$ty>)*) -> Result<R> {
                // SAFETY: the caller makes the same promise.
                let results = unsafe { self.function.call(&[$($name.datum()),*]) }?;
                Ok(R::from_data(&results).expect("the signature was checked"))
            }
        }
    };
}

arity!();
arity!(a: A);
arity!(a: A, b: B);
arity!(a: A, b: B, c: C);
arity!(a: A, b: B, c: C, d: D);
arity!(a: A, b: B, c: C, d: D, e: E);
arity!(a: A, b: B, c: C, d: D, e: E, f: F);
arity!(a: A, b: B, c: C, d: D, e: E, f: F, g: G);
arity!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H);
