//! Attributes and enums.

mod aliasing;
mod arithmetic;
mod atomics;
mod calling;
mod constants;
mod function;
mod interned;
mod linkage;
mod loops;

pub use self::aliasing::*;
pub use self::arithmetic::*;
pub use self::atomics::*;
pub use self::calling::*;
pub use self::constants::*;
pub use self::function::*;
pub use self::interned::Interned;
pub use self::linkage::*;
pub use self::loops::*;

/// Whether `attr` is a `T`. Unlike a cast, this does not read the parameters.
pub(crate) fn is_attr<T: opdef::parametric::Parametric>(attr: opdef::Attribute) -> bool {
    attr.params_of(T::DEF).is_some()
}
