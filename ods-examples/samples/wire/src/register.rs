//! State.

use opdef::prelude::*;

use crate::{PatternAttr, Word};

/// The change of a signal at which something happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Edge {
    /// From 0 to 1.
    Rising,
    /// From 1 to 0.
    Falling,
}

/// `rising %signal`
#[derive(Directive)]
#[directive(format = "$edge $signal")]
struct Trigger {
    edge: Edge,
    signal: OperandName,
}

/// `reset if low %signal to pattern`, which is absent as a whole or not at all.
#[derive(Directive)]
#[directive(format = "(`reset` `if` custom<Level>($is_low, `low`, `high`) $signal^ `to` custom<Start>($pattern))?")]
struct Reset {
    is_low: bool,
    signal: Option<OperandName>,
    pattern: Option<PatternAttr>,
}

/// One of two keywords, of which the first sets a flag.
struct Level;

impl DirectiveWithRefs for Level {
    type Refs = (Str, Str);
    type Params = bool;

    fn parse(p: &mut OpParser, (on, off): Self::Refs) -> Result<bool> {
        if p.eat(&on) {
            return Ok(true);
        }
        p.expect(&off)?;
        Ok(false)
    }

    fn print(p: &mut OpPrinter, (on, off): Printed<Self::Refs>, is_on: bool) {
        p.text(if is_on { &on } else { &off });
    }
}

/// `zero`, or a pattern in parentheses.
struct Start;

impl Directive for Start {
    type Params = Option<PatternAttr>;

    fn parse(p: &mut OpParser) -> Result<Self::Params> {
        if p.eat("zero") {
            return Ok(None);
        }
        p.expect("(")?;
        let start = p.location();
        let pattern = p.attribute()?.cast().ok_or_else(|| p.error_at(start, "expected a pattern"))?;
        p.expect(")")?;
        Ok(Some(pattern))
    }

    fn print(p: &mut OpPrinter, pattern: Printed<Self::Params>) {
        match pattern {
            Some(pattern) => p.text("(").attribute(pattern).text(")"),
            None => p.text("zero"),
        };
    }
}

/// Holds a word from one edge of a clock to the next.
///
/// ```mlir
/// wire.circuit @delay(in %clock: i1, in %run: i1, in %d: i2) {
///   %q = wire.register %d on rising %clock reset if low %run to (#wire.pattern<"10"> : i2) : i2
///   wire.output
/// }
/// ```
#[op(
    traits = [AllTypesMatch<next, state>],
    format = "$next `on` custom<Trigger>(qualified($edge), $clock) custom<Reset>($resets_if_low, $reset, $start)
              attr-dict `:` type($state)"
)]
pub struct RegisterOp {
    /// What it holds after the next edge.
    next: Operand<Word>,
    /// Which edge counts.
    edge: Attr<Edge>,
    /// The signal that has the edges.
    clock: Operand<I1>,
    /// The signal that resets it.
    reset: Option<Operand<I1>>,
    /// Whether that signal does so at 0, and not at 1.
    resets_if_low: Flag,
    /// What it holds after a reset, if not zero.
    start: Option<Attr<PatternAttr>>,
    /// What it holds.
    state: OpResult<Word>,
}

impl Verify for RegisterOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let width = self.state_type(ir).width();
        match self.start(ir) {
            Some(start) if start.bits.value().width() != width => {
                Err(self.error(ir, format_args!("needs a pattern of {width} bits")))
            }
            _ => Ok(()),
        }
    }
}
