//! Why a run stops early.

use std::fmt::{self, Display};

use opdef::{Diagnostic, Ir, Location, Op, OpName};

/// A longer call stack is shown by its two ends.
const SHOWN_CALLS: usize = 10;

/// What running some IR gives.
pub type Outcome<T> = Result<T, Fault>;

/// The sorts of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// Undefined behaviour: the program is wrong, and a pass may make it do anything.
    Undefined,
    /// The program has stopped itself, as a failed assertion does. A pass must keep that.
    Aborted,
    /// The machine cannot tell what the program does, as when an op has no meaning.
    Unsupported,
    /// The run has reached one of its [`Limits`](crate::Limits).
    Limit,
}

/// Why a run stopped. The machine adds the op that was running, and the call stack.
#[derive(Clone, Debug)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: FaultKind,
    message: String,
    op: Option<(OpName, Location)>,
    /// Innermost first.
    calls: Vec<Location>,
}

impl Fault {
    #[cold]
    pub(crate) fn new(kind: FaultKind, message: impl Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), op: None, calls: Vec::new() }))
    }

    /// Undefined behaviour, named by a phrase such as `division by zero`.
    pub fn undefined(what: impl Display) -> Self {
        Self::new(FaultKind::Undefined, what)
    }

    /// The program stops itself with `message`.
    pub fn aborted(message: impl Display) -> Self {
        Self::new(FaultKind::Aborted, message)
    }

    /// The op cannot be run, for a reason such as `its layout is not strided`.
    pub fn unsupported(why: impl Display) -> Self {
        Self::new(FaultKind::Unsupported, why)
    }

    /// The sort of fault.
    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    /// The op that was running, or an unknown location if none was.
    pub fn location(&self) -> Location {
        self.0.op.map_or(Location::UNKNOWN, |(_, location)| location)
    }

    /// Blames `op`, unless an op inside it is blamed already.
    pub(crate) fn at(mut self, ir: &Ir, op: Op) -> Self {
        self.0.op.get_or_insert((op.name(ir), op.location(ir)));
        self
    }

    /// Adds a frame to the call stack of a fault that arose in the callee.
    pub(crate) fn called_from(mut self, call: Location) -> Self {
        if self.0.op.is_some() {
            self.0.calls.push(call);
        }
        self
    }
}

/// Writes the message, without the location and the call stack.
impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.op {
            Some((name, _)) => write!(f, "'{name}' op ")?,
            None => f.write_str("the call ")?,
        }
        let verb = match self.kind() {
            FaultKind::Undefined => "has undefined behaviour",
            FaultKind::Aborted => "aborts the program",
            FaultKind::Unsupported => "cannot be interpreted",
            FaultKind::Limit => "exceeds a limit of the interpreter",
        };
        write!(f, "{verb}: {}", self.0.message)
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        let calls = &fault.0.calls;
        let hidden = SHOWN_CALLS / 2..calls.len().saturating_sub(SHOWN_CALLS / 2);
        let mut error = Self::error(fault.location(), &fault);
        for (depth, &call) in calls.iter().enumerate() {
            if !hidden.contains(&depth) {
                error = error.note(call, "called from");
            } else if depth == hidden.start {
                error = error.note(call, format_args!("{} calls are left out here", hidden.len()));
            }
        }
        error
    }
}
