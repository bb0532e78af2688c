//! The boilerplate of a typed view of a builtin type or attribute.

/// Declares a `Copy` wrapper around the types or attributes whose kind matches a pattern, with an
/// accessor for each listed binding of that pattern.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident(Type) $($rest:tt)*) => {
        view!(@define $(#[$doc])* $name, $crate::Type, $crate::types::TypeView, from_type, $($rest)*);
    };
    ($(#[$doc:meta])* $name:ident(Attribute) $($rest:tt)*) => {
        view!(@define $(#[$doc])* $name, $crate::Attribute, $crate::attributes::AttrView, from_attr, $($rest)*);
    };
    (
        @define $(#[$doc:meta])* $name:ident, $base:ty, $view:path, $from:ident,
        matches $pattern:pat $(if $guard:expr)?, placeholder $placeholder:expr;
        $($(#[$field_doc:meta])* $field:ident: $field_type:ty,)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name($base);

        #[allow(unused_variables)]
        impl $name {$(
            $(#[$field_doc])*
            #[inline]
            pub fn $field(self) -> $field_type {
                match self.0.kind() {
                    $pattern => $field,
                    _ => unreachable!("a view is checked when it is made"),
                }
            }
        )*}

        impl $view for $name {
            #[inline]
            #[allow(unused_variables)]
            fn $from(value: $base) -> Option<Self> {
                matches!(value.kind(), $pattern $(if $guard)?).then_some(Self(value))
            }

            fn placeholder() -> Self {
                $placeholder
            }
        }

        impl From<$name> for $base {
            fn from(view: $name) -> Self {
                view.0
            }
        }

        impl std::ops::Deref for $name {
            type Target = $base;

            fn deref(&self) -> &$base {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
pub(crate) use view;
