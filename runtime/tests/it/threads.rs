//! What may cross threads. A type that loses `Send` or `Sync` stops this file from compiling.

use opdef::pass::Pipeline;
use opdef::prelude::*;

const fn is_shared<T: Send + Sync + 'static>() {}
const fn is_error<T: std::error::Error>() {}

const _: () = {
    is_shared::<Ir>();
    is_shared::<Context>();
    is_shared::<(Type, Attribute, Location, Str)>();
    is_shared::<(Op, Value, Block, Region, OpName)>();
    is_shared::<(Patterns, Pipeline)>();
    is_shared::<Diagnostic>();
    is_error::<Diagnostic>();
};
