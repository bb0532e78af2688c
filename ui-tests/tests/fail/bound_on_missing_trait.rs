use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [PeekOp])]
struct Test;

#[op(traits = [MemRead])]
struct PeekOp {
    sum: OpResult<I32>,
}

fn erase<O: HasTrait<NoMemoryEffect>>(_: O) {}

fn erase_peek(peek: PeekOp) {
    erase(peek);
}

fn main() {}
