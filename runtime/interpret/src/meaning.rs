//! How an op says what it computes.

use std::fmt;

use opdef::definition::TypedOp;
use opdef::{Block, Context, Ir, Op, OpName, interface};
use rustc_hash::FxHashMap;

use crate::{Datum, Fault, Machine, Outcome};

/// An op that can be run. List it under `interfaces`, and implement it.
///
/// Write the meaning from what the op is documented to do, and share no code with its folder: the meaning is what the
/// folder is checked against.
///
/// ```
/// use opdef::prelude::*;
/// use opdef_interpret::{Datum, Flow, Interpret, Machine, Outcome};
///
/// #[derive(Dialect)]
/// #[dialect(name = "demo", ops = [NotOp])]
/// struct Demo;
///
/// /// Flips every bit.
/// #[op(traits = [Pure, SameOperandsAndResultType], interfaces = [Interpret])]
/// struct NotOp {
///     input: Operand<AnyInteger>,
///     result: OpResult<AnyInteger>,
/// }
///
/// impl Interpret for NotOp {
///     fn interpret(&self, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
///         match machine.get(self.input(ir))? {
///             Datum::Int(bits) => Ok((!&bits).into()),
///             _ => Ok(Datum::Poison.into()),
///         }
///     }
/// }
/// # fn main() {}
/// ```
#[interface]
pub trait Interpret {
    /// Runs the op once.
    ///
    /// # Errors
    ///
    /// At undefined behaviour, and whenever the machine fails.
    fn interpret(&self, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow>;
}

/// Where control goes after an op. Anything that makes one [`Datum`] makes the flow of an op with that result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Flow {
    /// To the next op, with a datum for each result.
    Results(Vec<Datum>),
    /// To a block of the same region, with a datum for each of its arguments.
    Jump(Block, Vec<Datum>),
    /// Out of the region. [`Machine::run_region`] returns the data.
    Exit(Vec<Datum>),
}

impl Flow {
    /// To the next op, from one that has no results.
    pub const NEXT: Self = Self::Results(Vec::new());
}

impl<D: Into<Datum>> From<D> for Flow {
    fn from(result: D) -> Self {
        Self::Results(vec![result.into()])
    }
}

type Meaning = dyn Fn(Op, &Ir, &mut Machine<'_>) -> Outcome<Flow> + Send + Sync;

/// Meanings for the ops of other crates, for which Rust does not let you implement [`Interpret`].
///
/// ```
/// use opdef::builtin::UnrealizedConversionCastOp;
/// use opdef_interpret::{Flow, Meanings};
///
/// let mut context = opdef::Context::new();
/// Meanings::of(&mut context).add(|op: UnrealizedConversionCastOp, ir, machine| {
///     Ok(Flow::Results(machine.get_all(op.inputs(ir))?))
/// });
/// ```
#[derive(Default)]
pub struct Meanings(FxHashMap<OpName, Box<Meaning>>);

impl Meanings {
    /// Those of `context`.
    pub fn of(context: &mut Context) -> &mut Self {
        context.extension_mut()
    }

    /// Gives the op `O` a meaning, in place of any that it had.
    pub fn add<O: TypedOp>(
        &mut self,
        meaning: impl Fn(O, &Ir, &mut Machine<'_>) -> Outcome<Flow> + Send + Sync + 'static,
    ) -> &mut Self {
        self.0.insert(O::NAME, Box::new(move |op, ir, machine| meaning(O::from_op_unchecked(op), ir, machine)));
        self
    }

    /// Whether ops called `name` have a meaning in `context`, from here or through [`Interpret`].
    pub fn cover(context: &Context, name: OpName) -> bool {
        let is_added = context.extension::<Self>().is_some_and(|meanings| meanings.0.contains_key(&name));
        is_added || name.implements::<dyn Interpret>(context)
    }
}

impl fmt::Debug for Meanings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Runs `op` by whichever meaning it has.
pub(crate) fn interpret(op: Op, ir: &Ir, added: Option<&Meanings>, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if let Some(meaning) = added.and_then(|added| added.0.get(&op.name(ir))) {
        return meaning(op, ir, machine);
    }
    match op.cast::<dyn Interpret>(ir) {
        Some(op) => op.interpret(ir, machine),
        None => Err(Fault::unsupported("it has no meaning")),
    }
}
