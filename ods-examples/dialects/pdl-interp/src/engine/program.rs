//! The compiled form of a matcher and its rewriters.

use std::sync::Arc;

use opdef::attributes::Hold;
use opdef::prelude::*;
use rustc_hash::FxHashMap;

/// The number of a register. Every function has its own, and gets its arguments in the first ones.
pub(super) type Register = u32;
/// The number of a block, which [`Program::starts`] turns into that of an instruction.
pub(super) type Label = u32;

pub(super) type ConstraintFn = dyn Fn(&Ir, &[Item]) -> Option<Vec<Item>> + Send + Sync;
pub(super) type RewriteFn = dyn Fn(&mut Rewriter<'_>, &[Item]) -> Option<Vec<Item>> + Send + Sync;

#[derive(Default)]
pub(super) struct Program {
    pub(super) code: Vec<Instruction>,
    /// The first instruction of each block. The matcher starts at the first block.
    pub(super) starts: Vec<usize>,
    /// The most registers that a function uses.
    pub(super) registers: usize,
    /// The attributes that the code refers to. The program outlives the `Ir` that had them.
    pub(super) _constants: Vec<Hold>,
}

/// What a register holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Item {
    #[default]
    Null,
    Attribute(Attribute),
    Op(Op),
    Type(Type),
    Value(Value),
    /// A thin pointer keeps an item at two words.
    Range(Arc<Box<[Item]>>),
    /// What a [`Probe`] finds.
    Name(OpName),
    Count(usize),
}

impl Item {
    pub(super) fn range(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Range(Arc::new(items.into_iter().collect()))
    }

    /// The elements of a range, or else the item alone.
    pub(super) fn flatten(&self) -> &[Self] {
        if let Self::Range(items) = self { items } else { std::slice::from_ref(self) }
    }
}

pub(super) enum Instruction {
    Get {
        from: Register,
        what: Getter,
        to: Register,
    },
    Constant {
        item: Box<Item>,
        to: Register,
    },
    Join {
        parts: Box<[Register]>,
        to: Register,
    },

    Jump(Label),
    Exists {
        subject: Register,
        yes: Label,
        no: Label,
    },
    Equal {
        one: Register,
        other: Register,
        yes: Label,
        no: Label,
    },
    AtLeast {
        subject: Register,
        probe: Probe,
        count: usize,
        yes: Label,
        no: Label,
    },
    Check {
        subject: Register,
        probe: Probe,
        expected: Box<Item>,
        yes: Label,
        no: Label,
    },
    Switch {
        subject: Register,
        probe: Probe,
        cases: Box<FxHashMap<Item, Label>>,
        otherwise: Label,
    },
    Constrain {
        call: Box<Call<ConstraintFn>>,
        yes: Label,
        no: Label,
    },
    /// Starts a loop, whose `Advance` follows.
    Rewind {
        counter: Register,
    },
    Advance {
        range: Register,
        counter: Register,
        element: Register,
        body: Label,
        end: Label,
    },
    Record {
        target: Box<Target>,
        next: Label,
    },
    Finish,

    Create(Box<Creation>),
    Erase(Register),
    Replace {
        op: Register,
        values: Box<[Register]>,
    },
    Rewrite(Box<Call<RewriteFn>>),
}

/// What a branch looks at.
#[derive(Clone, Copy)]
pub(super) enum Probe {
    Itself,
    Name,
    Count(Side),
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Operands,
    Results,
}

#[derive(Clone, Copy)]
pub(super) enum Getter {
    Attribute(Str),
    DefiningOp,
    Element(usize),
    One(Side, usize),
    Group { side: Side, index: Option<u32>, is_range: bool },
    Type,
    Users,
}

pub(super) struct Call<F: ?Sized> {
    pub(super) function: Arc<F>,
    pub(super) args: Box<[Register]>,
    pub(super) results: Box<[Register]>,
    pub(super) is_negated: bool,
}

/// A pattern that has matched.
pub(super) struct Target {
    pub(super) label: Str,
    pub(super) benefit: u16,
    pub(super) rewriter: Label,
    /// Whether the rewriter calls a native function, which may find that the pattern does not apply after all.
    pub(super) may_decline: bool,
    pub(super) inputs: Box<[Register]>,
    pub(super) matched_ops: Box<[Register]>,
}

pub(super) struct Creation {
    pub(super) name: OpName,
    pub(super) operands: Box<[Register]>,
    pub(super) attributes: Box<[(Str, Register)]>,
    /// `None` to infer them.
    pub(super) types: Option<Box<[Register]>>,
    pub(super) to: Register,
}
