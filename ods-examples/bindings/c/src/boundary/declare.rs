//! The macros that declare the API. Each makes the Rust item and, in tests, the record from which the headers are made.

/// Ends the running call, because the caller broke a rule of the API.
macro_rules! misuse {
    ($($message:tt)*) => { $crate::boundary::raise(format!($($message)*)) };
}

/// [`misuse!`] unless a condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            misuse!($($message)*);
        }
    };
}

/// Names with their Rust types, as text.
#[cfg(test)]
type Fields = &'static [(&'static str, &'static str)];

/// One item of a header.
#[cfg(test)]
pub(crate) enum Declaration {
    Handle { name: &'static str, pointee: &'static str, null_test: &'static str },
    Enum { name: &'static str, cases: &'static [&'static str] },
    Struct { name: &'static str, fields: Fields },
    Callback { name: &'static str, parameters: Fields, result: &'static str },
    Function { name: &'static str, parameters: Fields, result: &'static str },
}

/// The items of one use of a macro, each with the lines of its doc comment.
#[cfg(test)]
pub(crate) struct Declarations {
    pub(crate) module: &'static str,
    pub(crate) line: u32,
    pub(crate) items: &'static [(&'static [&'static str], Declaration)],
}

#[cfg(test)]
inventory::collect!(Declarations);

macro_rules! record {
    ($([$($doc:expr),*] $kind:ident $fields:tt)*) => {
        #[cfg(test)]
        inventory::submit! {
            $crate::boundary::Declarations {
                module: module_path!(),
                line: line!(),
                items: &[$((&[$($doc),*], $crate::boundary::Declaration::$kind $fields)),*],
            }
        }
    };
}

/// Declares functions for C to call. Nothing unwinds out of them.
macro_rules! export {
    ($($(#[doc = $doc:expr])* fn $name:ident($($parameter:ident: $ty:ty),* $(,)?) $(-> $result:ty)? $body:block)*) => {
        $(
            $(#[doc = $doc])*
            #[allow(unsafe_code, non_snake_case, clippy::too_many_arguments)]
            // SAFETY: The symbols are MLIR's, and a program links this library in place of MLIR.
            #[unsafe(no_mangle)]
            pub(crate) extern "C" fn $name($($parameter: $ty),*) $(-> $result)? {
                $crate::boundary::guard(stringify!($name), || $body)
            }
        )*
        record! {$(
            [$($doc),*] Function {
                name: stringify!($name),
                parameters: &[$((stringify!($parameter), stringify!($ty))),*],
                result: stringify!($($result)?),
            }
        )*}
    };
}

/// Declares structs of one pointer, each with what the header says it points to, and the name of its inline test for
/// null.
macro_rules! handles {
    ($($(#[doc = $doc:expr])* $name:ident($pointee:literal $(, $null_test:ident)?);)*) => {
        $(
            $(#[doc = $doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
            #[repr(C)]
            pub(crate) struct $name(usize);

            impl $crate::handle::Handle for $name {
                const NAME: &str = stringify!($name);

                fn from_bits(bits: usize) -> Self {
                    Self(bits)
                }

                fn bits(self) -> usize {
                    self.0
                }
            }
        )*
        record! {$(
            [$($doc),*] Handle { name: stringify!($name), pointee: $pointee, null_test: stringify!($($null_test)?) }
        )*}
    };
}

/// Declares a C enum, and Rust constants for its cases. It is an integer here, as C may pass any.
macro_rules! enumeration {
    ($(#[doc = $doc:expr])* $name:ident { $($case:ident => $constant:ident = $value:literal,)* }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[repr(transparent)]
        pub(crate) struct $name(std::ffi::c_uint);

        impl $name {
            $(const $constant: Self = Self($value);)*
        }

        record! {
            [$($doc),*] Enum { name: stringify!($name), cases: &[$(concat!(stringify!($case), " = ", $value)),*] }
        }
    };
}

/// Declares a struct that C sees the inside of. The header spells its fields in camel case.
macro_rules! structure {
    ($(#[doc = $doc:expr])* $name:ident { $($visibility:vis $field:ident: $ty:ty,)* }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Default)]
        #[repr(C)]
        pub(crate) struct $name {
            $($visibility $field: $ty,)*
        }

        record! {
            [$($doc),*] Struct { name: stringify!($name), fields: &[$((stringify!($field), stringify!($ty))),*] }
        }
    };
}

/// Declares pointers to C functions, which may be null.
macro_rules! callbacks {
    ($($(#[doc = $doc:expr])* $name:ident($($parameter:ident: $ty:ty),* $(,)?) $(-> $result:ty)?;)*) => {
        $(
            $(#[doc = $doc])*
            pub(crate) type $name = Option<extern "C" fn($($ty),*) $(-> $result)?>;
        )*
        record! {$(
            [$($doc),*] Callback {
                name: stringify!($name),
                parameters: &[$((stringify!($parameter), stringify!($ty))),*],
                result: stringify!($($result)?),
            }
        )*}
    };
}
