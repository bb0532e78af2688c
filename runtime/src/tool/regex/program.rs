//! A regex as the instructions of a backtracking machine.

use super::parse::{Atom, Node, Syntax};

/// Counts such as `{255}` multiply when they nest.
const MAX_INSTRUCTIONS: usize = 1 << 20;

type Result<T> = std::result::Result<T, &'static str>;

#[derive(Clone, Copy)]
pub(super) enum Instruction {
    Atom(Atom),
    /// Tries the first target, and then the second.
    Fork(usize, usize),
    Jump(usize),
    Open(usize),
    Close(usize),
    /// Of all the ways to get here, the one that has matched the most goes on first.
    PreferLongest,
}

pub(super) struct Program {
    /// To run past the last one is to match.
    pub(super) instructions: Vec<Instruction>,
    pub(super) groups: usize,
    pub(super) referenced: Vec<usize>,
}

impl Program {
    pub(super) fn new(syntax: &Syntax) -> Result<Self> {
        let mut program =
            Self { instructions: Vec::new(), groups: syntax.groups, referenced: syntax.referenced.clone() };
        // With back-references, LLVM makes only the whole match as long as it can be, and not each part in turn.
        program.add(&syntax.root, syntax.referenced.is_empty())?;
        program.push(Instruction::PreferLongest);
        Ok(program)
    }

    /// The bytes that every match starts with.
    pub(super) fn prefix(&self) -> Vec<u8> {
        let is_silent = |next: &&Instruction| matches!(next, Instruction::Open(_) | Instruction::Close(_));
        let byte = |next: &Instruction| if let Instruction::Atom(Atom::Byte(byte)) = next { Some(*byte) } else { None };
        self.instructions.iter().filter(|next| !is_silent(next)).map_while(byte).collect()
    }

    fn end(&self) -> usize {
        self.instructions.len()
    }

    fn push(&mut self, instruction: Instruction) -> usize {
        self.instructions.push(instruction);
        self.end() - 1
    }

    /// A place for an instruction whose target is not known yet.
    fn reserve(&mut self) -> usize {
        self.push(Instruction::Jump(usize::MAX))
    }

    /// Makes the instruction at `place` try what follows it, and then skip to the end.
    fn patch_fork(&mut self, place: usize) {
        self.instructions[place] = Instruction::Fork(place + 1, self.end());
    }

    fn add(&mut self, node: &Node, prefers_longest: bool) -> Result<()> {
        if self.end() > MAX_INSTRUCTIONS {
            return Err("it is too large");
        }
        match node {
            Node::Atom(atom) => _ = self.push(Instruction::Atom(*atom)),
            Node::Sequence(items) => items.iter().try_for_each(|item| self.add(item, prefers_longest))?,
            Node::Group(number, body) => {
                self.push(Instruction::Open(*number));
                self.add(body, prefers_longest)?;
                self.push(Instruction::Close(*number));
            }
            Node::Choice(choices) => self.add_choice(choices)?,
            Node::Repeat { body, min, max: Some(max) } => self.add_bounded(body, *min, *max)?,
            Node::Repeat { body, min, max: None } => self.add_unbounded(body, *min)?,
        }
        if prefers_longest && matches!(node, Node::Choice(_) | Node::Repeat { .. }) {
            self.push(Instruction::PreferLongest);
        }
        Ok(())
    }

    fn add_choice(&mut self, choices: &[Node]) -> Result<()> {
        let Some((last, others)) = choices.split_last() else { return Ok(()) };
        let mut exits = Vec::new();
        for choice in others {
            let fork = self.reserve();
            self.add(choice, false)?;
            exits.push(self.reserve());
            self.patch_fork(fork);
        }
        self.add(last, false)?;
        for exit in exits {
            self.instructions[exit] = Instruction::Jump(self.end());
        }
        Ok(())
    }

    fn add_bounded(&mut self, body: &Node, min: usize, max: usize) -> Result<()> {
        let mut forks = Vec::new();
        for turn in 0..max {
            if turn >= min {
                forks.push(self.reserve());
            }
            self.add(body, false)?;
        }
        for fork in forks {
            self.patch_fork(fork);
        }
        Ok(())
    }

    fn add_unbounded(&mut self, body: &Node, min: usize) -> Result<()> {
        let skip = if min == 0 { Some(self.reserve()) } else { None };
        for _ in 1..min {
            self.add(body, false)?;
        }
        let start = self.end();
        self.add(body, false)?;
        self.push(Instruction::Fork(start, self.end() + 1));
        if let Some(skip) = skip {
            self.patch_fork(skip);
        }
        Ok(())
    }
}
