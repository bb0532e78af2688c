//! Functions that compute one expression, written from a series of choices.

use std::fmt::Write;

use fastrand::Rng;
use opdef::num::{ApFloat, ApInt, FloatKind};

const EDGE_FLOATS: [f64; 9] = [0.0, -0.0, 1.0, -1.0, 2.5, 16.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

/// An op with its types and flags.
pub(super) struct Operator {
    /// The op without its results, with a `%` for each operand.
    pub(super) text: String,
    pub(super) operands: Vec<String>,
    pub(super) result_count: usize,
    /// The position and the type of the result that the expression uses.
    pub(super) result: (usize, String),
}

/// Where the choices come from.
pub(super) enum Choices {
    Seeded(Rng),
    /// A path through the tree of all choices: what is taken at each step, and out of how many.
    Path {
        steps: Vec<(usize, usize)>,
        depth: usize,
    },
}

impl Choices {
    pub(super) fn seeded(seed: u64) -> Self {
        Self::Seeded(Rng::with_seed(seed))
    }

    /// What `write` gives for every series of choices, depth first.
    pub(super) fn all<T>(mut write: impl FnMut(&mut Self) -> T) -> impl Iterator<Item = T> {
        let mut next = Some(Vec::new());
        std::iter::from_fn(move || {
            let mut choices = Self::Path { steps: next.take()?, depth: 0 };
            let written = write(&mut choices);
            if let Self::Path { mut steps, .. } = choices
                && let Some(open) = steps.iter().rposition(|&(taken, count)| taken + 1 < count)
            {
                steps.truncate(open + 1);
                steps[open].0 += 1;
                next = Some(steps);
            }
            Some(written)
        })
    }

    fn below(&mut self, count: usize) -> usize {
        match self {
            Self::Seeded(rng) => rng.usize(..count),
            Self::Path { steps, depth } => {
                if *depth == steps.len() {
                    steps.push((0, count));
                }
                *depth += 1;
                steps[*depth - 1].0
            }
        }
    }

    fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }
}

/// What follows the name of a function that returns an expression of up to `size` operators.
///
/// Each operand is a new argument, a value that is already there, a constant, or another operator.
pub(super) fn function(operators: &[Operator], size: usize, choices: &mut Choices) -> String {
    let root = choices.pick(operators);
    let mut writer =
        Writer { operators, choices, room: size, arguments: Vec::new(), known: Vec::new(), body: String::new() };
    let result = writer.apply(root, true);
    let ty = &root.result.1;
    format!("({}) -> {ty} {{ {}return {result} : {ty} }}", writer.arguments.join(", "), writer.body)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Argument,
    Known,
    Constant,
    Operator,
}

struct Writer<'a> {
    operators: &'a [Operator],
    choices: &'a mut Choices,
    /// How many more operators the expression may have.
    room: usize,
    arguments: Vec<String>,
    /// The names and types of the values so far, but for constants.
    known: Vec<(String, &'a str)>,
    body: String,
}

impl<'a> Writer<'a> {
    fn apply(&mut self, operator: &'a Operator, is_root: bool) -> String {
        self.room -= 1;
        let mut pieces = operator.text.split('%');
        let mut text = pieces.next().unwrap().to_owned();
        // An inner operator of constants only would fold, and repeat a smaller expression.
        let mut needs_variable = !is_root;
        for (position, (ty, piece)) in operator.operands.iter().zip(pieces).enumerate() {
            let is_last = position + 1 == operator.operands.len();
            let (source, operand) = self.operand(ty, !(is_last && needs_variable));
            needs_variable &= source == Source::Constant;
            text += &operand;
            text += piece;
        }
        let (position, ty) = &operator.result;
        let name = format!("{}#{position}", self.define(operator.result_count, &text));
        self.known.push((name.clone(), ty));
        name
    }

    fn operand(&mut self, ty: &'a str, may_be_constant: bool) -> (Source, String) {
        let known: Vec<_> = self.known.iter().filter(|(_, own)| *own == ty).map(|(name, _)| name.clone()).collect();
        let candidates = if self.room > 0 { self.operators } else { &[] };
        let operators: Vec<_> = candidates.iter().filter(|operator| operator.result.1 == ty).collect();
        let sources = [
            (Source::Argument, true),
            (Source::Known, !known.is_empty()),
            (Source::Constant, may_be_constant),
            (Source::Operator, !operators.is_empty()),
        ];
        let sources: Vec<_> = sources.into_iter().filter_map(|(source, is_open)| is_open.then_some(source)).collect();
        let source = *self.choices.pick(&sources);
        let name = match source {
            Source::Argument => self.argument(ty),
            Source::Known => self.choices.pick(&known).clone(),
            Source::Constant => self.constant(ty),
            Source::Operator => {
                let operator = *self.choices.pick(&operators);
                self.apply(operator, false)
            }
        };
        (source, name)
    }

    fn argument(&mut self, ty: &'a str) -> String {
        let name = format!("%a{}", self.arguments.len());
        self.arguments.push(format!("{name}: {ty}"));
        self.known.push((name.clone(), ty));
        name
    }

    fn constant(&mut self, ty: &str) -> String {
        let literals = literals(ty);
        let text = match literals.get(self.choices.below(literals.len() + 1)) {
            Some(literal) => format!("arith.constant {literal} : {ty}"),
            None => format!("ub.poison : {ty}"),
        };
        self.define(1, &text)
    }

    fn define(&mut self, result_count: usize, op: &str) -> String {
        let name = format!("%v{}", self.body.len());
        write!(self.body, "{name}:{result_count} = {op}  ").unwrap();
        name
    }
}

/// Every value of an integer type of up to 4 bits, and the edge values of any other type.
fn literals(ty: &str) -> Vec<String> {
    if let Some(format) = FloatKind::from_name(ty) {
        let edges = EDGE_FLOATS.map(|edge| ApFloat::from_f64(format, edge).to_bits());
        // The encodings after zero and before infinity are the least and the greatest magnitude.
        let extremes = [1, ApFloat::from_f64(format, f64::INFINITY).to_bits() - 1];
        return edges.iter().chain(&extremes).map(|bits| format!("{bits:#X}")).collect();
    }
    let width = ty[1..].parse().unwrap_or(64);
    if width <= 4 {
        return (0..1 << width).map(|value: u8| value.to_string()).collect();
    }
    let small = [0, 1, -1, 2, -3, i64::from(width) - 1, width.into()].map(|value| ApInt::from_i64(width, value));
    small.iter().chain(&[ApInt::signed_min(width), ApInt::signed_max(width)]).map(ToString::to_string).collect()
}
