use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [MoveOp])]
struct Test;

#[derive(Clone, Copy, Enum)]
enum Side {
    Left,
}

#[derive(Clone, Copy, Enum)]
enum Speed {
    Slow,
}

#[derive(Directive)]
#[directive(format = "`towards` $side")]
struct Towards {
    side: Side,
}

#[op(format = "custom<Towards>($speed) attr-dict")]
struct MoveOp {
    speed: Attr<Speed>,
}

fn main() {}
