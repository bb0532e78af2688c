//! Attributes and enums.

mod aliasing;
mod arithmetic;
mod atomics;
mod calling;
mod constants;
mod debug;
mod function;
mod interned;
mod linkage;
mod list;
mod loops;
mod module;
mod native;
mod range;

pub use self::aliasing::*;
pub use self::arithmetic::*;
pub use self::atomics::*;
pub use self::calling::*;
pub use self::constants::*;
pub(crate) use self::debug::numbers;
pub use self::debug::*;
pub use self::function::*;
pub use self::interned::Interned;
pub use self::linkage::*;
pub use self::list::*;
pub use self::loops::*;
pub use self::module::*;
pub use self::native::*;
pub use self::range::*;

/// Whether `attr` is a `T`. Unlike a cast, this does not read the parameters.
pub(crate) fn is_attr<T: opdef::parametric::Parametric>(attr: opdef::Attribute) -> bool {
    attr.params_of(T::DEF).is_some()
}
