//! The types that the fields of a pass may have.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use super::option_text::{items, quoted, unquoted};

/// A type that an option of a pass may have.
///
/// ```
/// use opdef::pass::PassOption;
///
/// assert_eq!(Vec::<u32>::parse("4,8"), Ok(vec![4, 8]));
/// assert_eq!(bool::parse(""), Ok(true));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an option of a pass",
    note = "implement `opdef::pass::PassOption` for it, or mark the field `#[pass(skip)]`"
)]
pub trait PassOption: Sized {
    /// What the help shows in place of a value, such as `bool` or `fast|small`.
    fn hint() -> String;

    /// Reads the text after `=`, which is empty if the option is only named.
    ///
    /// # Errors
    ///
    /// Says why the text is no value of this type.
    fn parse(text: &str) -> Result<Self, String>;

    /// Text that [`parse`](Self::parse) reads back, or `None` for a value that means "not given".
    fn to_text(&self) -> Option<String>;
}

impl PassOption for bool {
    fn hint() -> String {
        "bool".into()
    }

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "" | "1" | "true" | "True" | "TRUE" => Ok(true),
            "0" | "false" | "False" | "FALSE" => Ok(false),
            _ => Err(format!("'{text}' is invalid value for boolean argument! Try 0 or 1")),
        }
    }

    fn to_text(&self) -> Option<String> {
        Some(self.to_string())
    }
}

macro_rules! parsed_options {
    ($hint:literal: $($ty:ty)*) => {$(
        impl PassOption for $ty {
            fn hint() -> String {
                $hint.into()
            }

            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|why| format!("'{text}' value invalid for {} argument: {why}", $hint))
            }

            fn to_text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )*};
}

parsed_options!("int": i8 i16 i32 i64 isize);
parsed_options!("uint": u8 u16 u32 u64 usize);
parsed_options!("number": f32 f64);
parsed_options!("string": String);

impl PassOption for PathBuf {
    fn hint() -> String {
        "path".into()
    }

    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }

    fn to_text(&self) -> Option<String> {
        Some(self.display().to_string())
    }
}

impl<T: PassOption> PassOption for Option<T> {
    fn hint() -> String {
        T::hint()
    }

    fn parse(text: &str) -> Result<Self, String> {
        T::parse(text).map(Some)
    }

    fn to_text(&self) -> Option<String> {
        self.as_ref()?.to_text()
    }
}

impl<T: PassOption> PassOption for Vec<T> {
    fn hint() -> String {
        format!("{},..", T::hint())
    }

    fn parse(text: &str) -> Result<Self, String> {
        items(text)?.into_iter().map(|item| T::parse(unquoted(item))).collect()
    }

    fn to_text(&self) -> Option<String> {
        let items: Vec<String> = self.iter().filter_map(T::to_text).map(|item| quoted(&item, ",")).collect();
        (!items.is_empty()).then(|| items.join(","))
    }
}

/// A counter in a pass, which `-mlir-pass-statistics` shows under the name and the docs of its field.
#[derive(Debug, Default)]
pub struct Statistic(AtomicU64);

impl Statistic {
    /// Counts `amount` more.
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Ordering::Relaxed);
    }

    /// The count so far.
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// What a field of a pass may be: a [`PassOption`] or a [`Statistic`]. Implement the former, not this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an option of a pass",
    label = "implement `opdef::pass::PassOption` for it, or mark the field `#[pass(skip)]`"
)]
#[doc(hidden)]
pub trait PassField {
    #[doc(hidden)]
    fn hint(&self) -> String;

    #[doc(hidden)]
    fn set(&mut self, text: &str) -> Result<(), String>;

    #[doc(hidden)]
    fn text(&self) -> Option<String>;

    /// The value, if this is a statistic.
    #[doc(hidden)]
    fn count(&self) -> Option<u64>;

    #[doc(hidden)]
    fn as_field(&self) -> &dyn PassField
    where
        Self: Sized,
    {
        self
    }

    #[doc(hidden)]
    fn as_field_mut(&mut self) -> &mut dyn PassField
    where
        Self: Sized,
    {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: PassOption> PassField for T {
    fn hint(&self) -> String {
        <T as PassOption>::hint()
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        *self = T::parse(text)?;
        Ok(())
    }

    fn text(&self) -> Option<String> {
        self.to_text()
    }

    fn count(&self) -> Option<u64> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl PassField for Statistic {
    fn hint(&self) -> String {
        String::new()
    }

    fn set(&mut self, _: &str) -> Result<(), String> {
        Err("a statistic cannot be set".into())
    }

    fn text(&self) -> Option<String> {
        None
    }

    fn count(&self) -> Option<u64> {
        Some(self.get())
    }
}
