//! What a matcher asks, and of which part of the IR.

use opdef::prelude::*;
use opdef_pdl::Entity;
use rustc_hash::FxHashMap;

/// A [`Path`], interned, so that patterns which take the same way have the same position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position(usize);

/// The last step on the way from the root op to something.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Path {
    Root,
    DefiningOp(Position),
    /// Each user in turn of a value, or of the first of a range. The number tells a pattern's loops apart.
    EachUser(Position, usize),
    Operand(Position, i32),
    /// A group or else all, and the type of the handle.
    Operands(Position, Option<i32>, Type),
    Result(Position, i32),
    Results(Position, Option<i32>, Type),
    Attribute(Position, Str),
    TypeOf(Position),
    /// A constant, and the type of its handle.
    Literal(Attribute, Type),
    Returned(NativeCall, usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct NativeCall {
    pub(super) function: Str,
    pub(super) args: Vec<Position>,
    pub(super) result_types: Vec<Type>,
    pub(super) is_negated: bool,
}

#[derive(Default)]
pub(super) struct Positions {
    /// Each with the number of ops between it and the root, and the type of its handle.
    paths: Vec<(Path, usize, Type)>,
    known: FxHashMap<Path, Position>,
}

impl Positions {
    pub(super) fn at(&mut self, path: Path) -> Position {
        if let Some(position) = self.find(&path) {
            return position;
        }
        let (depth, ty) = match path {
            Path::Root => (0, Entity::Operation.one()),
            Path::DefiningOp(from) | Path::EachUser(from, _) => (self.depth(from) + 1, Entity::Operation.one()),
            Path::Operand(op, _) | Path::Result(op, _) => (self.depth(op), Entity::Value.one()),
            Path::Operands(op, _, ty) | Path::Results(op, _, ty) => (self.depth(op), ty),
            Path::Attribute(op, _) => (self.depth(op), Entity::Attribute.one()),
            Path::TypeOf(of) if self.ty(of) == Entity::Value.range() => (self.depth(of), Entity::Type.range()),
            Path::TypeOf(of) => (self.depth(of), Entity::Type.one()),
            Path::Literal(_, ty) => (0, ty),
            Path::Returned(ref call, index) => (0, call.result_types[index]),
        };
        let position = Position(self.paths.len());
        self.known.insert(path.clone(), position);
        self.paths.push((path, depth, ty));
        position
    }

    pub(super) fn find(&self, path: &Path) -> Option<Position> {
        self.known.get(path).copied()
    }

    pub(super) fn path(&self, position: Position) -> &Path {
        &self.paths[position.0].0
    }

    pub(super) fn depth(&self, position: Position) -> usize {
        self.paths[position.0].1
    }

    pub(super) fn ty(&self, position: Position) -> Type {
        self.paths[position.0].2
    }
}

/// Questions about one position come in this order, so that an op is known to exist before it is looked into.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Exists(Position),
    Name(Position),
    /// Which attribute, type or types these are.
    Constant(Position),
    MinOperands(Position, i32),
    OperandCount(Position),
    MinResults(Position, i32),
    ResultCount(Position),
    Equal(Position, Position),
    Native(NativeCall),
}

impl Question {
    /// What is asked about.
    pub(super) fn subjects(&self) -> Vec<Position> {
        match *self {
            Self::Exists(at)
            | Self::Name(at)
            | Self::Constant(at)
            | Self::MinOperands(at, _)
            | Self::OperandCount(at)
            | Self::MinResults(at, _)
            | Self::ResultCount(at) => vec![at],
            Self::Equal(one, other) => vec![one, other],
            Self::Native(ref call) => call.args.clone(),
        }
    }

    /// The lowest is asked first, of those that equally many patterns ask.
    pub(super) fn rank(&self, positions: &Positions) -> (usize, u8, u8) {
        let (subject, own) = match *self {
            Self::Exists(at) => (at, 0),
            Self::Name(at) => (at, 1),
            Self::Constant(at) => (at, 2),
            Self::MinOperands(at, _) => (at, 3),
            Self::OperandCount(at) => (at, 4),
            Self::MinResults(at, _) => (at, 5),
            Self::ResultCount(at) => (at, 6),
            Self::Equal(at, _) => (at, 7),
            Self::Native(_) => return (usize::MAX, 0, 0),
        };
        let of_subject = match positions.path(subject) {
            Path::Root | Path::DefiningOp(_) | Path::EachUser(..) => 0,
            Path::Operand(..) => 1,
            Path::Operands(..) => 2,
            Path::Attribute(..) => 3,
            Path::Result(..) => 4,
            Path::Results(..) => 5,
            Path::TypeOf(_) | Path::Literal(..) | Path::Returned(..) => 6,
        };
        (positions.depth(subject), of_subject, own)
    }
}

/// A question, and the answer that a pattern needs: a name, a count or a constant, or `unit` for yes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    pub(super) question: Question,
    pub(super) answer: Attribute,
}
