//! Running compiled code in this process.

mod buffer;
mod host;
mod program;
mod signature;
mod typed;

pub use self::buffer::Buffer;
pub(crate) use self::host::Host;
pub use self::program::{Function, Program};
pub use self::signature::Datum;
pub(crate) use self::signature::Signature;
pub use self::typed::{Argument, FunctionPointer, HostFunction, MemRef, Parameter, Primitive, Results, TypedFunction};
