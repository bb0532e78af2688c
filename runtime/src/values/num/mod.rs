//! Integers of any width and floats of every format, bit for bit.

mod decimal;
mod float;
mod float_ops;
mod format;
mod int;
mod int_bits;
mod int_ops;
mod minifloat;
mod native;

pub use self::float::{ApFloat, FloatStatus, Rounding};
pub use self::format::FloatKind;
pub use self::int::ApInt;
pub(crate) use self::int::word_from_le_bytes;
